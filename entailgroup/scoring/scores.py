"""The table of scored pairs that passes from scoring to grouping."""

from dataclasses import dataclass

import numpy as np

from entailgroup.columns import Columns


@dataclass(frozen=True)
class Scores(Columns):
    first: np.ndarray
    second: np.ndarray
    forward: np.ndarray  # The probability that the first entails the second.
    backward: np.ndarray
    contradiction: np.ndarray

    @property
    def strongest(self) -> np.ndarray:
        return np.maximum(self.forward, self.backward)
