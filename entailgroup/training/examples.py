"""The labelled or graded pairs of some files, checked before any slow work."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from entailgroup.arrays import Columns
from entailgroup.errors import EntailgroupError
from entailgroup.reading import PairFile

LEAST_PAIRS = 10
MOST_LABELS = 20


@dataclass(frozen=True)
class Examples(Columns):
    """A pair with no label has "", and one with no grade has NaN. None lacks both."""

    texts: np.ndarray
    hypotheses: np.ndarray
    labels: np.ndarray
    grades: np.ndarray

    @classmethod
    def of(cls, files: Sequence[tuple[Path, PairFile]]) -> Self:
        if not files:
            raise EntailgroupError("There is nothing to train on; name a file of labelled pairs.")
        parts = []
        for path, file in files:
            if not (file.labels or file.scores):
                raise EntailgroupError(
                    f"{path} has nothing to learn from; add a 'label' or a 'score' column."
                )
            texts, hypotheses = (np.array(column, object) for column in (file.texts, file.hypotheses))
            labels, grades = file.labels or [""] * len(file.ids), file.scores or [np.nan] * len(file.ids)
            parts.append(cls(texts, hypotheses, np.array(labels, object), np.array(grades, float)))
        joined = cls.join(parts)
        spellings: dict[str, str] = {}  # "YES" in one file is "yes" in another.
        joined.labels[:] = [spellings.setdefault(label.casefold(), label) for label in joined.labels]
        examples = joined[joined.labelled | joined.graded]
        examples._check()
        return examples

    @property
    def labelled(self) -> np.ndarray:
        return self.labels != ""

    @property
    def graded(self) -> np.ndarray:
        return ~np.isnan(self.grades)

    def _check(self) -> None:
        labels, grades = Counter(self.labels[self.labelled]), self.grades[self.graded]
        for count, kind in [(labels.total(), "label"), (len(grades), "score")]:
            if 0 < count < LEAST_PAIRS:
                raise EntailgroupError(
                    f"Only {count} of the pairs have a {kind}; give at least {LEAST_PAIRS}."
                )
        if len(labels) == 1:
            raise EntailgroupError(f"Every pair has the label {min(labels)!r}; add pairs with another label.")
        if len(labels) > MOST_LABELS:
            raise EntailgroupError(
                f"There are {len(labels)} different labels; use at most {MOST_LABELS}, "
                "or name the column 'score' if it holds grades."
            )
        if len(grades) and not np.ptp(grades):
            raise EntailgroupError(
                f"Every pair has the score {grades[0]:g}; vary them, or remove the column."
            )
