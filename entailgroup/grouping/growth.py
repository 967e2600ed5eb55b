"""What `add` has changed in a run."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import count

from entailgroup.run import Conflict, Group, Run


@dataclass(frozen=True)
class Growth:
    """The grown run, and what is new in it at its own level."""

    run: Run
    added: int
    repeated: int  # Rows that the run already had.
    new: list[Group]
    grown: list[tuple[Group, int]]  # With the number of members that each gained.
    conflicts: list[Conflict]


def compared(old: Run, run: Run, offered: int) -> Growth:
    """`run` has the old items first. Groups that persist get their old ids."""
    before, added = len(old.items.ids), len(run.items.ids) - len(old.items.ids)
    levels = {level: _keep_ids(old, level, groups) for level, groups in run.levels.items()}
    run = replace(run, levels=levels, history=replace(run.history, added=old.history.added + added))
    had_file = {group.id for group in old.groups() if len(group.members) > 1}
    gains = [(group, sum(member >= before for member in group.members)) for group in run.groups()]
    gains = [(group, gain) for group, gain in gains if gain and len(group.members) > 1]
    new = [group for group, _ in gains if group.id not in had_file]
    grown = sorted((pair for pair in gains if pair[0].id in had_file), key=lambda pair: -pair[1])
    facts = run.labels("fact")
    known = {frozenset(facts[[conflict.first, conflict.second]]) for conflict in old.conflicts}
    conflicts = [one for one in run.conflicts if frozenset(facts[[one.first, one.second]]) not in known]
    return Growth(run, added, offered - added, new, grown, conflicts)


def _keep_ids(run: Run, level: str, groups: list[Group]) -> list[Group]:
    """The new group that holds most of an old one takes its id, and its name too if that named a file."""
    old, labels = {group.id: group for group in run.groups(level)}, run.labels(level).tolist()
    overlaps = Counter(
        (labels[member], index)
        for index, group in enumerate(groups)
        for member in group.members
        if member < len(labels)
    )
    predecessors: dict[int, Group] = {}
    free_ids = count(max(old) + 1)
    for old_id, index in sorted(overlaps, key=lambda pair: (-overlaps[pair], pair)):
        if old_id in old and index not in predecessors:
            predecessors[index] = old.pop(old_id)
    return [
        replace(group, id=earlier.id, name=earlier.name if len(earlier.members) > 1 else group.name)
        if (earlier := predecessors.get(index))
        else replace(group, id=next(free_ids))
        for index, group in enumerate(groups)
    ]
