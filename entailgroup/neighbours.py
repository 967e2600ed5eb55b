"""Find each sentence's or group's closest others, with no table of all against all."""

from collections.abc import Callable, Sequence

import numpy as np

from entailgroup.analysis.timeline import Timeline
from entailgroup.columns import highest, members_of
from entailgroup.parallel import Workers, slices

# The closeness of some rows to some columns, and the least that counts.
Search = tuple[Callable[[np.ndarray, np.ndarray], np.ndarray], float]

EXACT_UP_TO = 10_000
CELL = 400
PROBES = 12
TABLE = 1 << 20


def nearest(
    searches: Sequence[Search],
    count: int,
    vectors: np.ndarray,
    neighbours: int,
    workers: Workers,
    timeline: Timeline | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """The unordered pairs in which one is among the other's closest, by any of the searches.

    The search is exact for a small count, or with no vectors to narrow it.
    """

    def search(block: tuple[np.ndarray, np.ndarray]) -> np.ndarray:
        (rows, columns), codes = block, []
        barred = rows[:, None] == columns
        if timeline:
            barred |= ~timeline.reaches(rows[:, None], columns)
        for closeness, least in searches:
            table, last = closeness(rows, columns), -min(neighbours, len(columns))
            table[barred] = -np.inf
            row, column = np.nonzero(table >= np.maximum(np.partition(table, last, axis=1)[:, [last]], least))
            first, second = np.sort([rows[row], columns[column]], axis=0)
            codes.append((first * count + second)[highest(row, table[row, column], neighbours)])
        return np.concatenate(codes)

    cells = _cells(vectors) if len(vectors) > EXACT_UP_TO else [(np.arange(count), np.arange(count))]
    blocks = [
        (rows[part], columns)
        for rows, columns in cells
        for part in slices(len(rows), max(64, TABLE // len(columns)))
    ]
    return np.divmod(np.unique(np.concatenate(list(workers.map(search, blocks, "Searching")))), count)


def _cells(vectors: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """A seeded inverted-file index: each k-means cell's members, and all that have it among their nearest."""
    from sklearn.cluster import MiniBatchKMeans
    from threadpoolctl import threadpool_limits

    count = len(vectors) // CELL
    kmeans = MiniBatchKMeans(
        count, init="random", n_init=1, max_iter=3, batch_size=4096, compute_labels=False, random_state=0
    )
    with threadpool_limits(1):
        centres = kmeans.fit(vectors).cluster_centers_
        centres /= np.maximum(np.linalg.norm(centres, axis=1, keepdims=True), 1e-9)
        probed = np.vstack(
            [
                np.argsort(-vectors[part] @ centres.T, kind="stable")[:, :PROBES]
                for part in slices(len(vectors), 4096)
            ]
        )
    members, visitors = (members_of(cells, count) for cells in (probed[:, 0], probed.ravel()))
    return [
        (rows, columns // probed.shape[1])
        for rows, columns in zip(members, visitors, strict=True)
        if len(rows)
    ]
