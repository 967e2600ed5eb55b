"""What the page needs of a run, as flat columns, and of its gold labels."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from entailgroup.evaluation.groups import LONE_LABELS, score_groups
from entailgroup.grouping.edges import JOINING, Edges, Verdicts
from entailgroup.grouping.questions import least_sure
from entailgroup.grouping.reasons import MESSAGES, uncompared
from entailgroup.reading.items import ARTICLES
from entailgroup.run import Group, Run
from entailgroup.settings import LEVELS

WORST = 20
MOST_REFUSALS = 100_000  # Of a level. The page does without the faintest of a large run.


def run_data(run: Run) -> dict[str, Any]:
    levels = LEVELS[:1] if run.settings.paper else LEVELS  # The paper's events and topics are its facts.
    kept, origins, count = run.edges[run.edges.kept], run.origins, len(run.items.ids)
    dated = origins.in_order(range(count))
    return {
        "ids": run.items.ids,
        "texts": list(map(run.items.headline, range(count)))
        if run.items.kind == ARTICLES
        else run.items.texts,
        "noun": run.items.noun,
        "outlets": _indexed(origins.outlets),
        "dates": _indexed([origins.date(item) for item in range(count)] if dated else []),
        "dated": dated,
        "addresses": origins.links if any(origins.links) else [],
        "tuned": run.history.tuned,
        "level": levels[0] if run.settings.paper else run.settings.level,
        "levels": [
            {
                "name": level,
                "groups": _groups(run.groups(level)),
                "links": _links(kept[kept.relation == JOINING[level]], count),
                "refusals": _refusals(run.refusals.get(level, Verdicts.none())),
                "uncompared": uncompared(run, level),
            }
            for level in levels
        ],
        "disputes": [asdict(dispute) for dispute in run.disputes],
        "statements": [asdict(statement) for statement in run.statements],
        "reasons": MESSAGES,
        "window": run.settings.window,
        "by": {"name": run.settings.by, **_indexed(run.parts)} if run.settings.by else None,
        "corrections": [asdict(correction) for correction in run.corrections],
        "questions": [asdict(question) for question in least_sure(run)],
    }


def _indexed(cells: Sequence[str]) -> dict[str, Any]:
    """Each distinct value is written once."""
    values = {value: index for index, value in enumerate(dict.fromkeys(cells))}
    return {"values": list(values), "indices": [values[cell] for cell in cells] if any(values) else []}


def _refusals(refusals: Verdicts) -> dict[str, Any]:
    closest = refusals[np.sort(np.argsort(-refusals.score, kind="stable")[:MOST_REFUSALS])]
    columns = {name: column.tolist() for name, column in vars(closest).items()}
    return columns | {"score": closest.score.astype(float).round(2).tolist()}


def _groups(groups: Sequence[Group]) -> dict[str, Any]:
    return {
        "ids": [group.id for group in groups],
        "names": [group.name for group in groups],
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


def gold_data(run: Run, gold: Sequence[str | None]) -> dict[str, Any] | None:
    labels = run.labels().tolist()
    covered = {item: label for item, label in enumerate(gold) if label is not None}
    if not covered:
        return None
    ours = {item: labels[item] for item in covered}
    # A lone item is labelled by its position, which no label in text can equal.
    theirs = {item: item if label in LONE_LABELS else label for item, label in covered.items()}
    merges, splits = _worst(ours, theirs), _worst(theirs, ours)
    shown = (part[0] for mistake in merges + splits for part in mistake["parts"])
    return {
        "covered": len(covered),
        "scores": score_groups(list(ours.values()), list(covered.values())).basic,
        "merges": merges,
        "splits": splits,
        "labels": {item: covered[item] for item in shown if covered[item] not in LONE_LABELS},
    }


def _worst(wholes: Mapping[int, Hashable], parts: Mapping[int, Hashable]) -> list[dict[str, Any]]:
    """The groups of one labelling in which the other keeps the most pairs apart, with their parts."""
    groups: dict[Hashable, dict[Hashable, list[int]]] = defaultdict(lambda: defaultdict(list))
    for item, whole in wholes.items():
        groups[whole][parts[item]].append(item)
    divided = [sorted(group.values(), key=len, reverse=True) for group in groups.values() if len(group) > 1]
    divided.sort(key=_pairs_across, reverse=True)
    return [{"pairs": _pairs_across(group), "parts": group} for group in divided[:WORST]]


def _pairs_across(parts: Sequence[Sequence[int]]) -> int:
    return (sum(map(len, parts)) ** 2 - sum(len(part) ** 2 for part in parts)) // 2
