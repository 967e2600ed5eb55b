"""Find each sentence's or group's closest others, with no table of all against all."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

import numpy as np

from entailgroup.analysis.sentences import Reach
from entailgroup.arrays import make_unit, means, members_of, ordered, slices
from entailgroup.parallel import Workers

# The closeness of some rows to some columns, and the least that counts.
Search = tuple[Callable[[np.ndarray, np.ndarray], np.ndarray], float]
Block = tuple[np.ndarray, np.ndarray]  # Rows, and the columns to compare them with.

EXACT_UP_TO = 10_000  # Beyond that, too, no row meets more columns.
CELL = 400
SAMPLE = 60  # For each cell, to place it.
PASSES = 6
PROBES = 12
TABLE = 1 << 21


def nearest(
    searches: Sequence[Search],
    count: int,
    vectors: np.ndarray,
    neighbours: int,
    workers: Workers,
    reach: Reach | None = None,
    among: np.ndarray | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """The unordered pairs in which one is among the other's closest, by any of the searches.

    Only those marked in `among` search. For a large count, the vectors narrow the search.
    """

    def search(block: Block) -> np.ndarray:
        (rows, columns), codes = block, []
        barred = rows[:, None] == columns
        if reach:
            barred |= ~reach.allows(rows[:, None], columns)
        for closeness, least in searches:
            table = closeness(rows, columns)
            np.copyto(table, -np.inf, where=barred)
            row, column = highest_in_rows(table, neighbours, least)
            first, second = ordered(rows[row], columns[column])
            codes.append(first * count + second)
        return np.concatenate(codes)

    blocks = [
        (rows[part], columns)
        for members, columns in _neighbourhoods(count, vectors, reach, workers)
        for rows in [members if among is None else members[among[members]]]
        for part in slices(len(rows), max(64, TABLE // len(columns)))
    ]
    codes = np.sort(np.concatenate([np.empty(0, int), *workers.map(search, blocks, "Searching")]))
    return np.divmod(codes[np.diff(codes, prepend=-1) > 0], count)


def highest_in_rows(table: np.ndarray, most: int, least: float) -> tuple[np.ndarray, np.ndarray]:
    """The places of each row's highest values. Ties go to the earlier column. The table is used up."""
    rows, best = np.arange(len(table)), []
    for _ in range(min(most, table.shape[1])):  # A few vectorised passes beat a partition.
        columns = table.argmax(axis=1)
        best.append(np.array([rows, columns])[:, table[rows, columns] >= least])
        table[rows, columns] = -np.inf
    row, column = np.hstack(best)
    return row, column


def _neighbourhoods(
    count: int, vectors: np.ndarray, reach: Reach | None, workers: Workers
) -> Iterator[Block]:
    """Each part of the corpus is searched by itself, and small ones several at a time."""
    parts = members_of(reach.part) if reach else [np.arange(count)]
    turns = np.cumsum([len(part) for part in parts]) // CELL
    for _, together in groupby(
        zip(turns, parts, strict=True), key=lambda pair: (pair[0], len(pair[1]) > CELL)
    ):
        members = np.sort(np.concatenate([part for _, part in together]))
        if len(members) <= EXACT_UP_TO or not len(vectors):
            yield from [(members, members)] * (len(members) > 0)
        else:
            own = vectors if len(members) == count else vectors[members]
            yield from ((members[rows], members[columns]) for rows, columns in _cells(own, workers))


def _cells(vectors: np.ndarray, workers: Workers) -> Iterator[Block]:
    """A seeded inverted-file index: each k-means cell's members, and all that have it among their nearest."""
    count = len(centres := _centres(vectors, len(vectors) // CELL, workers))
    probed = _nearest_cells(vectors, centres, min(PROBES, count), workers)
    for members, visits in zip(members_of(probed[0], count), members_of(probed.ravel(), count), strict=True):
        # Copies can crowd any cell. Its members then meet those next to them, and the closest visitors.
        visitors = visits[len(members) :] % len(vectors)
        for part in slices(len(members), EXACT_UP_TO // 4):
            near = members[max(0, part.start - EXACT_UP_TO // 4) : part.stop + EXACT_UP_TO // 4]
            yield members[part], np.sort(np.r_[near, visitors[: EXACT_UP_TO - len(near)]])


def _centres(vectors: np.ndarray, count: int, workers: Workers) -> np.ndarray:
    """k-means on a sample, by cosine. Importing scikit-learn's would take longer, and 90 MB."""
    sample = vectors[np.random.default_rng(0).permutation(len(vectors))[: SAMPLE * count]]
    centres = sample[:count]
    for _ in range(PASSES):
        [cells] = _nearest_cells(sample, centres, 1, workers)
        centres = make_unit(means(np.unique(cells, return_inverse=True)[1]) @ sample)
    return centres


def _nearest_cells(vectors: np.ndarray, centres: np.ndarray, most: int, workers: Workers) -> np.ndarray:
    """A column for each vector, with the nearest cell on top."""

    def nearest_of(part: slice) -> np.ndarray:
        return highest_in_rows(vectors[part] @ centres.T, most, -np.inf)[1].reshape(most, -1)

    return np.hstack(list(workers.map(nearest_of, slices(len(vectors), 1024), "Indexing")))
