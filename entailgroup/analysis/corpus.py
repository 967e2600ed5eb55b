"""Many analysed sentences, as integer arrays and sparse rows."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial, wraps
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np
from scipy.sparse import csr_array

from entailgroup.analysis import parser
from entailgroup.analysis.timeline import Timeline
from entailgroup.parallel import Workers, one_blas_thread, slices

if TYPE_CHECKING:
    from spacy.tokens import Doc

View = Callable[["Doc"], list[str]]
Function = TypeVar("Function", bound=Callable[..., Any])

BLOCK = 128
WORTH_PROCESSES = 40_000  # Characters. Less text is parsed before a new process has loaded spaCy.
BATCH_CHARACTERS = 200_000  # The parser's memory grows with its batch.


@dataclass(frozen=True)
class Keys:
    """One view of every sentence: the hashes of its keys, end to end, and how many each sentence has."""

    hashes: np.ndarray
    lengths: np.ndarray

    @property
    def owners(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.lengths), dtype=np.int32), self.lengths)

    @staticmethod
    def join(parts: Sequence[Keys]) -> Keys:
        return Keys(
            np.concatenate([part.hashes for part in parts]), np.concatenate([part.lengths for part in parts])
        )

    def take(self, sentences: np.ndarray) -> Keys:
        lengths = self.lengths[sentences]
        shifts = np.cumsum(self.lengths)[sentences] - np.cumsum(lengths)
        return Keys(self.hashes[np.repeat(shifts, lengths) + np.arange(lengths.sum())], lengths)


@dataclass(frozen=True, eq=False)
class Corpus:
    texts: Sequence[str]
    views: dict[View, Keys]
    vectors: np.ndarray = field(default_factory=lambda: np.empty((0, 0)))  # Unit embeddings, if any.
    timeline: Timeline | None = None
    memo: dict[Any, Any] = field(default_factory=dict, repr=False)

    def __len__(self) -> int:
        return len(self.texts)

    def take(self, sentences: np.ndarray) -> Corpus:
        views = {view: keys.take(sentences) for view, keys in self.views.items()}
        vectors = self.vectors[sentences] if len(self.vectors) else self.vectors
        return Corpus([self.texts[sentence] for sentence in sentences], views, vectors)


def analyse(texts: Sequence[str], views: Iterable[View], workers: Workers, language: str = "en") -> Corpus:
    views = list(dict.fromkeys(views))
    parser.fetch(language)  # Here, not in every worker.
    if sum(map(len, texts)) < WORTH_PROCESSES:
        workers = Workers(1, workers.progress)
    blocks = [texts[block] for block in slices(len(texts), BLOCK)]
    done = workers.map(partial(_analyse_block, views, language), blocks, "Parsing", prefer="processes")
    joined = map(Keys.join, zip(*done, strict=True))
    return Corpus(texts, dict(zip(views, joined, strict=True)))


def parse(texts: Sequence[str], language: str = "en") -> list[Doc]:
    batch = max(1, BATCH_CHARACTERS // max(1, *map(len, texts)))
    with one_blas_thread():
        return list(parser.pipeline(language).pipe(texts, batch_size=batch))


def _analyse_block(views: list[View], language: str, texts: Sequence[str]) -> list[Keys]:
    from spacy.strings import hash_string  # type: ignore[attr-defined]

    docs = parse(texts, language)
    return [
        Keys(
            np.fromiter(map(hash_string, chain.from_iterable(keys)), np.uint64),
            np.fromiter(map(len, keys), np.int32),
        )
        for keys in ([view(doc) for doc in docs] for view in views)
    ]


def remembered(function: Function) -> Function:
    """Keep the result in the first argument's `memo`, so that it lives just as long as that does."""

    @wraps(function)
    def remembering(owner: Any, *arguments: Any) -> Any:
        key = function, *arguments
        if key not in owner.memo:
            owner.memo[key] = function(owner, *arguments)
        return owner.memo[key]

    return cast(Function, remembering)


@remembered
def numbered(corpus: Corpus, view: View) -> tuple[np.ndarray, np.ndarray]:
    """The view's distinct hashes, sorted, and each key's place among them."""
    vocabulary, numbers = np.unique(corpus.views[view].hashes, return_inverse=True)
    return vocabulary, numbers.astype(np.int32)


@remembered
def counts(corpus: Corpus, view: View, columns: View) -> csr_array:
    """How often each sentence's `view` holds each key in the vocabulary of the view `columns`."""
    keys, (vocabulary, _) = corpus.views[view], numbered(corpus, columns)
    places = np.searchsorted(vocabulary, keys.hashes)
    known = np.append(vocabulary, np.uint64(0))[places] == keys.hashes
    entries = np.ones(known.sum(), np.float32), (keys.owners[known], places[known].astype(np.int32))
    return csr_array(entries, shape=(len(corpus), len(vocabulary) + 1))


@remembered
def sets(corpus: Corpus, view: View, columns: View) -> csr_array:
    return counts(corpus, view, columns).sign()


@remembered
def sizes(corpus: Corpus, view: View) -> np.ndarray:
    """The number of distinct keys in each sentence."""
    return np.diff(sets(corpus, view, view).indptr).astype(np.float32)


@remembered
def rarity(corpus: Corpus, view: View) -> np.ndarray:
    """Each key's inverse document frequency in this corpus."""
    holders = sets(corpus, view, view).sum(axis=0)
    return np.log((len(corpus) + 1) / (holders + 0.5), dtype=np.float32)
