"""What the page needs of a run, as flat columns."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from entailgroup.grouping.edges import JOINING, Edges
from entailgroup.grouping.groups import Group
from entailgroup.run import Run
from entailgroup.settings import LEVELS


def run_data(run: Run) -> dict[str, Any]:
    levels = LEVELS[:1] if run.settings.paper else LEVELS  # The paper's events and topics are its facts.
    kept = run.edges[run.edges.kept]
    return {
        "ids": run.items.ids,
        "texts": run.items.texts,
        "level": levels[0] if run.settings.paper else run.settings.level,
        "levels": [
            {
                "name": level,
                "groups": _groups(run.groups(level)),
                "links": _links(kept[kept.relation == JOINING[level]], len(run.items.ids)),
            }
            for level in levels
        ],
        "conflicts": [(conflict.first, conflict.second, conflict.score) for conflict in run.conflicts],
    }


def _groups(groups: Sequence[Group]) -> dict[str, Any]:
    return {
        "ids": [group.id for group in groups],
        "names": [group.name if len(group.members) > 1 else "" for group in groups],
        "members": [group.members for group in groups],
    }


def _links(edges: Edges, count: int) -> dict[str, Any]:
    """One link for each pair, the weakest first. Edges both ways are one mutual link, at the higher score."""
    edges = edges[np.argsort(-edges.score, kind="stable")]
    low, high = np.sort([edges.source, edges.target], axis=0).astype(np.int64)
    _, strongest, directions = np.unique(low * count + high, return_index=True, return_counts=True)
    order = np.argsort(-strongest)
    links = edges[strongest[order]]
    return {
        "sources": links.source.tolist(),
        "targets": links.target.tolist(),
        "percents": np.rint(100 * links.score).astype(int).tolist(),
        "mutual": (directions[order] > 1).astype(int).tolist(),
    }
