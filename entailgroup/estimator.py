"""Grouping as a scikit-learn estimator."""

from collections.abc import Iterable
from typing import Self

from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils import Tags

from entailgroup.pipeline import cluster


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
