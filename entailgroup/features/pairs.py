"""A block of pairs, and what a feature is."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, cast

import numpy as np
from rapidfuzz.process import cdist, cpdist
from scipy.sparse import csr_array

from entailgroup.analysis.corpus import Corpus, View
from entailgroup.parallel import Workers

SHARED_TABLES = 15_000  # Sentences.


@dataclass(frozen=True)
class Pairs:
    """Two index arrays that broadcast: equal lists, or a column and a row for all their combinations.

    Symmetric measures are `remembered` in `memo`, which the reversed block shares.
    """

    corpus: Corpus
    text: np.ndarray
    hypothesis: np.ndarray
    memo: dict[Any, Any] = field(default_factory=dict, repr=False)
    origins: np.ndarray | None = None  # If the corpus was cut from a larger one, its sentences' places there.

    def __reduce__(self) -> tuple[Any, ...]:
        """A block travels to a worker with only its own sentences."""
        own = self.alone()
        return Pairs, (own.corpus, own.text, own.hypothesis, {}, own.origins)

    def alone(self) -> Pairs:
        """The same pairs, in a corpus of just their sentences."""
        own = np.union1d(self.text, self.hypothesis)
        text, hypothesis = np.searchsorted(own, self.text), np.searchsorted(own, self.hypothesis)
        return Pairs(self.corpus.take(own), text, hypothesis, {}, own)

    def to_work_on(self) -> Pairs:
        """A large corpus's tables would take more memory than all else, so a list of pairs makes its own."""
        return self.alone() if self.text.ndim == 1 and len(self.corpus) > SHARED_TABLES else self

    @classmethod
    def of_halves(cls, corpus: Corpus, sentences: np.ndarray) -> Pairs:
        """The first half of the sentences against the second."""
        texts, hypotheses = np.split(sentences, 2)
        return cls(corpus, texts, hypotheses)

    @property
    def shape(self) -> tuple[int, ...]:
        return np.broadcast_shapes(self.text.shape, self.hypothesis.shape)

    def reversed(self) -> Pairs:
        return Pairs(self.corpus, self.hypothesis, self.text, self.memo)

    def listed(self) -> tuple[np.ndarray, np.ndarray]:
        text, hypothesis = np.broadcast_arrays(self.text, self.hypothesis)
        return text.ravel(), hypothesis.ravel()

    def sentences(self) -> tuple[list[str], list[str]]:
        texts, hypotheses = ([self.corpus.texts[sentence] for sentence in side] for side in self.listed())
        return texts, hypotheses

    def dot(self, of_text: csr_array, of_hypothesis: csr_array) -> np.ndarray:
        """The product of the text's row in one matrix with the hypothesis's row in the other."""
        rows, columns = of_text[self.text.ravel()], of_hypothesis[self.hypothesis.ravel()]
        if self.text.ndim == 1:
            return rows.multiply(columns).sum(axis=1)
        if self._text_is_column:
            return (rows @ columns.T).toarray()
        return (columns @ rows.T).toarray()

    def compare(self, strings: np.ndarray, measure: Callable[..., float]) -> np.ndarray:
        """One of rapidfuzz's measures."""
        texts, hypotheses = strings[self.text.ravel()], strings[self.hypothesis.ravel()]
        if self.text.ndim == 1:
            return cpdist(texts, hypotheses, scorer=measure, dtype=np.float32)
        table = cdist(texts, hypotheses, scorer=measure, dtype=np.float32)
        return table if self._text_is_column else table.T

    @property
    def _text_is_column(self) -> bool:
        return self.text.shape[1] == 1 and self.hypothesis.shape[0] == 1


def remembered_one_way[Function: Callable[..., Any]](function: Function) -> Function:
    """Like `remembered`, for a result that the reversed block must not share."""

    @wraps(function)
    def remembering(pairs: Pairs, *arguments: Any) -> Any:
        key = function, id(pairs.text), *arguments
        if key not in pairs.memo:
            pairs.memo[key] = function(pairs, *arguments)
        return pairs.memo[key]

    return cast(Function, remembering)


@dataclass(frozen=True)
class Feature:
    name: str
    compute: Callable[[Pairs], np.ndarray]
    offered: View  # What it reads of the text,
    wanted: View  # and of the hypothesis.
    more_views: tuple[View, ...] = ()


def measure(name: str, function: Callable[[Pairs, View], np.ndarray], view: View) -> Feature:
    """A measure applied to the same view of both sentences."""
    return Feature(name, lambda pairs: function(pairs, view), view, view)


def reverse(name: str, feature: Feature) -> Feature:
    """The feature with the two sentences swapped."""
    return Feature(
        name,
        lambda pairs: feature.compute(pairs.reversed()),
        feature.wanted,
        feature.offered,
        feature.more_views,
    )


def each_side(
    name: str, function: Callable[[Pairs, View], np.ndarray], view: View
) -> tuple[Feature, Feature]:
    """A measure of the hypothesis, for the text as well."""
    of_hypothesis = measure(f"{name}_hypothesis", function, view)
    return reverse(f"{name}_text", of_hypothesis), of_hypothesis


def views_of(features: Iterable[Feature]) -> list[View]:
    return [view for feature in features for view in (feature.offered, feature.wanted, *feature.more_views)]


def feature_table(features: Sequence[Feature], pairs: Pairs) -> np.ndarray:
    """One row a feature, one column a pair."""
    table = np.empty((len(features), *pairs.shape), np.float32)
    for row, feature in zip(table, features, strict=True):
        row[...] = feature.compute(pairs)
    return table.reshape(len(features), -1)


def build_tables(features: Sequence[Feature], corpus: Corpus, workers: Workers) -> None:
    """Ahead of the blocks of pairs, which would all wait for the same table in turn."""
    if workers.scheduler or len(corpus) > SHARED_TABLES:
        return
    one = np.zeros(1, int)
    list(workers.map(lambda feature: feature.compute(Pairs(corpus, one, one)), features, "Preparing"))
