"""The files of a run's folder."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import networkx as nx

from entailgroup.report import write_report
from entailgroup.run import Run
from entailgroup.settings import LEVELS

FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
PLAIN_NUMBER = re.compile(r"[+-]?[\d.,]+%?")
JSON = json.JSONEncoder(ensure_ascii=False)
LINE_BREAK = re.compile("[\x85\u2028\u2029]")
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_files(run: Run, folder: Path, gold: Sequence[str | None] | None) -> None:
    _write_group_files(run, folder / "groups")
    _write_json_lines(folder / "sentences.jsonl", _sentences(run))
    _write_json_lines(folder / "edges.jsonl", _edges(run))
    _write_csv(folder / "groups.csv", _group_rows(run))
    _write_csv(folder / "conflicts.csv", _conflict_rows(run))
    _write_graph(run, folder / "graph.graphml")
    write_report(run, folder / "report.html", gold)


def one_line(text: str) -> str:
    return " ".join(text.splitlines())


def _write_group_files(run: Run, folder: Path) -> None:
    folder.mkdir()
    joined = [group for group in run.groups() if len(group.members) > 1]
    files = {f"{group.id:03}-{group.name.replace(' ', '-')}": group.members for group in joined}
    files["ungrouped"] = tuple(sorted(group.representative for group in run.groups()[len(joined) :]))
    for name, members in files.items():
        lines = "".join(f"{one_line(run.items.texts[member])}\n" for member in members)
        (folder / f"{name}.txt").write_text(lines, encoding="utf-8")


def _sentences(run: Run) -> Iterator[dict[str, Any]]:
    labels = (run.labels(level).tolist() for level in LEVELS)
    for row in zip(run.items.ids, run.items.texts, *labels, strict=True):
        yield dict(zip(("id", "text", *LEVELS), row, strict=True))


def _edges(run: Run) -> Iterator[dict[str, Any]]:
    ids = run.items.ids
    for source, target, *rest in run.edges.rows():
        yield dict(zip(vars(run.edges), (ids[source], ids[target], *rest), strict=True))


def _group_rows(run: Run) -> Iterator[Sequence[object]]:
    items, labels = run.items, [run.labels(level).tolist() for level in LEVELS]
    ours = ["id", "text", "group", "group_name", "group_size", "representative", *LEVELS]
    yield _headings(ours, items.columns)
    for group in run.groups():
        about = group.id, group.name, len(group.members)
        for item in group.members:
            rest = (column[item] for column in (*labels, *items.columns.values()))
            yield [items.ids[item], items.texts[item], *about, item == group.representative, *rest]


def _conflict_rows(run: Run) -> Iterator[Sequence[object]]:
    items, facts, events = run.items, run.labels("fact").tolist(), run.labels("event")
    names = {group.id: group.name for group in run.groups("event")}
    ours = ["id", "text", "fact"]
    headings = _headings(ours, items.columns)
    columns: list[Sequence[object]] = [items.ids, items.texts, facts, *items.columns.values()]
    yield ["event", "event_name", "score", *(f"{name}_{side}" for name in headings for side in "ab")]
    for conflict in run.conflicts:
        cells = (column[item] for column in columns for item in (conflict.first, conflict.second))
        yield [event := events[conflict.first], names[event], conflict.score, *cells]


def _headings(ours: list[str], theirs: Iterable[str]) -> list[str]:
    return [*ours, *(f"input_{name}" if name.lower() in ours else name for name in theirs)]


def _write_json_lines(path: Path, records: Iterable[dict[str, Any]]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{json_line(record)}\n" for record in records)


def json_line(record: dict[str, Any]) -> str:
    """Readable in every script. Unicode's own line breaks are escaped, as some readers split at those."""
    return LINE_BREAK.sub(lambda found: f"\\u{ord(found[0]):04x}", JSON.encode(record))


def _write_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the byte-order mark.
        csv.writer(file).writerows(map(_inert, row) for row in rows)


def _inert(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(cell, str) and FORMULA.match(cell) and not PLAIN_NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell


def _write_graph(run: Run, path: Path) -> None:
    ids = tuple(NOT_XML.sub(lambda found: ascii(found[0]), item) for item in run.items.ids)
    texts = tuple(NOT_XML.sub(" ", text) for text in run.items.texts)
    graph = replace(run, items=replace(run.items, ids=ids, texts=texts)).graph
    nx.write_graphml(graph, path, prettyprint=False)
