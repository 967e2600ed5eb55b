"""The rule that items too many days apart are not linked."""

from dataclasses import dataclass
from typing import Self

import numpy as np


@dataclass(frozen=True)
class Timeline:
    """The first and last day of each sentence or group. NaN is unknown, and so within reach of any."""

    start: np.ndarray
    end: np.ndarray
    window: float

    def reaches(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        gap = np.maximum(self.start[first] - self.end[second], self.start[second] - self.end[first])
        return ~(gap > self.window)

    def grouped(self, labels: np.ndarray) -> Self:
        """Links leave no gap wider than the window inside a group, so its span stands for its members."""
        start, end = np.full((2, labels.max() + 1), np.nan)
        np.fmin.at(start, labels, self.start)
        np.fmax.at(end, labels, self.end)
        return type(self)(start, end, self.window)
