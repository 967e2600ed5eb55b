"""Which directions of which pairs the cross-encoder reads. The gate sees scores, never the graph."""

from collections.abc import Mapping

import numpy as np

from entailgroup.columns import highest
from entailgroup.scoring.scores import Scores

READS_FOR_A_HYPOTHESIS = 2
SAME_SUBJECT = 0.65  # Less similar sentences are not read in search of a conflict.
SETTLED = 0.7


def doubtful(scores: Scores, thresholds: Mapping[str, float]) -> np.ndarray:
    may_entail = (scores.entails >= thresholds["unlikely"]) & (scores.entails < thresholds["sure"])
    may_conflict = scores.contradicts >= thresholds["unlikely_conflict"]
    return may_entail | (may_conflict & (scores.similarity >= SAME_SUBJECT)[:, None])


def first_reads(scores: Scores, known: Scores, thresholds: Mapping[str, float]) -> np.ndarray:
    """One direction joins a pair, so start with the likelier one, for each hypothesis's likeliest texts.

    What an earlier run has read competes for those places too.
    """
    likelier = np.eye(2, dtype=bool)[scores.entails.argmax(axis=1)] & (scores.entails < thresholds["sure"])
    chosen = np.r_[likelier & doubtful(scores, thresholds).any(axis=1, keepdims=True), known.read]
    rivals = Scores.join([scores, known])
    likelihood = np.maximum(rivals.entails, rivals.contradicts)[chosen]
    chosen[chosen] = highest(rivals.directions(chosen)[1], likelihood, READS_FOR_A_HYPOTHESIS)
    return chosen[: len(scores)]


def second_reads(scores: Scores, thresholds: Mapping[str, float]) -> np.ndarray:
    """The other direction, where the first reading left a link open or suggested a conflict."""
    open_link = (scores.entails.max(axis=1) < SETTLED) & (
        scores.entails.min(axis=1) >= thresholds["unlikely"]
    )
    unsettled = open_link | (scores.contradiction >= thresholds["pair_conflict"])
    return scores.read[:, ::-1] & unsettled[:, None]
