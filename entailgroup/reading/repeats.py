"""Tell a file's new rows from those that a run has already."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Self

from entailgroup.reading.items import SOURCE, Items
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
    """Of each file, the rows that differ from every old row in their text, other cells or own id."""
    by_id, taken = any(items.own_ids for items in files.values()), set(old.ids)

    def likeness(items: Items, row: int) -> tuple[object, ...]:
        cells = frozenset(_cells(items, row, by_id).items())
        return items.texts[row].strip(), cells, by_id and items.ids[row].rpartition(":")[2]

    def repeats(items: Items, row: int, twin: int) -> bool:
        earlier = _cells(old, twin, by_id)
        return (not by_id or f":{old.ids[twin]}".endswith(f":{items.ids[row]}")) and not any(
            isinstance(cell, Date) and isinstance(other := earlier[name], Date) and cell.is_swapped(other)
            for name, cell in _cells(items, row, by_id).items()
        )

    unmatched = defaultdict(list)
    for row in range(len(old.ids)):
        unmatched[likeness(old, row)].append(row)
    for name, items in files.items():
        fresh = []
        for row in range(len(items.ids)):
            twins = unmatched[likeness(items, row)]
            if (twin := next((twin for twin in twins if repeats(items, row, twin)), None)) is None:
                fresh.append(row)
            else:
                twins.remove(twin)
        if fresh:
            yield _with_free_ids(items.take(fresh), name, taken)


def _cells(items: Items, row: int, by_id: bool) -> dict[str, str | Date]:
    cells = {fold(name): cell for name, cells in items.columns.items() if (cell := cells[row].strip())}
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
