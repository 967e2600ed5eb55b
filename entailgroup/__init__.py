"""Group sentences by meaning."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from entailgroup.errors import EntailgroupError

if TYPE_CHECKING:
    from entailgroup.estimator import EntailmentClustering
    from entailgroup.evaluation import evaluate
    from entailgroup.explaining import why
    from entailgroup.growing import add
    from entailgroup.pipeline import cluster
    from entailgroup.reading import read_items
    from entailgroup.regrouping import regroup
    from entailgroup.run import Run
    from entailgroup.scoring.lone_pairs import score, score_pairs
    from entailgroup.training.pairs import train
    from entailgroup.training.transformer import PairFeatures
    from entailgroup.writing.folder import save
    from entailgroup.writing.state import load

# The libraries read these as they load. Workers import this package first, and so have them too.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")

__all__ = [
    "EntailgroupError",
    "EntailmentClustering",
    "PairFeatures",
    "Run",
    "add",
    "cluster",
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
    "cluster": "pipeline",
    "add": "growing",
    "regroup": "regrouping",
    "why": "explaining",
    "save": "writing.folder",
    "load": "writing.state",
    "score": "scoring.lone_pairs",
    "score_pairs": "scoring.lone_pairs",
    "evaluate": "evaluation",
    "read_items": "reading",
    "train": "training.pairs",
    "Run": "run",
    "PairFeatures": "training.transformer",
    "EntailmentClustering": "estimator",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'entailgroup' has no attribute {name!r}")
    return getattr(import_module(f"entailgroup.{_HOMES[name]}"), name)
