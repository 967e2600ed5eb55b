"""Which pairs the cross-encoder is spent on."""

from itertools import combinations

import numpy as np
import pytest

import entailgroup
from entailgroup.scoring import gate
from entailgroup.scoring.scores import Scores

THRESHOLDS = {"unlikely": 0.12, "sure": 0.8, "crowded": 6}


def guessed(pairs, entails=0.0, contradicts=0.0):
    first, second = np.array(pairs).T
    forward = np.tile([1.0, 0.5], (len(pairs), 1))
    return Scores(first, second, first * 0.0, entails * forward, forward * 0 + contradicts, forward < 0)


def read_among(crowds, thresholds):
    """Crowds of ten in which all are in doubt, and then one lone pair."""
    pairs = [pair for crowd in range(crowds) for pair in combinations(range(10 * crowd, 10 * crowd + 10), 2)]
    scores = guessed([*pairs, (10 * crowds, 10 * crowds + 1)], entails=0.4)
    return gate.first_reads(scores, np.zeros(10 * crowds + 2, bool), thresholds).any(axis=1)


def test_a_lone_pair_is_read_however_many_crowded_ones_are_not():
    read = read_among(100, THRESHOLDS)
    assert read[-1]
    assert read.sum() == gate.ALWAYS_READ


@pytest.mark.parametrize(("crowds", "thresholds"), [(3, THRESHOLDS), (100, {"unlikely": 0.12, "sure": 0.88})])
def test_crowds_are_read_in_a_small_corpus_and_by_a_scorer_with_no_limit(crowds, thresholds):
    # In a crowd, the second sentence has one text before it, and the eight later ones have two read each.
    assert read_among(crowds, thresholds).sum() == 17 * crowds + 1


@pytest.mark.parametrize(
    ("contradicts", "doubt", "is_read"), [(0.1, 1, True), (0.1, 20, False), (0.6, 20, True)]
)
def test_a_rival_is_read_only_if_it_could_outweigh_the_doubt_in_its_event(contradicts, doubt, is_read):
    scores = guessed([(0, 1)], contradicts=contradicts)
    assert gate.rival_reads(scores, np.arange(2), np.zeros(2, int), np.array([doubt])).tolist() == [is_read]


@pytest.mark.parametrize("passive", ["is to be bought by", "will be bought by", "was bought by"])
def test_a_passive_joins_its_own_claim_and_not_the_reverse(passive):
    claim, reworded, reverse = entailgroup.cluster(
        [
            "Norvale Bank agreed to buy Castell Insurance for $2.4 billion on Monday.",
            f"Castell Insurance {passive} Norvale Bank in a $2.4 billion deal.",
            "Castell Insurance agreed to buy Norvale Bank for $2.4 billion on Monday.",
        ]
    ).labels("fact")
    assert claim == reworded != reverse
