"""A folder's files."""

from collections.abc import Iterator
from pathlib import Path

from entailgroup.errors import EntailgroupError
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
        found = {file: suffix_of(file) in READABLE_SUFFIXES and file.stat().st_size for file in _walk(path)}
    except OSError as error:
        raise unreadable(path, error) from None
    if not any(found.values()):
        raise EntailgroupError(
            f"{path} has no .txt, .csv, .tsv, .json, .jsonl or .xlsx file; name its files."
        )
    return [file for file in found if found[file]], [file for file in found if not found[file]]


def _walk(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "~$")):  # Excel keeps a ~$ file beside an open workbook.
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink() and not (path / "run.json").exists():
            yield from _walk(path)
