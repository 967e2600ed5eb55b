"""Grouping as a scikit-learn estimator, and a recipe's features as a transformer."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from entailgroup.analysis.languages.detection import choose_language
from entailgroup.api import cluster
from entailgroup.errors import EntailgroupError
from entailgroup.parallel import Workers
from entailgroup.scoring.inputs import (
    LOGITS,
    analysed_pairs,
    analyser_for,
    cross_encoder_for,
    feature_rows,
    reading_rows,
)
from entailgroup.scoring.lone_pairs import check_pairs
from entailgroup.training.recipes import find_recipe

READINGS = [f"nli_{label}" for label in ("entailment", "neutral", "contradiction")]


class EntailmentClustering(ClusterMixin, BaseEstimator):
    """The parameters are those of `cluster`; None leaves one at its default.

    After `fit`, `labels_` numbers the groups from 0, largest first, and `run_` holds the whole result.
    """

    def __init__(
        self,
        level: str = "event",
        *,
        scorer: str | None = None,
        nli_model: str | None = None,
        paper: bool = False,
        language: str | None = None,
        all_pairs: bool | None = None,
        threshold: float | None = None,
        components: str | None = None,
        mutual: bool | None = None,
        event_threshold: float | None = None,
        topics: int | None = None,
        linker: str | None = None,
        n_jobs: int | None = -1,
        scheduler: str | None = None,
        device: str = "cpu",
    ) -> None:
        self.level = level
        self.scorer = scorer
        self.nli_model = nli_model
        self.paper = paper
        self.language = language
        self.all_pairs = all_pairs
        self.threshold = threshold
        self.components = components
        self.mutual = mutual
        self.event_threshold = event_threshold
        self.topics = topics
        self.linker = linker
        self.n_jobs = n_jobs
        self.scheduler = scheduler
        self.device = device

    def fit(self, X: Iterable[str], y: object = None) -> Self:  # noqa: N803
        options = self.get_params()
        jobs = options.pop("n_jobs")
        self.run_ = cluster(X, jobs=1 if jobs is None else jobs, **options)
        self.labels_ = self.run_.labels() - 1
        self.n_clusters_ = len(self.run_.groups())
        return self

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.one_d_array, tags.input_tags.two_d_array = True, True, False
        return tags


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
        analyser = analyser_for(self.card_, str(self.card_.language), workers)
        analysed = analysed_pairs(analyser, *_sides(pairs), workers)
        rows, reader = feature_rows(self.card_, analysed, workers), cross_encoder_for(self.card_, workers)
        return np.c_[rows, reading_rows(reader, analysed, workers)[0][:, :LOGITS]] if reader else rows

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
