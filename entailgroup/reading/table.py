"""Tables, whatever their format: find the header, then the columns by name."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Self

from entailgroup.errors import EntailgroupError

HEADER_SEARCH_ROWS = 50

# The usual names of a column, as `fold` spells them. A name in an earlier set beats one in a later set.
Names = Sequence[Collection[str]]
ID_NAMES: Names = [{"id"}, {"sentenceid", "itemid", "textid", "docid", "pairid", "uid"}]
TITLE_NAMES: Names = [{"title", "headline"}, {"webtitle", "headlinemain", "articletitle", "heading"}]
BODY_NAMES: Names = [
    {"body"},
    {"content"},
    {"fulltext", "maintext", "bodytext", "articlebody", "articletext", "fieldsbodytext"},
    {"text", "article"},
    {"description"},
]
TEXT_NAMES: Names = [
    {"text"},
    {"sentence"},
    {"texts", "sentences", "headline", "title", "message", "tweet", "claim", "texto", "frase"},
    {"content", "body"},
]
OUTLET_NAMES: Names = [
    {"outlet"},
    {"publisher", "publication", "sourcename", "sourcetitle", "medianame"},
    {"source"},
    {"domain", "hostname"},
]
DATE_NAMES: Names = [
    {
        "published",
        "publishedat",
        "publisheddate",
        "publishdate",
        "pubdate",
        "publicationdate",
        "datepublished",
    },
    {"date", "datetime", "webpublicationdate", "datepublish", "publishedtime", "publishedon"},
    {"timestamp", "seendate", "createdat", "created", "day"},
]
LINK_NAMES: Names = [{"link", "url"}, {"weburl", "permalink", "articleurl", "href"}]


def fold(name: str) -> str:
    """A column's name without letter case, spaces or punctuation."""
    return re.sub(r"[\s_.#:\ufeff-]", "", name.casefold()) or name.strip()


def wanted_names(usual: Names, chosen: Iterable[str | None] = ()) -> set[str]:
    """Every heading that a reader looks for, folded."""
    return {name for names in usual for name in names} | {fold(name) for name in chosen if name}


def possible_headers(rows: Sequence[list[str]], wanted: set[str]) -> Iterator[tuple[int, int, int]]:
    """Each early row that could be the header: its index, its known headings, and all its headings."""
    width_above = known_width = 0
    for index, cells in enumerate(rows[:HEADER_SEARCH_ROWS]):
        headings = [fold(cell) for cell in cells if cell.strip()]
        known = len(wanted.intersection(headings))
        # One familiar word in a row as wide as the row above is data, not a header under a title.
        # So are several, under a full row with a known heading.
        if len(headings) > width_above or (known > 1 and len(headings) > known_width):
            yield index, known, len(headings)
            known_width = len(headings) if known else known_width
        width_above = len(headings)


def _survey_headings(headings: list[str], first_rows: Sequence[list[str]]) -> int:
    """How many of the first two rows are further headers: questions and import ids, not answers."""
    for count, cells in enumerate(first_rows, 1):
        if any(cell.startswith('{"ImportId"') for cell in cells):
            return count
    for cells in first_rows[:1]:
        # Qualtrics spells out StartDate as "Start Date", and SurveyMonkey names each kind of answer.
        respelled = [
            name
            for cell, name in zip(cells, headings, strict=False)
            if " " in cell and cell.replace(" ", "") == name
        ]
        if len(respelled) > 1 or "Open-Ended Response" in cells:
            return 1
    return 0


@dataclass(frozen=True)
class Table:
    """Named columns of strings. Empty rows are gone, and a row may stop short of the last columns."""

    path: Path
    names: tuple[str, ...]
    rows: tuple[list[str], ...]
    numbers: tuple[int, ...]
    unit: str = "line"  # What `numbers` count.

    @classmethod
    def of_rows(cls, path: Path, headings: list[str], body: Mapping[int, list[str]], unit: str) -> Self:
        rows = {
            number: cells
            for number, cells in body.items()
            if cells != headings and any(map(str.strip, cells))  # Joined files repeat their header.
        }
        for number in list(rows)[: _survey_headings(headings, list(islice(rows.values(), 2)))]:
            del rows[number]
        names = tuple(heading.strip() or f"column {number}" for number, heading in enumerate(headings, 1))
        return cls(path, names, tuple(rows.values()), tuple(rows), unit)

    @classmethod
    def of_records(cls, path: Path, records: Mapping[int, dict[str, str]], unit: str) -> Self:
        names = tuple(dict.fromkeys(name for record in records.values() for name in record))
        rows = tuple([record.get(name, "") for name in names] for record in records.values())
        return cls(path, names, rows, tuple(records), unit)

    def place(self, row: int) -> str:
        return f"{self.path}, {self.unit} {self.numbers[row]}"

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

    def cells(self, usual: Names) -> list[str]:
        """An optional column, stripped: all blank if the table lacks it."""
        index = self.find(usual)
        return [""] * len(self.rows) if index is None else self.stripped(index)

    def texts(self, index: int) -> list[str]:
        """A column of sentences. A row that has words but stops before it is broken, not empty."""
        for row, cells in enumerate(self.rows):
            if len(cells) <= index and len(cells[-1].split()) > 1:
                raise EntailgroupError(
                    f"{self.place(row)} ends before column {self.names[index]!r}; mend or remove that line."
                )
        return self.column(index)

    @property
    def listing(self) -> str:
        return ", ".join(repr(name[:40]) for name in self.names[:20])
