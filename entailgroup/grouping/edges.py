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
        columns = np.array(relation, object), np.round(np.float64(score), 4), kept, np.array(scorer, object)
        return cls(*np.broadcast_arrays(source, target, *columns))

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


def components(edges: Edges, count: int) -> dict[str, np.ndarray]:
    """For each level, the connected components of its kept edges and those of the levels below."""
    graph, levels = nx.empty_graph(count), {}
    for level, relation in JOINING.items():
        joining = edges[edges.kept & (edges.relation == relation)]
        graph.add_edges_from(zip(joining.source.tolist(), joining.target.tolist(), strict=True))
        levels[level] = np.empty(count, int)
        for label, members in enumerate(nx.connected_components(graph)):
            levels[level][list(members)] = label
    return levels
