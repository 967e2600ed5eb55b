"""Scores of one grouping against another, from their contingency table."""

import warnings
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

import numpy as np

from entailgroup.errors import EntailgroupError
from entailgroup.reading.groups import LONE_CELLS

Labels = Sequence[Hashable] | np.ndarray
LONE_LABELS = {None, -1, *LONE_CELLS}
HEADINGS = ("precision", "recall", "F1", "B3 P", "B3 R", "B3 F", "ARI", "groups found")
FURTHER_HEADINGS = ("MUC F", "CEAF-e F", "LEA F", "CoNLL", "NMI", "AMI")


@dataclass(frozen=True)
class GroupScores:
    """`precision`, `recall` and `f1` count unordered pairs; `gold_groups` counts groups of two or more."""

    precision: float
    recall: float
    f1: float
    bcubed_precision: float
    bcubed_recall: float
    bcubed_f1: float
    ari: float
    groups_found: int
    gold_groups: int
    labels: tuple[np.ndarray, np.ndarray] = field(repr=False, compare=False)  # Predicted and gold.

    @cached_property
    def further(self) -> dict[str, float]:
        """MUC, CEAF-e, LEA, their CoNLL mean, NMI and AMI. They take longer, so they wait to be asked for."""
        from scipy.sparse import coo_array
        from sklearn.metrics import normalized_mutual_info_score

        from entailgroup.evaluation import coreference
        from entailgroup.evaluation.information import adjusted_mutual_information

        predicted, gold = (np.unique(labels, return_inverse=True)[1] for labels in self.labels)
        table = coo_array((np.ones(len(gold)), (gold, predicted)))
        table.sum_duplicates()
        scores = {
            f"{measure.__name__}_{rate}": value
            for measure in (coreference.muc, coreference.ceaf_e, coreference.lea)
            for rate, value in zip(("precision", "recall", "f1"), measure(table), strict=True)
        }
        scores["conll_f1"] = (scores["muc_f1"] + self.bcubed_f1 + scores["ceaf_e_f1"]) / 3
        with warnings.catch_warnings(action="ignore"):  # That there are many groups.
            scores["nmi"] = float(normalized_mutual_info_score(gold, predicted))
        return scores | {"ami": adjusted_mutual_information(table)}

    def to_dict(self) -> dict[str, Any]:
        return self.basic | self.further

    @property
    def basic(self) -> dict[str, Any]:
        return {one.name: getattr(self, one.name) for one in fields(self) if one.compare}

    def further_row(self) -> list[float]:
        """The values under `FURTHER_HEADINGS`."""
        return [self.further[name] for name in ("muc_f1", "ceaf_e_f1", "lea_f1", "conll_f1", "nmi", "ami")]

    def row(self) -> list[object]:
        """The values under `HEADINGS`."""
        *fractions, found, total = self.basic.values()
        return [*fractions, f"{found} of {total}"]

    def __str__(self) -> str:
        tables = [HEADINGS, self.row()], [FURTHER_HEADINGS, self.further_row()]
        return "\n\n".join(map(format_table, tables))


def score_groups(predicted_labels: Labels, gold_labels: Labels) -> GroupScores:
    """Compare two labellings of the same items. A label of -1, blank, None or NaN means a lone item."""
    predicted, gold = number_groups(predicted_labels), number_groups(gold_labels)
    count = len(gold)
    if len(predicted) != count or not count:
        raise EntailgroupError(
            f"There are {len(predicted)} predicted and {count} gold labels; give one of each for every item."
        )
    predicted_sizes, gold_sizes = np.bincount(predicted), np.bincount(gold)
    cells, shared = np.unique(predicted * len(gold_sizes) + gold, return_counts=True)
    in_predicted, in_gold = predicted_sizes[cells // len(gold_sizes)], gold_sizes[cells % len(gold_sizes)]

    # Python integers: the products of pair counts in the ARI overflow 64 bits.
    both, ours, theirs = (int(sizes @ (sizes - 1)) // 2 for sizes in (shared, predicted_sizes, gold_sizes))
    pairs = count * (count - 1) // 2
    best_gain = pairs * (ours + theirs) - 2 * ours * theirs
    precision, recall = (float((shared**2 / sizes).sum() / count) for sizes in (in_predicted, in_gold))
    # Only one cell of a gold group can have a Jaccard index above a half.
    found = (2 * shared > in_predicted + in_gold - shared) & (in_gold > 1)
    return GroupScores(
        *rates(both, ours, theirs),
        bcubed_precision=precision,
        bcubed_recall=recall,
        bcubed_f1=2 * precision * recall / (precision + recall),
        ari=2 * (pairs * both - ours * theirs) / best_gain if best_gain else 1.0,
        groups_found=int(found.sum()),
        gold_groups=int((gold_sizes > 1).sum()),
        labels=(predicted, gold),
    )


def number_groups(labels: Labels) -> np.ndarray:
    """Small whole numbers for the labels, with a number of its own for each lone item."""
    if isinstance(labels, np.ndarray) and labels.ndim == 1 and labels.dtype.kind in "iu":
        numbers = np.where(labels == -1, -1, np.unique(labels, return_inverse=True)[1])
    else:
        seen: dict[Hashable, int] = {}
        try:
            # NaN alone differs from itself.
            listed = [-1 if x in LONE_LABELS or x != x else seen.setdefault(x, len(seen)) for x in labels]
        except TypeError:
            raise EntailgroupError(
                "Labels must be a flat sequence; give one number or string an item."
            ) from None
        numbers = np.array(listed, dtype=np.int64)
    return np.where(numbers < 0, len(numbers) + np.arange(len(numbers)), numbers)


def rates(correct: int, predicted: int, gold: int) -> tuple[float, float, float]:
    """Finding nothing is perfect where there is nothing to find, and scores zero anywhere else."""
    if not predicted and not gold:
        return 1.0, 1.0, 1.0
    return correct / max(predicted, 1), correct / max(gold, 1), 2 * correct / (predicted + gold)


def format_table(rows: Iterable[Sequence[object]]) -> str:
    """The first column to the left, the others to the right, fractions to three places."""
    cells = [[f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, rest, widths, strict=True)]) for name, *rest in cells
    )
