"""The graph's edges, and the groups that they connect."""

from dataclasses import dataclass, replace
from typing import Self

import networkx as nx
import numpy as np

from entailgroup.columns import Columns

JOINING = {"fact": "entails", "event": "same_event", "topic": "same_topic"}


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

    @property
    def drawn(self) -> Self:
        """The graph's: the kept edges and the conflicts."""
        return self[self.kept | (self.relation == "contradicts")]

    @classmethod
    def between_copies(cls, ones: np.ndarray, others: np.ndarray) -> Self:
        return cls.of(np.r_[ones, others], np.r_[others, ones], "entails", 1.0, True, "duplicate")


def between_items(edges: Edges, places: np.ndarray) -> Edges:
    """A sentence's first copy carries its edges, and the other copies hang from that as a star."""
    _, first_copy = np.unique(places, return_index=True)
    copies = np.flatnonzero(first_copy[places] != np.arange(len(places)))
    originals = first_copy[places[copies]]
    star = Edges.between_copies(originals, copies)
    joined = Edges.join(
        [replace(edges, source=first_copy[edges.source], target=first_copy[edges.target]), star]
    )
    return joined[np.lexsort((joined.target, joined.source))]


def components(edges: Edges, level: str, below: np.ndarray) -> np.ndarray:
    """Each sentence's group at this level: what its kept edges connect of the groups of the level below."""
    joining, count = edges[edges.kept & (edges.relation == JOINING[level])], below.max() + 1
    ends = below[joining.source], below[joining.target]
    pairs = np.divmod(np.unique(np.minimum(*ends) * count + np.maximum(*ends)), count)
    graph, nodes = nx.empty_graph(count), np.arange(count, dtype=object)  # One object a node saves memory.
    graph.add_edges_from(zip(nodes[pairs[0]], nodes[pairs[1]], strict=True))
    labels = np.empty(count, int)
    for label, members in enumerate(nx.connected_components(graph)):
        labels[list(members)] = label
    return labels[below]
