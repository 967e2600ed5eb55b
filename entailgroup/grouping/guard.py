"""Keep facts from chaining: through weak bridges, through vague sentences, or across a conflict."""

from functools import partial

import numpy as np
from scipy.sparse import csr_array

from entailgroup.arrays import dots, highest, means, ordered
from entailgroup.grouping.edges import Reason, Verdicts
from entailgroup.grouping.linkage import Constraints, Links, Tree, agglomerate
from entailgroup.scoring.scores import Scores

MAJORITY = 0.7  # Above a half, so that one sure link cannot outvote a missing one.
LINKS_EXPECTED = 3  # Of each member of the smaller fact. Between large facts most pairs go unscored.
ALIKE = 0.6  # A one-way entailment between less similar sentences may be owed to vagueness.
SURE, RELATED = 0.6, 0.5  # The least probability and cosine of a sentence that joins a fuller fact.
LARGE = 10  # Between more sentences, only the closest pairs are scored, and the rest must be nearly as close.
NEARLY = 0.85


def guarded(
    scores: Scores, conflicting: np.ndarray, vectors: np.ndarray, cut: float, mutual: bool
) -> np.ndarray:
    """For each pair, why it does not lie inside one fact. The rows of `vectors` may be empty."""
    constraints = Constraints(cannot_link=np.c_[scores.first, scores.second][conflicting])

    def average_linkage(strength: np.ndarray) -> Tree:
        links = Links(scores.first, scores.second, np.c_[strength, np.ones(len(scores)), scores.similarity])
        return agglomerate(len(vectors), links, partial(_mean_strength, vectors), MAJORITY, constraints)

    probability = scores.entails.min(axis=1) if mutual else scores.entails.max(axis=1)
    strength = np.interp(probability, [0, cut, 1 + 1e-6], [0, MAJORITY, 1])
    tree, vague = average_linkage(strength), np.zeros(len(scores), bool)
    labels = tree.labels()
    if not mutual:
        one_way = (scores.entails >= cut) & (scores.entails[:, ::-1] < cut)
        vague = _into_vague(scores, one_way, labels) & ~(scores.similarity >= ALIKE)
        implied = one_way & (scores.entails >= SURE) & ((scores.similarity >= RELATED) & ~vague)[:, None]
        tree = average_linkage(strength * ~vague)
        labels = _adopt(scores, implied, constraints, tree.labels())
    refusal = tree.reasons(scores.first, scores.second)
    outvoted = (refusal == Reason.WEAK) & (probability >= cut)
    together = labels[scores.first] == labels[scores.second]
    return np.select([vague, together, outvoted], [Reason.VAGUE, Reason.NONE, Reason.OUTVOTED], refusal)


def _mean_strength(vectors: np.ndarray, labels: np.ndarray, links: Links) -> Verdicts:
    strength, scored, similarity = links.totals.T
    smaller, larger = ordered(*np.bincount(labels)[[links.first, links.second]])
    mean = strength / np.maximum(scored, smaller * np.minimum(larger, LINKS_EXPECTED))
    unlike = np.zeros(len(links), bool)
    if vectors.size and (large := (mean >= MAJORITY) & (smaller + larger > LARGE)).any():
        groups, ends = np.unique([links.first[large], links.second[large]], return_inverse=True)
        across = dots(means(labels)[groups] @ vectors, *ends)
        unlike[large] = across < NEARLY * (similarity / scored)[large]
    return links.judged(mean, {Reason.UNLIKE: unlike})


def _into_vague(scores: Scores, one_way: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The pairs whose hypothesis follows from several facts."""
    texts, hypotheses = scores.directions(one_way)
    entailed = np.unique(np.c_[hypotheses, labels[texts]], axis=0)[:, 0]
    vague = np.bincount(entailed, minlength=len(labels)) > 1
    return np.any(one_way & vague[np.c_[scores.second, scores.first]], axis=1)


def _adopt(scores: Scores, implied: np.ndarray, constraints: Constraints, labels: np.ndarray) -> np.ndarray:
    """A fact that follows, member by member, from a fuller one joins it, and only it.

    Average linkage leaves these out, since two parts of one long sentence don't entail each other.
    """
    (texts, hypotheses), sizes = scores.directions(implied), np.bincount(labels)
    support, parents, children = scores.entails[implied], labels[texts], labels[hypotheses]
    best = highest(parents * len(labels) + hypotheses, support, 1) & (parents != children)
    shares = (support / sizes[children])[best]
    cover = csr_array((shares, (parents[best], children[best])), (len(sizes), len(sizes))).tocoo()
    chosen = highest(cover.col, cover.data, 1) & (cover.data >= SURE)
    links = Links(cover.row[chosen], cover.col[chosen], cover.data[chosen]).between(np.arange(len(sizes)))
    between_facts = Constraints(cannot_link=labels[constraints.cannot_link])
    return agglomerate(
        len(sizes), links, lambda _, links: links.judged(links.totals), SURE, between_facts
    ).labels()[labels]
