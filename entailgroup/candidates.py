"""Choose the pairs to score: all of them, or those that a cheap screen picks."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from entailgroup.analysis import words
from entailgroup.analysis.corpus import Corpus, View, rarity, sets
from entailgroup.analysis.timeline import Timeline
from entailgroup.parallel import Workers, slices

Block = tuple[np.ndarray, np.ndarray]  # Index arrays that broadcast.
Search = tuple[
    Callable[[slice], np.ndarray], float
]  # Some rows' closeness to all, and the least that counts.

VIEWS = [words.stems, words.words]
TILE = 256
LIST = 8192
NEIGHBOURS = 10
LEAST_COVER = 0.3
LEAST_SIMILARITY = 0.45
SEARCH_CELLS = 1 << 20


def all_pairs(count: int) -> list[Block]:
    """Square tiles that cover every unordered pair."""
    runs = [np.arange(run.start, run.stop) for run in slices(count, TILE)]
    return [(rows[:, None], columns[None, :]) for start, rows in enumerate(runs) for columns in runs[start:]]


def listed(first: np.ndarray, second: np.ndarray) -> list[Block]:
    return [(first[block], second[block]) for block in slices(len(first), LIST) or [slice(0)]]


def screened(corpus: Corpus, workers: Workers) -> list[Block]:
    """For each sentence, the others that cover most of its rare stems, and the nearest by embedding.

    With no embeddings, cover of its rare words stands in for them.
    """
    searches = [(_cover(corpus, words.stems), LEAST_COVER), (_cover(corpus, words.words), LEAST_COVER)]
    if len(vectors := corpus.vectors):
        searches[1] = (lambda rows: vectors[rows] @ vectors.T), LEAST_SIMILARITY
    return listed(*nearest(searches, len(corpus), NEIGHBOURS, workers, corpus.timeline))


def _cover(corpus: Corpus, view: View) -> Callable[[slice], np.ndarray]:
    held = sets(corpus, view, view)
    weights = csr_array(held * rarity(corpus, view))
    shares = csr_array(weights / np.maximum(weights.sum(axis=1), 1e-9)[:, None])
    holders = held.T.tocsr()
    return lambda rows: (shares[rows] @ holders).toarray()


def nearest(
    searches: list[Search], count: int, neighbours: int, workers: Workers, timeline: Timeline | None = None
) -> Block:
    """The unordered pairs in which one is among the other's closest, by any of the searches."""

    def search(rows: slice) -> np.ndarray:
        own, codes = np.arange(rows.start, rows.stop)[:, None], []
        for closeness, least in searches:
            table = closeness(rows)
            np.put_along_axis(table, own, -np.inf, axis=1)
            if timeline:
                table[~timeline.reaches(own, np.arange(count))] = -np.inf
            bar = np.partition(table, -min(neighbours, count), axis=1)[:, -min(neighbours, count), None]
            row, column = np.nonzero(table >= np.maximum(bar, least))
            first, second = np.sort([row + rows.start, column], axis=0)
            codes.append((first * count + second)[highest(row, table[row, column], neighbours)])
        return np.concatenate(codes)

    found = workers.map(search, slices(count, max(1, SEARCH_CELLS // count)), "Searching")
    return np.divmod(np.unique(np.concatenate(list(found))), count)


def ranks(owners: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Each value's place among its owner's, lowest first. Ties go to the earlier one."""
    order = np.lexsort((values, owners))
    places = np.empty(len(order), int)
    places[order] = np.arange(len(order)) - np.searchsorted(owners[order], owners[order])
    return places


def highest(owners: np.ndarray, values: np.ndarray, most: int) -> np.ndarray:
    """A mask of each owner's highest values."""
    return ranks(owners, -values) < most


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
