"""Join events into topics, by Ward's linkage over their subjects."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from entailgroup.analysis import wordnet
from entailgroup.analysis.corpus import Corpus
from entailgroup.analysis.words import stem
from entailgroup.columns import members_of
from entailgroup.grouping.centres import dots, means, unit
from entailgroup.grouping.edges import Edges
from entailgroup.grouping.linkage import Links, agglomerate
from entailgroup.grouping.names import vocabulary_of
from entailgroup.linking.spanning import spanning_edges
from entailgroup.neural import Embedder
from entailgroup.parallel import Workers
from entailgroup.screening.neighbours import nearest

NEIGHBOURS = 15
KEYWORDS = 24
MOST_COST = 2.0  # What it costs to merge two unrelated events.
LEAST_COSINE = 0.3


def topic_edges(
    corpus: Corpus, events: np.ndarray, wanted: int | None, embedder: Embedder, workers: Workers
) -> Iterator[Edges]:
    subjects, topics = _subjects(corpus, events, embedder, workers), np.arange(events.max() + 1)
    undated = Corpus(corpus.texts, {}, corpus.vectors)
    # A search can leave islands. The next one, over the merged groups, connects them.
    while len(centres := means(topics) @ subjects) > (wanted or 1):
        first, second = nearest(
            [(lambda rows, columns: centres[rows] @ centres[columns].T, -1)],
            len(centres),
            centres,
            NEIGHBOURS,
            workers,
        )
        links = Links(first, second, dots(centres, first, second))
        judge = partial(_ward, subjects, topics, -2 if wanted else LEAST_COSINE)
        merged = agglomerate(len(centres), links, judge, -np.inf if wanted else -MOST_COST).labels(
            wanted or 1
        )
        yield spanning_edges(undated, topics[events], links, merged, "same_topic", "embedding")
        if not wanted:
            return
        topics = merged[topics]


def _ward(
    subjects: np.ndarray, topics: np.ndarray, least: float, labels: np.ndarray, links: Links
) -> np.ndarray:
    """Minus twice the spread that a merge adds. Unlike a mean cosine, this leaves few strays as topics."""
    centres, sizes = means(labels[topics]) @ subjects, np.bincount(labels[topics])
    squares, product = (centres**2).sum(axis=1), dots(centres, links.first, links.second)
    distance = squares[links.first] + squares[links.second] - 2 * product
    related = product >= least * np.sqrt(squares[links.first] * squares[links.second] + 1e-9)
    return np.where(related, -2 * distance / (1 / sizes[links.first] + 1 / sizes[links.second]), -np.inf)


def _subjects(corpus: Corpus, events: np.ndarray, embedder: Embedder, workers: Workers) -> np.ndarray:
    """An event's embedding is full of its names. That of its everyday words says what kind of event it is."""
    vocabulary = vocabulary_of(corpus)
    members = members_of(events)
    keywords = [
        vocabulary.keywords(group, KEYWORDS, lambda word: wordnet.is_everyday(stem(word)))
        for group in members
    ]
    described = [event for event, words in enumerate(keywords) if len(words) > 2]
    subjects = unit(means(events) @ corpus.vectors)
    texts = [" ".join(keywords[event]) for event in described]
    subjects[described] += embedder.embed(texts, workers)
    # A scrap such as "OK" has no subject, though its embedding is close to other scraps'.
    return unit(subjects) * (np.bincount(events, [len(words) for words in vocabulary.sentences]) > 1)[:, None]
