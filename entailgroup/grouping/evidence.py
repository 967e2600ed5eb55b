"""Describe neighbouring groups to the linker, mostly relative to the rest of the corpus."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array, diags_array

from entailgroup.analysis import articles
from entailgroup.analysis.corpus import Corpus
from entailgroup.analysis.sentences import Reach
from entailgroup.arrays import dots, even_slices, ordered, ranks, taken, unit_rows
from entailgroup.features.pairs import SHARED_TABLES
from entailgroup.grouping.edges import Edges
from entailgroup.grouping.profiles import Profiles
from entailgroup.memory import release_memory
from entailgroup.parallel import Workers
from entailgroup.screening.neighbours import nearest

LABEL = "same_event"
NEIGHBOURS = 12
DEPTHS = [0, 1, 2, 4, 7, 11]  # Where a group's list of neighbours is sampled.
LEAST_FOREIGN = 0.15  # The cosine of a neighbour in another language.
BLOCK = 4096


@dataclass(frozen=True)
class Neighbours:
    first: np.ndarray
    second: np.ndarray
    columns: dict[str, np.ndarray]

    def rows(self, names: Iterable[str]) -> np.ndarray:
        """By name, so that a linker still works when there is more evidence than it learnt from."""
        columns = [np.broadcast_to(self.columns[name], len(self.first)) for name in names]
        return np.stack(columns, axis=1, dtype=np.float32)

    def chosen(self, rows: np.ndarray | slice) -> Neighbours:
        columns = {name: values[rows] if np.ndim(values) else values for name, values in self.columns.items()}
        return Neighbours(self.first[rows], self.second[rows], columns)


def describe(
    corpus: Corpus, labels: np.ndarray, entailments: Edges, workers: Workers, active: np.ndarray | None = None
) -> Neighbours | None:
    """None if no two groups could be linked. With `active`, a link needs the group of such a sentence."""
    if active is not None and not active.any():
        return None
    groups = Profiles.of(corpus, labels)
    if len(corpus) > SHARED_TABLES:  # Its tables are quick to make again, and would add to the peak.
        corpus.memo.clear()
    count, share = len(groups.sizes), groups.lens.embedding_share
    asking = None if active is None else np.bincount(labels, active) > 0
    first, second = _closest(groups, corpus.reach and corpus.reach.grouped(labels), asking, workers)
    if not len(first):
        return None
    release_memory()
    columns = _compare(groups, first, second, workers)
    groups = groups.without_rows()
    release_memory()
    close = share * columns["centred"] + (1 - share) * np.maximum(columns["terms"], 0)
    columns["closeness"] = close
    for relation in ["entails", "contradicts"]:
        edges = entailments[entailments.relation == relation]
        table = csr_array((edges.score, ordered(*labels[[edges.source, edges.target]])), (count, count))
        columns[relation] = table[first, second] / np.minimum(groups.sizes[first], groups.sizes[second])
    columns |= _standing(first, second, close, count)
    for name in ["embedding", *(view.__name__ for view in groups.lens.ranked)]:
        columns |= _both(f"{name} rank", ranks(np.r_[first, second], -np.tile(columns[name], 2)))
    for name in ["sizes", "cohesion", "words"]:
        columns |= _both(name, getattr(groups, name)[np.r_[first, second]])
    columns["corpus sentences"] = np.array(len(corpus))
    columns["corpus sameness"] = np.linalg.norm(corpus.vectors.mean(axis=0)) ** 2 - 1 / len(corpus)
    columns["corpus group size"] = groups.sizes[labels].mean()
    columns["corpus lone share"] = (groups.sizes[labels] == 1).mean()
    columns["relative size"] = (groups.sizes[first] + groups.sizes[second]) / columns["corpus group size"]
    columns |= _times(corpus.days, labels, first, second, columns["rank low"] == 0)
    if "language" in columns:
        columns |= _across_languages(first, second, columns["centred"], columns["language"] == 0, count)
    neighbours = Neighbours(first, second, columns)
    return neighbours if asking is None else neighbours.chosen(asking[first] | asking[second])


def _closest(
    groups: Profiles, reach: Reach | None, asking: np.ndarray | None, workers: Workers
) -> tuple[np.ndarray, np.ndarray]:
    count, share, own_terms = len(groups.sizes), groups.lens.embedding_share, groups.keys[groups.lens.terms]
    languages = groups.keys.get(articles.language)

    def closeness(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        table = share * groups.centred[rows] @ taken(groups.centred, columns).T
        shared = ((1 - share) * own_terms[rows] @ taken(own_terms, columns).T).tocoo()
        table[shared.row, shared.col] += shared.data
        return table

    def foreign(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """Articles in other languages share few words, and would be crowded out."""
        assert languages is not None
        is_same = (languages[rows] @ languages[columns].T).toarray() > 0
        centred = groups.centred[rows] @ groups.centred[columns].T
        return np.where(is_same, -1, groups.cosines(centred, rows[:, None], columns))

    is_mixed = languages is not None and len(np.unique(languages.indices)) > 1
    searches = [(closeness, -1.0), *[(foreign, LEAST_FOREIGN)] * is_mixed]
    found = nearest(searches, count, groups.centred, NEIGHBOURS, workers, reach, asking)
    if asking is None:
        return found
    # A pair is judged by its standing on both sides, so the neighbours must search too.
    return nearest(
        searches, count, groups.centred, NEIGHBOURS, workers, reach, np.isin(np.arange(count), found)
    )


def _times(
    days: np.ndarray | None, labels: np.ndarray, first: np.ndarray, second: np.ndarray, closest: np.ndarray
) -> dict[str, np.ndarray]:
    """The gap between two groups, beside those of the corpus's closest pairs and of all. -1 is unknown."""
    days = np.full(len(labels), np.nan) if days is None else days
    is_dated = ~np.isnan(days)
    with np.errstate(invalid="ignore"):
        middle = np.bincount(labels, np.nan_to_num(days)) / np.bincount(labels, is_dated)
    gap = np.log1p(abs(middle[first] - middle[second]))
    spans = Reach(days, days, np.inf, labels).grouped(labels)
    near, usual = (
        np.mean(some) if len(some) else np.nan for some in (gap[closest & (gap >= 0)], gap[gap >= 0])
    )
    columns = {
        "days apart": gap,
        "days between": np.log1p(np.maximum(spans.gap(first, second), 0)),
        "days apart for this corpus": (gap + 0.5) / (usual + 0.5),
        "corpus days apart of the closest": np.array(near),
        "corpus days apart": np.array(usual),
    }
    return {name: np.nan_to_num(values, nan=-1) for name, values in columns.items()}


