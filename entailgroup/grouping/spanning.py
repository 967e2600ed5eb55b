"""Turn merges of groups into edges between sentences."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import minimum_spanning_tree

from entailgroup.analysis.corpus import Corpus
from entailgroup.arrays import members_of
from entailgroup.grouping.edges import Edges, Verdicts
from entailgroup.grouping.linkage import Links

MOST_MEMBERS = 500  # That are looked at for one edge.


def spanning_edges(
    corpus: Corpus, labels: np.ndarray, links: Links, merged: np.ndarray, relation: str, scorer: str
) -> Edges:
    """The strongest links that hold the merged groups together, each drawn between two close members."""
    inside = links[merged[links.first] == merged[links.second]]
    indices = (
        inside.first.astype(np.int32),
        inside.second.astype(np.int32),
    )  # SciPy before 1.17.1 takes no other.
    costs = csr_array((2 - inside.totals, indices), (len(merged), len(merged)))
    tree = minimum_spanning_tree(costs).tocoo()
    members = members_of(labels)
    ends = [
        _close_pair(corpus, members[one], members[other])
        for one, other in zip(tree.row, tree.col, strict=True)
    ]
    # A conflict runs from the earlier sentence to the later. Running the other way lets a graph hold both.
    target, source = np.sort(np.array(ends, int).reshape(-1, 2), axis=1).T
    return Edges.of(source, target, relation, 2 - tree.data, True, scorer)


def _close_pair(corpus: Corpus, ones: np.ndarray, others: np.ndarray) -> tuple[int, int]:
    """The member of the smaller group that is closest to the larger, and the member there closest to it."""
    ones, others = sorted((ones, others), key=len)
    if len(others) == 1:
        return ones[0], others[0]
    if len(ones) > 1:
        centre = corpus.vectors[_sample(others)].sum(axis=0)
        ones = ones[np.argsort(-corpus.vectors[ones] @ centre, kind="stable")]
    for one in ones:
        if len(allowed := others[corpus.reach.allows(one, others)] if corpus.reach else others):
            break
    allowed = _sample(allowed if len(allowed) else others)
    return one, allowed[np.argmax(corpus.vectors[allowed] @ corpus.vectors[one])]


def _sample(members: np.ndarray) -> np.ndarray:
    return members[:: len(members) // MOST_MEMBERS + 1]


def between_sentences(refusals: Verdicts, labels: np.ndarray) -> Verdicts:
    """Each group's first sentence stands for it."""
    return refusals.renumbered(np.unique(labels, return_index=True)[1])
