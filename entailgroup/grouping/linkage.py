"""The one grouping routine: merge groups bottom-up over sparse links, within constraints."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from entailgroup.arrays import Columns, components_of, ordered, ranks
from entailgroup.grouping.edges import Reason, Verdicts

LARGE = 100
GROWTH = 0.1
NO_PAIRS = np.empty((0, 2), int)


@dataclass(frozen=True)
class Links(Columns):
    """Pairs of groups, each with evidence that adds up when groups merge."""

    first: np.ndarray
    second: np.ndarray
    totals: np.ndarray

    def between(self, labels: np.ndarray) -> Self:
        """The links between the groups that these ends belong to."""
        first, second = ordered(labels[self.first], labels[self.second])
        crossing = np.flatnonzero(first != second)
        codes = first[crossing] * len(labels) + second[crossing]
        order = np.argsort(codes, kind="stable")
        starts = np.flatnonzero(np.diff(codes[order], prepend=-1))
        totals = np.add.reduceat(self.totals[crossing[order]], starts)
        leading = crossing[order[starts]]
        return type(self)(first[leading], second[leading], totals)

    def judged(self, score: np.ndarray, vetoes: Mapping[Reason, np.ndarray] = {}) -> Verdicts:
        """Each veto marks the links that it forbids, whatever their score."""
        reason = np.zeros(len(self), np.uint8)
        for veto, forbidden in vetoes.items():
            reason[forbidden] = veto
        return Verdicts(self.first, self.second, score, reason)


@dataclass(frozen=True)
class Constraints:
    """Rows of two groups that must end together, and of two that may not."""

    must_link: np.ndarray = field(default_factory=NO_PAIRS.copy)
    cannot_link: np.ndarray = field(default_factory=NO_PAIRS.copy)


@dataclass(frozen=True)
class Tree:
    count: int
    merges: Verdicts  # With their scores, which are infinite for a must-link.
    refusals: Verdicts  # The links left between the final groups, each known by one of its original groups.

    def labels(self, groups: int = 1) -> np.ndarray:
        """Each group's new group, after the best merges that leave at least this many."""
        best = np.argsort(-self.merges.score, kind="stable")[: max(0, self.count - groups)]
        merges = self.merges[np.union1d(best, np.flatnonzero(self.merges.score == np.inf))]
        return components_of(self.count, merges.first, merges.second)

    def reasons(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Why the final groups of these original ones stayed apart, if they did and had a link."""
        labels = self.labels()
        refused = np.sort(labels[np.c_[self.refusals.first, self.refusals.second]], axis=1)
        table = csr_array((self.refusals.reason, tuple(refused.T)), (self.count, self.count))
        return table[ordered(labels[first], labels[second])] if len(first) else first


Judge = Callable[[np.ndarray, Links], Verdicts]  # It gets each original group's present label too.


def agglomerate(
    count: int, links: Links, judge: Judge, cut: float, constraints: Constraints | None = None
) -> Tree:
    """Merge, round by round, the groups that are each other's best match and whose score reaches the cut.

    With a mean as the score, this is average linkage.
    """
    constraints = constraints or Constraints()
    labels, merges = np.arange(count), [_required(count, constraints)]
    while True:
        if len(merges[-1]):
            renamed = np.arange(count)
            renamed[merges[-1].second] = merges[-1].first
            labels, links = renamed[labels], links.between(renamed)
        verdicts = judge(labels, links) if len(links) else links.judged(np.empty(0))
        barred = labels[constraints.cannot_link]
        verdicts.reason[(verdicts.score < cut) & (verdicts.reason == Reason.NONE)] = Reason.WEAK
        if len(barred):
            codes = _codes(verdicts.first, verdicts.second, count)
            verdicts.reason[np.isin(codes, _codes(barred[:, 0], barred[:, 1], count))] = Reason.CANNOT_LINK
        refused = verdicts[verdicts.reason != Reason.NONE]
        if len(refused) == len(verdicts):
            return Tree(count, Verdicts.join(merges), refused)
        apart = np.r_[np.c_[refused.first, refused.second], barred]
        sizes = np.bincount(labels, minlength=count)
        merges.append(_next_merges(verdicts[verdicts.reason == Reason.NONE], apart, sizes))


def _required(count: int, constraints: Constraints) -> Verdicts:
    """Each group that must join others goes into the first of them."""
    labels = components_of(count, *constraints.must_link.T)
    if np.equal(*labels[constraints.cannot_link].T).any():
        raise ValueError("Two groups must and cannot be linked.")
    leader = np.unique(labels, return_index=True)[1][labels]
    followers = np.flatnonzero(leader != np.arange(count))
    return Links(leader[followers], followers, followers).judged(np.full(len(followers), np.inf))


def _next_merges(allowed: Verdicts, apart: np.ndarray, sizes: np.ndarray) -> Verdicts:
    """Each second group goes into its first."""
    # Ties broken in index order would let a run of equal links merge only one pair a round.
    rank = np.argsort(np.lexsort((np.random.default_rng(0).random(len(allowed)), -allowed.score)))
    best_rank = np.full(len(sizes), len(allowed))
    np.minimum.at(best_rank, np.r_[allowed.first, allowed.second], np.r_[rank, rank])
    best_of_first, best_of_second = best_rank[allowed.first] == rank, best_rank[allowed.second] == rank
    mutual = allowed[best_of_first & best_of_second]
    one_sided = Verdicts.join(
        [allowed[best_of_second & ~best_of_first], allowed[best_of_first & ~best_of_second].reversed()]
    )
    into_large = one_sided[sizes[one_sided.first] >= LARGE]
    return Verdicts.join([mutual, _further_members(mutual, into_large, apart, best_rank, sizes)])


def _further_members(
    mutual: Verdicts, candidates: Verdicts, apart: np.ndarray, best_rank: np.ndarray, sizes: np.ndarray
) -> Verdicts:
    """A large group takes in several at once, or each near-copy would take a round.

    It grows by so little that their scores still hold.
    """
    destination = np.full(len(sizes), -1)
    destination[mutual.first] = destination[mutual.second] = mutual.first
    queue = candidates[destination[candidates.first] >= 0]
    turn = 1 + ranks(queue.first, best_rank[queue.second])
    queue = queue[turn * sizes[queue.second] <= GROWTH * sizes[queue.first]]
    destination[queue.second] = destination[queue.first]
    # Of two that would not merge with each other, the one with the weaker link waits.
    one, other = apart[np.equal(*destination[apart].T)].T
    waiting = np.where(best_rank[one] > best_rank[other], one, other)
    return Verdicts(destination[queue.first], queue.second, queue.score, queue.reason)[
        ~np.isin(queue.second, waiting)
    ]


def _codes(first: np.ndarray, second: np.ndarray, count: int) -> np.ndarray:
    low, high = ordered(first, second)
    return low * count + high