def _across_languages(
    first: np.ndarray, second: np.ndarray, centred: np.ndarray, is_foreign: np.ndarray, count: int
) -> dict[str, np.ndarray]:
    """How the pair stands among each side's neighbours in other languages."""
    own, close = np.r_[first, second], np.tile(np.where(is_foreign, centred, -1), 2)
    best = np.full(count, -1.0)
    np.maximum.at(best, own, close)
    return _both("foreign gap", np.where(np.tile(is_foreign, 2), best[own] - close, -1))


def _compare(
    groups: Profiles, first: np.ndarray, second: np.ndarray, workers: Workers
) -> dict[str, np.ndarray]:
    def compare(block: slice) -> dict[str, np.ndarray]:
        ends = first[block], second[block]
        return _similarities(groups, *ends) | _signatures(groups, *ends) | _who_and_where(groups, *ends)

    blocks = even_slices(len(first), BLOCK)
    columns: dict[str, np.ndarray] = defaultdict(lambda: np.empty(len(first), np.float32))
    for block, part in zip(blocks, workers.map(compare, blocks, "Comparing"), strict=True):
        for name, values in part.items():
            columns[name][block] = values
    return dict(columns)


def _similarities(groups: Profiles, first: np.ndarray, second: np.ndarray) -> dict[str, np.ndarray]:
    """Cosines. For people, places and the like, 0 is a clash and -1 means that one side names none."""
    centred = dots(groups.centred, first, second)
    columns = {"embedding": groups.cosines(centred, first, second), "centred": centred}
    for view, rows in groups.keys.items():
        one, other = rows[first], rows[second]
        empty = (np.diff(one.indptr) == 0) | (np.diff(other.indptr) == 0)
        columns[view.__name__] = np.where(empty, -1, (one * other).sum(axis=1))
    cohesions = {"embedding": groups.cohesion, "terms": groups.key_cohesion[groups.lens.terms]}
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
        if view is not groups.lens.terms:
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
    columns: dict[str, Any] = _both("rank", rank)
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
