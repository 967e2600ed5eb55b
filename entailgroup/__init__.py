"""Group sentences by meaning."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from entailgroup.errors import EntailgroupError

if TYPE_CHECKING:
    from entailgroup.api import add, cluster, correct, regroup, save
    from entailgroup.evaluation import evaluate
    from entailgroup.grouping.reasons import why
    from entailgroup.reading import read_items
    from entailgroup.run import Run
    from entailgroup.scoring.lone_pairs import score, score_pairs
    from entailgroup.store.state import load
    from entailgroup.training.estimators import EntailmentClustering, PairFeatures
    from entailgroup.training.pairs import train

# The libraries read these as they load. Workers import this package first, and so have them too.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")

__all__ = [
    "EntailgroupError",
    "EntailmentClustering",
    "PairFeatures",
    "Run",
    "add",
    "cluster",
    "correct",
    "evaluate",
    "load",
    "read_items",
    "regroup",
    "save",
    "score",
    "score_pairs",
    "train",
    "why",
]

# Imported on first use, so that --help and worker processes start at once.
_HOMES = {
    **dict.fromkeys(["cluster", "add", "correct", "regroup", "save"], "api"),
    **dict.fromkeys(["score", "score_pairs"], "scoring.lone_pairs"),
    **dict.fromkeys(["EntailmentClustering", "PairFeatures"], "training.estimators"),
    "why": "grouping.reasons",
    "load": "store.state",
    "evaluate": "evaluation",
    "read_items": "reading",
    "train": "training.pairs",
    "Run": "run",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'entailgroup' has no attribute {name!r}")
    return getattr(import_module(f"entailgroup.{_HOMES[name]}"), name)
