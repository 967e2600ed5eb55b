"""The distinct sentences of some items, in an order that does not depend on the input's."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np


def distinct(texts: Sequence[str]) -> tuple[list[str], np.ndarray]:
    """The different sentences, shortest first so that blocks hold like lengths, and each text's index."""
    tidied = [" ".join(unicodedata.normalize("NFC", text).split()) for text in texts]
    sentences = sorted(set(tidied), key=lambda sentence: (len(sentence), sentence))
    indices = {sentence: index for index, sentence in enumerate(sentences)}
    return sentences, np.array([indices[text] for text in tidied], int)


@dataclass(frozen=True)
class Sentences:
    """One for each distinct claim or, with dates, for each of its days. Every stage numbers them so."""

    texts: list[str]
    days: np.ndarray  # NaN where unknown.
    of_item: np.ndarray

    @classmethod
    def of(cls, claims: Sequence[str], days: Sequence[int | None] | None = None) -> Self:
        texts, of_item = distinct(claims)
        if days is None:
            return cls(texts, np.full(len(texts), np.nan), of_item)
        dated, of_item = np.unique(np.c_[of_item, [day or 0 for day in days]], axis=0, return_inverse=True)
        text, day = dated.T
        return cls([texts[index] for index in text], np.where(day > 0, day, np.nan), of_item)

    @property
    def first_items(self) -> np.ndarray:
        return np.unique(self.of_item, return_index=True)[1]


@dataclass(frozen=True)
class Timeline:
    """Items too many days apart are not linked.

    This holds the first and last day of each sentence or group. NaN is unknown, and so within reach of any.
    """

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
