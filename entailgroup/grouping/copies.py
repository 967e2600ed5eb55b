"""Join the copies of one wire story. They are an article's fact."""

import numpy as np
from scipy.sparse import csr_array

from entailgroup.analysis import articles
from entailgroup.analysis.corpus import Corpus, View, rarity, sets
from entailgroup.arrays import slices
from entailgroup.grouping.edges import Edges, Level, Reason, Verdicts, components
from entailgroup.parallel import Workers
from entailgroup.screening.neighbours import nearest

NEIGHBOURS, LEAST_SIMILARITY = 8, 0.5
# The shares of the shorter's rare phrases, and of the names in its lead, that the longer must hold.
# Articles that a program fills in share most phrases, but not their names.
PHRASES, NAMES = 0.7, 0.85
LEAST_WORDS = 40  # A shorter text is a copy only of its equal.


def find_copies(corpus: Corpus, workers: Workers) -> Level:
    vectors, lengths = corpus.vectors, corpus.views[articles.terms].lengths
    search = (lambda rows, columns: vectors[rows] @ vectors[columns].T), LEAST_SIMILARITY
    # Sentences are numbered shortest first.
    shorter, longer = nearest([search], len(corpus), vectors, NEIGHBOURS, workers, corpus.reach)
    share = _held(corpus, articles.term_bigrams, articles.term_bigrams, shorter, longer)
    is_copy = (share >= PHRASES) & (
        _held(corpus, articles.lead_names, articles.terms, shorter, longer) >= NAMES
    )
    is_copy &= (lengths[shorter] >= LEAST_WORDS) | ((share > 0.999) & (lengths[shorter] == lengths[longer]))
    edges = Edges.of(longer[is_copy], shorter[is_copy], "entails", share[is_copy], True, "copy")
    labels = components(edges, "fact", np.arange(len(corpus)))
    refused = Verdicts(longer, shorter, share, np.full(len(share), Reason.NO_COPY, np.uint8))
    return Level(labels, edges, refused.between(labels, share))


def _held(corpus: Corpus, wanted: View, offered: View, ones: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The share of each one's keys, by their rarity, that the other offers. 1 if it has none."""
    keys, theirs = (
        csr_array(sets(corpus, wanted, wanted) * rarity(corpus, wanted)),
        sets(corpus, offered, wanted),
    )
    found = [(keys[ones[part]] * theirs[others[part]]).sum(axis=1) for part in slices(len(ones), 4096)]
    return np.minimum((np.concatenate([[], *found]) + 1e-6) / (keys.sum(axis=1)[ones] + 1e-6), 1)
