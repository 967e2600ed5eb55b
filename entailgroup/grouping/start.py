"""Where a level starts: from the groups below, a person's corrections, and an earlier run's groups."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from entailgroup.arrays import highest
from entailgroup.grouping.edges import CORRECTION, JOINING, Edges, Level, Reason, Verdicts, components
from entailgroup.grouping.linkage import Constraints


@dataclass(frozen=True)
class Start:
    name: str
    level: Level
    cannot_link: np.ndarray  # Pairs of sentences.
    active: np.ndarray | None  # The sentences whose groups are judged. None is all.
    # Where no sentence is new, a group joins only what it was with, or was barred from.
    home: np.ndarray | None = None

    @classmethod
    def of(
        cls, name: str, below: np.ndarray, earlier: Level | None, required: Edges, cannot_link: np.ndarray
    ) -> Self:
        """An earlier group stands unless it holds two that must be apart. Only a changed one is active.

        In `earlier`, a new sentence has the label -1.
        """
        if not earlier:
            return cls(
                name, Level(components(required, name, below), required, Verdicts.none()), cannot_link, None
            )
        stayed = earlier.labels == usual_labels(below, earlier.labels)[below]
        edges = earlier.edges[earlier.edges.scorer != CORRECTION]
        edges = edges[
            stayed[edges.source] & stayed[edges.target] & (below[edges.source] != below[edges.target])
        ]
        labels = components(Edges.join([edges, required]), name, below)
        torn = labels[cannot_link[np.equal(*labels[cannot_link].T), 0]]
        edges = Edges.join([edges[~np.isin(labels[edges.source], torn)], required])
        labels = components(edges, name, below)
        was_size = np.append(np.bincount(earlier.labels + 1)[1:], 0)[earlier.labels]
        differs = (earlier.labels != usual_labels(labels, earlier.labels)[labels]) | (
            np.bincount(labels)[labels] != was_size
        )
        freed = earlier.refusals[earlier.refusals.reason == Reason.CANNOT_LINK]  # The correction may be gone.
        differs[np.r_[freed.first, freed.second]] = True
        active = (np.bincount(labels, differs) > 0)[labels]
        refusals = earlier.refusals[~(active[earlier.refusals.first] | active[earlier.refusals.second])]
        if earlier.labels.min() < 0:
            return cls(name, Level(labels, edges, refusals), cannot_link, active)
        bars = Edges.of(freed.first, freed.second, JOINING[name], 0.0, True, "")
        return cls(
            name, Level(labels, edges, refusals), cannot_link, active, components(bars, name, earlier.labels)
        )

    def allows(self, labels: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Whether each two groups may be linked."""
        home = np.zeros(labels.max() + 1, int) if self.home is None else usual_labels(labels, self.home)
        return home[first] == home[second]

    def constraints(self, labels: np.ndarray) -> Constraints:
        return Constraints(cannot_link=labels[self.cannot_link])

    def finished(self, found: list[Edges], refusals: Verdicts) -> Level:
        edges = Edges.join([self.level.edges, *found])
        labels = components(edges, self.name, self.level.labels)
        refusals = Verdicts.join([refusals, self.level.refusals])
        return Level(labels, edges, refusals[labels[refusals.first] != labels[refusals.second]])


def usual_labels(groups: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The label that most of each group's members have, leaving out -1 if any has another."""
    pairs, counts = np.unique(groups * (labels.max() + 2) + labels + 1, return_counts=True)
    group, label = np.divmod(pairs, labels.max() + 2)
    return label[highest(group, counts * (label > 0), 1)] - 1
