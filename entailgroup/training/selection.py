"""Forward feature selection by beam search. A beam of one is hill climbing."""

import numpy as np

FOLDS = 5


def select(rows: np.ndarray, targets: np.ndarray, most: int, beam: int = 1, copies: int = 1) -> list[int]:
    """The best set found of at most `most` features. The rows hold `copies` tables, side by side.

    A set is judged by the held-out error of a least-squares fit to `targets`, which takes microseconds.
    """
    count = rows.shape[1] // copies
    rows = np.c_[(rows - rows.mean(axis=0)) / (rows.std(axis=0) + 1e-6), np.ones(len(rows))]
    folds = [(rows[start::FOLDS], targets[start::FOLDS]) for start in range(FOLDS)]
    squares = np.array([held.T @ held for held, _ in folds])
    products = np.array([held.T @ wanted for held, wanted in folds])

    def error(features: tuple[int, ...]) -> float:
        """Σ (X w - y)² over each fold, less the constant Σ y², with w fitted on the other folds"""
        columns = [*(copy * count + feature for copy in range(copies) for feature in features), -1]
        square, product = squares[:, columns][:, :, columns], products[:, columns]
        others = square.sum(axis=0) - square + np.eye(len(columns))
        weights = np.linalg.solve(others, product.sum(axis=0) - product)
        return float((weights * (square @ weights - 2 * product)).sum())

    frontier: list[tuple[int, ...]] = [()]
    for _ in range(min(most, count)):
        grown = {tuple(sorted({*old, new})) for old in frontier for new in range(count) if new not in old}
        best = sorted(sorted(grown), key=error)[:beam]
        if frontier[0] and error(best[0]) >= error(frontier[0]):
            break
        frontier = best
    return list(frontier[0])
