"""Decide which entailments join sentences into facts."""

import numpy as np

from entailgroup.grouping.edges import Edges
from entailgroup.scoring.scores import Scores
from entailgroup.settings import Settings


def fact_edges(scores: Scores, threshold: float, settings: Settings) -> Edges:
    strength = np.minimum(scores.forward, scores.backward) if settings.mutual else scores.strongest
    kept = strength >= threshold
    edges = Edges.join(
        [
            Edges.of(scores.first, scores.second, "entails", scores.forward, kept, settings.scorer),
            Edges.of(scores.second, scores.first, "entails", scores.backward, kept, settings.scorer),
        ]
    )
    return edges[np.r_[scores.forward, scores.backward] >= threshold]
