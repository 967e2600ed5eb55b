"""Join events into topics, by Ward's linkage over their subjects."""

from dataclasses import replace
from functools import partial

import numpy as np

from entailgroup.analysis.corpus import Corpus
from entailgroup.analysis.sentences import Reach
from entailgroup.arrays import dots, means, taken
from entailgroup.grouping.edges import Level, Reason, Verdicts
from entailgroup.grouping.linkage import Links, agglomerate
from entailgroup.grouping.spanning import between_sentences, spanning_edges
from entailgroup.grouping.start import Start
from entailgroup.parallel import Workers
from entailgroup.screening.neighbours import nearest

NEIGHBOURS = 15
MOST_COST = 2.0  # What it costs to merge two unrelated events.
LEAST_COSINE = 0.3


def find_topics(
    corpus: Corpus,
    events: np.ndarray,
    start: Start,
    subjects: np.ndarray,
    wanted: int | None,
    workers: Workers,
) -> Level:
    """`subjects` has a vector for each event."""
    undated = replace(corpus, reach=corpus.reach and replace(corpus.reach, window=np.inf))
    topics = start.level.labels[np.unique(events, return_index=True)[1]]
    found, refusals = [], Verdicts.none()
    # A search can leave islands. The next one, over the merged groups, connects them.
    while (count := topics.max() + 1) > (wanted or 1):
        labels = topics[events]
        reach = undated.reach and undated.reach.grouped(labels)
        asking = None if start.active is None else np.bincount(labels, start.active) > 0
        links = _neighbours(means(topics) @ subjects, reach, asking, workers)
        least_cosine, cut = (-2, -np.inf) if wanted else (LEAST_COSINE, -MOST_COST)
        ward = partial(_ward, subjects, topics, least_cosine, cut)
        tree = agglomerate(count, links, ward, cut, start.constraints(labels))
        merged = tree.labels(wanted or 1)
        found.append(spanning_edges(undated, labels, links, merged, "same_topic", "embedding"))
        refusals, topics = between_sentences(tree.refusals, labels), merged[topics]
        if not (wanted and len(tree.merges)):
            break
    return start.finished(found, refusals)


def _neighbours(
    centres: np.ndarray, reach: Reach | None, asking: np.ndarray | None, workers: Workers
) -> Links:
    search = (lambda rows, columns: centres[rows] @ taken(centres, columns).T), -1
    first, second = nearest([search], len(centres), centres, NEIGHBOURS, workers, reach, asking)
    return Links(first, second, dots(centres, first, second))


def _ward(
    subjects: np.ndarray, topics: np.ndarray, least: float, cut: float, labels: np.ndarray, links: Links
) -> Verdicts:
    """Minus twice the spread that a merge adds. Unlike a mean cosine, this leaves few strays as topics."""
    centres, sizes = means(labels[topics]) @ subjects, np.bincount(labels[topics])
    squares, product = np.vecdot(centres, centres), dots(centres, links.first, links.second)
    distance = squares[links.first] + squares[links.second] - 2 * product
    related = product >= least * np.sqrt(squares[links.first] * squares[links.second] + 1e-9)
    score = -2 * distance / (1 / sizes[links.first] + 1 / sizes[links.second])
    return links.judged(score, {Reason.UNLIKE: ~related | (score < cut)})
