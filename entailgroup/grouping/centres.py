"""Means and cosines of rows, dense or sparse."""

import numpy as np
from scipy.sparse import csr_array

from entailgroup.parallel import slices


def means(labels: np.ndarray) -> csr_array:
    """The matrix that averages rows by their labels."""
    places = labels.astype(np.int32), np.arange(len(labels), dtype=np.int32)  # Products keep the narrow type.
    return csr_array((1 / np.bincount(labels)[labels].astype(np.float32), places))


def dots(rows: np.ndarray | csr_array, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    product = np.vecdot if isinstance(rows, np.ndarray) else lambda one, other: (one * other).sum(axis=1)
    size = 256 if isinstance(rows, np.ndarray) else 16_384  # Dense rows are quicker while they fit the cache.
    return np.concatenate(
        [product(rows[first[block]], rows[second[block]]) for block in slices(len(first), size) or [slice(0)]]
    )


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def unit_rows(rows: csr_array) -> csr_array:
    rows.sort_indices()
    rows.data /= np.sqrt(rows.power(2).sum(axis=1)).repeat(np.diff(rows.indptr))
    return rows
