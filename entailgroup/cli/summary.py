"""What the terminal shows of each command's result."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING

from entailgroup.parallel import Workers
from entailgroup.settings import Settings

if TYPE_CHECKING:
    from entailgroup.grouping.growth import Growth
    from entailgroup.grouping.reasons import Explanation
    from entailgroup.reading import Items
    from entailgroup.run import Conflict, Group, Run
    from entailgroup.scoring.lone_pairs import PairScore
    from entailgroup.settings import Settings

SHOWN = 8
CONFLICTS_SHOWN = 3
WIDTH = 100
# Core-seconds on the machine in docs/benchmarks.md.
FOR_A_CHARACTER = {"pakray": 35e-6, "fast": 42e-6, "default": 150e-6, "accurate": 370e-6}
FOR_A_PAIR = {"pakray": 0.8e-6, "fast": 12e-6, "default": 12e-6, "accurate": 12e-6}
# Screening, grouping and writing stay on this machine, and gain little from more cores.
SECONDS_FOR_A_CHARACTER = 5e-6
GIGABYTES, GIGABYTES_FOR_A_CHARACTER = 1.2, 260e-9


def run_summary(run: Run) -> str:
    items, level = run.items, run.settings.level
    joined = [group for group in run.groups() if len(group.members) > 1]
    lines = [
        f"{_count(len(items.ids), 'sentence')}: {_count(len(joined), level)} of two or more, "
        f"and {len(run.groups()) - len(joined):,} alone."
    ]
    if items.skipped:
        lines.append(f"Skipped {_count(items.skipped, 'row')} with no text.")
    if run.settings.language != "en":
        lines.append(f"Read as language {run.settings.language!r}; --language chooses another.")
    if run.history.tuned:
        lines.append("Tuned on gold labels: scores against those labels are optimistic.")
    lines += map(_printable, items.notes)
    lines += _groups(run, f"Largest {level}s:", [(group, 0) for group in joined])
    none = [] if run.settings.scorer == "pakray" else ["", "No clear conflicts found."]
    return "\n".join(lines + (_conflicts(run, run.conflicts, "conflict") or none))


def growth_summary(growth: Growth, notes: Sequence[str]) -> str:
    run, level = growth.run, growth.run.settings.level
    lines = [
        f"Added {_count(growth.added, 'sentence')}; the run has {len(run.items.ids):,}.",
        *map(_printable, notes),
    ]
    if growth.repeated:
        lines.append(f"Skipped {_count(growth.repeated, 'row')} that it already had.")
    lines += _groups(run, f"{_count(len(growth.new), f'new {level}')}:", [(group, 0) for group in growth.new])
    lines += _groups(run, f"{_count(len(growth.grown), f'grown {level}')}:", growth.grown)
    return "\n".join(lines + _conflicts(run, growth.conflicts, "new conflict"))


def why_summary(run: Run, ids: Sequence[str], explanation: Explanation) -> str:
    verdict = f"are in one {explanation.level}" if explanation.level else "share no group"
    lines = [_printable(f"{ids[0]} and {ids[1]} {verdict}."), ""]
    steps = explanation.steps.rows()
    for item in explanation.path or map(run.items.ids.index, ids):
        lines.append(_item(run, item))
        for source, _, relation, score, *_ in islice(steps, 1):
            verb = (
                "is entailed by" if relation == "entails" and source != item else relation.replace("_", " ")
            )
            lines.append(f"          {verb} ({score:.2f})")
    weak = explanation.level == "event" and (explanation.steps.score < 0.6).any()
    hint = ["A link is weak. `regroup --event-threshold 0.6` gives finer events."] if weak else []
    return "\n".join([*lines, "", *map(_printable, explanation.reasons), *hint]).rstrip()


def cost_notice(items: Items, settings: Settings, workers: Workers) -> str | None:
    if (cost := forecast(items.texts, settings, workers)).seconds < 60:
        return None
    time = f"{_count(round(cost.seconds / 60), 'minute')} on {_count(workers.count, 'core')}"
    fast = forecast(items.texts, replace(settings, scorer="fast", nli_model=None), workers)
    quicker = " --scorer fast takes less than half as long." if 2 * fast.seconds < cost.seconds else ""
    return (
        f"{_count(len(items.ids), 'sentence')} will take {'at least' if settings.nli_model else 'roughly'} "
        f"{time}, and {cost.gigabytes:.0f} GB of memory.{quicker}"
    )


def _groups(run: Run, title: str, groups: Sequence[tuple[Group, int]]) -> list[str]:
    lines = ["", title] if groups else []
    for group, gain in groups[:SHOWN]:
        lines.append(
            f"{group.id:>6}  {group.name} ({len(group.members):,}{f', {gain:,} new' if gain else ''})"
        )
        lines.append(f"        {_shown(run.items.texts[group.representative])}")
    return lines


def _conflicts(run: Run, conflicts: Sequence[Conflict], noun: str) -> list[str]:
    lines = ["", f"{_count(len(conflicts), noun)}, listed in conflicts.csv:"] if conflicts else []
    for number, conflict in enumerate(conflicts[:CONFLICTS_SHOWN]):
        lines += [""] * bool(number) + [_item(run, conflict.first), _item(run, conflict.second)]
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


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _printable(text: str) -> str:
    """One line, with no control character for the terminal to obey."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text).strip()


def _shown(text: str) -> str:
    line = _printable(text)
    return line if len(line) <= WIDTH else f"{line[: WIDTH - 3]}..."


@dataclass(frozen=True)
class Forecast:
    seconds: float
    gigabytes: float


def forecast(texts: Sequence[str], settings: Settings, workers: Workers) -> Forecast:
    distinct, scorer = set(texts), settings.scorer if settings.scorer in FOR_A_PAIR else "default"
    if not workers.device.startswith("cpu") and scorer != "pakray":
        scorer = "fast"  # On a GPU, the cross-encoder is the lesser cost.
    characters, pairs = sum(map(len, distinct)), len(distinct) ** 2 * settings.all_pairs
    spread = characters * FOR_A_CHARACTER[scorer] + pairs * FOR_A_PAIR[scorer]
    return Forecast(
        spread / workers.count + characters * SECONDS_FOR_A_CHARACTER,
        GIGABYTES + characters * GIGABYTES_FOR_A_CHARACTER,
    )
