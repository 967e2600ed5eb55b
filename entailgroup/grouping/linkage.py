"""The one grouping routine: merge groups bottom-up over sparse links."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from entailgroup.columns import Columns


@dataclass(frozen=True)
class Links(Columns):
    """Pairs of groups, each with evidence that adds up when groups merge."""

    first: np.ndarray
    second: np.ndarray
    totals: np.ndarray

    def between(self, labels: np.ndarray) -> Self:
        """The links between the groups that these ends belong to."""
        first, second = np.sort([labels[self.first], labels[self.second]], axis=0)
        crossing = np.flatnonzero(first != second)
        codes = first[crossing] * len(labels) + second[crossing]
        order = np.argsort(codes, kind="stable")
        starts = np.flatnonzero(np.diff(codes[order], prepend=-1))
        totals = np.add.reduceat(self.totals[crossing[order]], starts)
        return type(self)(first[crossing[order[starts]]], second[crossing[order[starts]]], totals)


@dataclass(frozen=True)
class Tree:
    """The merges of `count` groups, with their merits."""

    count: int
    merges: Links

    def labels(self, groups: int = 1) -> np.ndarray:
        """Each group's new group, after the best merges that leave at least this many."""
        best = self.merges[np.argsort(-self.merges.totals, kind="stable")[: max(0, self.count - groups)]]
        joined = csr_array((np.ones(len(best)), (best.first, best.second)), (self.count, self.count))
        return connected_components(joined, directed=False)[1].astype(int)


Judge = Callable[[np.ndarray, Links], np.ndarray]


def agglomerate(count: int, links: Links, judge: Judge, cut: float) -> Tree:
    """Merge, round by round, the groups that are each other's best match and whose merit reaches the cut.

    The judge gets each original group's present label. With a mean as the merit, this is average linkage.
    """
    labels, merges = np.arange(count), [Links(links.first[:0], links.second[:0], np.empty(0))]
    while len(links):
        judged = Links(links.first, links.second, judge(labels, links))
        if not len(merging := _mutual_best(judged[judged.totals >= cut], count)):
            break
        renamed = np.arange(count)
        renamed[merging.second] = merging.first
        labels, links = renamed[labels], links.between(renamed)
        merges.append(merging)
    return Tree(count, Links.join(merges))


def _mutual_best(links: Links, count: int) -> Links:
    # Ties broken in index order would let a run of equal links merge only one pair a round.
    rank = np.argsort(np.lexsort((np.random.default_rng(0).random(len(links)), -links.totals)))
    best = np.full(count, len(links))
    np.minimum.at(best, np.r_[links.first, links.second], np.r_[rank, rank])
    return links[(best[links.first] == rank) & (best[links.second] == rank)]
