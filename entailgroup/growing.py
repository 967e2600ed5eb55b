"""Add sentences to a finished run."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Unpack

import numpy as np

from entailgroup.errors import EntailgroupError
from entailgroup.grouping.groups import Group
from entailgroup.parallel import Machines, Workers
from entailgroup.reading import Items
from entailgroup.reading.repeats import new_rows
from entailgroup.run import Conflict, Run
from entailgroup.scoring.scores import Scores
from entailgroup.screening import candidates
from entailgroup.stages import Stages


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
    return add_files(run, {name: texts if isinstance(texts, Items) else Items.from_texts(texts)}, **machines)


def add_files(run: Run, files: Mapping[str, Items], **machines: Unpack[Machines]) -> Growth:
    if run.settings.edges:
        raise EntailgroupError("This run's scores came from --edges; run `cluster --edges` on all the pairs.")
    before, offered = len(run.items.ids), sum(len(items.ids) for items in files.values())
    items = run.items.join(*new_rows(run.items, files))
    if len(items.ids) == before:
        return Growth(run, 0, offered, [], [], [])
    stages = Stages.load(run.settings, items, Workers(**machines))
    _check_unchanged(run.models, stages.revisions)
    analysed = stages.analyse(items, run.items, run.analysis)
    # The new items may have shown that an old one ends in an outlet's name. That one is then scored again.
    unchanged = [
        one == other for one, other in zip(stages.claims(run.items), stages.claims(items), strict=False)
    ]
    kept = np.where(unchanged, analysed.places[:before], -1)
    old = np.isin(np.arange(len(analysed.corpus)), kept)
    blocks = candidates.involving(stages.pick_candidates(analysed.corpus), ~old)
    scores = Scores.join([run.scores.moved(kept), stages.score(analysed.corpus, blocks, old)])
    grown = stages.group(analysed, scores, run.counts["scored_pairs"] + candidates.count_ordered(blocks))
    levels = {level: _keep_ids(run, level, groups) for level, groups in grown.levels.items()}
    history = replace(run.history, added=run.history.added + len(items.ids) - before, floor=stages.floor)
    return _compare(run, replace(grown, levels=levels, history=history), offered)


def _check_unchanged(before: Mapping[str, str], now: Mapping[str, str]) -> None:
    """Only checksums tell: a new commit may have changed no more than a model's description."""
    for name in before.keys() & now.keys():
        if before[name] != now[name] and all(models[name].startswith("sha256:") for models in (before, now)):
            raise EntailgroupError(
                f"{name} has changed since it scored this run; put the earlier model back, "
                "or run `cluster` on all the sentences."
            )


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
