"""Put a run's folder in place whole, and never over anything that a rerun would not bring back."""

import json
from dataclasses import asdict
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from entailgroup.errors import EntailgroupError
from entailgroup.run import Run
from entailgroup.settings import LEVELS, RUN_FORMAT
from entailgroup.writing.files import write_files

SYSTEM_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}


def save(run: Run, folder: Path) -> None:
    check_replaceable(folder)
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent, prefix=".entailgroup-") as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        new.mkdir()
        write_files(run, new)
        (new / "run.json").write_text(json.dumps(_record(run, new), indent=2) + "\n", encoding="utf-8")
        try:
            if folder.exists():
                folder.rename(old)
            new.rename(folder)
        finally:
            if old.exists() and not folder.exists():
                old.rename(folder)


def check_replaceable(folder: Path) -> None:
    """The folder must be missing, empty, or an earlier run just as it was written."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise EntailgroupError(f"{folder} is a file; choose a folder with -o.")
    if Path.cwd().is_relative_to(folder.resolve()):
        raise EntailgroupError(f"{folder} holds the current folder; choose a new one with -o.")
    try:
        written = dict(json.loads((folder / "run.json").read_bytes())["files"])
    except (OSError, ValueError, KeyError, TypeError):
        written = {}
    for name, path in _files(folder).items():
        if name == "run.json" and written:
            continue
        if name not in written or written[name] != _checksum(path):
            cause = "has been edited" if name in written else "is not part of a run"
            raise EntailgroupError(f"{path} {cause}; move it away, or choose another folder with -o.")


def _record(run: Run, folder: Path) -> dict[str, object]:
    counts = {"items": len(run.items.ids), "skipped": run.items.skipped, "edges": len(run.edges)}
    return {
        "format": RUN_FORMAT,
        "version": version("entailgroup"),
        "settings": asdict(run.settings),
        "models": run.models,
        "counts": counts | run.counts | {f"{level}s": len(run.groups(level)) for level in LEVELS},
        "seconds": run.seconds,
        "files": dict(sorted((name, _checksum(path)) for name, path in _files(folder).items())),
    }


def _files(folder: Path) -> dict[str, Path]:
    found = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return {path.relative_to(folder).as_posix(): path for path in found if path.name not in SYSTEM_LITTER}


def _checksum(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()[:16]
