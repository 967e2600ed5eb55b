"""CSV and TSV as people save them: find the header and the separator."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from entailgroup.errors import EntailgroupError
from entailgroup.reading.quoting import are_whole_rows, split_line, split_rows
from entailgroup.reading.table import HEADER_SEARCH_ROWS, Table, possible_headers

SEPARATORS = "\t,;|"
LINE_END = re.compile(r"\r\n?|\n")
ONE_COLUMN = "\x1f"  # Under a lone heading, commas and the like are text.


@dataclass(frozen=True)
class Header:
    """Where a table starts, and how many of its headings are ones that we look for."""

    index: int
    separator: str
    known: int
    width: int


def find_header(lines: Sequence[str], wanted: set[str]) -> Header:
    """The early line with the most known headings, else the first line that looks like a row."""
    start = next(index for index, line in enumerate(lines) if line.strip())
    declared = re.fullmatch(r'"?sep=([^"\r\n])"?\s*', lines[start], re.IGNORECASE)
    start += bool(declared)
    candidates = []
    for separator in declared[1] if declared else SEPARATORS:
        rows = [split_line(line, separator) for line in lines[start : start + HEADER_SEARCH_ROWS]]
        candidates += [
            Header(start + index, separator if len(rows[index]) > 1 else ONE_COLUMN, known, width)
            for index, known, width in possible_headers(rows, wanted)
        ]
    return max(
        candidates,
        key=lambda header: (header.known, -header.index, header.width, header.separator != ONE_COLUMN),
        default=Header(0, ONE_COLUMN, 0, 0),
    )


def is_plainly_a_table(lines: Sequence[str], header: Header) -> bool:
    # Sentences are full of commas, so any separator but the tab needs a second known heading.
    enough = 1 if header.separator == "\t" else 2
    filled = [line for line in lines if line.strip()] if header.known >= enough else []
    return 2 * sum(header.separator in line for line in filled) > len(filled)


def parse_table(path: Path, lines: Sequence[str], header: Header, implied: Sequence[str] = ()) -> Table:
    """The table that starts at `header`. With `implied` headings, that first line is a row too."""
    added = [header.separator.join(implied)] if implied else []
    (_, headings), *body = split_rows([*added, *lines[header.index :]], header.separator)
    rows = {header.index + index + 1 - len(added): cells for index, cells in body if cells != headings}
    for line, cells in rows.items():
        spans_two = len(LINE_END.findall("".join(cells))) == 1
        if spans_two and are_whole_rows(lines[line - 1 : line + 1], header.separator, len(headings)):
            raise EntailgroupError(
                f"{path}, lines {line} and {line + 1} may be two rows, or one with a quoted line break; "
                "remove their quotation marks or that line break."
            )
    while headings and not headings[-1].strip():
        headings.pop()
    for line, cells in rows.items():
        if any(cell.strip() for cell in cells[len(headings) :]):
            raise EntailgroupError(
                f"{path}, line {line} has more cells than the {len(headings)} headings above it; "
                f"put quotation marks around text with {header.separator!r} in it, or head every column."
            )
    return Table.of_rows(path, headings, rows, "line")
