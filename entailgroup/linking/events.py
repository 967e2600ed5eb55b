"""Join facts into events, in a few rounds that each judge the groups of the round before."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from entailgroup.analysis.corpus import Corpus
from entailgroup.grouping.edges import Edges
from entailgroup.grouping.linkage import Links, agglomerate
from entailgroup.linking import evidence
from entailgroup.linking.spanning import spanning_edges
from entailgroup.parallel import Workers
from entailgroup.scoring.model import Model

# Sure merges come first, so that doubtful ones are judged on fuller groups.
CUTS = (0.7, 0.55, 0.42, 0.33)


@dataclass(frozen=True)
class Round:
    before: np.ndarray  # Each sentence's group.
    neighbours: evidence.Neighbours
    probability: np.ndarray
    merged: np.ndarray  # Each of those groups' new group.


def event_edges(
    corpus: Corpus, facts: np.ndarray, entailments: Edges, linker: Model, workers: Workers
) -> Iterator[Edges]:
    for done in rounds(corpus, facts, entailments, linker, workers, CUTS):
        links = Links(done.neighbours.first, done.neighbours.second, done.probability)
        yield spanning_edges(corpus, done.before, links, done.merged, "same_event", "linker")


def rounds(
    corpus: Corpus,
    labels: np.ndarray,
    entailments: Edges,
    linker: Model,
    workers: Workers,
    cuts: Sequence[float],
) -> Iterator[Round]:
    for cut in cuts:
        if not (neighbours := evidence.describe(corpus, labels, entailments, workers)):
            return
        probability = linker.predict(neighbours.rows)[:, 0]
        merged = _merge(np.bincount(labels), neighbours, probability, cut)
        yield Round(labels, neighbours, probability, merged)
        labels = merged[labels]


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
