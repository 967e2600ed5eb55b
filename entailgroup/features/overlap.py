"""Measures over sets and bags of keys. T is the text's, H the hypothesis's."""

import numpy as np
from scipy.sparse import csr_array

from entailgroup.analysis.corpus import Corpus, View, counts, remembered, sets, sizes
from entailgroup.features.pairs import Feature, Pairs

NOTHING = -1.0  # The hypothesis has nothing to compare, which is neither a match (1) nor a mismatch (0).


def ratio(part: np.ndarray, whole: np.ndarray, otherwise: float = 0.0) -> np.ndarray:
    """part / whole, where an empty whole has an empty part."""
    empty = whole == 0
    return part / (whole + empty) + empty * np.float32(otherwise)


def found(pairs: Pairs, offered: View, wanted: View) -> np.ndarray:
    """|T ∩ H|, for two views that may differ."""
    return shared(pairs, wanted) if offered is wanted else _found(pairs, offered, wanted)


def _found(pairs: Pairs, offered: View, wanted: View) -> np.ndarray:
    return pairs.dot(sets(pairs.corpus, offered, wanted), sets(pairs.corpus, wanted, wanted))


@remembered
def shared(pairs: Pairs, view: View) -> np.ndarray:
    return _found(pairs, view, view)


def match(name: str, wanted: View, offered: View | None = None) -> Feature:
    """|T ∩ H| / |H|: how much of the hypothesis the text supports."""
    source = offered or wanted

    def compute(pairs: Pairs) -> np.ndarray:
        return ratio(found(pairs, source, wanted), size(pairs, wanted), NOTHING)

    return Feature(name, compute, source, wanted)


def hits(name: str, wanted: View, offered: View | None = None) -> Feature:
    """|T ∩ H|"""
    source = offered or wanted
    return Feature(name, lambda pairs: found(pairs, source, wanted), source, wanted)


def missing(name: str, wanted: View, offered: View | None = None) -> Feature:
    """|H| - |T ∩ H|: in a long sentence, one wrong figure is a small share but still one."""
    source = offered or wanted
    return Feature(name, lambda pairs: size(pairs, wanted) - found(pairs, source, wanted), source, wanted)


def size(pairs: Pairs, view: View) -> np.ndarray:
    """|H|"""
    return sizes(pairs.corpus, view)[pairs.hypothesis]


def set_sizes(pairs: Pairs, view: View) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return shared(pairs, view), size(pairs.reversed(), view), size(pairs, view)


def dice(pairs: Pairs, view: View) -> np.ndarray:
    """2 |T ∩ H| / (|T| + |H|)"""
    both, text, hypothesis = set_sizes(pairs, view)
    return ratio(2 * both, text + hypothesis)


def jaccard(pairs: Pairs, view: View) -> np.ndarray:
    """|T ∩ H| / (|T| + |H| - |T ∩ H|)"""
    both, text, hypothesis = set_sizes(pairs, view)
    return ratio(both, text + hypothesis - both)


def overlap(pairs: Pairs, view: View) -> np.ndarray:
    """|T ∩ H| / min(|T|, |H|)"""
    both, text, hypothesis = set_sizes(pairs, view)
    return ratio(both, np.minimum(text, hypothesis))


def harmonic(pairs: Pairs, view: View) -> np.ndarray:
    """The mean of |T ∩ H| / |T| and |T ∩ H| / |H|. Their harmonic mean would only repeat Dice."""
    both, text, hypothesis = set_sizes(pairs, view)
    return (ratio(both, text) + ratio(both, hypothesis)) / 2


def block(pairs: Pairs, view: View) -> np.ndarray:
    """Σ |t - h| over the counts of each key"""
    return _power_of_difference(pairs, view, 1)


def euclidean(pairs: Pairs, view: View) -> np.ndarray:
    """(Σ (t - h)²) ^ 1/2"""
    return np.sqrt(_power_of_difference(pairs, view, 2))


def minkowski(pairs: Pairs, view: View) -> np.ndarray:
    """(Σ |t - h|³) ^ 1/3"""
    return np.cbrt(_power_of_difference(pairs, view, 3))


def cosine(pairs: Pairs, view: View) -> np.ndarray:
    """Σ t h / (Σ t² Σ h²) ^ 1/2"""
    _, _, squares = _power_terms(pairs.corpus, view, 2)
    return ratio(_saving(pairs, view, 2) / 2, np.sqrt(squares[pairs.text] * squares[pairs.hypothesis]))


def matching(pairs: Pairs, view: View) -> np.ndarray:
    """Σ min(t, h) / max(Σ t, Σ h)"""
    _, _, totals = _power_terms(pairs.corpus, view, 1)
    return ratio(shared_in_bags(pairs, view), np.maximum(totals[pairs.text], totals[pairs.hypothesis]))


def shared_in_bags(pairs: Pairs, view: View) -> np.ndarray:
    """Σ min(t, h)"""
    return _saving(pairs, view, 1) / 2


def _power_of_difference(pairs: Pairs, view: View, order: int) -> np.ndarray:
    _, _, totals = _power_terms(pairs.corpus, view, order)
    return (totals[pairs.text] + totals[pairs.hypothesis] - _saving(pairs, view, order)).astype(np.float32)


@remembered
def _saving(pairs: Pairs, view: View, order: int) -> np.ndarray:
    """Σ tᵖ + hᵖ - |t - h|ᵖ. Only shared keys add to this, so it is a sparse product."""
    savings, levels, _ = _power_terms(pairs.corpus, view, order)
    return pairs.dot(savings, levels)


@remembered
def _power_terms(corpus: Corpus, view: View, order: int) -> tuple[csr_array, csr_array, np.ndarray]:
    """Each sentence's saving against every level (a key with a count), its own levels, and Σ tᵖ."""
    bags = counts(corpus, view).astype(np.float64)
    base = int(bags.data.max(initial=0)) + 1
    codes, columns = np.unique(bags.indices * np.int64(base) + bags.data.astype(int), return_inverse=True)
    levels = csr_array(
        (np.ones(bags.nnz), columns.astype(np.int32), bags.indptr), shape=(len(corpus), len(codes) + 1)
    )
    key, count = np.divmod(codes, base)
    keys = csr_array(
        (np.ones(len(codes)), np.array([np.arange(len(codes)), key], np.int32)),
        (levels.shape[1], bags.shape[1]),
    )
    savings = (keys @ keys.T).tocoo()
    first, second = count[savings.row], count[savings.col]
    savings.data = (first**order + second**order - abs(first - second) ** order).astype(float)
    return (levels @ savings).sorted_indices(), levels, bags.power(order).sum(axis=1)
