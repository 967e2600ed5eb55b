"""What the terminal shows of a run or of a scored pair."""

import re

from entailgroup.run import Run
from entailgroup.scoring.lone_pairs import PairScore

SHOWN = 8
CONFLICTS_SHOWN = 3
WIDTH = 100


def run_summary(run: Run) -> str:
    items = run.items
    joined = [group for group in run.groups() if len(group.members) > 1]
    lines = [
        f"{_count(len(items.ids), 'sentence')}: {_count(len(joined), run.settings.level)} of two or more, "
        f"and {len(run.groups()) - len(joined):,} alone."
    ]
    if items.skipped:
        lines.append(f"Skipped {_count(items.skipped, 'row')} with no text.")
    if joined:
        lines += ["", f"Largest {run.settings.level}s:"]
    for group in joined[:SHOWN]:
        lines.append(f"{group.id:>4}  {group.name} ({len(group.members):,})")
        lines.append(f"      {_shown(items.texts[group.representative])}")
    if run.conflicts:
        lines += ["", f"{_count(len(run.conflicts), 'conflict')}, the clearest first:"]
    for conflict in run.conflicts[:CONFLICTS_SHOWN]:
        lines.append(f"      {_shown(items.texts[conflict.first])}")
        lines.append(f"  vs  {_shown(items.texts[conflict.second])}")
    return "\n".join(lines)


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


def _shown(text: str) -> str:
    """One short line, with no control character for the terminal to obey."""
    line = re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text).strip()
    return line if len(line) <= WIDTH else f"{line[: WIDTH - 3]}..."
