"""Rules that overrule the models where two sentences give different figures for one thing.

Such pairs are rare in training, and once they are reworded the models often miss them.
"""

from collections.abc import Callable, Sequence

import numpy as np

from entailgroup.analysis.corpus import Corpus
from entailgroup.features.catalogue import CATALOGUE
from entailgroup.features.pairs import Pairs, views_of
from entailgroup.scoring.scores import Scores

MOST_ENTAILMENT = 0.1  # About the share of such pairs in the training data that entail all the same.
LEAST_CONTRADICTION = 0.86  # Enough to be reported.
SAME_CLAIM = 0.7
RIVALS = CATALOGUE["rival_figures"]
VIEWS = views_of([RIVALS])


def overruled(verdicts: np.ndarray, rows: np.ndarray, features: Sequence[str]) -> np.ndarray:
    """Each row holds the features of a pair, then those of its reverse."""

    def both_ways(name: str) -> np.ndarray:
        return rows[:, features.index(name) :: len(features)][:, :2].T

    rivals = both_ways("unsupported_amounts").all(axis=0) & both_ways("rival_figures").any(axis=0)
    # Where nothing else differs, even a figure that could be a rounding of the other is another claim.
    apart = rivals | _only_figures_differ(both_ways)
    # One figure each, and nothing else that could tell two happenings apart.
    disputes = rivals & np.all(
        (both_ways("supported_amounts") == 0)
        & (both_ways("unsupported_amounts") == 1)
        & (both_ways("supported_names") == 1)
        & (both_ways("unsupported_dates") + both_ways("new_serials") == 0)
        & (both_ways("similarity") >= SAME_CLAIM),
        axis=0,
    )
    entails, contradicts = verdicts.T
    return np.c_[
        np.where(apart, np.minimum(entails, MOST_ENTAILMENT), entails),
        np.where(disputes, np.maximum(contradicts, LEAST_CONTRADICTION), contradicts),
    ]


def with_rivals(scores: Scores, corpus: Corpus) -> np.ndarray:
    """The pairs with rival figures, among those that may conflict."""
    rivals = scores.contradiction > 0.1
    rivals[rivals] = RIVALS.compute(Pairs(corpus, scores.first[rivals], scores.second[rivals])) > 0
    return rivals


def settled(pairs: Pairs) -> np.ndarray:
    """The pairs that no reading could join."""
    ways = pairs, pairs.reversed()
    return _only_figures_differ(lambda name: np.array([CATALOGUE[name].compute(way) for way in ways]))


def _only_figures_differ(both_ways: Callable[[str], np.ndarray]) -> np.ndarray:
    return np.all((both_ways("unsupported_amounts") > 0) & (both_ways("new_but_for_figures") == 0), axis=0)
