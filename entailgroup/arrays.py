"""Tables kept as one array for each column, and the arithmetic of rows by owner."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_array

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


def ordered(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The lower and the higher of each pair. Sorting so short an axis takes ten times as long."""
    return np.minimum(first, second), np.maximum(first, second)


def ranks(owners: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Each value's rank among its owner's, lowest first. Ties go to the earlier one."""
    order = np.lexsort((values, owners))
    rank = np.empty(len(order), int)
    rank[order] = np.arange(len(order)) - np.searchsorted(owners[order], owners[order])
    return rank


def highest(owners: np.ndarray, values: np.ndarray, most: int) -> np.ndarray:
    """A mask of each owner's highest values."""
    return ranks(owners, -values) < most


def members_of(labels: np.ndarray, count: int = 0) -> list[np.ndarray]:
    """For each label, the rows that have it."""
    return np.split(np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels, minlength=count))[:-1])


def components_of(count: int, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Each row's label, where these pairs of rows are connected."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    joined = csr_array((np.ones(len(first)), (first, second)), (count, count))
    return connected_components(joined, directed=False)[1].astype(int)


def means(labels: np.ndarray) -> csr_array:
    """The matrix that averages rows by their labels."""
    from scipy.sparse import csr_array  # Opening a run does without SciPy.

    indices = (
        labels.astype(np.int32),
        np.arange(len(labels), dtype=np.int32),
    )  # Products keep the narrow type.
    return csr_array((1 / np.bincount(labels)[labels].astype(np.float32), indices))


def dots(rows: np.ndarray | csr_array, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    is_dense = isinstance(rows, np.ndarray)
    product: Any = np.vecdot if is_dense else lambda one, other: (one * other).sum(axis=1)
    size = 256 if is_dense else 16_384  # Dense rows are quicker while they fit the cache.
    blocks = slices(len(first), size) or [slice(0)]
    return np.concatenate([product(rows[first[block]], rows[second[block]]) for block in blocks])


def taken(table: Any, rows: np.ndarray) -> Any:
    """Some distinct rows, in their order. If that is all of them, no copy is made."""
    return table if len(rows) == table.shape[0] else table[rows]


def doubted(probability: np.ndarray, doubt: np.ndarray | float) -> np.ndarray:
    """With its odds divided by the doubt."""
    return probability / (probability + doubt * (1 - probability))


def norms(vectors: np.ndarray) -> np.ndarray:
    """`np.linalg.norm` would first square a copy."""
    return np.sqrt(np.vecdot(vectors, vectors))


def make_unit(vectors: np.ndarray) -> np.ndarray:
    """In place."""
    vectors /= np.maximum(norms(vectors), 1e-9)[:, None]
    return vectors


def unit_rows(rows: csr_array) -> csr_array:
    rows.sort_indices()
    rows.data /= np.sqrt(rows.power(2).sum(axis=1)).repeat(np.diff(rows.indptr))
    return rows


def slices(count: int, size: int) -> list[slice]:
    """Fixed blocks: results must not depend on the number of workers."""
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def even_slices(count: int, most: int) -> list[slice]:
    """Of one size. Unless there is little to do, their number is even, so that two cores finish together."""
    blocks = 2 * -(-count // (2 * most)) if count > most // 2 else 1
    return [slice(count * block // blocks, count * (block + 1) // blocks) for block in range(blocks)]
