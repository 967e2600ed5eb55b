"""The table of scored pairs that passes from scoring to grouping."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from entailgroup.arrays import Columns, ordered


@dataclass(frozen=True)
class Scores(Columns):
    """One row for each pair. The last three fields have a column for each direction, forward first."""

    first: np.ndarray
    second: np.ndarray
    similarity: np.ndarray  # The embeddings' cosine, or NaN.
    entails: np.ndarray
    contradicts: np.ndarray
    read: np.ndarray  # Whether the cross-encoder read it.

    @classmethod
    def none(cls) -> Self:
        numbers, directed = np.empty(0, int), np.empty((0, 2), np.float32)
        return cls(numbers, numbers, directed[:, 0], directed, directed, directed > 0)

    @property
    def contradiction(self) -> np.ndarray:
        """The mean over the directions that were read, or over both if neither was."""
        counted = self.read | ~self.read[:, ::-1]
        return (self.contradicts * counted).sum(axis=1) / counted.sum(axis=1, dtype=np.float32)

    def renumbered(self, numbers: np.ndarray) -> Self:
        return replace(self, first=numbers[self.first], second=numbers[self.second])

    def moved(self, numbers: np.ndarray) -> Self:
        """As `renumbered`, where two sentences may have become one, and -1 marks one that is gone."""
        moved = self.renumbered(numbers)
        low, high = ordered(moved.first, moved.second)
        rows = np.sort(np.unique(low * (numbers.max() + 1) + high, return_index=True)[1])
        return moved[rows[(low[rows] >= 0) & (low[rows] != high[rows])]]

    def recalled(self, known: Self, wanted: np.ndarray) -> Self:
        """With the readings that `known` has of the wanted directions."""
        if not len(known):
            return self
        both = self.join([known, self])
        codes = both.first * (both.second.max() + 1) + both.second
        _, earliest, pair = np.unique(codes, return_index=True, return_inverse=True)
        earlier = both[earliest[pair[len(known) :]]]
        taken = wanted & earlier.read
        entails = np.where(taken, earlier.entails, self.entails)
        contradicts = np.where(taken, earlier.contradicts, self.contradicts)
        return replace(self, entails=entails, contradicts=contradicts, read=self.read | taken)

    def directions(self, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The texts and the hypotheses of the chosen directions."""
        ends = np.c_[self.first, self.second]
        return ends[chosen], ends[:, ::-1][chosen]
