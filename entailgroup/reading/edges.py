"""Pairs that were scored elsewhere."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from entailgroup.errors import EntailgroupError
from entailgroup.reading.formats import read_table
from entailgroup.reading.table import Table, fold

CONTRADICTS = {"entails": False, "entailment": False, "contradicts": True, "contradiction": True}
NO_EDGE = {"neutral", "notentailment", "sameevent", "sametopic"}


class GivenEdge(NamedTuple):
    source: int
    target: int
    score: float
    contradicts: bool


def read_edges(path: Path, ids: Sequence[str]) -> list[GivenEdge]:
    """A table of `source` and `target` ids. `score` defaults to 1, and `relation` to entails."""
    table = read_table(path, {"source", "target", "score", "relation"})
    source, target, score = (table.find([{name}]) for name in ("source", "target", "score"))
    if source is None or target is None:
        raise EntailgroupError(f"{path} has no source and target among {table.listing}; name those columns.")
    scores = ["1"] * len(table.rows) if score is None else table.stripped(score)
    relations = relations_in(table)
    positions, edges = {item: position for position, item in enumerate(ids)}, []
    for row, ends in enumerate(zip(table.stripped(source), table.stripped(target), strict=True)):
        if relations[row] in NO_EDGE:
            continue
        if relations[row] not in CONTRADICTS:
            raise EntailgroupError(
                f"{table.place(row)} has an unknown relation; use entails, contradicts or neutral."
            )
        if unknown := [end for end in ends if end not in positions]:
            raise EntailgroupError(
                f"{table.place(row)} names {unknown[0]!r}, which is no id of the input; check it."
            )
        edges.append(
            GivenEdge(
                positions[ends[0]],
                positions[ends[1]],
                _probability(scores[row], table.place(row)),
                CONTRADICTS[relations[row]],
            )
        )
    if not edges:
        raise EntailgroupError(f"{path} holds no entailment or contradiction; leave out --edges.")
    return edges


def relations_in(table: Table) -> list[str]:
    relation = table.find([{"relation"}, {"label"}])
    return ["entails"] * len(table.rows) if relation is None else list(map(fold, table.stripped(relation)))


def _probability(cell: str, place: str) -> float:
    with suppress(ValueError):
        if 0 <= (value := float(cell.replace(",", "."))) <= 1:
            return value
    raise EntailgroupError(f"{place} has the score {cell!r}; give a probability from 0 to 1.")
