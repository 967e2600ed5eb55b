"""Scores of pair labels, in the gold file's own label scheme."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, astuple, dataclass, field, replace
from statistics import fmean
from typing import Any

import numpy as np

from entailgroup.errors import EntailgroupError
from entailgroup.evaluation.groups import format_table, rates

OUR_LABELS = ("paraphrase", "entailment", "contradiction", "neutral")
# What each scheme calls our four labels. The first that has all the gold labels is used.
SCHEMES = (
    ("entailment", "entailment", "not_entailment", "not_entailment"),
    ("yes", "yes", "no", "no"),
    ("true", "true", "false", "false"),
    ("1", "1", "0", "0"),
    ("entailment", "entailment", "contradiction", "neutral"),
    ("yes", "yes", "no", "unknown"),
    ("paraphrase", "not_paraphrase", "not_paraphrase", "not_paraphrase"),
    ("entailment", "entailment", "none", "none"),
    ("paraphrase", "entailment", "none", "none"),
    OUR_LABELS,
    ("p", "np", "np", "np"),
    ("p", "sp", "np", "np"),
)


@dataclass(frozen=True)
class ClassScores:
    precision: float
    recall: float
    f1: float
    support: int


@dataclass(frozen=True)
class LabelScores:
    """`classes` and `macro_f1` cover the labels in the gold. Counts are `confusion[gold][predicted]`.

    `pairs` counts the labelled pairs, and `graded` those with a gold score. A figure with no gold is None.
    """

    pairs: int = 0
    accuracy: float | None = None
    macro_f1: float | None = None
    classes: dict[str, ClassScores] = field(default_factory=dict)
    confusion: dict[str, dict[str, int]] = field(default_factory=dict)
    unlabelled: int = 0
    graded: int = 0
    pearson: float | None = None
    mse: float | None = None

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}

    def __str__(self) -> str:
        parts = []
        if self.pairs:
            classes = [(label, *astuple(scores)) for label, scores in self.classes.items()]
            counts = [(label, *row.values()) for label, row in self.confusion.items()]
            left_out = f" ({self.unlabelled:,} unlabelled left out)" if self.unlabelled else ""
            parts += [
                f"{self.pairs:,} pairs{left_out}: accuracy {self.accuracy:.3f}, macro F1 {self.macro_f1:.3f}",
                format_table([("class", "precision", "recall", "F1", "pairs"), *classes]),
                format_table([("gold \\ predicted", *next(iter(self.confusion.values()))), *counts]),
            ]
        if self.graded:
            error = "" if self.mse is None else f", MSE {self.mse:.3f}"
            parts.append(f"{self.graded:,} graded pairs: Pearson {self.pearson:.3f}{error}")
        return "\n\n".join(parts)


def check_labels(gold: Iterable[str]) -> dict[str, str]:
    """Our labels mapped onto the scheme of the gold labels, or an error if they follow none."""
    used = {_fold(label) for label in set(gold)} - {""}
    for scheme in SCHEMES:
        if used.issubset(scheme):
            return dict(zip(OUR_LABELS, scheme, strict=True))
    strange = sorted(used.difference(*SCHEMES) or used)
    raise EntailgroupError(
        f"The gold labels ({', '.join(map(repr, strange[:6]))}) fit no known scheme; use "
        "entailment/not_entailment, yes/no, entailment/neutral/contradiction or paraphrase/not_paraphrase."
    )


def evaluate_labels(
    predicted: Sequence[str] | None,
    gold: Sequence[str] | None,
    *,
    predicted_scores: Sequence[float] | None = None,
    gold_scores: Sequence[float] | None = None,
    own_labels: bool = False,
) -> LabelScores:
    """Score the labels and the graded scores that both sides have. A gold "" or NaN is skipped.

    With `own_labels`, the predictions are in the gold's scheme already, as a trained model's are.
    """
    result = LabelScores()
    if predicted is not None and gold is not None:
        _check_lengths(predicted, gold, "labels")
        result = _score_labels(predicted, gold, own_labels)
    if predicted_scores is not None and gold_scores is not None:
        _check_lengths(predicted_scores, gold_scores, "scores")
        result = _with_grades(result, np.asarray(predicted_scores, float), np.asarray(gold_scores, float))
    if not result.pairs and not result.graded:
        raise EntailgroupError(
            "There is nothing to compare; give gold labels for a scorer that labels pairs, "
            "or gold scores for one that grades them."
        )
    return result


def _check_lengths(predicted: Sequence[object], gold: Sequence[object], kind: str) -> None:
    if len(predicted) != len(gold):
        raise EntailgroupError(
            f"There are {len(predicted)} predicted and {len(gold)} gold {kind}; "
            "give one of each for every pair."
        )


def _score_labels(predicted: Sequence[str], gold: Sequence[str], own_labels: bool) -> LabelScores:
    scheme = {} if own_labels else check_labels(gold)
    rows = zip(map(_fold, gold), map(_fold, predicted), strict=True)
    pairs = [(theirs, scheme.get(ours, ours)) for theirs, ours in rows if theirs]
    if not pairs:
        return LabelScores()
    counts, (support, claimed) = Counter(pairs), map(Counter, zip(*pairs, strict=True))
    if own_labels and support.keys().isdisjoint(claimed) and min(len(support), len(claimed)) > 1:
        raise EntailgroupError(
            f"The model's labels ({', '.join(sorted(claimed)[:6])}) are not the gold's "
            f"({', '.join(sorted(support)[:6])}); spell the gold labels as in the training file."
        )
    classes = {
        label: ClassScores(*rates(counts[label, label], claimed[label], support[label]), support[label])
        for label in sorted(support)
    }
    columns = [*classes, *sorted(claimed.keys() - classes.keys())]
    return LabelScores(
        pairs=len(pairs),
        accuracy=sum(counts[label, label] for label in classes) / len(pairs),
        macro_f1=fmean(scores.f1 for scores in classes.values()),
        classes=classes,
        confusion={row: {column: counts[row, column] for column in columns} for row in classes},
        unlabelled=len(gold) - len(pairs),
    )


def _with_grades(result: LabelScores, predicted: np.ndarray, gold: np.ndarray) -> LabelScores:
    graded = ~np.isnan(gold) & ~np.isnan(predicted)
    ours, theirs = predicted[graded], gold[graded]
    if not graded.any():
        return result
    # A constant correlates with nothing, and JSON has no NaN.
    pearson = float(np.corrcoef(ours, theirs)[0, 1]) if np.ptp(ours) and np.ptp(theirs) else 0.0
    return replace(result, graded=len(ours), pearson=pearson, mse=float(np.mean((ours - theirs) ** 2)))


def _fold(label: str) -> str:
    """'Not entailment' and 'non-entailment' are both `not_entailment`."""
    return re.sub(r"^no[nt]?[ _-]", "not_", str(label).strip().casefold().removesuffix(".0"))
