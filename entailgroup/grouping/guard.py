"""Keep facts from chaining: through weak bridges, through vague sentences, or across a conflict."""

from functools import partial

import numpy as np
from scipy.sparse import csr_array

from entailgroup.columns import highest
from entailgroup.grouping.centres import dots, means
from entailgroup.grouping.linkage import Links, agglomerate
from entailgroup.scoring.scores import Scores

MAJORITY = 0.7  # Above a half, so that one sure link cannot outvote a missing one.
LINKS_EXPECTED = 3  # Of each member of the smaller fact. Between large facts most pairs go unscored.
ALIKE = 0.6  # A one-way entailment between less similar sentences may be owed to vagueness.
SURE = 0.7
LARGE = 10  # Between more sentences, only the closest pairs are scored, and the rest must be nearly as close.
NEARLY = 0.85


def guarded(
    scores: Scores, conflicting: np.ndarray, vectors: np.ndarray, cut: float, mutual: bool
) -> np.ndarray:
    """Which pairs lie inside one fact. `vectors` has a row for each sentence, though it may be empty."""

    def average_linkage(strength: np.ndarray) -> np.ndarray:
        links = Links(
            scores.first, scores.second, np.c_[strength, np.ones(len(scores)), conflicting, scores.similarity]
        )
        return agglomerate(len(vectors), links, partial(_mean_strength, vectors), MAJORITY).labels()

    probability = scores.entails.min(axis=1) if mutual else scores.entails.max(axis=1)
    strength = np.interp(probability, [0, cut, 1 + 1e-6], [0, MAJORITY, 1])
    labels, allowed = average_linkage(strength), np.ones(len(scores), bool)
    if not mutual:
        one_way = (scores.entails >= cut) & (scores.entails[:, ::-1] < cut)
        allowed = ~_into_vague(scores, one_way, labels) | (scores.similarity >= ALIKE)
        implied = one_way & (scores.entails >= SURE) & (scores.similarity >= ALIKE)[:, None]
        labels = _adopt(scores, implied, conflicting, average_linkage(strength * allowed))
    return allowed & (labels[scores.first] == labels[scores.second])


def _mean_strength(vectors: np.ndarray, labels: np.ndarray, links: Links) -> np.ndarray:
    strength, scored, conflicts, similarity = links.totals.T
    smaller, larger = np.sort(np.bincount(labels)[[links.first, links.second]], axis=0)
    merit = strength / np.maximum(scored, smaller * np.minimum(larger, LINKS_EXPECTED)) * (conflicts == 0)
    if vectors.size and (large := (merit >= MAJORITY) & (smaller + larger > LARGE)).any():
        groups, ends = np.unique([links.first[large], links.second[large]], return_inverse=True)
        across = dots(means(labels)[groups] @ vectors, *ends)
        merit[large] *= ~(across < NEARLY * (similarity / scored)[large])
    return merit


def _into_vague(scores: Scores, one_way: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The pairs whose hypothesis follows from several facts."""
    texts, hypotheses = scores.directions(one_way)
    entailed = np.unique(np.c_[hypotheses, labels[texts]], axis=0)[:, 0]
    vague = np.bincount(entailed, minlength=len(labels)) > 1
    return np.any(one_way & vague[np.c_[scores.second, scores.first]], axis=1)


def _adopt(scores: Scores, implied: np.ndarray, conflicting: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """A fact that follows, member by member, from a fuller one joins it, and only it.

    Average linkage leaves these out, since two parts of one long sentence don't entail each other.
    """
    (texts, hypotheses), sizes = scores.directions(implied), np.bincount(labels)
    support, parents, children = scores.entails[implied], labels[texts], labels[hypotheses]
    best = highest(parents * len(labels) + hypotheses, support, 1) & (parents != children)
    shares = (support / sizes[children])[best]
    cover = csr_array((shares, (parents[best], children[best])), (len(sizes), len(sizes))).tocoo()
    chosen = highest(cover.col, cover.data, 1) & (cover.data >= SURE)
    adoptions = Links(cover.row[chosen], cover.col[chosen], cover.data[chosen, None] * [1, 0])
    apart = scores[conflicting]
    conflicts = Links(labels[apart.first], labels[apart.second], np.tile([0, 1], (len(apart), 1)))
    links = Links.join([adoptions, conflicts]).between(np.arange(len(sizes)))
    tree = agglomerate(
        len(sizes), links, lambda _, links: links.totals[:, 0] * (links.totals[:, 1] == 0), SURE
    )
    return tree.labels()[labels]
