"""Tables kept as one array for each column, and their rows by owner."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

ROWS_AT_ONCE = 10_000  # As Python objects, they take several times the room.


@dataclass(frozen=True)
class Columns:
    """The base of dataclasses whose fields are arrays of one length."""

    def __len__(self) -> int:
        return len(next(iter(vars(self).values())))

    def __getitem__(self, rows: Any) -> Self:
        return type(self)(*(column[rows] for column in vars(self).values()))

    def rows(self) -> Iterator[tuple[Any, ...]]:
        for start in range(0, len(self), ROWS_AT_ONCE):
            columns = vars(self[start : start + ROWS_AT_ONCE]).values()
            yield from zip(*(column.tolist() for column in columns), strict=True)

    @classmethod
    def join(cls, parts: Iterable[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))


def ranks(owners: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Each value's place among its owner's, lowest first. Ties go to the earlier one."""
    order = np.lexsort((values, owners))
    places = np.empty(len(order), int)
    places[order] = np.arange(len(order)) - np.searchsorted(owners[order], owners[order])
    return places


def highest(owners: np.ndarray, values: np.ndarray, most: int) -> np.ndarray:
    """A mask of each owner's highest values."""
    return ranks(owners, -values) < most


def members_of(labels: np.ndarray, count: int = 0) -> list[np.ndarray]:
    """For each label, the rows that have it."""
    return np.split(np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels, minlength=count))[:-1])
