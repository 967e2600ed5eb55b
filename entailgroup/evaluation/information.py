"""Adjusted mutual information. scikit-learn takes a step for each two groups; this, for each two sizes."""

import numpy as np
from scipy.sparse import coo_array
from scipy.stats import entropy, hypergeom


def adjusted_mutual_information(table: coo_array) -> float:
    items, rows, columns = int(table.sum()), table.sum(axis=1), table.sum(axis=0)
    if table.nnz == len(rows) == len(columns):
        return 1.0
    mutual = table.data @ np.log(items * table.data / (rows[table.row] * columns[table.col])) / items
    sizes, counts = (part[:, None] for part in np.unique(columns.astype(int), return_counts=True))
    expected = 0.0
    for size, count in zip(*np.unique(rows.astype(int), return_counts=True), strict=True):
        shared = np.arange(1, size + 1)
        chance = np.exp(hypergeom.logpmf(shared, items, size, sizes))
        expected += count * (counts * chance * shared * np.log(items * shared / (size * sizes))).sum() / items
    return float((mutual - expected) / ((entropy(rows) + entropy(columns)) / 2 - expected))
