"""Many analysed sentences, as integer arrays and sparse rows."""

import gc
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial, wraps
from itertools import chain
from multiprocessing import parent_process
from threading import Lock
from typing import Any, cast
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from entailgroup.analysis import parser
from entailgroup.analysis.sentences import Reach
from entailgroup.arrays import slices, unit_rows
from entailgroup.parallel import Workers

View = Callable[[Any], list[str]]  # The keys of a parsed sentence, or of an article.

BLOCK = 128
WORTH_PROCESSES = 40_000  # Characters. Less text is parsed before a new process has loaded spaCy.


@dataclass(frozen=True)
class Keys:
    """One view of every sentence: the 32-bit hashes of its keys, end to end, and how many each has."""

    hashes: np.ndarray
    lengths: np.ndarray

    @property
    def owners(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.lengths), dtype=np.int32), self.lengths)

    @cached_property
    def starts(self) -> np.ndarray:
        return (np.cumsum(self.lengths) - self.lengths).astype(np.uint32)

    @staticmethod
    def of(keys: Sequence[list[str]]) -> Keys:
        return Keys(hashed(chain.from_iterable(keys)), np.fromiter(map(len, keys), np.int32))

    @staticmethod
    def join(parts: Sequence[Keys]) -> Keys:
        return Keys(
            np.concatenate([part.hashes for part in parts]), np.concatenate([part.lengths for part in parts])
        )

    def take(self, sentences: np.ndarray) -> Keys:
        lengths = self.lengths[sentences]
        shifts = self.starts[sentences] + lengths - np.cumsum(lengths)
        return Keys(self.hashes[np.repeat(shifts, lengths) + np.arange(lengths.sum())], lengths)


@dataclass(frozen=True, eq=False)
class Corpus:
    texts: Sequence[str]
    views: dict[View, Keys]
    vectors: np.ndarray = field(default_factory=lambda: np.empty((0, 0)))  # Unit embeddings, if any.
    reach: Reach | None = None
    days: np.ndarray | None = None  # NaN where unknown.
    memo: dict[Any, Any] = field(default_factory=dict, repr=False)

    def __len__(self) -> int:
        return len(self.texts)

    @staticmethod
    def join(parts: Sequence[Corpus]) -> Corpus:
        if len(parts) == 1:
            return parts[0]
        views = {view: Keys.join([part.views[view] for part in parts]) for view in parts[0].views}
        texts = [text for part in parts for text in part.texts]
        return Corpus(texts, views, np.concatenate([part.vectors for part in parts]))

    def take(self, sentences: np.ndarray) -> Corpus:
        if np.array_equal(sentences, np.arange(len(self))):  # A copy would double the memory.
            return Corpus(self.texts, self.views, self.vectors)
        views = {view: keys.take(sentences) for view, keys in self.views.items()}
        vectors = self.vectors[sentences] if len(self.vectors) else self.vectors
        return Corpus([self.texts[sentence] for sentence in sentences], views, vectors)


def analyse(texts: Sequence[str], views: Iterable[View], workers: Workers, language: str = "en") -> Corpus:
    views = list(dict.fromkeys(views))
    parser.fetch(language)  # Here, not in every process.
    if not worth_processes(texts):
        workers = replace(workers, jobs=1)
    blocks = [texts[block] for block in slices(len(texts), BLOCK)]
    # These grow in place. Joining the blocks at the end would hold everything twice.
    hashes, lengths = ({view: bytearray() for view in views} for _ in range(2))
    for block in workers.spread(partial(_analyse_block, views, language), blocks, "Parsing", "processes"):
        for view, keys in zip(views, block, strict=True):
            hashes[view] += keys.hashes.data
            lengths[view] += keys.lengths.data
    return Corpus(
        texts,
        {
            view: Keys(np.frombuffer(hashes[view], np.uint32), np.frombuffer(lengths[view], np.int32))
            for view in views
        },
    )


def worth_processes(texts: Sequence[str]) -> bool:
    return sum(map(len, texts)) >= WORTH_PROCESSES


