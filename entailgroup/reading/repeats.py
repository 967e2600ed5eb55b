"""Tell a file's new rows from those that a run has already."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Self

from entailgroup.reading.items import SOURCE, Items
from entailgroup.reading.records import record_cells
from entailgroup.reading.table import fold

MIDNIGHT = r"(?:[ T]0?0:00(?::00)?)?"
DATES = [
    re.compile(rf"(?P<year>\d{{4}})[./-](?P<one>\d\d?)[./-](?P<other>\d\d?){MIDNIGHT}"),
    re.compile(rf"(?P<one>\d\d?)[./-](?P<other>\d\d?)[./-](?P<year>\d\d|\d{{4}}){MIDNIGHT}"),
]


@dataclass(frozen=True)
class Date:
    """A spreadsheet respells dates on saving, so those with the same numbers compare as equal."""

    year: int
    numbers: frozenset[int]
    year_first: bool = field(compare=False)
    leading: int = field(compare=False)  # Of the day and the month.

    @classmethod
    def of(cls, cell: str) -> Self | None:
        if not (found := DATES[0].fullmatch(cell) or DATES[1].fullmatch(cell)):
            return None
        year, one, other = map(int, found.group("year", "one", "other"))
        year = year if year > 99 else 1969 + (year - 69) % 100
        return cls(year, frozenset([one, other]), found.re is DATES[0], one)

    def is_swapped(self, other: Self) -> bool:
        """In one layout, 3/5 and 5/3 are two days."""
        return (
            self.year_first == other.year_first and self.leading != other.leading and max(self.numbers) <= 12
        )


def new_rows(old: Items, files: Mapping[str, Items]) -> Iterator[Items]:
    """Of each file, the rows that neither the old items nor an earlier file have."""
    by_id, taken = any(items.own_ids for items in files.values()), set(old.ids)
    known = KnownRows(by_id)
    known.extend(old)
    for name, items in files.items():
        if fresh := known.lacking(items):
            new = _with_free_ids(items.take(fresh), name, taken)
            known.extend(new)
            yield new


@dataclass(frozen=True)
class Row:
    id: str
    cells: dict[str, str | Date]

    def repeats(self, other: Self, by_id: bool) -> bool:
        """For two rows with equal texts and cells. An id may have gained its file's name."""
        shorter, longer = sorted([f":{self.id}", f":{other.id}"], key=len)
        swapped = any(
            isinstance(cell, Date) and isinstance(twin := other.cells[name], Date) and cell.is_swapped(twin)
            for name, cell in self.cells.items()
        )
        return not swapped and (not by_id or longer.endswith(shorter))


@dataclass
class KnownRows:
    """Rows by their text, their other cells and, if `by_id`, their own ids."""

    by_id: bool
    rows: dict[object, list[Row]] = field(default_factory=lambda: defaultdict(list))

    def extend(self, items: Items) -> None:
        for likeness, row in self._described(items):
            self.rows[likeness].append(row)

    def lacking(self, items: Items) -> list[int]:
        """The items that are not known. A known row answers for one of them only."""
        unmatched: dict[object, list[Row]] = {}
        lacking = []
        for index, (likeness, row) in enumerate(self._described(items)):
            if likeness not in unmatched:
                unmatched[likeness] = self.rows.get(likeness, [])[::-1]
            twins = unmatched[likeness]
            matches = (at for at in reversed(range(len(twins))) if row.repeats(twins[at], self.by_id))
            if (match := next(matches, None)) is None:
                lacking.append(index)
            else:
                del twins[match]
        return lacking

    def _described(self, items: Items) -> Iterator[tuple[object, Row]]:
        for index, (item, text) in enumerate(zip(items.ids, items.texts, strict=True)):
            cells = _cells(items, index, self.by_id)
            yield (
                (text.strip(), frozenset(cells.items()), self.by_id and item.rpartition(":")[2]),
                Row(item, cells),
            )


def _cells(items: Items, row: int, by_id: bool) -> dict[str, str | Date]:
    given = {name: cells[row].strip() for name, cells in items.columns.items()}
    for name in [name for name, cell in given.items() if cell.startswith('{"')]:
        with suppress(ValueError, RecursionError):  # An object in one cell equals its parts in several.
            given |= {name: ""} | record_cells(
                {name.removesuffix(" (nested)"): json.loads(given[name])}, name, set()
            )
    cells = {fold(name): cell for name, cell in given.items() if cell}
    # A split sentence's source is its file and line. Lines move, and an id says more than a file's name.
    line = items.ids[row].rpartition(":")[2].rpartition(".")[0]
    for name in cells.keys() & {"source", fold(SOURCE)}:
        if line and cells[name].endswith(f":{line}"):
            cells[name] = "" if by_id else cells[name].rpartition(":")[0]
    return {name: Date.of(cell) or cell for name, cell in cells.items()}


def _with_free_ids(items: Items, name: str, taken: set[str]) -> Items:
    """A feed may bring each day's rows in a file of the same name, with the same line numbers."""
    attempts = (items.prefixed(name if number == 1 else f"{name}#{number}") for number in count(1))
    return next(attempt for attempt in attempts if taken.isdisjoint(attempt.ids))
