"""Put a run's folder in place whole, and never over anything that a rerun would not bring back."""

import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from hashlib import file_digest, sha256
from os import PathLike
from pathlib import Path

from filelock import FileLock, Timeout

from entailgroup.cache import cache_folder
from entailgroup.errors import EntailgroupError
from entailgroup.run import Run
from entailgroup.writing import state
from entailgroup.writing.files import write_files

SYSTEM_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}


def save(run: Run, folder: str | PathLike[str]) -> None:
    """Write the run's folder. It may replace an untouched run whose added sentences this one has too."""
    with claimed(Path(folder)) as target:
        target.write(run)


@dataclass(frozen=True)
class Target:
    """A folder that this process alone may write."""

    folder: Path

    @property
    def scratch(self) -> Path:
        """Beside the folder, so that a rename swaps them. It outlives a kill, with the finished stages."""
        return self.folder.resolve().with_name(f".{self.folder.resolve().name}.unfinished")

    def check(self, texts: Sequence[str]) -> None:
        """The folder must be missing, empty, or a run just as it was written."""
        if not self.folder.exists():
            return
        if not self.folder.is_dir():
            raise EntailgroupError(f"{self.folder} is a file; choose a folder with -o.")
        if Path.cwd().is_relative_to(self.folder.resolve()):
            raise EntailgroupError(f"{self.folder} holds the current folder; work from outside it.")
        try:
            record = json.loads((self.folder / "run.json").read_bytes())
            written, added = {"run.json": None, **record["files"]}, record["history"]["added"]
        except (OSError, ValueError, KeyError, TypeError):
            written, added = {}, 0
        for name, path in _files(self.folder).items():
            if name not in written or written[name] not in (None, _checksum(name, path)):
                cause = "has been edited" if name in written else "is not part of a run"
                raise EntailgroupError(f"{path} {cause}; move it away, or choose another folder with -o.")
        if added and not set(state.load(self.folder, analysis=False).items.texts[-added:]) <= set(texts):
            raise EntailgroupError(
                f"{self.folder} holds added sentences, which would be lost; choose another folder with -o."
            )

    def write(self, run: Run, gold: Sequence[str | None] | None = None) -> None:
        folder, new, old = self.folder.resolve(), self.scratch / "new", self.scratch / "old"
        new.mkdir(parents=True)
        write_files(run, new, gold)
        state.write_state(run, new)
        checksums = {name: _checksum(name, path) for name, path in sorted(_files(new).items())}
        (new / "run.json").write_text(
            json.dumps(state.record(run) | {"files": checksums}, indent=2) + "\n", encoding="utf-8"
        )
        self.check(run.items.texts)  # As late as can be: the user may have edited a file during the run.
        if folder.exists():
            folder.rename(old)
        new.rename(folder)
        shutil.rmtree(self.scratch)

    def recover(self) -> None:
        """Undo a write that was cut short."""
        if (old := self.scratch / "old").exists() and not self.folder.exists():
            old.rename(self.folder.resolve())
        for leftover in (old, self.scratch / "new"):
            shutil.rmtree(leftover, ignore_errors=True)
        with suppress(OSError):
            self.scratch.rmdir()


@contextmanager
def claimed(folder: Path) -> Iterator[Target]:
    if not folder.resolve().name:
        raise EntailgroupError(f"{folder} cannot hold a run; choose a new folder with -o.")
    lock = FileLock(cache_folder() / "locks" / sha256(bytes(folder.resolve())).hexdigest())
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise EntailgroupError(
            f"Another run is writing {folder}; wait for it, or choose another with -o."
        ) from None
    target = Target(folder)
    try:
        target.recover()
        yield target
    finally:
        target.recover()
        lock.release()


def _files(folder: Path) -> dict[str, Path]:
    found = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return {path.relative_to(folder).as_posix(): path for path in found if path.name not in SYSTEM_LITTER}


def _checksum(name: str, path: Path) -> str | None:
    """None for the cache, which is large and which nobody edits."""
    if name.startswith(f"{state.CACHE}/"):
        return None
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()[:16]
