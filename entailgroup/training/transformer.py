"""A recipe's features as a scikit-learn transformer."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from entailgroup.analysis.languages import choose_language
from entailgroup.errors import EntailgroupError
from entailgroup.neural import CrossEncoder
from entailgroup.parallel import Workers
from entailgroup.scoring.inputs import LOGITS, analysed_pairs, feature_rows, reading_rows
from entailgroup.scoring.lone_pairs import check_pairs
from entailgroup.training.recipes import find_recipe

READINGS = [f"nli_{label}" for label in ("entailment", "neutral", "contradiction")]


class PairFeatures(TransformerMixin, BaseEstimator):
    """Turn rows of (text, hypothesis) into a recipe's named features. Fitting only settles the language."""

    def __init__(self, recipe: str = "default", language: str | None = None, jobs: int = -1) -> None:
        self.recipe = recipe
        self.language = language
        self.jobs = jobs

    def fit(self, pairs: Any, y: Any = None) -> Self:
        texts, hypotheses = _sides(pairs)
        self.card_ = find_recipe(self.recipe).card(
            self.recipe, choose_language(texts + hypotheses, self.language)
        )
        return self

    def transform(self, pairs: Any) -> np.ndarray:
        check_is_fitted(self)
        workers = Workers(self.jobs)
        rows = feature_rows(self.card_, block := analysed_pairs(self.card_, *_sides(pairs), workers), workers)
        if not self.card_.cross_encoder:
            return rows
        return np.c_[
            rows, reading_rows(CrossEncoder.load(self.card_.cross_encoder), block, workers)[0][:, :LOGITS]
        ]

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        check_is_fitted(self)
        ways = ["", "_reversed"] if self.card_.both_ways else [""]
        groups = [self.card_.features, READINGS] if self.card_.cross_encoder else [self.card_.features]
        return np.array([name + way for names in groups for way in ways for name in names], object)


def _sides(pairs: Any) -> tuple[list[str], list[str]]:
    table = np.asarray(pairs, object)
    if table.ndim != 2 or table.shape[1] != 2:
        raise EntailgroupError("Pass one row for each pair, with two columns: the text and the hypothesis.")
    texts, hypotheses = table.T.tolist()
    check_pairs(texts, hypotheses)
    return texts, hypotheses
