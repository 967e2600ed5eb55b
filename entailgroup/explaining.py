"""Why two sentences are together, or apart."""

from dataclasses import dataclass
from itertools import pairwise

import networkx as nx
import numpy as np

from entailgroup.analysis.cleaning import cleaned
from entailgroup.analysis.distinct import distinct
from entailgroup.analysis.quantities import quantities
from entailgroup.errors import EntailgroupError
from entailgroup.grouping.edges import JOINING, Edges
from entailgroup.run import Run
from entailgroup.settings import LEVELS


@dataclass(frozen=True)
class Explanation:
    level: str | None  # The lowest level at which the two share a group.
    path: list[int]  # The items that lead from the one to the other.
    steps: Edges  # The kept edge of each step.
    reasons: list[str]  # What keeps them apart at the levels below.


def why(run: Run, first_id: str, second_id: str) -> Explanation:
    first, second = (_position(run, str(item)) for item in (first_id, second_id))
    shared = [level for level in LEVELS if len(set(run.labels(level)[[first, second]])) == 1]
    apart = [level for level in LEVELS if level not in shared]
    reasons = [
        _REASONS[level](run, first, second) for level in apart if level == "fact" or not run.settings.paper
    ]
    if not shared:
        return Explanation(None, [], run.edges[:0], reasons)
    joining = [JOINING[level] for level in [*apart, shared[0]]]
    edges = run.edges[run.edges.kept & np.isin(run.edges.relation, joining)]
    graph = nx.empty_graph([first])
    for row in np.argsort(edges.score, kind="stable").tolist():  # Of two directions, the stronger stays.
        graph.add_edge(int(edges.source[row]), int(edges.target[row]), row=row, cost=1.2 - edges.score[row])
    path = nx.shortest_path(graph, first, second, weight="cost")
    return Explanation(shared[0], path, edges[[graph.edges[step]["row"] for step in pairwise(path)]], reasons)


def _position(run: Run, item: str) -> int:
    if item not in run.items.ids:
        raise EntailgroupError(
            f"The run has no id {item!r}; see groups.csv. Without an id column, ids are row numbers."
        )
    return run.items.ids.index(item)


def _facts_apart(run: Run, first: int, second: int) -> str:
    ids, facts = run.items.ids, run.labels("fact")
    claims, places = distinct(cleaned(run.items.texts, run.settings.language or "en", run.items.outlets))
    if places[first] == places[second]:
        return "Not one fact: the dates of these copies keep them apart."
    scores = run.scores
    between = scores[_spans(facts[scores.first], facts[scores.second], facts[first], facts[second])]
    if len(against := between[between.contradiction > np.maximum(between.entails.max(axis=1), 0.4)]):
        worst = against.contradiction.argmax()
        one, other = ids[against.first[worst]], ids[against.second[worst]]
        return f"Not one fact: {one} and {other} contradict each other ({against.contradiction[worst]:.2f})."
    ones, others = ({figure.key for figure in quantities(claims[places[item]])} for item in (first, second))
    if ones - others and others - ones:
        sides = (", ".join(sorted(side)) for side in (ones - others, others - ones))
        return f"Not one fact: their figures differ ({' against '.join(sides)})."
    if not len(between):
        return "Not one fact: neither follows from the other."
    row, direction = np.unravel_index(between.entails.argmax(), between.entails.shape)
    one, other = [ids[between.first[row]], ids[between.second[row]]][:: -1 if direction else 1]
    listed = _spans(facts[run.edges.source], facts[run.edges.target], facts[first], facts[second])
    cause = "too weak a link"
    if between.entails.max() >= 0.5 and (listed & (run.edges.relation == "entails")).any():
        cause = (
            "one way only"
            if run.settings.mutual
            else "but their facts as wholes do not follow from each other"
        )
    return f"Not one fact: at best {one} entails {other} with {between.entails.max():.2f}, {cause}."


def _events_apart(run: Run, first: int, second: int) -> str:
    one, other = _names(run, "event", first, second)
    dates = f", or they are over {run.settings.window:g} days apart" if run.settings.date_column else ""
    return f"Not one event: {one} and {other} look like different happenings{dates}."


def _topics_apart(run: Run, first: int, second: int) -> str:
    one, other = _names(run, "topic", first, second)
    return f"Not one topic: the subjects of {one} and {other} are too unlike."


def _names(run: Run, level: str, *items: int) -> list[str]:
    groups = (next(group for group in run.groups(level) if item in group.members) for item in items)
    return [f"{level} {group.id} ({group.name})" for group in groups]


def _spans(firsts: np.ndarray, seconds: np.ndarray, one: int, other: int) -> np.ndarray:
    return ((firsts == one) & (seconds == other)) | ((firsts == other) & (seconds == one))


_REASONS = {"fact": _facts_apart, "event": _events_apart, "topic": _topics_apart}
