"""digest.md: the largest events, with what their reports agree on and dispute, for an editor."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from entailgroup.run import Dispute, Group, Run

EVENTS, DISPUTED_EVENTS = 15, 5  # The largest, and then further ones that have a dispute.
AGREED, DISPUTES, OUTLETS = 3, 3, 5
MARKUP = re.compile(r"[\\`*_\[\]<>|~&$!#]|(?<=\w):(?=//)|(?<=www)\.|@")
KINDS = {"figure": "Rival figures", "denial": "Denied", "other": "Disputed", "update": "Update, latest first"}


def digest(run: Run) -> Iterator[str]:
    events = [event for event in run.groups("event") if len(event.members) > 1]
    disputes, agreed = defaultdict(list), _agreed(run)
    for dispute in run.disputes:
        disputes[dispute.event].append(dispute)
    shown = events[:EVENTS] + [event for event in events[EVENTS:] if event.id in disputes][:DISPUTED_EVENTS]
    yield "# Digest\n"
    yield (
        f"{counted(len(run.items.ids), run.items.noun)}, {counted(len(events), 'event')} of two or more, "
        f"and {counted(len(run.disputes), 'dispute')}."
    )
    if len(shown) < len(events):
        yield "These are the main ones; events.csv has all."
    for event in shown:
        yield f"\n## {_text(run.items.headline(event.representative))}\n"
        yield _about(run, event)
        if lines := [
            *agreed[event.id][:AGREED],
            *(line for one in disputes[event.id][:DISPUTES] for line in _dispute(one)),
        ]:
            yield from ["", *lines]


def _about(run: Run, event: Group) -> str:
    origins, parts = run.origins, [f"Event {event.id}: {counted(len(event.members), run.items.noun)}"]
    if dated := origins.in_order(event.members):
        parts.append(" to ".join(dict.fromkeys(origins.span(dated))))
    if outlets := origins.outlets_of([*dated, *event.members]):
        parts.append(_listed(outlets))
    return " · ".join(parts)


def _agreed(run: Run) -> dict[int, list[str]]:
    """By event. What lies on one side of a dispute is not agreed."""
    agreed, events = defaultdict(list), run.labels("event")
    for statement in run.statements:
        agreed[statement.event].append(
            f"- Agreed: {_text(statement.text)} ({_listed(statement.outlets) or statement.voices})"
        )
    disputed = {member for dispute in run.disputes for member in dispute.members}
    for fact in run.groups("fact") if run.items.noun == "sentence" else ():
        if len(fact.members) > 1 and disputed.isdisjoint(fact.members):
            who = _listed(run.origins.outlets_of(fact.members)) or len(fact.members)
            agreed[events[fact.representative]].append(
                f"- Agreed: {_text(run.items.headline(fact.representative))} ({who})"
            )
    return agreed


def _dispute(dispute: Dispute) -> Iterator[str]:
    yield f"- **{KINDS[dispute.kind]}:**"
    for side in dispute.sides:
        who = ", ".join(filter(None, [_listed(side.outlets) or str(side.voices), side.first_date]))
        yield f"  - “{_text(side.text[:400])}” ({who})"


def _listed(outlets: Sequence[str]) -> str:
    more = f" and {len(outlets) - OUTLETS:,} more" if outlets[OUTLETS:] else ""
    return _text(", ".join(outlets[:OUTLETS])) + more


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _text(text: str) -> str:
    """On one line, and never markup, an image or a link."""
    return MARKUP.sub(r"\\\g<0>", re.sub(r"[\s\x00-\x1f]+", " ", text).strip())
