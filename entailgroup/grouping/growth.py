"""What `add` or `correct` has changed in a run."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import combinations

from entailgroup.run import Conflict, Dispute, Group, Run


@dataclass(frozen=True)
class Growth:
    """The grown run, and what has changed at its own level. Only groups of two or more count."""

    run: Run
    added: int
    repeated: int  # Rows that the run already had.
    new: list[Group] = field(default_factory=list)
    grown: list[tuple[Group, int]] = field(default_factory=list)  # With the number of new items in each.
    merged: list[tuple[Group, list[Group]]] = field(default_factory=list)  # With the earlier groups in each.
    split: list[tuple[Group, list[Group]]] = field(default_factory=list)  # Earlier groups, with their parts.
    disputes: list[Dispute] = field(default_factory=list)  # Those with a new side, updates among them.
    conflicts: list[Conflict] = field(default_factory=list)  # Between sides that did not conflict before.


def compared(old: Run, run: Run, offered: int = 0) -> Growth:
    """`run` has the old items first."""
    before, added = len(old.items.ids), len(run.items.ids) - len(old.items.ids)
    earlier = {group.id: group for group in old.groups() if len(group.members) > 1}
    groups, labels = {group.id: group for group in run.groups()}, run.labels().tolist()
    gains = [(group, sum(member >= before for member in group.members)) for group in run.groups()]
    gains = [(group, gain) for group, gain in gains if gain and len(group.members) > 1]
    grown = [
        (group, gain)
        for group, gain in gains
        if group.id in earlier and len(group.members) > len(earlier[group.id].members)
    ]
    sources, split = defaultdict(list), []
    for group in earlier.values():
        homes = [labels[member] for member in group.members]
        parts = sorted(set(homes), key=lambda home: (-homes.count(home), home))
        sources[parts[0]].append(group)
        split += [(group, [groups[part] for part in parts])] * (len(parts) > 1)
    news = _new_conflicts(old, run)
    return Growth(
        run,
        added,
        offered - added,
        [group for group, _ in gains if group.id not in earlier],
        sorted(grown, key=lambda pair: -pair[1]),
        [(groups[home], some) for home, some in sources.items() if len(some) > 1],
        split,
        [dispute for dispute in run.disputes if not news.isdisjoint(dispute.conflicts)],
        [conflict for conflict in run.conflicts if conflict in news],
    )


def _new_conflicts(old: Run, run: Run) -> set[Conflict]:
    sides = defaultdict(set)  # Of each item, in the earlier disputes.
    for dispute in old.disputes:
        for number, side in enumerate(dispute.sides):
            for member in side.members:
                sides[member].add((dispute.id, number))
    news = set()
    for dispute in run.disputes:
        before = [set().union(*(sides[member] for member in side.members)) for side in dispute.sides]
        for conflict, (ours, theirs) in zip(dispute.conflicts, combinations(before, 2), strict=True):
            if not any(one[0] == other[0] and one != other for one in ours for other in theirs):
                news.add(conflict)
    return news
