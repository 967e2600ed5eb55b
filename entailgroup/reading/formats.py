"""Which files a folder holds, and which format a file has: by its suffix, or else by its content."""

from collections.abc import Iterator
from pathlib import Path

from entailgroup.errors import EmptyFileError, EntailgroupError
from entailgroup.reading.delimited import find_header, is_plainly_a_table, parse_table
from entailgroup.reading.feeds import FEED_SUFFIXES, OPENING, is_feed, parse_feed
from entailgroup.reading.files import (
    SAVE_AS_TEXT,
    STANDARD_INPUT,
    Encoding,
    read_bytes,
    split_lines,
    suffix_of,
    unreadable,
)
from entailgroup.reading.records import (
    JSON_SUFFIXES,
    PARQUET_MAGIC,
    looks_like_json,
    parse_json,
    parse_parquet,
)
from entailgroup.reading.table import Table
from entailgroup.reading.workbook import WORKBOOK_SUFFIXES, ZIP_MAGIC, parse_workbook
from entailgroup.settings import RUN_RECORD

DELIMITED_SUFFIXES = {".csv", ".tsv", ".tab"}
READABLE_SUFFIXES = {
    ".txt",
    ".text",
    ".parquet",
    *DELIMITED_SUFFIXES,
    *JSON_SUFFIXES,
    *WORKBOOK_SUFFIXES,
    *FEED_SUFFIXES,
}
OTHER_FORMATS = {
    *(".html", ".htm", ".rtf", ".pdf", ".doc", ".docx", ".odt", ".xls", ".ods"),
    *(".bz2", ".xz", ".zip", ".tar", ".tgz"),
}


def read_content(
    path: Path, wanted: set[str], encoding: Encoding = None, sheet: str | None = None
) -> Table | list[str]:
    """The table of a workbook, Parquet, a feed or JSON; the lines of any other file."""
    data, suffix = read_bytes(path), suffix_of(path)
    if suffix in OTHER_FORMATS:
        raise EntailgroupError(f"{path}: {suffix} files are not supported; {SAVE_AS_TEXT}.")
    if suffix in WORKBOOK_SUFFIXES or data.startswith(ZIP_MAGIC):
        return parse_workbook(path, data, wanted, sheet)
    if suffix == ".parquet" or (data.startswith(PARQUET_MAGIC) and data.endswith(PARQUET_MAGIC)):
        return parse_parquet(path, data, wanted)
    if suffix in FEED_SUFFIXES or is_feed(data):
        return parse_feed(path, data)
    lines = split_lines(path, data, encoding)
    if not any(map(str.strip, lines)):
        raise EmptyFileError(f"{path} is empty; give a file with some text in it.")
    return parse_json(path, lines, wanted) if suffix in JSON_SUFFIXES or looks_like_json(lines) else lines


def read_table(path: Path, wanted: set[str], encoding: Encoding = None, sheet: str | None = None) -> Table:
    content = read_content(path, wanted, encoding, sheet)
    return content if isinstance(content, Table) else parse_table(path, content, find_header(content, wanted))


def read_table_or_lines(
    path: Path, wanted: set[str], encoding: Encoding = None, sheet: str | None = None
) -> Table | list[str]:
    """As `read_table`, where the file may also be plain text."""
    content = read_content(path, wanted, encoding, sheet)
    if isinstance(content, Table):
        return content
    if suffix_of(path) == ".xml" or content[0].startswith("<?xml"):
        raise EntailgroupError(f"{path} is XML, but no RSS or Atom feed; {SAVE_AS_TEXT}.")
    header = find_header(content, wanted)
    is_table = suffix_of(path) in DELIMITED_SUFFIXES or is_plainly_a_table(content, header)
    return parse_table(path, content, header) if is_table else content


def files_in(path: Path) -> tuple[list[Path], list[Path]]:
    """The files to read, in name order, and those left out as of another format."""
    if path == STANDARD_INPUT:
        return [path], []
    try:
        if not path.is_dir():
            return [path], []
        if (path / RUN_RECORD).exists():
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
    return suffix_of(file) in READABLE_SUFFIXES


def _walk(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "~$")):  # Excel keeps a ~$ file beside an open workbook.
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink() and not (path / RUN_RECORD).exists():
            yield from _walk(path)
