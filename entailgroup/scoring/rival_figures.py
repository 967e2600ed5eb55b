"""Rules that overrule the models where two sentences give different figures for one thing.

Such pairs are rare in training, and once they are reworded the models often miss them.
"""

from collections.abc import Callable, Sequence
from itertools import combinations, groupby, islice

import numpy as np

from entailgroup.analysis import figures
from entailgroup.analysis.corpus import Corpus
from entailgroup.features.catalogue import CATALOGUE
from entailgroup.features.pairs import Pairs, views_of
from entailgroup.scoring.scores import Scores

MOST_ENTAILMENT = 0.1  # About the share of such pairs in the training data that entail all the same.
MOST_FIGURES = 30  # That are compared in one fact.
RIVALS = CATALOGUE["rival_figures"]
VIEWS = views_of([RIVALS])

BothWays = Callable[[str], np.ndarray]  # A feature by its name, of some pairs and of their reverses.


def overruled(verdicts: np.ndarray, rows: np.ndarray, features: Sequence[str]) -> np.ndarray:
    """Each row holds the features of a pair, then those of its reverse."""

    def both_ways(name: str) -> np.ndarray:
        return rows[:, features.index(name) :: len(features)][:, :2].T

    # Where nothing else differs, even a figure that could be a rounding of the other is another claim.
    apart = _are_rivals(both_ways) | _only_figures_differ(both_ways)
    entails, contradicts = verdicts.T
    return np.c_[np.where(apart, np.minimum(entails, MOST_ENTAILMENT), entails), contradicts]


def inside(corpus: Corpus, facts: np.ndarray) -> np.ndarray:
    """The pairs with rival figures inside facts, which a sentence without figures has joined.

    One sentence stands for those of its fact that give the same figures.
    """
    amounts = corpus.views[figures.amounts]
    fingerprints = np.bincount(amounts.owners, amounts.hashes, len(corpus))
    distinct = np.unique(np.c_[facts, fingerprints], axis=0, return_index=True)[1]
    distinct = distinct[amounts.lengths[distinct] > 0]
    listed = [
        pair
        for _, members in groupby(distinct.tolist(), key=lambda sentence: facts[sentence])
        for pair in combinations(islice(members, MOST_FIGURES), 2)
    ]
    ends = np.array(listed, int).reshape(-1, 2)
    return ends[_are_rivals(_features_of(Pairs(corpus, *ends.T)))] if listed else ends


def with_rivals(scores: Scores, corpus: Corpus) -> np.ndarray:
    """The pairs with rival figures, among those that may conflict."""
    rivals = scores.contradiction > 0.1
    if rivals.any():
        rivals[rivals] = RIVALS.compute(Pairs(corpus, scores.first[rivals], scores.second[rivals])) > 0
    return rivals


def settled(pairs: Pairs) -> np.ndarray:
    """The pairs that no reading could join."""
    return _only_figures_differ(_features_of(pairs))


def _features_of(pairs: Pairs) -> BothWays:
    pairs = pairs.to_work_on()
    return lambda name: np.array([CATALOGUE[name].compute(way) for way in (pairs, pairs.reversed())])


def _are_rivals(both_ways: BothWays) -> np.ndarray:
    return np.logical_and(
        both_ways("unsupported_amounts").all(axis=0), both_ways("rival_figures").any(axis=0)
    )


def _only_figures_differ(both_ways: BothWays) -> np.ndarray:
    return np.all((both_ways("unsupported_amounts") > 0) & (both_ways("new_but_for_figures") == 0), axis=0)
