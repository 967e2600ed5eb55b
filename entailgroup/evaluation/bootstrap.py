"""Whether one grouping is better than another by more than chance."""

from dataclasses import dataclass

import numpy as np

from entailgroup.evaluation.groups import Labels, number_groups, score_groups

DRAWS = 2000


@dataclass(frozen=True)
class Difference:
    """The pairwise F1 of a prediction less that of another, with its 95% interval."""

    other_f1: float
    f1_difference: float
    low: float
    high: float

    def __str__(self) -> str:
        verdict = "better" if self.low > 0 else "worse" if self.high < 0 else "not clearly better or worse"
        return (
            f"Against the other's pairwise F1 of {self.other_f1:.3f}: {self.f1_difference:+.3f}, "
            f"95% interval {self.low:+.3f} to {self.high:+.3f}. This one is {verdict}."
        )


def bootstrap(predicted: Labels, other: Labels, gold: Labels) -> Difference:
    """Gold groups are drawn, not items, since a group's members are right or wrong together."""
    ours, theirs = (score_groups(labels, gold).f1 for labels in (predicted, other))
    truth = np.unique(number_groups(gold), return_inverse=True)[1]
    counts = np.stack([_pair_counts(number_groups(labels), truth) for labels in (predicted, other)])
    random, groups = np.random.default_rng(0), truth.max() + 1
    drawn = np.array(
        [counts @ np.bincount(random.integers(groups, size=groups), minlength=groups) for _ in range(DRAWS)]
    )
    shared, total = drawn.T
    first, second = np.divide(2 * shared, total, out=np.ones_like(total), where=total > 0)
    return Difference(theirs, ours - theirs, *np.quantile(first - second, [0.025, 0.975]).tolist())


def _pair_counts(labels: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """For each gold group, its members' partners in both groupings, and those in the one plus the other."""
    cell = np.unique(labels * len(truth) + truth, return_inverse=True)[1]
    shared, ours, theirs = (np.bincount(groups)[groups] - 1 for groups in (cell, labels, truth))
    return np.array([np.bincount(truth, shared), np.bincount(truth, ours + theirs)])
