"""Measures over keys in their order. T is the text's sequence, H the hypothesis's."""

import sys

import numpy as np
from rapidfuzz.distance import Jaro, JaroWinkler, LCSseq, Levenshtein

from entailgroup.analysis.corpus import Corpus, View, numbered, remembered, vocabulary
from entailgroup.arrays import slices
from entailgroup.features.overlap import NOTHING, ratio, shared_in_bags
from entailgroup.features.pairs import Pairs

BATCH_CELLS = 1 << 17  # The cells of one diagonal over a batch of pairs, few enough to stay in the cache.


def lengths(pairs: Pairs, view: View) -> tuple[np.ndarray, np.ndarray]:
    length = pairs.corpus.views[view].lengths
    return length[pairs.text].astype(np.float32), length[pairs.hypothesis].astype(np.float32)


def length(pairs: Pairs, view: View) -> np.ndarray:
    """|H|"""
    return lengths(pairs, view)[1]


def length_ratio(pairs: Pairs, view: View) -> np.ndarray:
    """min(|T|, |H|) / max(|T|, |H|)"""
    return ratio(np.minimum(*lengths(pairs, view)), np.maximum(*lengths(pairs, view)))


def common_subsequence(pairs: Pairs, view: View) -> np.ndarray:
    """The length of the longest common subsequence / |H|"""
    return ratio(_subsequence_length(pairs, view), lengths(pairs, view)[1], NOTHING)


def out_of_order(pairs: Pairs, view: View) -> np.ndarray:
    """The shared keys that are not in the longest common subsequence"""
    return shared_in_bags(pairs, view) - _subsequence_length(pairs, view)


@remembered
def _subsequence_length(pairs: Pairs, view: View) -> np.ndarray:
    return pairs.compare(_strings(pairs.corpus, view), LCSseq.similarity)


@remembered
def levenshtein(pairs: Pairs, view: View) -> np.ndarray:
    """The fewest insertions, deletions and substitutions that turn T into H"""
    return pairs.compare(_strings(pairs.corpus, view), Levenshtein.distance)


def edit_rate(pairs: Pairs, view: View) -> np.ndarray:
    """The Levenshtein distance / max(|T|, |H|)"""
    return ratio(levenshtein(pairs, view), np.maximum(*lengths(pairs, view)))


@remembered
def jaro(pairs: Pairs, view: View) -> np.ndarray:
    """(m / |T| + m / |H| + (m - transpositions) / m) / 3, for m matches close in position"""
    return pairs.compare(_strings(pairs.corpus, view), Jaro.similarity) * (lengths(pairs, view)[1] > 0)


@remembered
def jaro_winkler(pairs: Pairs, view: View) -> np.ndarray:
    """Jaro's j + (1 - j) p / 10 where j > 0.7, for a common prefix of p keys, four at most"""
    return pairs.compare(_strings(pairs.corpus, view), JaroWinkler.similarity) * (length(pairs, view) > 0)


@remembered
def smith_waterman(pairs: Pairs, view: View) -> np.ndarray:
    """The best local alignment, with 2 for a match and -1 for a mismatch or gap, / (2 min(|T|, |H|))"""
    length = pairs.corpus.views[view].lengths
    texts, hypotheses = pairs.listed()
    # Pairs of like lengths are aligned together, so that little is padded.
    band = (3 * np.log2(length + 4)).astype(np.uint16)
    bands = band[texts] * 64 + band[hypotheses]
    order = np.argsort(bands, kind="stable")
    best = np.zeros(len(order), np.float32)
    for alike in np.split(order, np.flatnonzero(np.diff(bands[order])) + 1):
        first = _padded(pairs.corpus, view, texts[alike], padding=0)
        second = _padded(pairs.corpus, view, hypotheses[alike], padding=1)
        for batch in slices(len(alike), BATCH_CELLS // (min(len(first), len(second)) + 1)):
            best[alike[batch]] = _align(first[:, batch], second[:, batch])
    return ratio(best.reshape(pairs.shape), 2 * np.minimum(*lengths(pairs, view)))


def _align(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Fill the tables of many pairs, one to a column, by anti-diagonals: their cells are independent."""
    first, second = sorted((first, second), key=len)
    rows, columns = len(first), len(second)
    first, backwards = np.ascontiguousarray(first), np.ascontiguousarray(second[::-1])
    older, old, best = np.zeros((3, rows + 1, first.shape[1]), np.min_scalar_type(2 * rows + 1))
    ones = np.ones_like(best)  # numpy's maximum is only vectorised between arrays.
    for diagonal in range(rows + columns - 1):
        low, high = max(0, diagonal - columns + 1), min(rows, diagonal + 1)
        shift = columns - 1 - diagonal
        cells = (first[low:high] == backwards[low + shift : high + shift]).view(np.uint8)
        cells = cells + cells + cells + older[low:high]  # Every step costs 1, so a match first earns 3.
        np.maximum(cells, old[low:high], out=cells)
        np.maximum(cells, old[low + 1 : high + 1], out=cells)
        np.maximum(cells, ones[low:high], out=cells)
        new = np.subtract(cells, ones[low:high], out=older[low + 1 : high + 1])
        np.maximum(best[low:high], new, out=best[low:high])
        older, old = old, older
    return best.max(axis=0)


def _padded(corpus: Corpus, view: View, sentences: np.ndarray, padding: int) -> np.ndarray:
    """The sentences' sequences as columns. Key numbers start at 2, so padding matches nothing."""
    numbers = numbered(corpus, view)
    used = np.bincount(sentences, minlength=1) > 0
    distinct, place = np.flatnonzero(used), np.cumsum(used) - 1
    length = corpus.views[view].lengths[distinct]
    steps = np.arange(length.max(initial=0))[:, None]
    keys = numbers.take(corpus.views[view].starts[distinct] + steps, mode="clip") + 2
    table = np.where(steps < length, keys, padding).astype(
        np.min_scalar_type(len(vocabulary(corpus, view)) + 2)
    )
    return table.take(place[sentences], axis=1)


@remembered
def _strings(corpus: Corpus, view: View) -> np.ndarray:
    """Each key as one character, which rapidfuzz reads fastest. Past a million keys, a few share one."""
    codes = numbered(corpus, view) % sys.maxunicode + 1
    ended = np.insert(codes, np.cumsum(corpus.views[view].lengths), 0).astype("<u4")
    return np.array(ended.tobytes().decode("utf-32-le", "surrogatepass").split("\0")[:-1], dtype=object)
