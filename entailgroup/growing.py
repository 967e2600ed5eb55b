"""Add sentences to a finished run."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count
from typing import Unpack

import numpy as np

from entailgroup.errors import EntailgroupError
from entailgroup.grouping.groups import Group
from entailgroup.parallel import Machines, Workers
from entailgroup.reading import Items
from entailgroup.reading.table import fold
from entailgroup.run import Conflict, Run
from entailgroup.scoring.scores import Scores
from entailgroup.screening import candidates
from entailgroup.stages import Stages

NUMERIC_DATE = re.compile(r"(\d{1,4})[./-](\d\d?)[./-](\d{1,4})(?:[ T]0?0:00(?::00)?)?")


@dataclass(frozen=True)
class Growth:
    """The grown run, and what is new in it at its own level."""

    run: Run
    added: int
    repeated: int  # Rows that the run already had.
    new: list[Group]
    grown: list[tuple[Group, int]]  # With the number of members that each gained.
    conflicts: list[Conflict]


def add(
    run: Run, texts: Iterable[str] | Items, *, name: str = "added", **machines: Unpack[Machines]
) -> Growth:
    """The new items get ids `name:id`. No old pair is scored again. Groups that persist keep their ids."""
    if run.settings.edges:
        raise EntailgroupError("This run's scores came from --edges; run `cluster --edges` on all the pairs.")
    offered = texts if isinstance(texts, Items) else Items.from_texts(texts)
    fresh, before = _not_in(run.items, offered), len(run.items.ids)
    if not fresh.ids:
        return Growth(run, 0, len(offered.ids), [], [], [])
    items = run.items.join(_with_free_ids(fresh, name, set(run.items.ids)))
    stages = Stages.load(run.settings, items, Workers(**machines))
    analysed = stages.analyse(items, run.items.texts, run.analysis)
    old = analysed.first_copies < before
    blocks = candidates.involving(stages.pick_candidates(analysed.corpus), ~old)
    scores = Scores.join([run.scores.renumbered(analysed.places), stages.score(analysed.corpus, blocks, old)])
    grown = stages.group(analysed, scores, run.counts["scored_pairs"] + candidates.count_ordered(blocks))
    levels = {level: _keep_ids(run, level, groups) for level, groups in grown.levels.items()}
    history = replace(run.history, added=run.history.added + len(fresh.ids), floor=stages.floor)
    return _compare(run, replace(grown, levels=levels, history=history), len(offered.ids))


def _not_in(old: Items, offered: Items) -> Items:
    """The rows that differ from every old row in their text, their other cells or an id of their own."""

    def contents(items: Items, row: int) -> tuple[str, frozenset[tuple[str, str]]]:
        cells = ((fold(name), _comparable(cells[row])) for name, cells in items.columns.items())
        return items.texts[row].strip(), frozenset(cell for cell in cells if cell[1])

    unmatched, fresh = defaultdict(list), []
    for row, item in enumerate(old.ids):
        unmatched[contents(old, row)].append(item)
    for row, item in enumerate(offered.ids):
        twins = unmatched[contents(offered, row)]
        same = (twin for twin in twins if not offered.own_ids or twin == item or twin.endswith(f":{item}"))
        if (twin := next(same, None)) is None:
            fresh.append(row)
        else:
            twins.remove(twin)
    return offered.take(fresh)


def _comparable(cell: str) -> str:
    """A spreadsheet respells dates on saving, so a date is known by its three numbers in any order."""
    date = NUMERIC_DATE.fullmatch(cell := cell.strip())
    return str(sorted(map(int, date.groups()))) if date else cell


def _with_free_ids(items: Items, name: str, taken: set[str]) -> Items:
    """A feed may bring each day's rows in a file of the same name, with the same line numbers."""
    attempts = (items.prefixed(name if number == 1 else f"{name}#{number}") for number in count(1))
    return next(attempt for attempt in attempts if taken.isdisjoint(attempt.ids))


def _keep_ids(run: Run, level: str, groups: list[Group]) -> list[Group]:
    """The new group that holds most of an old one takes its id, and its name too if that named a file."""
    old, labels = {group.id: group for group in run.groups(level)}, run.labels(level)
    overlaps = [
        (-size, old_id, place)
        for place, group in enumerate(groups)
        for old_id, size in Counter(
            labels[[member for member in group.members if member < len(labels)]].tolist()
        ).items()
    ]
    heirs: dict[int, Group] = {}
    free_ids = count(max(old) + 1)
    for _, old_id, place in sorted(overlaps):
        if old_id in old and place not in heirs:
            heirs[place] = old.pop(old_id)
    return [
        replace(group, id=heir.id, name=heir.name if len(heir.members) > 1 else group.name)
        if (heir := heirs.get(place))
        else replace(group, id=next(free_ids))
        for place, group in enumerate(groups)
    ]


def _compare(old: Run, run: Run, offered: int) -> Growth:
    before, files = len(old.items.ids), {group.id for group in old.groups() if len(group.members) > 1}
    gains = [
        (group, int((np.array(group.members) >= before).sum()))
        for group in run.groups()
        if len(group.members) > 1
    ]
    facts = run.labels("fact")
    known = {frozenset(facts[[conflict.first, conflict.second]]) for conflict in old.conflicts}
    return Growth(
        run,
        added := len(run.items.ids) - before,
        offered - added,
        [group for group, gain in gains if gain and group.id not in files],
        sorted(
            ((group, gain) for group, gain in gains if gain and group.id in files), key=lambda pair: -pair[1]
        ),
        [
            conflict
            for conflict in run.conflicts
            if frozenset(facts[[conflict.first, conflict.second]]) not in known
        ],
    )
