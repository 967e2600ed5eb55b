"""Choose the pairs to score: all of them, or those that a cheap screen picks."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from entailgroup.analysis import words
from entailgroup.analysis.corpus import Corpus, View, rarity, sets
from entailgroup.parallel import Workers, slices

Block = tuple[np.ndarray, np.ndarray]  # Index arrays that broadcast.

VIEWS = [words.stems, words.words]
TILE = 256
LIST = 8192
NEIGHBOURS = 20
LEAST_COVER = 0.2
SEARCH_CELLS = 1 << 22


def all_pairs(count: int) -> list[Block]:
    """Square tiles that cover every unordered pair."""
    runs = [np.arange(run.start, run.stop) for run in slices(count, TILE)]
    return [(rows[:, None], columns[None, :]) for start, rows in enumerate(runs) for columns in runs[start:]]


def listed(first: np.ndarray, second: np.ndarray) -> list[Block]:
    return [(first[block], second[block]) for block in slices(len(first), LIST) or [slice(0)]]


def screened(corpus: Corpus, workers: Workers) -> list[Block]:
    """For each sentence, the others that cover most of its rare stems, and most of its rare words."""
    found = [_best(_cover(corpus, view), len(corpus), NEIGHBOURS, LEAST_COVER, workers) for view in VIEWS]
    first, second = np.sort(np.hstack(found), axis=0)
    return listed(*np.divmod(np.unique(first * len(corpus) + second), len(corpus)))


def _cover(corpus: Corpus, view: View) -> Callable[[slice], np.ndarray]:
    held = sets(corpus, view, view)
    weights = csr_array(held * rarity(corpus, view))
    shares = csr_array(weights / np.maximum(weights.sum(axis=1), 1e-9)[:, None])
    holders = held.T.tocsr()
    return lambda rows: (shares[rows] @ holders).toarray()


def _best(
    closeness: Callable[[slice], np.ndarray], count: int, neighbours: int, least: float, workers: Workers
) -> np.ndarray:
    """Two rows of indices: each sentence, and each of its closest others."""

    def search(rows: slice) -> np.ndarray:
        table = closeness(rows)
        table[np.arange(len(table)), np.arange(rows.start, rows.stop)] = 0
        row, column = np.nonzero(table >= least)
        close = highest(row, table[row, column], neighbours)
        return np.stack([row[close] + rows.start, column[close]])

    return np.hstack(list(workers.map(search, slices(count, max(1, SEARCH_CELLS // count)), "Screening")))


def highest(owners: np.ndarray, values: np.ndarray, most: int) -> np.ndarray:
    """A mask of each owner's highest values. Ties go to the earlier one."""
    order = np.lexsort((-values, owners))
    mask = np.empty(len(order), bool)
    mask[order] = np.arange(len(order)) - np.searchsorted(owners[order], owners[order]) < most
    return mask


def count_ordered(blocks: list[Block]) -> int:
    return 2 * sum(int((first < second).sum()) for first, second in blocks)
