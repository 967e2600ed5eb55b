"""Scores from edges that the user brings."""

from collections.abc import Sequence

import numpy as np

from entailgroup.analysis.corpus import Corpus
from entailgroup.features.library import similarity
from entailgroup.features.pairs import Pairs
from entailgroup.reading.edges import GivenEdge
from entailgroup.scoring.scores import Scores


def given_scores(edges: Sequence[GivenEdge], corpus: Corpus, places: np.ndarray) -> Scores:
    source, target, score, contradicts = map(np.array, zip(*edges, strict=True))
    source, target = places[source], places[target]
    ends, pair = np.unique(np.sort(np.c_[source, target], axis=1), axis=0, return_inverse=True)
    table = np.zeros((2, len(ends), 2), np.float32)
    np.maximum.at(table, (contradicts * 1, pair, (source > target) * 1), score)
    first, second = ends.T
    close = similarity(Pairs(corpus, first, second))
    scores = Scores(
        first, second, close, table[0], np.maximum(table[1], table[1, :, ::-1]), np.zeros(ends.shape, bool)
    )
    return scores[(first != second) & (corpus.timeline.reaches(first, second) if corpus.timeline else True)]
