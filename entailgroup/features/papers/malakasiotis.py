"""The features of Malakasiotis (2009): nine measures over ten views, and over the best window of four."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from entailgroup.analysis import words
from entailgroup.analysis.corpus import View
from entailgroup.arrays import highest
from entailgroup.features import overlap, sequences
from entailgroup.features.overlap import ratio
from entailgroup.features.pairs import Feature, Pairs, each_side, measure, remembered_one_way
from entailgroup.features.papers import rewriting, tokens


def _trigram_distance(pairs: Pairs, view: View) -> np.ndarray:
    return overlap.block(rewriting.trigrams(pairs, view), view)


DISTANCES = {
    "levenshtein": sequences.levenshtein,
    "manhattan": overlap.block,
    "euclidean": overlap.euclidean,
    "trigram": _trigram_distance,
}
MEASURES = DISTANCES | {
    "jaro_winkler": sequences.jaro_winkler,
    "cosine": overlap.cosine,
    "matching": overlap.matching,
    "dice": overlap.dice,
    "jaccard": overlap.jaccard,
}
LEXICAL: dict[str, View] = {"tokens": words.words, "stems": tokens.stems, "soundex": tokens.sounds}
VIEWS = LEXICAL | {"tags": tokens.tags}


def _nine(pairs: Pairs, view: View) -> np.ndarray:
    return np.array([function(pairs, view) for function in MEASURES.values()])


def _whole(pairs: Pairs, view: View, tag: str | None, synonyms: bool) -> np.ndarray:
    return _nine(rewriting.rewritten(pairs, view, tag, synonyms), view)


def _best_window(pairs: Pairs, view: View, tag: None, synonyms: bool) -> np.ndarray:
    """The nine values and their mean, in which a distance counts as 1 - distance / (|T| + |H|)."""
    windows, owners = rewriting.windows(rewriting.rewritten(pairs, view, tag, synonyms), view)
    values, total = _nine(windows, view), np.add(*sequences.lengths(windows, view))
    distances, likenesses = np.split(values, [len(DISTANCES)])
    mean = np.r_[1 - ratio(distances, total), likenesses].mean(axis=0)
    return np.vstack([values, mean])[:, highest(owners, mean, 1)]


def _measured(suffix: str, synonyms: bool) -> Iterator[Feature]:
    needed = (tokens.tags, words.words, tokens.bases, tokens.synonym_links) if synonyms else (tokens.tags,)
    tables: list[tuple[Callable[..., np.ndarray], str, View, str | None]] = [
        *((_whole, name, view, None) for name, view in VIEWS.items()),
        *((_whole, f"noun_{name}", view, "NN") for name, view in LEXICAL.items()),
        *((_whole, f"verb_{name}", view, "VB") for name, view in LEXICAL.items()),
        *((_best_window, f"window_{name}", view, None) for name, view in VIEWS.items()),
    ]
    for table, name, view, tag in tables:
        for row, function in enumerate(MEASURES if table is _whole else [*MEASURES, "mean"]):
            compute = partial(_row, table, (view, tag, synonyms), row)
            yield Feature(f"{name}_{function}{suffix}", compute, view, view, needed)


def _row(table: Callable[..., np.ndarray], arguments: tuple, row: int, pairs: Pairs) -> np.ndarray:
    return _table(pairs, table, arguments)[row].reshape(pairs.shape)


@remembered_one_way
def _table(pairs: Pairs, table: Callable[..., np.ndarray], arguments: tuple) -> np.ndarray:
    return np.hstack([table(batch, *arguments) for batch in rewriting.batches(pairs)])


def _negated(pairs: Pairs, view: View) -> np.ndarray:
    return overlap.size(pairs, view) > 0


def _dependency_share(pairs: Pairs, view: View) -> np.ndarray:
    """|T ∩ H| / |H|"""
    return ratio(overlap.shared(pairs, view), overlap.size(pairs, view))


SHAPE = (
    *each_side("negated", _negated, tokens.negators),
    measure("length_ratio", sequences.length_ratio, words.words),
)
INIT = (*_measured("", synonyms=False), *SHAPE)
INIT_WN = (*_measured("_wn", synonyms=True), *SHAPE)
DEPENDENCIES = (
    *each_side("dependency_share", _dependency_share, tokens.dependencies),
    measure("dependency_f", overlap.dice, tokens.dependencies),  # Dice is the harmonic mean of the two.
)
