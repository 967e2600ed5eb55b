"""What a level decides: its edges, the groups that they connect, and the links that it refused."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Self

import numpy as np

from entailgroup.arrays import Columns, highest, ordered

JOINING = {"fact": "entails", "event": "same_event", "topic": "same_topic"}
CORRECTION = "correction"  # The scorer of an edge that a person made.


class Reason(IntEnum):
    """Why two groups stay apart. Runs store the numbers."""

    NONE = 0
    WEAK = 1
    CANNOT_LINK = 2
    CONTRADICTION = 3
    FIGURES = 4
    ONE_WAY = 5
    OUTVOTED = 6
    VAGUE = 7
    UNLIKE = 8
    NO_COPY = 9


@dataclass(frozen=True)
class Verdicts(Columns):
    """Pairs of groups or sentences, with how well each belongs together, and any reason why not."""

    first: np.ndarray
    second: np.ndarray
    score: np.ndarray
    reason: np.ndarray

    @classmethod
    def none(cls) -> Self:
        return cls(np.empty(0, int), np.empty(0, int), np.empty(0), np.empty(0, np.uint8))

    def renumbered(self, numbers: np.ndarray) -> Self:
        return replace(self, first=numbers[self.first], second=numbers[self.second])

    def reversed(self) -> Self:
        return replace(self, first=self.second, second=self.first)

    def between(self, labels: np.ndarray, priority: np.ndarray) -> Self:
        """One verdict for each two groups: that with the highest priority."""
        low, high = ordered(labels[self.first], labels[self.second])
        return self[(low != high) & highest(low * len(labels) + high, priority, 1)]


@dataclass(frozen=True)
class Edges(Columns):
    source: np.ndarray
    target: np.ndarray
    relation: np.ndarray
    score: np.ndarray
    kept: np.ndarray
    scorer: np.ndarray

    @classmethod
    def of(
        cls,
        source: np.ndarray,
        target: np.ndarray,
        relation: str,
        score: np.ndarray | float,
        kept: np.ndarray | bool,
        scorer: np.ndarray | str,
    ) -> Self:
        """Single values stand for whole columns."""
        columns = (
            np.array(relation, object),
            np.asarray(score, float).round(4),
            kept,
            np.array(scorer, object),
        )
        return cls(*np.broadcast_arrays(source, target, *columns))

    def renumbered(self, numbers: np.ndarray) -> Self:
        return replace(self, source=numbers[self.source], target=numbers[self.target])

    @property
    def drawn(self) -> Self:
        """The graph's: the kept edges and the conflicts."""
        return self[self.kept | (self.relation == "contradicts")]

    @classmethod
    def between_copies(cls, ones: np.ndarray, others: np.ndarray) -> Self:
        return cls.of(np.r_[ones, others], np.r_[others, ones], "entails", 1.0, True, "duplicate")


@dataclass(frozen=True)
class Level:
    labels: np.ndarray  # Each sentence's group.
    edges: Edges
    refusals: Verdicts  # Between sentences that stand for their groups.


def between_items(edges: Edges, of_item: np.ndarray) -> Edges:
    """A sentence's first item carries its edges, and its copies hang from that as a star."""
    _, first_item = np.unique(of_item, return_index=True)
    copies = np.flatnonzero(first_item[of_item] != np.arange(len(of_item)))
    star = Edges.between_copies(first_item[of_item[copies]], copies)
    joined = Edges.join([edges.renumbered(first_item), star])
    return joined[np.lexsort((joined.target, joined.source))]


def components(edges: Edges, level: str, below: np.ndarray) -> np.ndarray:
    """Each sentence's group at this level: what its kept edges connect of the groups of the level below."""
    import networkx as nx

    joining, count = edges[edges.kept & (edges.relation == JOINING[level])], below.max() + 1
    ends = below[joining.source], below[joining.target]
    pairs = np.divmod(np.unique(np.minimum(*ends) * count + np.maximum(*ends)), count)
    graph, nodes = nx.empty_graph(count), np.arange(count, dtype=object)  # One object a node saves memory.
    graph.add_edges_from(zip(nodes[pairs[0]], nodes[pairs[1]], strict=True))
    labels = np.empty(count, int)
    for label, members in enumerate(nx.connected_components(graph)):
        labels[list(members)] = label
    return labels[below]
