"""Delimited tables as people save them: find the header and the separator, then the columns by name."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from entailgroup.errors import EntailgroupError
from entailgroup.reading.files import read_lines
from entailgroup.reading.quoting import split_line, split_rows

SEPARATORS = "\t,;|"
ONE_COLUMN = "\x1f"  # Under a lone heading, commas and the like are text.
HEADER_SEARCH_LINES = 50

# The usual names of a column, as `fold` spells them. A name in an earlier set beats one in a later set.
Names = Sequence[Collection[str]]
ID_NAMES: Names = [{"id"}, {"sentenceid", "itemid", "textid", "docid", "pairid", "uid"}]
TEXT_NAMES: Names = [
    {"text"},
    {"sentence"},
    {
        "texts",
        "sentences",
        "headline",
        "title",
        "content",
        "body",
        "message",
        "tweet",
        "claim",
        "texto",
        "frase",
    },
]


def fold(name: str) -> str:
    """A column's name without letter case, spaces or punctuation."""
    return re.sub(r"[\s_.#:\ufeff-]", "", name.casefold()) or name.strip()


@dataclass(frozen=True)
class Header:
    """Where a table starts, and how many of its headings are ones that we look for."""

    index: int
    separator: str
    known: int
    width: int


@dataclass(frozen=True)
class Table:
    """Named columns of strings. Empty rows are gone, and a row may stop short of the last columns."""

    path: Path
    names: tuple[str, ...]
    rows: tuple[list[str], ...]
    line_numbers: tuple[int, ...]

    def find(self, usual: Names, chosen: str | None = None, remedy: str = "rename all but one") -> int | None:
        """The column that the user chose, else the one with a usual name, else None."""
        if chosen in self.names and self.names.count(chosen) == 1:
            return self.names.index(chosen)
        for wanted in usual if chosen is None else [{fold(chosen)}]:
            found = [index for index, name in enumerate(self.names) if fold(name) in wanted]
            if len(found) > 1:
                rivals = " and ".join(repr(self.names[index]) for index in found)
                raise EntailgroupError(
                    f"{self.path}: columns {rivals} could each be the one meant; {remedy}."
                )
            if found:
                return found[0]
        if chosen is not None:
            raise EntailgroupError(f"{self.path} has no column {chosen!r}; choose from {self.listing}.")
        return None

    def column(self, index: int) -> list[str]:
        return [row[index] if index < len(row) else "" for row in self.rows]

    def stripped(self, index: int) -> list[str]:
        return [cell.strip() for cell in self.column(index)]

    def texts(self, index: int) -> list[str]:
        """A column of sentences. A row that has words but stops before it is broken, not empty."""
        for row, line in zip(self.rows, self.line_numbers, strict=True):
            if len(row) <= index and len(row[-1].split()) > 1:
                raise EntailgroupError(
                    f"{self.path}, line {line} ends before column {self.names[index]!r}; "
                    "mend or remove that line."
                )
        return self.column(index)

    @property
    def listing(self) -> str:
        return ", ".join(repr(name[:40]) for name in self.names[:20])


def find_header(lines: Sequence[str], usual: Names, chosen: Sequence[str | None] = ()) -> Header:
    """The early line with the most known headings, else the first line that looks like a row."""
    wanted = {name for names in usual for name in names} | {fold(name) for name in chosen if name}
    start = next(index for index, line in enumerate(lines) if line.strip())
    declared = re.fullmatch(r'"?sep=([^"\r\n])"?\s*', lines[start], re.IGNORECASE)
    start += bool(declared)
    candidates = []
    for separator in declared[1] if declared else SEPARATORS:
        width_above = 0
        for index, line in enumerate(lines[start : start + HEADER_SEARCH_LINES], start):
            cells = split_line(line, separator)
            headings = [fold(cell) for cell in cells if cell.strip()]
            known = len(wanted.intersection(headings))
            # One familiar word in a row as wide as the row above is data, not a header under a title.
            if known > 1 or len(headings) > width_above:
                candidates.append(
                    Header(index, separator if len(cells) > 1 else ONE_COLUMN, known, len(headings))
                )
            width_above = len(headings)
    return max(
        candidates,
        key=lambda header: (header.known, -header.index, header.width, header.separator != ONE_COLUMN),
        default=Header(0, ONE_COLUMN, 0, 0),
    )


def read_table(path: Path, usual: Names, chosen: Sequence[str | None] = ()) -> Table:
    lines = read_lines(path)
    return parse_table(path, lines, find_header(lines, usual, chosen))


def parse_table(path: Path, lines: Sequence[str], header: Header, implied: Sequence[str] = ()) -> Table:
    """The table that starts at `header`. With `implied` headings, that first line is a row too."""
    added = [header.separator.join(implied)] if implied else []
    (_, headings), *body = split_rows([*added, *lines[header.index :]], header.separator)
    rows = {
        header.index + index + 1 - len(added): cells
        for index, cells in body
        if cells != headings and any(cell.strip() for cell in cells)  # Joined files repeat their header.
    }
    while headings and not headings[-1].strip():
        headings.pop()
    for line, cells in rows.items():
        if any(cell.strip() for cell in cells[len(headings) :]):
            raise EntailgroupError(
                f"{path}, line {line} has more cells than the {len(headings)} headings above it; "
                f"put quotation marks around text with {header.separator!r} in it, or head every column."
            )
    names = tuple(heading.strip() or f"column {number}" for number, heading in enumerate(headings, 1))
    return Table(path, names, tuple(rows.values()), tuple(rows))
