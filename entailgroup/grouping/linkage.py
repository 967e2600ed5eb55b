"""The one grouping routine: merge groups bottom-up over sparse links."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from entailgroup.columns import Columns, ranks

LARGE = 100
GROWTH = 0.1


@dataclass(frozen=True)
class Links(Columns):
    """Pairs of groups, each with evidence that adds up when groups merge."""

    first: np.ndarray
    second: np.ndarray
    totals: np.ndarray

    def reversed(self) -> Self:
        return type(self)(self.second, self.first, self.totals)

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
        if not len(merging := _next_merges(judged, cut, np.bincount(labels, minlength=count))):
            break
        renamed = np.arange(count)
        renamed[merging.second] = merging.first
        labels, links = renamed[labels], links.between(renamed)
        merges.append(merging)
    return Tree(count, Links.join(merges))


def _next_merges(judged: Links, cut: float, sizes: np.ndarray) -> Links:
    """Each second group goes into its first."""
    good, poor = judged[judged.totals >= cut], judged[judged.totals < cut]
    # Ties broken in index order would let a run of equal links merge only one pair a round.
    rank = np.argsort(np.lexsort((np.random.default_rng(0).random(len(good)), -good.totals)))
    best = np.full(len(sizes), len(good))
    np.minimum.at(best, np.r_[good.first, good.second], np.r_[rank, rank])
    of_first, of_second = best[good.first] == rank, best[good.second] == rank
    mutual = good[of_first & of_second]
    wishes = Links.join([good[of_second & ~of_first], good[of_first & ~of_second].reversed()])
    return Links.join([mutual, _crowds(mutual, wishes[sizes[wishes.first] >= LARGE], poor, best, sizes)])


def _crowds(mutual: Links, wishes: Links, poor: Links, rank: np.ndarray, sizes: np.ndarray) -> Links:
    """A large group takes in several at once, or each near-copy would take a round.

    It grows by so little that their merits still hold.
    """
    home = np.full(len(rank), -1)
    home[mutual.first] = home[mutual.second] = mutual.first
    queue = wishes[home[wishes.first] >= 0]
    turn = 1 + ranks(queue.first, rank[queue.second])
    queue = queue[turn * sizes[queue.second] <= GROWTH * sizes[queue.first]]
    home[queue.second] = home[queue.first]
    # Of two that would not merge with each other, the less eager waits.
    odds = poor[home[poor.first] == home[poor.second]]
    waiting = np.where(rank[odds.first] > rank[odds.second], odds.first, odds.second)
    return Links(home[queue.first], queue.second, queue.totals)[~np.isin(queue.second, waiting)]
