"""Which format a file has. Its suffix says so, else its content, as a pipe has no suffix."""

from pathlib import Path

from entailgroup.errors import EntailgroupError
from entailgroup.reading.delimited import find_header, is_plainly_a_table, parse_table
from entailgroup.reading.feeds import FEED_SUFFIXES, is_feed, parse_feed
from entailgroup.reading.files import SAVE_AS_TEXT, Encoding, read_bytes, split_lines, suffix_of
from entailgroup.reading.json_records import JSON_SUFFIXES, looks_like_json, parse_json
from entailgroup.reading.parquet import PARQUET_MAGIC, parse_parquet
from entailgroup.reading.table import Table
from entailgroup.reading.workbook import WORKBOOK_SUFFIXES, ZIP_MAGIC, parse_workbook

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
        raise EntailgroupError(f"{path} is empty; give a file with some text in it.")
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