def hashed(keys: Iterable[str]) -> np.ndarray:
    """In 32 bits, two sentences share a key by chance less than once in a million pairs."""
    return np.fromiter(map(crc32, map(str.encode, keys)), np.uint32)


@cache
def _settle_in(language: str) -> None:
    """In a worker, spaCy's many objects are there to stay, so the collector need not visit them."""
    gc.set_threshold(100_000)
    parser.pipeline(language)
    gc.freeze()


def _analyse_block(views: list[View], language: str, texts: Sequence[str]) -> list[Keys]:
    if parent_process():
        _settle_in(language)
    docs = parser.parse(texts, language)
    analysed = [Keys.of([view(doc) for doc in docs]) for view in views]
    for doc in docs:
        doc.user_data.clear()  # It holds tokens, which hold the doc: a cycle that would linger.
    return analysed


def remembered[Function: Callable[..., Any]](function: Function) -> Function:
    """Keep the result in the first argument's `memo`, so that it lives just as long as that does."""

    @wraps(function)
    def remembering(owner: Any, *arguments: Any) -> Any:
        key = function, *arguments
        if key not in owner.memo:
            # Without the lock, each thread would build its own copy of a large table.
            with owner.memo.setdefault((Lock, key), Lock()):
                if key not in owner.memo:
                    owner.memo[key] = function(owner, *arguments)
        return owner.memo[key]

    return cast(Function, remembering)


@remembered
def vocabulary(corpus: Corpus, view: View) -> np.ndarray:
    """The view's distinct hashes, sorted."""
    hashes = np.sort(corpus.views[view].hashes)
    return hashes[np.r_[True, hashes[1:] != hashes[:-1]][: len(hashes)]]


@remembered
def numbered(corpus: Corpus, view: View) -> np.ndarray:
    """Each key's place in the vocabulary."""
    return np.searchsorted(vocabulary(corpus, view), corpus.views[view].hashes).astype(np.int32)


@remembered
def counts(corpus: Corpus, view: View) -> csr_array:
    """How often each sentence holds each key."""
    return _table(corpus, view, view)


@remembered
def sets(corpus: Corpus, view: View, columns: View) -> csr_array:
    """Whether each sentence's `view` holds each key in the vocabulary of the view `columns`."""
    return _table(corpus, view, columns).sign()


def _table(corpus: Corpus, view: View, columns: View) -> csr_array:
    keys, known = corpus.views[view], vocabulary(corpus, columns)
    # Sorted hashes are found in half the time, and each takes its sentence along in its low bits.
    packed = np.sort(keys.hashes.astype(np.uint64) << 32 | keys.owners.astype(np.uint64))
    hashes, owners = (packed >> 32).astype(np.uint32), packed.astype(np.int32)
    columns_of = np.searchsorted(known, hashes).astype(np.int32)
    found = np.append(known, np.uint32(0))[columns_of] == hashes
    entries = np.ones(found.sum(), np.float32), (owners[found], columns_of[found])
    return csr_array(entries, shape=(len(corpus), len(known) + 1))


@remembered
def sizes(corpus: Corpus, view: View) -> np.ndarray:
    """The number of distinct keys in each sentence."""
    return np.diff(sets(corpus, view, view).indptr).astype(np.float32)


@remembered
def rarity(corpus: Corpus, view: View) -> np.ndarray:
    """Each key's inverse document frequency in this corpus."""
    holders = sets(corpus, view, view).sum(axis=0)
    return np.log((len(corpus) + 1) / (holders + 0.5), dtype=np.float32)


@remembered
def weighted(corpus: Corpus, view: View) -> csr_array:
    """Unit rows of TF-IDF, in which a key's repeats count less and less."""
    table = counts(corpus, view).copy()
    table.data = (1 + np.log(table.data)) * rarity(corpus, view)[table.indices]
    return unit_rows(table)


def weighted_words(texts: Sequence[list[str]]) -> csr_array:
    """The same for texts that are split already."""
    return weighted(Corpus([""] * len(texts), {list: Keys.of(texts)}), list)
