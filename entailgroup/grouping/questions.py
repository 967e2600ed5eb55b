"""The joins and the refusals that a person should check first."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from entailgroup.grouping.edges import JOINING, Reason, Verdicts

if TYPE_CHECKING:
    from entailgroup.run import Run

MOST, LEAST_DOUBT = 200, 0.005
STAKE = 0.8  # The power by which the pairs that hang on an answer count beside its doubt.


@dataclass(frozen=True)
class Question:
    """Are these two items in one group at the run's level?"""

    first: int
    second: int
    is_joined: bool
    score: float


def least_sure(run: Run) -> list[Question]:
    """By their doubt, and by how many pairs of items an answer would settle."""
    level = "fact" if run.settings.paper else run.settings.level
    labels, groups = run.labels(level), run.groups(level)
    sizes, leaders = np.bincount(labels), np.zeros(labels.max() + 1, int)
    leaders[[group.id for group in groups]] = [group.representative for group in groups]

    kept = run.edges[
        run.edges.kept & np.isin(run.edges.relation, list(JOINING.values())[: list(JOINING).index(level) + 1])
    ]
    hanging = _hanging(len(labels), kept.source, kept.target, leaders[np.unique(labels)])
    is_own = (kept.relation == JOINING[level]) & (kept.score < 1) & (hanging > 0)
    joins, hanging = kept[is_own], hanging[is_own]
    refused = run.refusals.get(level, Verdicts.none())
    refused = refused[np.isin(refused.reason, [Reason.WEAK, Reason.OUTVOTED]) & (refused.score > 0)]
    refused = refused.between(labels, refused.score)

    first = np.r_[joins.source, leaders[labels[refused.first]]]
    second = np.r_[joins.target, leaders[labels[refused.second]]]
    score, is_joined = np.r_[joins.score, refused.score], np.arange(len(first)) < len(joins)
    stake = np.r_[
        hanging * (sizes[labels[joins.source]] - hanging),
        sizes[labels[refused.first]] * sizes[labels[refused.second]],
    ]
    doubt = np.where(is_joined, 1 - score, score)
    order = np.argsort(-doubt * stake**STAKE, kind="stable")
    order = order[doubt[order] >= LEAST_DOUBT][:MOST]
    return [
        Question(int(first[at]), int(second[at]), bool(is_joined[at]), round(float(score[at]), 2))
        for at in order
    ]


def _hanging(count: int, source: np.ndarray, target: np.ndarray, roots: np.ndarray) -> np.ndarray:
    """For each edge of a spanning forest, the items on its far side from the root. For any other edge, 0."""
    ends = np.r_[source, roots].astype(np.int32), np.r_[target, np.full(len(roots), count)].astype(np.int32)
    graph = csr_array((np.ones(len(ends[0])), ends), (count + 1, count + 1))
    order, parents = breadth_first_order(graph, count, directed=False)
    below, parent_of = [1] * (count + 1), parents.tolist()
    for item in order[:0:-1].tolist():
        below[parent_of[item]] += below[item]
    sizes = np.array(below)
    return np.where(
        parents[target] == source, sizes[target], np.where(parents[source] == target, sizes[source], 0)
    )
