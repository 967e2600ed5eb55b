"""Why groups stay apart, as recorded where that was decided, and what `why` makes of it."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from entailgroup.errors import EntailgroupError
from entailgroup.grouping.edges import CORRECTION, JOINING, Edges, Reason, Verdicts
from entailgroup.reading.items import ARTICLES
from entailgroup.settings import LEVELS

if TYPE_CHECKING:
    from entailgroup.run import Run

MESSAGES = {
    Reason.WEAK: "the link between {groups} is too weak ({score:.2f})",
    Reason.CANNOT_LINK: "other members of {groups} may not be together",
    Reason.CONTRADICTION: "{first} and {second} contradict each other ({score:.2f})",
    Reason.FIGURES: "the figures of {first} and {second} differ",
    Reason.ONE_WAY: "{first} entails {second} ({score:.2f}), but one way only",
    Reason.OUTVOTED: "{first} entails {second} ({score:.2f}), but not so their facts as wholes",
    Reason.VAGUE: "{first} or {second} is so vague that it follows from unrelated sentences",
    Reason.UNLIKE: "as wholes, {groups} are too unlike",
    Reason.NO_COPY: "neither is a copy of the other",
}
UNCOMPARED = {
    "fact": "neither follows from the other",
    "event": "{groups} are not among each other's closest",
    "topic": "the subjects of {groups} are too unlike",
}


@dataclass(frozen=True)
class Explanation:
    level: str | None  # The lowest level at which the two share a group.
    path: list[int]  # The items that lead from the one to the other.
    steps: Edges  # The kept edge of each step.
    reasons: list[str]  # Any correction that joins them, and what keeps them apart at the levels below.


def why(run: Run, first_id: str, second_id: str) -> Explanation:
    """Show what joins two items, and what keeps them apart at the levels below.

    Args:
        run: A finished run.
        first_id: One item's id, as in groups.csv.
        second_id: The other's.
    """
    import networkx as nx

    first, second = (_position(run, str(item)) for item in (first_id, second_id))
    shared = [level for level in LEVELS if run.labels(level)[first] == run.labels(level)[second]]
    apart = [level for level in LEVELS if level not in shared]
    reasons = [
        f"Not one {level}: {_reason(run, level, first, second)}."
        for level in apart
        if level == "fact" or not run.settings.paper
    ]
    if not shared:
        return Explanation(None, [], run.edges[:0], reasons)
    joining = [JOINING[level] for level in [*apart, shared[0]]]
    labels = run.labels(shared[0])
    edges = run.edges[run.edges.kept & (labels[run.edges.source] == labels[first])]
    edges = edges[np.isin(edges.relation, joining)]
    graph = nx.empty_graph([first])
    for row in np.argsort(edges.score, kind="stable").tolist():  # Of two directions, the stronger stays.
        graph.add_edge(int(edges.source[row]), int(edges.target[row]), row=row, cost=1.2 - edges.score[row])
    path = nx.shortest_path(graph, first, second, weight="cost")
    steps = edges[[graph.edges[step]["row"] for step in pairwise(path)]]
    made = [
        {run.items.ids[end] for end in ends}
        for *ends, _, _, _, scorer in steps.rows()
        if scorer == CORRECTION
    ]
    joins = [one for one in run.corrections if one.action == "together" and {one.first, one.second} in made]
    return Explanation(
        shared[0], path, steps, [*(f"The correction `{one}` joins them." for one in joins), *reasons]
    )


def _position(run: Run, item: str) -> int:
    if item not in run.items.ids:
        raise EntailgroupError(
            f"The run has no id {item!r}; see groups.csv. Without an id column, ids are row numbers."
        )
    return run.items.ids.index(item)


def _reason(run: Run, level: str, first: int, second: int) -> str:
    labels, ids = run.labels(level), run.items.ids
    ends = labels[[first, second]]
    for one in run.corrections:
        is_parting = one.action == "apart" and LEVELS.index(one.level) >= LEVELS.index(level)
        if is_parting and {labels[ids.index(item)] for item in (one.first, one.second)} == set(ends):
            return f"the correction `{one}` keeps them so"
    groups = " and ".join(f"{level} {end} ({run.group(end, level).name})" for end in ends)
    refusals = run.refusals.get(level, Verdicts.none())
    between = refusals[np.isin(labels[refusals.first], ends) & np.isin(labels[refusals.second], ends)]
    for one, other, score, reason in between[labels[between.first] != labels[between.second]].rows():
        return MESSAGES[reason].format(groups=groups, first=ids[one], second=ids[other], score=score)
    if run.settings.by and run.parts[first] != run.parts[second]:
        return f"they differ in {run.settings.by}"
    days = np.ptp(run.origins.days[[first, second]])
    if level != "topic" and run.settings.window is not None and days > run.settings.window:
        return f"they are {days:.0f} days apart"
    return uncompared(run, level).format(groups=groups)


def uncompared(run: Run, level: str) -> str:
    """The reason where none was recorded."""
    if level not in run.refusals:
        return "an earlier release made this run, and recorded no reason; `regroup` does"
    return MESSAGES[Reason.NO_COPY] if level == "fact" and run.items.kind == ARTICLES else UNCOMPARED[level]
