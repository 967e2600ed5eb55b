"""The files of a run's folder that are for people and other programs."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import regex

from entailgroup import tables
from entailgroup.run import Run
from entailgroup.settings import CORRECTIONS, LEVELS
from entailgroup.store.digest import digest

FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
PLAIN_NUMBER = re.compile(r"[+-]?[\d.,]+%?")
NAME_WORD, LONGEST_NAME = regex.compile(r"[\p{L}\p{M}\p{N}]+"), 200  # In bytes.
JSON = json.JSONEncoder(ensure_ascii=False)
LINE_BREAK = re.compile("[\x85\u2028\u2029]")
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
KEYS = {
    "node": {"text": "string", **dict.fromkeys(LEVELS, "long")},
    "edge": {"relation": "string", "score": "double", "scorer": "string"},
}


def write_files(run: Run, folder: Path, report: bytes) -> None:
    _write_group_files(run, folder / "groups")
    _write_lines(folder / "sentences.jsonl", _sentences(run))
    _write_lines(folder / "edges.jsonl", _edges(run))
    _write_csv(folder / "groups.csv", tables.items(run))
    _write_csv(folder / "conflicts.csv", tables.conflicts(run))
    _write_csv(folder / "events.csv", tables.events(run))
    _write_csv(folder / CORRECTIONS, tables.corrections(run))
    _write_lines(folder / "digest.md", digest(run))
    _write_lines(folder / "graph.graphml", _graphml_lines(run))
    (folder / "report.html").write_bytes(report)


def one_line(text: str) -> str:
    return " ".join(text.splitlines())


def _write_group_files(run: Run, folder: Path) -> None:
    folder.mkdir()
    joined = [group for group in run.groups() if len(group.members) > 1]
    files = {f"{group.id:03}-{_file_name(group.name)}": group.members for group in joined}
    files["ungrouped"] = tuple(sorted(group.representative for group in run.groups()[len(joined) :]))
    for name, members in files.items():
        _write_lines(folder / f"{name}.txt", (one_line(run.items.texts[member]) for member in members))


def _file_name(name: str) -> str:
    """A person may have chosen the name."""
    return "-".join(NAME_WORD.findall(name)).encode()[:LONGEST_NAME].decode(errors="ignore")


def _sentences(run: Run) -> Iterator[str]:
    return (json_line(dict(zip(("id", "text", *LEVELS), row, strict=True))) for row in run.rows())


def _edges(run: Run) -> Iterator[str]:
    """There are many, so each name is encoded just once."""
    ids, encoded = list(map(json_line, run.items.ids)), cache(json_line)
    for source, target, relation, score, kept, scorer in run.edges.rows():
        yield (
            f'{{"source": {ids[source]}, "target": {ids[target]}, "relation": {encoded(relation)}, '
            f'"score": {score}, "kept": {encoded(kept)}, "scorer": {encoded(scorer)}}}'
        )


def _write_lines(path: Path, lines: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)


def json_line(value: object) -> str:
    """Readable in every script. Unicode's own line breaks are escaped, as some readers split at those."""
    return LINE_BREAK.sub(lambda found: f"\\u{ord(found[0]):04x}", JSON.encode(value))


def _write_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the byte-order mark.
        csv.writer(file).writerows(map(_inert, row) for row in rows)


def _inert(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(cell, str) and FORMULA.match(cell) and not PLAIN_NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell


def _graphml_lines(run: Run) -> Iterator[str]:
    """networkx's writer would first build a large tree in memory."""
    yield '<?xml version="1.0" encoding="utf-8"?>'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for element, keys in KEYS.items():
        for name, kind in keys.items():
            yield f'<key id="{name}" for="{element}" attr.name="{name}" attr.type="{kind}"/>'
    node, edge = ("".join(f'<data key="{name}">{{}}</data>' for name in keys) for keys in KEYS.values())
    yield '<graph edgedefault="directed">'
    ids = [quoteattr(NOT_XML.sub(lambda found: ascii(found[0]), item)) for item in run.items.ids]
    for item, (_, text, *groups) in zip(ids, run.rows(), strict=True):
        yield f"<node id={item}>{node.format(_text(text), *groups)}</node>"
    scorers = {scorer: _text(scorer) for scorer in set(run.edges.scorer)}
    for source, target, relation, score, _, scorer in run.edges.drawn.rows():
        data = edge.format(relation, score, scorers[scorer])
        yield f"<edge source={ids[source]} target={ids[target]}>{data}</edge>"
    yield "</graph></graphml>"


def _text(text: str) -> str:
    return escape(NOT_XML.sub(" ", text), {"\r": "&#13;"})
