"""Which directions of which pairs the cross-encoder reads. The gate sees scores, never the graph."""

from collections.abc import Mapping

import numpy as np

from entailgroup.arrays import highest
from entailgroup.scoring.scores import Scores

READS_FOR_A_HYPOTHESIS = 2
SAME_SUBJECT = 0.65  # Less similar sentences are not read in search of a conflict.
SETTLED = 0.7


def doubtful(scores: Scores, thresholds: Mapping[str, float]) -> np.ndarray:
    may_entail = (scores.entails >= thresholds["unlikely"]) & (scores.entails < thresholds["sure"])
    may_conflict = scores.contradicts >= thresholds["unlikely_conflict"]
    return may_entail | (may_conflict & (scores.similarity >= SAME_SUBJECT)[:, None])


def first_reads(scores: Scores, old: np.ndarray, thresholds: Mapping[str, float]) -> np.ndarray:
    """One direction joins a pair, so start with the likelier one, for each hypothesis's likeliest texts.

    An `old` hypothesis had its turn in an earlier run, so its readings count against the new text's share.
    """
    likelier = np.eye(2, dtype=bool)[scores.entails.argmax(axis=1)] & (scores.entails < thresholds["sure"])
    chosen = likelier & doubtful(scores, thresholds).any(axis=1, keepdims=True)
    texts, hypotheses = scores.directions(chosen)
    likelihood = np.maximum(scores.entails, scores.contradicts)[chosen]
    chosen[chosen] = highest(np.where(old[hypotheses], texts, hypotheses), likelihood, READS_FOR_A_HYPOTHESIS)
    return chosen


def second_reads(scores: Scores, thresholds: Mapping[str, float]) -> np.ndarray:
    """The other direction, where the first reading left a link open or suggested a conflict."""
    open_link = (scores.entails.max(axis=1) < SETTLED) & (
        scores.entails.min(axis=1) >= thresholds["unlikely"]
    )
    unsettled = open_link | (scores.contradiction >= thresholds["pair_conflict"])
    return scores.read[:, ::-1] & unsettled[:, None]
