"""Tell a file's new rows from those that a run has already."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import count

from entailgroup.reading.items import Items
from entailgroup.reading.table import fold

NUMERIC_DATE = re.compile(r"(\d{1,4})[./-](\d\d?)[./-](\d{1,4})(?:[ T]0?0:00(?::00)?)?")


def new_rows(old: Items, files: Mapping[str, Items]) -> Iterator[Items]:
    """Of each file, the rows that differ from every old row in their text, other cells or own id."""
    by_id, taken = any(items.own_ids for items in files.values()), set(old.ids)

    def likeness(items: Items, row: int) -> tuple[object, ...]:
        cells = frozenset((name, _loosely(cell)) for name, cell in _cells(items, row).items())
        return items.texts[row].strip(), cells, by_id and items.ids[row].rpartition(":")[2]

    def repeats(items: Items, row: int, twin: int) -> bool:
        cells, earlier = _cells(items, row), _cells(old, twin)
        same_id = not by_id or f":{old.ids[twin]}".endswith(f":{items.ids[row]}")
        return same_id and not any(_other_day(cell, earlier[name]) for name, cell in cells.items())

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


def _cells(items: Items, row: int) -> dict[str, str]:
    return {fold(name): cell for name, cells in items.columns.items() if (cell := cells[row].strip())}


def _date(cell: str) -> tuple[int, ...]:
    found = NUMERIC_DATE.fullmatch(cell)
    return tuple(map(int, found.groups())) if found else ()


def _loosely(cell: str) -> object:
    """A spreadsheet respells dates on saving, so a date is looked up by its three numbers in any order."""
    return tuple(sorted(_date(cell))) or cell


def _other_day(cell: str, earlier: str) -> bool:
    """Of two dates with the same numbers: the year has not moved, but a day has swapped with a month."""
    new, old = _date(cell), _date(earlier)
    return new != old and new.index(max(new)) == old.index(max(old)) and sorted(new)[1] <= 12


def _with_free_ids(items: Items, name: str, taken: set[str]) -> Items:
    """A feed may bring each day's rows in a file of the same name, with the same line numbers."""
    attempts = (items.prefixed(name if number == 1 else f"{name}#{number}") for number in count(1))
    return next(attempt for attempt in attempts if taken.isdisjoint(attempt.ids))
