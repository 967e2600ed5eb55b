"""The measures of coreference research, from a table of the items that gold groups (rows) share with ours."""

import numpy as np
from scipy.sparse import coo_array, csr_array, eye_array, hstack
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

Rates = tuple[float, float, float]  # Precision, recall and F1.


def muc(table: coo_array) -> Rates:
    """The share of the links inside groups that the other grouping keeps (Vilain et al. 1995)."""
    items = table.sum()
    gold_links, our_links = items - table.shape[0], items - table.shape[1]
    if not gold_links and not our_links:
        return 1.0, 1.0, 1.0
    return _with_f1((items - table.nnz) / max(our_links, 1), (items - table.nnz) / max(gold_links, 1))


def ceaf_e(table: coo_array) -> Rates:
    """The Dice overlap of the groups under their best one-to-one matching (Luo 2005)."""
    dice = 2 * table.data / (table.sum(axis=1)[table.row] + table.sum(axis=0)[table.col])
    # Each gold group gets a stand-in that is worth nothing, so that a full matching exists.
    costs = csr_array(
        hstack([coo_array((2 - dice, table.coords), table.shape), 2 * eye_array(table.shape[0])])
    )
    costs.indices, costs.indptr = costs.indices.astype(np.int32), costs.indptr.astype(np.int32)
    total = (2 - costs[min_weight_full_bipartite_matching(costs)]).sum()
    return _with_f1(total / table.shape[1], total / table.shape[0])


def lea(table: coo_array) -> Rates:
    """Groups' shares of kept pairs, by their size. A lone item is its own pair (Moosavi and Strube 2016)."""
    ours, gold = table.sum(axis=0)[table.col], table.sum(axis=1)[table.row]
    kept, both_alone = table.data * (table.data - 1), ((ours == 1) & (gold == 1)).sum()
    precision, recall = (
        ((kept / np.maximum(sizes - 1, 1)).sum() + both_alone) / table.sum() for sizes in (ours, gold)
    )
    return _with_f1(precision, recall)


def _with_f1(precision: float, recall: float) -> Rates:
    return float(precision), float(recall), float(2 * precision * recall / (precision + recall or 1))
