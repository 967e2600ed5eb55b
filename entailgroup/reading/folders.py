"""A folder's files."""

from collections.abc import Iterator
from pathlib import Path

from entailgroup.errors import EntailgroupError
from entailgroup.reading.feeds import OPENING, is_feed
from entailgroup.reading.files import STANDARD_INPUT, suffix_of, unreadable
from entailgroup.reading.formats import READABLE_SUFFIXES


def files_in(path: Path) -> tuple[list[Path], list[Path]]:
    """The files to read, in name order, and those left out as empty or of another format."""
    if path == STANDARD_INPUT:
        return [path], []
    try:
        if not path.is_dir():
            return [path], []
        if (path / "run.json").exists():
            raise EntailgroupError(f"{path} is a run's folder, not input; name the files that it came from.")
        found = {file: _is_readable(file) for file in _walk(path)}
    except OSError as error:
        raise unreadable(path, error) from None
    if not any(found.values()):
        raise EntailgroupError(f"{path} has no .txt file, table, JSON or feed; name its files.")
    return [file for file in found if found[file]], [file for file in found if not found[file]]


def _is_readable(file: Path) -> bool:
    if file.suffix.lower() == ".xml":
        with file.open("rb") as stream:
            return is_feed(stream.read(OPENING))
    return suffix_of(file) in READABLE_SUFFIXES and file.stat().st_size > 0


def _walk(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "~$")):  # Excel keeps a ~$ file beside an open workbook.
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink() and not (path / "run.json").exists():
            yield from _walk(path)
