"""Choose the pairs to score: all of them, or those that a cheap screen picks."""

import numpy as np
from scipy.sparse import csr_array

from entailgroup.analysis import words
from entailgroup.analysis.corpus import Corpus, rarity, sets
from entailgroup.arrays import even_slices, highest, slices, taken
from entailgroup.parallel import Workers
from entailgroup.screening.neighbours import nearest

Block = tuple[np.ndarray, np.ndarray]  # Index arrays that broadcast.

VIEWS = [words.stems]
TILE = 256
LIST = 8192
NEIGHBOURS = 10
VOTES = 4
LEAST_COVER = 0.3
LEAST_SIMILARITY = 0.45


def screen(corpus: Corpus, is_scored: np.ndarray, everything: bool, workers: Workers) -> list[Block]:
    """The pairs to score, but for those of two sentences that an earlier run has scored."""
    if is_scored.all():
        return []
    if not everything:
        return screened(corpus, workers, ~is_scored)
    return involving(all_pairs(len(corpus)), ~is_scored) if is_scored.any() else all_pairs(len(corpus))


def all_pairs(count: int) -> list[Block]:
    """Square tiles that cover every unordered pair."""
    runs = [np.arange(run.start, run.stop) for run in slices(count, TILE)]
    return [(rows[:, None], columns[None, :]) for start, rows in enumerate(runs) for columns in runs[start:]]


def listed(first: np.ndarray, second: np.ndarray) -> list[Block]:
    return [(first[block], second[block]) for block in even_slices(len(first), LIST)]


def screened(corpus: Corpus, workers: Workers, among: np.ndarray | None = None) -> list[Block]:
    """For each sentence, the others that cover most of its rare stems, and the nearest by embedding."""
    held, vectors = sets(corpus, words.stems, words.stems), corpus.vectors
    weights = csr_array(held * rarity(corpus, words.stems))
    shares = csr_array(weights / np.maximum(weights.sum(axis=1), 1e-9)[:, None])
    searches = [
        (lambda rows, columns: (shares[rows] @ taken(held, columns).T).toarray(), LEAST_COVER),
        (lambda rows, columns: vectors[rows] @ taken(vectors, columns).T, LEAST_SIMILARITY),
    ]
    return listed(
        *_by_neighbourhood(*nearest(searches, len(corpus), vectors, NEIGHBOURS, workers, corpus.reach, among))
    )


def _by_neighbourhood(first: np.ndarray, second: np.ndarray) -> Block:
    """In an order in which a block of pairs holds few different sentences."""
    labels = np.arange(second.max(initial=0) + 1)
    ends, others = np.r_[first, second], np.r_[second, first].astype(np.int32)
    for _ in range(VOTES):  # Each sentence takes the label that most of its partners have.
        codes, votes = np.unique(ends * len(labels) + labels[others], return_counts=True)
        voters, candidates = np.divmod(codes, len(labels))
        winning = highest(voters, votes, 1)
        labels[voters[winning]] = candidates[winning]
    order = np.argsort(labels[first], kind="stable")
    return first[order], second[order]


def involving(blocks: list[Block], chosen: np.ndarray) -> list[Block]:
    """The pairs with at least one chosen sentence."""
    firsts, seconds = [], []
    for first, second in (np.broadcast_arrays(*block) for block in blocks):
        kept = (chosen[first] | chosen[second]) & (first < second)
        firsts.append(first[kept])
        seconds.append(second[kept])
    return listed(np.concatenate(firsts), np.concatenate(seconds))


def count_ordered(blocks: list[Block]) -> int:
    return 2 * sum(int((first < second).sum()) for first, second in blocks)
