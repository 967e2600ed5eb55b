"""Describe neighbouring groups to the linker, mostly relative to the rest of the corpus."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array

from entailgroup.analysis import terms
from entailgroup.analysis.corpus import Corpus
from entailgroup.arrays import dots, ranks, slices, unit_rows
from entailgroup.grouping.edges import Edges
from entailgroup.grouping.profiles import Profiles
from entailgroup.parallel import Workers
from entailgroup.screening.neighbours import nearest

LABEL = "same_event"
NEIGHBOURS = 12
DEPTHS = [0, 1, 2, 4, 7, 11]  # Where a group's list of neighbours is sampled.
EMBEDDING_SHARE = 0.6
BLOCK = 4096


@dataclass(frozen=True)
class Neighbours:
    first: np.ndarray
    second: np.ndarray
    columns: dict[str, np.ndarray]

    def rows(self, names: Iterable[str], block: slice = slice(None)) -> np.ndarray:
        """By name, so that a linker still works when there is more evidence than it learnt from."""
        columns = [np.broadcast_to(self.columns[name], len(self.first))[block] for name in names]
        return np.stack(columns, axis=1, dtype=np.float32)


def describe(corpus: Corpus, labels: np.ndarray, entailments: Edges, workers: Workers) -> Neighbours | None:
    """None if no two groups are left that could be linked."""
    groups = Profiles.of(corpus, labels)
    count, own_terms = len(groups.sizes), groups.keys[terms.terms]

    def closeness(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        table = EMBEDDING_SHARE * groups.centred[rows] @ groups.centred[columns].T
        shared = ((1 - EMBEDDING_SHARE) * own_terms[rows] @ own_terms[columns].T).tocoo()
        table[shared.row, shared.col] += shared.data
        return table

    first, second = nearest(
        [(closeness, -1)],
        count,
        groups.centred,
        NEIGHBOURS,
        workers,
        corpus.timeline and corpus.timeline.grouped(labels),
    )
    if not len(first):
        return None
    columns = _compare(groups, first, second, workers)
    close = EMBEDDING_SHARE * columns["centred"] + (1 - EMBEDDING_SHARE) * np.maximum(columns["terms"], 0)
    columns["closeness"] = close
    for relation in ["entails", "contradicts"]:
        edges = entailments[entailments.relation == relation]
        table = csr_array(
            (edges.score, np.sort(labels[[edges.source, edges.target]], axis=0)), (count, count)
        )
        columns[relation] = table[first, second] / np.minimum(groups.sizes[first], groups.sizes[second])
    columns |= _standing(first, second, close, count)
    for name in ["embedding", "terms", "letter_trigrams"]:
        columns |= _both(f"{name} rank", ranks(np.r_[first, second], -np.tile(columns[name], 2)))
    for name in ["sizes", "cohesion", "words"]:
        columns |= _both(name, getattr(groups, name)[np.r_[first, second]])
    columns["corpus sentences"] = np.array(len(corpus))
    columns["corpus sameness"] = np.linalg.norm(corpus.vectors.mean(axis=0)) ** 2 - 1 / len(corpus)
    columns["corpus group size"] = groups.sizes[labels].mean()
    columns["corpus lone share"] = (groups.sizes[labels] == 1).mean()
    columns["relative size"] = (groups.sizes[first] + groups.sizes[second]) / columns["corpus group size"]
    return Neighbours(first, second, columns)


def _compare(
    groups: Profiles, first: np.ndarray, second: np.ndarray, workers: Workers
) -> dict[str, np.ndarray]:
    def compare(block: slice) -> dict[str, np.ndarray]:
        ends = first[block], second[block]
        return _similarities(groups, *ends) | _signatures(groups, *ends) | _who_and_where(groups, *ends)

    blocks = slices(len(first), BLOCK)
    columns: dict[str, np.ndarray] = defaultdict(lambda: np.empty(len(first), np.float32))
    for block, part in zip(blocks, workers.map(compare, blocks, "Comparing"), strict=True):
        for name, values in part.items():
            columns[name][block] = values
    return dict(columns)


def _similarities(groups: Profiles, first: np.ndarray, second: np.ndarray) -> dict[str, np.ndarray]:
    """Cosines. For people, places and the like, 0 is a clash and -1 means that one side names none."""
    columns = {
        "embedding": dots(groups.vectors, first, second),
        "centred": dots(groups.centred, first, second),
    }
    for view, rows in groups.keys.items():
        one, other = rows[first], rows[second]
        empty = (np.diff(one.indptr) == 0) | (np.diff(other.indptr) == 0)
        columns[view.__name__] = np.where(empty, -1, (one * other).sum(axis=1))
    cohesions = {"embedding": groups.cohesion, "terms": groups.key_cohesion[terms.terms]}
    for name, cohesion in cohesions.items():
        # Two halves of one story are as close to each other as within themselves. Look-alikes are not.
        across = columns[name] * cohesion[first] * cohesion[second]
        sizes = groups.sizes[ends := np.r_[first, second]]
        within = (sizes * cohesion[ends] ** 2 - 1) / np.maximum(sizes - 1, 1)
        ratios = np.where(sizes > 1, np.tile(across, 2) / np.maximum(within, 0.01), -1)
        columns |= {f"mean {name}": across} | _both(f"{name} across to within", ratios)
    return columns


def _signatures(groups: Profiles, first: np.ndarray, second: np.ndarray) -> dict[str, np.ndarray]:
    """Keys that only these two groups use, and keys that one uses throughout and the other does not."""
    columns: dict[str, np.ndarray] = {}
    for view, (typical, owned) in groups.signatures.items():
        name, one, other = view.__name__, typical[first], typical[second]
        both = owned[first] * other + owned[second] * one
        columns |= {f"own {name}": both.sum(axis=1), f"most own {name}": _row_maxima(both)}
        if view is not terms.terms:
            columns |= _both(f"{name} of one", np.r_[_row_maxima(one - other), _row_maxima(other - one)])
            columns[f"{name} of both"] = _row_maxima(one * other)
    return columns


def _who_and_where(groups: Profiles, first: np.ndarray, second: np.ndarray) -> dict[str, np.ndarray]:
    """Two groups with one frame are two happenings if each has a usual name that the other never gives."""
    columns: dict[str, np.ndarray] = {}
    own, other = np.r_[first, second], np.r_[second, first]
    for view, (named, weighted, supporting) in groups.naming.items():
        name, usual, rare, support = view.__name__, named[own], weighted[own], supporting[other]
        is_supported, total = support.sign(), rare.sum(axis=1)
        share = (rare * is_supported).sum(axis=1) / np.maximum(total, 1e-6)
        columns |= _both(f"{name} supported", np.where(total > 0, share, -1))
        columns |= _both(f"{name} unsupported", _row_maxima(usual - usual * is_supported))
        columns |= _both(f"{name} agreed", _row_maxima(usual * support))
    return columns


def _row_maxima(rows: csr_array) -> np.ndarray:
    """Or 0, if that is more."""
    maxima, filled = np.zeros(rows.shape[0], np.float32), np.diff(rows.indptr) > 0
    maxima[filled] = np.maximum.reduceat(rows.data, rows.indptr[:-1][filled]) if rows.nnz else 0
    return np.maximum(maxima, 0)


def _standing(first: np.ndarray, second: np.ndarray, close: np.ndarray, count: int) -> dict[str, np.ndarray]:
    """How the pair's closeness stands among the other neighbours of each side."""
    own, other, close = np.r_[first, second], np.r_[second, first], np.tile(close, 2)
    rank = ranks(own, -close)
    top = rank < NEIGHBOURS
    lists = np.zeros((count, NEIGHBOURS), np.float32)
    lists[own[top], rank[top]] = close[top]
    columns = _both("rank", rank)
    columns |= _both("lead", close - lists[own, (rank == 0).astype(int)])
    columns |= _both("drop", close - lists[own, np.minimum(rank + 1, NEIGHBOURS - 1)])
    for depth in DEPTHS:
        columns |= _both(f"gap to {depth}", close - lists[own, depth])
        columns[f"corpus closeness at {depth}"] = lists[:, depth].mean()
    for depth in [2, 4, NEIGHBOURS]:
        near = rank < depth
        circle = csr_array((np.maximum(close[near], 0), (own[near], other[near])), (count, count))
        circle = unit_rows(circle + diags_array(np.maximum(lists[:, 0], 0.01)))
        columns[f"shared of {depth}"] = dots(circle, first, second)
    return columns


def _both(name: str, values: np.ndarray) -> dict[str, np.ndarray]:
    """A value for each side of each pair, as two columns that don't depend on which side is first."""
    sides = values.astype(np.float32).reshape(2, -1)
    return {f"{name} low": sides.min(axis=0), f"{name} high": sides.max(axis=0)}
