"""Group sentences by meaning."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from entailgroup.errors import EntailgroupError

if TYPE_CHECKING:
    from entailgroup.evaluation import evaluate
    from entailgroup.pipeline import cluster
    from entailgroup.scoring.lone_pairs import score, score_pairs

__all__ = ["EntailgroupError", "cluster", "evaluate", "score", "score_pairs"]

# Imported on first use, so that --help and worker processes start at once.
_HOMES = {
    "cluster": "pipeline",
    "evaluate": "evaluation",
    "score": "scoring.lone_pairs",
    "score_pairs": "scoring.lone_pairs",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'entailgroup' has no attribute {name!r}")
    return getattr(import_module(f"entailgroup.{_HOMES[name]}"), name)
