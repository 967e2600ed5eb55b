"""Join facts into events, in a few rounds that each judge the groups of the round before."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from entailgroup.analysis.corpus import Corpus
from entailgroup.columns import highest
from entailgroup.grouping.edges import Edges
from entailgroup.grouping.linkage import Links, agglomerate
from entailgroup.linking import evidence
from entailgroup.linking.spanning import spanning_edges
from entailgroup.parallel import Workers, slices
from entailgroup.scoring.model import Model

# Sure merges come first, so that doubtful ones are judged on fuller groups.
CUTS = (0.8, 0.6, 0.45, 0.33)
UNRELATED = 0.4  # A mean cosine.
LARGEST_LEARNT = 4000  # Sentences in one corpus.
DOUBT = 0.35
# For the smaller group's size, the least cosine across the two groups, as a share of that within them.
LARGE, LEAST_ALIKE = (10, 1000), (0.5, 0.9)


@dataclass(frozen=True)
class Round:
    before: np.ndarray  # Each sentence's group.
    neighbours: evidence.Neighbours
    probability: np.ndarray
    merged: np.ndarray  # Each of those groups' new group.


def event_edges(
    corpus: Corpus,
    facts: np.ndarray,
    entailments: Edges,
    linker: Model,
    threshold: float | None,
    workers: Workers,
) -> Iterator[Edges]:
    cuts = [*(max(cut, threshold) for cut in CUTS[:-1]), threshold] if threshold else CUTS

    def edges_of(done: Round) -> Edges:
        links = Links(done.neighbours.first, done.neighbours.second, done.probability)
        return spanning_edges(corpus, done.before, links, done.merged, "same_event", "linker")

    return map(edges_of, rounds(corpus, facts, entailments, linker, workers, cuts))


def rounds(
    corpus: Corpus,
    labels: np.ndarray,
    entailments: Edges,
    linker: Model,
    workers: Workers,
    cuts: Sequence[float],
) -> Iterator[Round]:
    vague = _vague(corpus, labels, entailments)
    for cut in cuts:
        if not (neighbours := evidence.describe(corpus, labels, entailments, workers)):
            return
        open_to_links = np.bincount(labels, ~vague) > 0
        probability = _doubted(_judge(linker, neighbours, workers), len(corpus)) * _like_halves(neighbours)
        probability *= open_to_links[neighbours.first] & open_to_links[neighbours.second]
        merged = _merge(np.bincount(labels), neighbours, probability, cut)
        yield Round(labels, neighbours, probability, merged)
        labels = merged[labels]
        del neighbours  # Its evidence is large, and the next round brings as much.


def _judge(linker: Model, neighbours: evidence.Neighbours, workers: Workers) -> np.ndarray:
    blocks = slices(len(neighbours.first), evidence.BLOCK)
    return np.concatenate(
        [*workers.map(lambda block: linker.predict(neighbours.rows(block))[:, 0], blocks, "Linking")]
    )


def _doubted(probability: np.ndarray, sentences: int) -> np.ndarray:
    """A corpus larger than any that the linker learnt from holds more look-alikes, so the odds fall."""
    doubt = max(1, sentences / LARGEST_LEARNT) ** DOUBT
    return probability / (probability + doubt * (1 - probability))


def _like_halves(neighbours: evidence.Neighbours) -> np.ndarray:
    """Each merge makes a group vaguer, and so closer to the next. Unchecked, events grow into topics."""
    smaller, alike = neighbours.columns["sizes low"], neighbours.columns["embedding across to within low"]
    return (smaller < LARGE[0]) | (alike >= np.interp(np.log(smaller), np.log(LARGE), LEAST_ALIKE))


def _vague(corpus: Corpus, facts: np.ndarray, edges: Edges) -> np.ndarray:
    """The sentences that unrelated facts entail, such as "People died". They belong to no one event."""
    loose = edges[(edges.relation == "entails") & ~edges.kept & (edges.score >= 0.5)]
    loose = loose[highest(loose.target * len(corpus) + facts[loose.source], loose.score, 1)]
    entailers = csr_array((np.ones(len(loose), np.float32), (loose.target, loose.source)), (len(corpus),) * 2)
    count, summed = entailers.sum(axis=1), entailers @ corpus.vectors
    return (count > 1) & (np.vecdot(summed, summed) - count < UNRELATED * count * (count - 1))


def _merge(
    sizes: np.ndarray, neighbours: evidence.Neighbours, probability: np.ndarray, cut: float
) -> np.ndarray:
    """Average linkage with unscored pairs as zeros. That splits a big story, which the next round rejoins."""

    def mean_over_sentence_pairs(labels: np.ndarray, links: Links) -> np.ndarray:
        merged_sizes = np.bincount(labels, sizes)
        return links.totals / (merged_sizes[links.first] * merged_sizes[links.second])

    first, second = neighbours.first, neighbours.second
    links = Links(first, second, probability * sizes[first] * sizes[second])
    return agglomerate(len(sizes), links, mean_over_sentence_pairs, cut).labels()
