"""Put a run's folder in place whole, and never over anything that a rerun would not bring back."""

import re
import shutil
import stat
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from hashlib import file_digest, sha256
from pathlib import Path

from filelock import FileLock, Timeout

from entailgroup.errors import EntailgroupError
from entailgroup.reading import Items
from entailgroup.reading.corrections import Correction, is_corrected
from entailgroup.reading.repeats import KnownRows
from entailgroup.run import Run
from entailgroup.settings import CORRECTIONS, RUN_RECORD, cache_folder
from entailgroup.store import state
from entailgroup.store.exports import write_files

UNFINISHED = ".unfinished"
# What file managers leave behind, and the locks of Excel and LibreOffice.
LITTER = re.compile(r"\.DS_Store|Thumbs\.db|desktop\.ini|\._.*|~\$.*|\.~lock\..*#")
ELSEWHERE = ", or choose another folder with -o"


@dataclass(frozen=True)
class Target:
    """A folder that this process alone may write.

    One that exists stays, with its permissions, since it may be private or a mount point. Its entries are
    swapped: they go into `leaving`, which is then renamed `old`, and those of `new` take their place.
    """

    folder: Path
    scratch: Path  # It outlives a kill, with the finished stages.
    otherwise: str  # Another way out of a refusal, if the command has one.

    def check(self, items: Items, corrections: Collection[Correction] = ()) -> None:
        """The folder must be writable, and missing, empty, or a run just as it was written."""
        if self.folder.exists():
            self._check_contents(items)
            self._check_corrections(corrections)
        try:
            self.scratch.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise self._refusal(
                f"Cannot write in {self.scratch.parent} ({error.strerror}); allow it"
            ) from None

    def write(self, run: Run, report: bytes) -> None:
        self.check(run.items, run.corrections)
        (new := self.scratch / "new").mkdir()
        write_files(run, new, report)
        state.write_state(run, new)
        checksums = {name: _checksum(name, path) for name, path in sorted(_files(new).items())}
        state.write_record(run, new, checksums)
        if self.folder.exists():
            self._check_files()  # As late as can be: the user may have edited a file meanwhile.
            self._set_aside([entry.name for entry in new.iterdir()] + [state.CACHE])
            _move_entries(new, self.folder)
        else:
            new.rename(self.folder.resolve())
        shutil.rmtree(self.scratch, ignore_errors=True)

    def recover(self) -> None:
        """Undo a write that was cut short or, if only its last step is left, finish it."""
        leaving, old, new = (self.scratch / name for name in ("leaving", "old", "new"))
        if leaving.exists():
            _move_entries(leaving, self.folder)
        elif old.exists() and new.exists():
            self.folder.mkdir(exist_ok=True)
            _move_entries(new, self.folder)
        for leftover in (old, new, leaving):
            shutil.rmtree(leftover, ignore_errors=True)
        with suppress(OSError):
            self.scratch.rmdir()

    def _check_contents(self, items: Items) -> None:
        if not self.folder.is_dir():
            raise self._refusal(f"{self.folder} is a file; move it away")
        if Path.cwd().is_relative_to(self.folder.resolve()):
            raise EntailgroupError(f"{self.folder} holds the current folder; work from outside it.")
        if added := self._check_files():
            earlier = state.load(self.folder, analysis=False).items
            if items.take(range(min(len(earlier.ids), len(items.ids)))) == earlier:
                return
            known = KnownRows(earlier.own_ids and items.own_ids)
            known.extend(items)
            if any(row >= len(earlier.ids) - added for row in known.lacking(earlier)):
                raise self._refusal(
                    f"{self.folder} holds added sentences, which would be lost; give those too"
                )

    def _check_corrections(self, kept: Collection[Correction]) -> None:
        path = self.folder / CORRECTIONS
        if is_corrected(self.folder) and not set(state.load(self.folder, analysis=False).corrections) <= set(
            kept
        ):
            raise self._refusal(
                f"{path} holds corrections, which would be lost; "
                "move it away, or give it to `cluster --corrections`"
            )

    def _check_files(self) -> int:
        """How many rows were added to the run in the folder."""
        written, added = state.written(self.folder)
        for name, path in _files(self.folder).items():
            if name not in written:
                raise self._refusal(f"{path} is not part of a run; move it away")
            if not path.stat().st_mode & path.parent.stat().st_mode & stat.S_IWUSR:
                raise self._refusal(f"{path} or its folder is read-only; make it writable")
            try:
                path.open("r+b").close()  # Windows refuses this while a spreadsheet has the file open.
            except OSError as error:
                raise self._locked(path, error) from None
            if written[name] not in (None, _checksum(name, path)):
                raise self._refusal(f"{path} has been edited; move it away")
        return added

    def _set_aside(self, names: list[str]) -> None:
        """run.json leaves first and comes last, so that a folder with one is whole."""
        (leaving := self.scratch / "leaving").mkdir()
        for name in sorted(set(names), key=lambda name: name != RUN_RECORD):
            if (entry := self.folder / name).exists():
                with suppress(OSError):
                    shutil.copymode(entry, self.scratch / "new" / name)
                try:
                    entry.rename(leaving / name)
                except OSError as error:
                    raise self._locked(entry, error) from None
        leaving.rename(self.scratch / "old")

    def _locked(self, path: Path, error: OSError) -> EntailgroupError:
        return self._refusal(f"Cannot replace {path} ({error.strerror}); close the program that has it open")

    def _refusal(self, message: str) -> EntailgroupError:
        return EntailgroupError(f"{message}{self.otherwise}.")


@contextmanager
def claimed(folder: Path, otherwise: str = ELSEWHERE) -> Iterator[Target]:
    if not (resolved := folder.resolve()).name:
        raise EntailgroupError(f"{folder} cannot hold a run; choose a new folder.")
    lock = FileLock(cache_folder() / "locks" / sha256(bytes(resolved)).hexdigest())
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise EntailgroupError(f"Another run is writing {folder}; wait for it{otherwise}.") from None
    scratch = (
        resolved / UNFINISHED if folder.is_dir() else resolved.with_name(f".{resolved.name}{UNFINISHED}")
    )
    target = Target(folder, scratch, otherwise)
    try:
        target.recover()
        yield target
    finally:
        target.recover()
        lock.release()


def _move_entries(source: Path, folder: Path) -> None:
    for entry in sorted(source.iterdir(), key=lambda entry: entry.name == RUN_RECORD):
        entry.rename(folder / entry.name)


def _files(folder: Path) -> dict[str, Path]:
    found = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    named = {path.relative_to(folder).as_posix(): path for path in found if not LITTER.fullmatch(path.name)}
    return {name: path for name, path in named.items() if not name.startswith(f"{UNFINISHED}/")}


def _checksum(name: str, path: Path) -> str | None:
    """None for the cache, which is large and which nobody edits, and for the file that anybody may."""
    if name.startswith(f"{state.CACHE}/") or name == CORRECTIONS:
        return None
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()[:16]
