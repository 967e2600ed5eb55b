"""Scores of pair labels, in the gold file's own label scheme."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, astuple, dataclass
from statistics import fmean
from typing import Any

from entailgroup.errors import EntailgroupError
from entailgroup.evaluation.display import format_table
from entailgroup.evaluation.rates import rates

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
)


@dataclass(frozen=True)
class ClassScores:
    precision: float
    recall: float
    f1: float
    support: int


@dataclass(frozen=True)
class LabelScores:
    """`classes` and `macro_f1` cover the labels in the gold. Counts are `confusion[gold][predicted]`."""

    pairs: int
    accuracy: float
    macro_f1: float
    classes: dict[str, ClassScores]
    confusion: dict[str, dict[str, int]]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        classes = [(label, *astuple(scores)) for label, scores in self.classes.items()]
        counts = [(label, *row.values()) for label, row in self.confusion.items()]
        parts = [
            f"{self.pairs:,} pairs: accuracy {self.accuracy:.3f}, macro F1 {self.macro_f1:.3f}",
            format_table([("class", "precision", "recall", "F1", "pairs"), *classes]),
            format_table([("gold \\ predicted", *next(iter(self.confusion.values()))), *counts]),
        ]
        return "\n\n".join(parts)


def check_labels(gold: Iterable[str]) -> dict[str, str]:
    """Our labels mapped onto the scheme of the gold labels, or an error if they follow none."""
    used = {_fold(label) for label in set(gold)}
    for scheme in SCHEMES:
        if used.issubset(scheme):
            return dict(zip(OUR_LABELS, scheme, strict=True))
    if "" in used:
        raise EntailgroupError("Some pairs have no gold label; label or remove those rows.")
    strange = sorted(used.difference(*SCHEMES) or used)
    raise EntailgroupError(
        f"The gold labels ({', '.join(map(repr, strange[:6]))}) fit no known scheme; use "
        "entailment/not_entailment, yes/no, entailment/neutral/contradiction or paraphrase/not_paraphrase."
    )


def evaluate_labels(predicted: Sequence[str], gold: Sequence[str]) -> LabelScores:
    """Accuracy, scores by class and the confusion matrix."""
    if len(predicted) != len(gold) or not len(gold):
        raise EntailgroupError(
            f"There are {len(predicted)} predicted and {len(gold)} gold labels; "
            "give one of each for every pair."
        )
    scheme = check_labels(gold)
    ours = [scheme.get(label, label) for label in map(_fold, predicted)]
    theirs = [_fold(label) for label in gold]
    counts, claimed, support = Counter(zip(theirs, ours, strict=True)), Counter(ours), Counter(theirs)
    classes = {
        label: ClassScores(*rates(counts[label, label], claimed[label], support[label]), support[label])
        for label in sorted(support)
    }
    columns = [*classes, *sorted(claimed.keys() - classes.keys())]
    return LabelScores(
        pairs=len(gold),
        accuracy=sum(counts[label, label] for label in classes) / len(gold),
        macro_f1=fmean(scores.f1 for scores in classes.values()),
        classes=classes,
        confusion={row: {column: counts[row, column] for column in columns} for row in classes},
    )


def _fold(label: str) -> str:
    """'Not entailment' and 'non-entailment' are both `not_entailment`."""
    return re.sub(r"^no[nt]?[ _-]", "not_", str(label).strip().casefold().removesuffix(".0"))
