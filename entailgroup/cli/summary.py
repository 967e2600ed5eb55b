"""What the terminal shows of each command's result."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from entailgroup.grouping.edges import CORRECTION
from entailgroup.store.digest import KINDS, counted

if TYPE_CHECKING:
    from entailgroup.grouping.growth import Growth
    from entailgroup.grouping.reasons import Explanation
    from entailgroup.run import Dispute, Group, Run
    from entailgroup.scoring.lone_pairs import PairScore

SHOWN = 8
DISPUTES_SHOWN, SIDES_SHOWN = 3, 4
WIDTH = 100


def run_summary(run: Run) -> str:
    items, level = run.items, run.settings.level
    joined = [group for group in run.groups() if len(group.members) > 1]
    lines = [
        f"{counted(len(items.ids), items.noun)}: {counted(len(joined), level)} of two or more, "
        f"and {len(run.groups()) - len(joined):,} alone."
    ]
    if items.skipped:
        lines.append(f"Skipped {counted(items.skipped, 'row')} with no text.")
    if run.settings.language != "en":
        lines.append(f"Read as language {run.settings.language!r}; --language chooses another.")
    if run.history.tuned:
        lines.append("Tuned on gold labels: scores against those labels are optimistic.")
    lines += map(_printable, [*items.notes, *run.origins.notes])
    lines += _groups(run, f"Largest {level}s:", [(group, "") for group in joined])
    none = [] if run.settings.scorer == "pakray" else ["", "No clear disputes found."]
    return "\n".join(lines + (_disputes(run, run.disputes) or none))


def growth_summary(growth: Growth, notes: Sequence[str]) -> str:
    run = growth.run
    lines = [
        f"Added {counted(growth.added, run.items.noun)}; the run has {len(run.items.ids):,}.",
        *map(_printable, [*notes, *run.origins.notes]),
    ]
    if growth.repeated:
        lines.append(f"Skipped {counted(growth.repeated, 'row')} that it already had.")
    return "\n".join(lines + _changes(growth))


def correction_summary(growth: Growth) -> str:
    lines = [
        f"The run obeys {counted(len(growth.run.corrections), 'correction')}, listed in corrections.csv."
    ]
    return "\n".join(lines + _changes(growth))


def why_summary(run: Run, ids: Sequence[str], explanation: Explanation) -> str:
    verdict = f"are in one {explanation.level}" if explanation.level else "share no group"
    lines = [_printable(f"{ids[0]} and {ids[1]} {verdict}."), ""]
    steps = explanation.steps.rows()
    for item in explanation.path or map(run.items.ids.index, ids):
        lines.append(_item(run, item))
        for source, _, relation, score, _, scorer in islice(steps, 1):
            verb = (
                "is entailed by" if relation == "entails" and source != item else relation.replace("_", " ")
            )
            lines.append(
                f"          {verb} ({'by a correction' if scorer == CORRECTION else f'{score:.2f}'})"
            )
    weak = explanation.level == "event" and (explanation.steps.score < 0.6).any()
    hint = ["A link is weak. `regroup --event-threshold 0.6` gives finer events."] if weak else []
    return "\n".join([*lines, "", *map(_printable, explanation.reasons), *hint]).rstrip()


def _groups(run: Run, title: str, groups: Sequence[tuple[Group, str]]) -> list[str]:
    """Each by its headline, with a remark."""
    lines = ["", title] if groups else []
    for group, remark in groups[:SHOWN]:
        outlets = run.origins.outlets_of(group.members)
        about = [
            counted(len(group.members), run.items.noun),
            counted(len(outlets), "outlet") * bool(outlets),
            remark,
        ]
        lines.append(f"{group.id:>6}  {_shown(run.items.texts[group.representative])}")
        lines.append(f"        {_printable(group.name)} ({', '.join(filter(None, about))})")
    return lines


def _changes(growth: Growth) -> list[str]:
    run, level = growth.run, growth.run.settings.level
    changed = {
        "new": [(group, "") for group in growth.new],
        "grown": [(group, f"{gain:,} new") for group, gain in growth.grown],
        "merged": [(group, f"from {_ids(parts)}") for group, parts in growth.merged],
        "split": [(parts[0], f"{group.id} is now {_ids(parts)}") for group, parts in growth.split],
    }
    lines = [
        line
        for change, groups in changed.items()
        for line in _groups(run, f"{counted(len(groups), f'{change} {level}')}:", groups)
    ]
    return lines + _disputes(run, growth.disputes, "new ")


def _ids(groups: Sequence[Group]) -> str:
    return " + ".join(str(group.id) for group in groups[:SHOWN]) + " + ..." * (len(groups) > SHOWN)


def _disputes(run: Run, disputes: Sequence[Dispute], adjective: str = "") -> list[str]:
    lines = []
    for noun in ("dispute", "update"):
        some = [dispute for dispute in disputes if (dispute.kind == "update") == (noun == "update")]
        lines += ["", f"{counted(len(some), adjective + noun)}, listed in conflicts.csv:"] * bool(some)
        for dispute in some[:DISPUTES_SHOWN]:
            lines.append(f"  {KINDS[dispute.kind]} (event {dispute.event}):")
            for side in dispute.sides[:SIDES_SHOWN]:
                who = [counted(len(side.members), run.items.noun), *side.outlets[:3], side.first_date]
                lines.append(f"{_shown(run.items.ids[side.members[0]]):>6}  {_shown(side.text, 2 * WIDTH)}")
                lines += [f"        {_shown(', '.join(filter(None, who)))}"] * (
                    len(side.members) > 1 or any(who[1:])
                )
    return lines


def _item(run: Run, item: int) -> str:
    return f"{_shown(run.items.ids[item]):>6}  {_shown(run.items.texts[item])}"


def pair_summary(result: PairScore) -> str:
    lines = [result.label]
    lines += [f"  {name:<14}{value:.3f}" for name, value in vars(result).items() if isinstance(value, float)]
    if result.features and result.matched:
        lines += ["", "Features (-1: the hypothesis has nothing to compare), and what they matched:"]
        for name, value in result.features.items():
            lines.append(f"  {name:<27}{value:7.3f}  {_shown('; '.join(result.matched[name]))}".rstrip())
    return "\n".join(lines)


def _printable(text: str) -> str:
    """One line, with no control character for the terminal to obey."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text).strip()


def _shown(text: str, width: int = WIDTH) -> str:
    line = _printable(text)
    return line if len(line) <= width else f"{line[: width - 3]}..."
