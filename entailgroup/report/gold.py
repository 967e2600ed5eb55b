"""The scores against gold labels, and the groups that cost the most."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from entailgroup.evaluation.groups import LONE_LABELS, score_groups
from entailgroup.run import Run

WORST = 20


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
        "scores": score_groups(list(ours.values()), list(covered.values())).to_dict(),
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
