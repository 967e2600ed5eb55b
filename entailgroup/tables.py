"""A run as tables, for its CSV files and for data frames. The first row of each holds its headings."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from entailgroup.errors import EntailgroupError
from entailgroup.reading.corrections import HEADINGS, TEXT_HEADINGS
from entailgroup.settings import LEVELS, check_choice

if TYPE_CHECKING:
    from entailgroup.run import Run

Rows = Iterator[Sequence[object]]
LIBRARIES = ("pandas", "polars")


def frame(run: Run, table: str, library: str | None) -> Any:
    makers = {"items": items, "events": events, "disputes": disputes, "conflicts": conflicts}
    check_choice("table", table, tuple(makers))
    check_choice("library", library := library or next(filter(find_spec, LIBRARIES), LIBRARIES[0]), LIBRARIES)
    if not find_spec(library):
        raise EntailgroupError(f"A frame needs {library}; install it.")
    headings, *rows = makers[table](run)
    if table == "items":  # In the input's order, so that it lines up with the frame that was given.
        position = {item: index for index, item in enumerate(run.items.ids)}
        rows.sort(key=lambda row: position[str(row[0])])
    return import_module(library).DataFrame(
        {name: [row[at] for row in rows] for at, name in enumerate(headings)}
    )


def items(run: Run) -> Rows:
    items, labels = run.items, [run.labels(level).tolist() for level in LEVELS]
    ours = ["id", "text", "group", "group_name", "group_size", "representative", *LEVELS]
    yield _headings(ours, items.columns)
    for group in run.groups():
        about = group.id, group.name, len(group.members)
        for item in group.members:
            rest = (column[item] for column in (*labels, *items.columns.values()))
            yield [items.ids[item], items.texts[item], *about, item == group.representative, *rest]


def events(run: Run) -> Rows:
    yield (
        "event",
        "name",
        "headline",
        "size",
        "outlet_count",
        "outlets",
        "first_date",
        "last_date",
        "first_outlet",
        "disputes",
        "topic",
    )
    origins, topics = run.origins, run.labels("topic").tolist()
    disputed = Counter(dispute.event for dispute in run.disputes)
    for event in run.groups("event"):
        dated, outlets = origins.in_order(event.members), origins.outlets_of(event.members)
        about = event.id, event.name, run.items.headline(event.representative), len(event.members)
        first_outlets = origins.outlets_of(item for item in dated if not origins.is_before(dated[0], item))
        when = origins.span(dated)
        yield (
            *about,
            len(outlets),
            "; ".join(outlets),
            *when,
            "; ".join(first_outlets),
            disputed[event.id],
            topics[event.representative],
        )


def disputes(run: Run) -> Rows:
    """A row for each side."""
    yield "dispute", "event", "kind", "side", "text", "figure", "voices", "ids", "outlets", "first_date"
    for dispute in run.disputes:
        for number, side in enumerate(dispute.sides, 1):
            ids = "; ".join(run.items.ids[member] for member in side.members)
            about = side.text, side.figure, side.voices, ids, "; ".join(side.outlets), side.first_date
            yield dispute.id, dispute.event, dispute.kind, number, *about


def corrections(run: Run) -> Rows:
    """The texts are for the person who edits it."""
    yield *HEADINGS, *TEXT_HEADINGS
    for one in run.corrections:
        texts = (item and run.items.headline(run.items.ids.index(item)) for item in (one.first, one.second))
        yield *vars(one).values(), *texts


def conflicts(run: Run) -> Rows:
    items, names = run.items, {group.id: group.name for group in run.groups("event")}
    theirs = {name: cells for name, cells in items.columns.items() if name not in items.body_headings}
    headings = _headings(["id", "text", "fact"], theirs)
    columns: list[Sequence[object]] = [run.labels("fact").tolist(), *theirs.values()]
    yield [
        "event",
        "event_name",
        "score",
        *(f"{name}_{side}" for name in headings for side in "ab"),
        "dispute",
        "kind",
    ]
    for dispute in run.disputes:
        for conflict in dispute.conflicts:
            ends = conflict.first, conflict.second
            about = dispute.event, names[dispute.event], conflict.score, *(items.ids[end] for end in ends)
            cells = (column[end] for column in columns for end in ends)
            yield [*about, *conflict.texts, *cells, dispute.id, dispute.kind]


def _headings(ours: list[str], theirs: Iterable[str]) -> list[str]:
    return [*ours, *(f"input_{name}" if name.lower() in ours else name for name in theirs)]
