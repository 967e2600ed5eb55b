"""Join events into topics."""

from collections.abc import Iterator

import numpy as np

from entailgroup.analysis import wordnet
from entailgroup.analysis.corpus import Corpus
from entailgroup.analysis.words import stem
from entailgroup.candidates import nearest
from entailgroup.grouping.edges import Edges
from entailgroup.grouping.linkage import Links, agglomerate
from entailgroup.grouping.names import Vocabulary
from entailgroup.linking.profiles import dots, means, unit
from entailgroup.linking.spanning import spanning_edges
from entailgroup.neural import Embedder
from entailgroup.parallel import Workers

CUT = 0.3
NEIGHBOURS = 20
KEYWORDS = 8
KEYWORD_SHARE = 0.5


def topic_edges(
    corpus: Corpus, events: np.ndarray, wanted: int | None, embedder: Embedder, workers: Workers
) -> Iterator[Edges]:
    """Average linkage over the events' subjects, down to a fixed similarity or to the wanted number."""
    subjects, topics = subjects_of(corpus, events, embedder, workers), np.arange(events.max() + 1)
    while len(centres := means(topics) @ subjects) > (wanted or 1):
        # A search can leave islands, which the next one, over the merged groups, connects.
        first, second = nearest(
            [(lambda rows: centres[rows] @ centres.T, -1)], len(centres), NEIGHBOURS, workers
        )
        links = Links(first, second, dots(centres, first, second))

        def mean_cosine(labels: np.ndarray, links: Links, topics: np.ndarray = topics) -> np.ndarray:
            return dots(means(labels[topics]) @ subjects, links.first, links.second)

        merged = agglomerate(len(centres), links, mean_cosine, -1 if wanted else CUT).labels(wanted or 1)
        if merged.max() == len(merged) - 1:
            return
        yield spanning_edges(
            Corpus(corpus.texts, {}, corpus.vectors), topics[events], links, merged, "same_topic", "embedding"
        )
        topics = merged[topics]


def subjects_of(corpus: Corpus, events: np.ndarray, embedder: Embedder, workers: Workers) -> np.ndarray:
    """An event's embedding is full of its names. That of its everyday words says what kind of event it is."""
    vocabulary = Vocabulary.of(corpus.texts)
    members = np.split(np.argsort(events, kind="stable"), np.cumsum(np.bincount(events))[:-1])
    keywords = [
        " ".join(vocabulary.keywords(group, KEYWORDS, lambda word: wordnet.is_everyday(stem(word))))
        for group in members
    ]
    kinds = embedder.embed(keywords, jobs=workers.count, progress=workers.progress)
    kinds *= np.array([bool(words) for words in keywords])[:, None]
    return unit(KEYWORD_SHARE * kinds + (1 - KEYWORD_SHARE) * unit(means(events) @ corpus.vectors))
