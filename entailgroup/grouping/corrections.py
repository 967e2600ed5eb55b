"""Corrections as constraints. Together at a level is together above it, and apart is apart below."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import networkx as nx
import numpy as np

from entailgroup.errors import EntailgroupError
from entailgroup.grouping.edges import CORRECTION, JOINING, Edges, Level
from entailgroup.reading.corrections import Correction
from entailgroup.settings import LEVELS


def check_consistent(corrections: Sequence[Correction]) -> None:
    for apart in (one for one in corrections if one.action == "apart"):
        joined = nx.empty_graph([apart.first, apart.second])
        for one in corrections:
            if one.action == "together" and LEVELS.index(one.level) <= LEVELS.index(apart.level):
                joined.add_edge(one.first, one.second, correction=one)
        if nx.has_path(joined, apart.first, apart.second):
            path = pairwise(nx.shortest_path(joined, apart.first, apart.second))
            rivals = " with ".join(f"`{joined.edges[step]['correction']}`" for step in path)
            raise EntailgroupError(
                f"The correction `{apart}` contradicts {rivals}; "
                "leave one out, or take it out of corrections.csv."
            )


@dataclass(frozen=True)
class Corrected:
    """Rows of two sentences and a level's index."""

    together: np.ndarray
    apart: np.ndarray

    @classmethod
    def of(cls, corrections: Sequence[Correction], ids: Sequence[str], of_item: np.ndarray) -> Self:
        sentence = dict(zip(ids, of_item.tolist(), strict=True)) if corrections else {}

        def rows(action: str) -> np.ndarray:
            some = (one for one in corrections if one.action == action)
            listed = [(sentence[one.first], sentence[one.second], LEVELS.index(one.level)) for one in some]
            return np.array(sorted(listed), int).reshape(-1, 3)

        return cls(rows("together"), rows("apart"))

    def obeyed(self, level: str, below: np.ndarray, find: Callable[[Edges, np.ndarray], Level]) -> Level:
        """`find` gets the edges that the level must have, and the pairs that it must keep apart."""
        depth = LEVELS.index(level)
        first, second, _ = self.together[self.together[:, 2] == depth].T
        required = Edges.of(first, second, JOINING[level], 1.0, True, CORRECTION)
        cannot_link = self.apart[self.apart[:, 2] >= depth, :2]
        while True:
            found = find(required, cannot_link)
            if not (blocking := self._blocking(depth, below, found.labels)):
                return found
            cannot_link = np.r_[cannot_link, blocking]

    def _blocking(self, depth: int, below: np.ndarray, labels: np.ndarray) -> list[tuple[int, int]]:
        """Pairs in one group that, with the corrections of a higher level, would chain two that are apart."""
        sentences = np.unique(np.r_[self.together, self.apart][:, :2])
        blocking = []
        for higher in range(depth + 1, len(LEVELS)):
            joined, apart = nx.utils.UnionFind(), self.apart[self.apart[:, 2] >= higher, :2].tolist()
            for pair in [
                *self.together[self.together[:, 2] <= higher, :2].tolist(),
                *_chains(sentences, below),
            ]:
                joined.union(*pair)
            for one, other in _chains(sentences, labels):
                ends = {joined[one], joined[other]}
                if len(ends) > 1 and any({joined[first], joined[second]} == ends for first, second in apart):
                    blocking.append((one, other))
                else:
                    joined.union(one, other)
        return blocking


def _chains(sentences: np.ndarray, labels: np.ndarray) -> list[tuple[int, int]]:
    """Enough pairs of these sentences to connect those of each group."""
    ordered = sentences[np.argsort(labels[sentences], kind="stable")].tolist()
    return [(one, other) for one, other in pairwise(ordered) if labels[one] == labels[other]]
