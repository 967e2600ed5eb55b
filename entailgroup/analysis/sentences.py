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
    """One for each distinct claim. Every stage numbers them so."""

    texts: list[str]
    days: np.ndarray  # The earliest of each, or NaN.
    of_item: np.ndarray

    @classmethod
    def of(
        cls, claims: Sequence[str], days: np.ndarray | None = None, apart: np.ndarray | None = None
    ) -> Self:
        """Copies of a claim that differ in `apart` are sentences of their own, in its order."""
        texts, of_item = distinct(claims)
        if apart is not None:
            kinds, of_item = np.unique(np.c_[of_item, apart], axis=0, return_inverse=True)
            texts = [texts[int(index)] for index in kinds[:, 0]]
        first_days = np.full(len(texts), np.nan)
        np.fmin.at(first_days, of_item, np.nan if days is None else days)
        return cls(texts, first_days, of_item)

    @property
    def first_items(self) -> np.ndarray:
        return np.unique(self.of_item, return_index=True)[1]


@dataclass(frozen=True)
class Reach:
    """Items too many days apart are not linked, nor are those in different parts of a corpus.

    This holds the first and last day of each sentence or group. NaN is unknown, and so within reach of any.
    """

    start: np.ndarray
    end: np.ndarray
    window: float
    part: np.ndarray

    def allows(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return ~(self.gap(first, second) > self.window) & (self.part[first] == self.part[second])

    def gap(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return np.maximum(self.start[first] - self.end[second], self.start[second] - self.end[first])

    def grouped(self, labels: np.ndarray) -> Self:
        """Links leave no gap wider than the window inside a group, so its span stands for its members."""
        start, end = np.full((2, labels.max() + 1), np.nan)
        np.fmin.at(start, labels, self.start)
        np.fmax.at(end, labels, self.end)
        return type(self)(start, end, self.window, self.part[np.unique(labels, return_index=True)[1]])
