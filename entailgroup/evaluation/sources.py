"""A run's labels and edges, and a table's edges."""

import json
from collections.abc import Iterator
from pathlib import Path

from entailgroup.errors import EntailgroupError
from entailgroup.evaluation.edges import Edge
from entailgroup.reading.groups import Labelling
from entailgroup.reading.record import read_record
from entailgroup.reading.table import Table, fold
from entailgroup.settings import LEVELS


def read_run(folder: Path) -> Labelling:
    try:
        run = read_record(folder)
        level = LEVELS[LEVELS.index(run["settings"]["level"])]
        reading = run.get("history", {}).get("reading", {})
    except (OSError, ValueError, KeyError, TypeError):
        raise _damaged(folder / "run.json") from None
    rows = list(_read_fields(folder / "sentences.jsonl", "id", "text", *LEVELS))
    if not rows:
        raise _damaged(folder / "sentences.jsonl")
    ids, texts, *labels = zip(*rows, strict=True)
    return Labelling(folder, ids, texts, dict(zip(LEVELS, labels, strict=True)), level=level, reading=reading)


def read_run_edges(run: Labelling) -> list[Edge]:
    """Every `entails` edge, kept or not."""
    rows = _read_fields(run.path / "edges.jsonl", "source", "target", "relation")
    edges = [(source, target) for source, target, relation in rows if relation == "entails"]
    if not set(run.ids or ()).issuperset(item for edge in edges for item in edge):
        raise _damaged(run.path / "edges.jsonl")
    return edges


def _read_fields(path: Path, *names: str) -> Iterator[list[str]]:
    try:
        with path.open("rb") as lines:
            for line in filter(bytes.strip, lines):
                record = json.loads(line)
                yield [str(record[name]) for name in names]
    except (OSError, ValueError, KeyError, TypeError):
        raise _damaged(path) from None


def _damaged(path: Path) -> EntailgroupError:
    return EntailgroupError(f"{path} is missing or damaged; run `entailgroup cluster` again to rewrite it.")


def edges_in(table: Table) -> list[Edge] | None:
    """The table's edges, or None if it is not a table of edges."""
    source, target, relation = (table.find([{name}]) for name in ("source", "target", "relation"))
    if source is None or target is None:
        return None
    relations = ["entails"] * len(table.rows) if relation is None else table.stripped(relation)
    rows = zip(table.stripped(source), table.stripped(target), relations, strict=True)
    return [(first, second) for first, second, name in rows if fold(name) in ("entails", "entailment")]
