"""Which directions of which pairs the cross-encoder reads."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from entailgroup.analysis.corpus import Corpus
from entailgroup.arrays import components_of, doubted, highest, ordered, ranks
from entailgroup.features.catalogue import CATALOGUE
from entailgroup.features.pairs import Pairs
from entailgroup.scoring.scores import Scores

READS_FOR_A_HYPOTHESIS = 2
ALWAYS_READ = 500
SETTLED = 0.45
LONG = 300  # Characters.
SWAPPED = CATALOGUE["swapped_parts"]
# A fact's likeliest rivals are read. So are an event's, however unlikely, since features miss some kinds.
RIVALS_OF_A_FACT, LIKELY_RIVAL = 2, 0.3
RIVALS_IN_AN_EVENT, POSSIBLE_RIVAL = 8, 0.03
POSSIBLE_BACKWARD = 0.03  # Of a lone pair.
WORTH_BOTH_WAYS = 0.15  # After one reading.


def doubtful(scores: Scores, thresholds: Mapping[str, float]) -> np.ndarray:
    return (scores.entails >= thresholds["unlikely"]) & (scores.entails < thresholds["sure"])


def unsure_of_long(scores: Scores, texts: Sequence[str], thresholds: Mapping[str, float]) -> Scores:
    """Features hardly notice one changed word in a long text, and the small reader does not reach its end."""
    is_long = np.array([len(text) >= LONG for text in texts])
    return _unsure(scores, is_long[scores.first] & is_long[scores.second], thresholds)


def unsure_of_swaps(scores: Scores, corpus: Corpus, thresholds: Mapping[str, float]) -> Scores:
    """A guess can go by the order of the names, and take "A buys B" for "A is bought by B"."""
    suspect = scores.entails.max(axis=1) >= thresholds["sure"]
    if suspect.any():
        pairs = Pairs(corpus, scores.first[suspect], scores.second[suspect]).to_work_on()
        suspect[suspect] = SWAPPED.compute(pairs) + SWAPPED.compute(pairs.reversed()) > 0
    return _unsure(scores, suspect, thresholds)


def _unsure(scores: Scores, rows: np.ndarray, thresholds: Mapping[str, float]) -> Scores:
    most = np.where(rows, thresholds["sure"] - 0.01, 1)
    return replace(scores, entails=np.minimum(scores.entails, most[:, None], dtype=scores.entails.dtype))


def first_reads(scores: Scores, old: np.ndarray, thresholds: Mapping[str, float]) -> np.ndarray:
    """One direction joins a pair, so start with the likelier one, for each hypothesis's likeliest texts.

    Sentences that sure links join count as one: no pair of them is read, and just one pair for two such sets.
    An `old` hypothesis had its turn in an earlier run, so its readings count against the new text's share.
    """
    chosen = np.eye(2, dtype=bool)[scores.entails.argmax(axis=1)] & doubtful(scores, thresholds)
    sure = scores[scores.entails.max(axis=1) >= thresholds["sure"]]
    joined = components_of(len(old), sure.first, sure.second)
    low, high = ordered(*joined[[scores.first, scores.second]])
    likelihood = (scores.entails * chosen).max(axis=1)
    chosen &= ((low != high) & highest(low * len(old) + high, likelihood, 1))[:, None]
    texts, hypotheses = scores.directions(chosen)
    owners = joined[np.where(old[hypotheses], texts, hypotheses)]
    chosen[chosen] = highest(owners, scores.entails[chosen], READS_FOR_A_HYPOTHESIS)
    return chosen & _telling(scores, chosen, thresholds)[:, None]


def _telling(scores: Scores, chosen: np.ndarray, thresholds: Mapping[str, float]) -> np.ndarray:
    """The pairs whose sentences have few likely links. Among many, one reading is outvoted.

    The first few hundred are read however many they have, since that costs little.
    """
    is_link = scores.entails.max(axis=1) >= thresholds["unlikely"]
    ends = np.c_[scores.first, scores.second]
    links = np.bincount(ends[is_link].ravel(), minlength=ends.max(initial=0) + 1)[ends].max(axis=1)
    return (links <= thresholds.get("crowded", np.inf)) | highest(chosen.sum(axis=1), -links, ALWAYS_READ)


def backward_reads(scores: Scores) -> np.ndarray:
    is_open = (scores.entails[:, 1] >= POSSIBLE_BACKWARD) | (scores.contradiction >= WORTH_BOTH_WAYS)
    return np.c_[np.zeros(len(scores), bool), is_open]


def second_reads(scores: Scores, thresholds: Mapping[str, float]) -> np.ndarray:
    """The other direction, where the first reading left a link open or suggested a conflict."""
    open_link = (scores.entails.max(axis=1) < SETTLED) & (
        scores.entails.min(axis=1) >= thresholds["unlikely"]
    )
    unsettled = open_link | (scores.contradiction >= thresholds["pair_conflict"])
    return scores.read[:, ::-1] & unsettled[:, None]


def rival_reads(scores: Scores, facts: np.ndarray, events: np.ndarray, doubt: np.ndarray) -> np.ndarray:
    """Of pairs inside events, those that are read in search of a dispute."""
    likelihood, (low, high) = scores.contradiction, ordered(*facts[[scores.first, scores.second]])
    turn = ranks(low * len(facts) + high, -likelihood)  # Among the pairs of the same two facts.
    leading, early = likelihood * (turn < 1), likelihood * (turn < 2)
    of_a_fact = highest(np.r_[low, high], np.tile(leading, 2), RIVALS_OF_A_FACT).reshape(2, -1).any(axis=0)
    in_an_event = highest(events[scores.first], early, RIVALS_IN_AN_EVENT)
    is_wanted = (of_a_fact & (leading >= LIKELY_RIVAL)) | (in_an_event & (early > 0))
    return is_wanted & (doubted(likelihood, doubt) >= POSSIBLE_RIVAL)
