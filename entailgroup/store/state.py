"""The stored format of a run, and how to open any that a release has written.

Format 1 has no sentences, refusals or disputes, and numbers its scores by item.
"""

import json
from collections.abc import Mapping
from dataclasses import asdict, replace
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from entailgroup.analysis.sentences import Sentences
from entailgroup.errors import EntailgroupError
from entailgroup.grouping.edges import Edges, Verdicts
from entailgroup.reading import Items
from entailgroup.reading.corrections import is_corrected, read_corrections
from entailgroup.run import Conflict, Dispute, Group, History, Run, Side, Statement
from entailgroup.scoring.scores import Scores
from entailgroup.settings import CORRECTIONS, LEVELS, RUN_RECORD, Settings
from entailgroup.store.checkpoints import Checkpoints

FORMAT = 2
STATE, CACHE = "state", "cache"
NAMED = ("relation", "scorer")  # The edges' columns that are stored as indices into one list of names.


def write_state(run: Run, folder: Path) -> None:
    (folder / STATE).mkdir()
    levels = {
        level: [(group.id, group.name, group.members) for group in groups]
        for level, groups in run.levels.items()
    }
    names = {name: index for index, name in enumerate(sorted({*run.edges.relation, *run.edges.scorer}))}
    named = {column: np.fromiter(map(names.get, getattr(run.edges, column)), np.uint8) for column in NAMED}
    state = {
        "items": vars(run.items),
        "levels": levels,
        "names": list(names),
        "sentences": run.sentences.texts,
        "disputes": [asdict(dispute) for dispute in run.disputes],
        "statements": [asdict(statement) for statement in run.statements],
    }
    (folder / STATE / "items.json").write_text(json.dumps(state))
    tables = {"edges": vars(run.edges) | named, "scores": vars(run.scores), "rivalries": vars(run.rivalries)}
    tables["sentences"] = {"days": run.sentences.days, "of_item": run.sentences.of_item}
    tables |= {f"{level}-refusals": vars(refusals) for level, refusals in run.refusals.items()}
    for name, arrays in tables.items():
        np.savez(folder / STATE / f"{name}.npz", allow_pickle=False, **arrays)
    Checkpoints(folder / CACHE).store("analysis", run.analysis)


def write_record(run: Run, folder: Path, checksums: Mapping[str, str | None]) -> None:
    counts = {"items": len(run.items.ids), "skipped": run.items.skipped, "edges": len(run.edges)}
    counts |= {f"{level}s": len(run.groups(level)) for level in LEVELS}
    counts |= {"conflicts": len(run.conflicts), "disputes": len(run.disputes)}
    record = {
        "format": FORMAT,
        "version": version("entailgroup"),
        "settings": asdict(run.settings),
        "history": asdict(run.history),
        "models": run.models,
        "counts": run.counts | counts,
        "seconds": run.seconds,
        "files": checksums,
    }
    (folder / RUN_RECORD).write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")


def written(folder: Path) -> tuple[dict[str, str | None], int]:
    """The checksums of the files that a run wrote in the folder, if any did, and how many rows were added."""
    try:
        record = json.loads((folder / RUN_RECORD).read_bytes())
        return {RUN_RECORD: None, **record["files"]}, record["history"]["added"]
    except FileNotFoundError, ValueError, KeyError, TypeError:
        return {}, 0


def load(folder: str | PathLike[str], *, analysis: bool = True) -> Run:
    """Open a run's folder.

    Args:
        folder: One that `cluster` or `save` wrote, in this release or an earlier one.
        analysis: Also read its cached analysis, which only speeds up `add` and `regroup`.
    """
    folder = Path(folder)
    if not (folder / RUN_RECORD).is_file():
        raise EntailgroupError(f"{folder} has no run.json; name a folder that `entailgroup cluster` wrote.")
    try:
        record = json.loads((folder / RUN_RECORD).read_bytes())
        if record["format"] > FORMAT:
            raise EntailgroupError(
                f"{folder} has the newer format {record['format']}; upgrade entailgroup to read it."
            )
        run = _read(folder / STATE, record, Checkpoints(folder / CACHE).load("analysis") if analysis else {})
    except (OSError, ValueError, LookupError, TypeError, EOFError, BadZipFile) as error:
        raise EntailgroupError(
            f"{folder} is damaged ({error}); restore it, or run `cluster` again."
        ) from error
    if not is_corrected(folder):
        return run
    return replace(
        run, corrections=tuple(read_corrections(folder / CORRECTIONS, run.items, run.settings.level))
    )


def _read(folder: Path, record: dict[str, Any], analysis: dict[str, np.ndarray]) -> Run:
    def table(name: str) -> dict[str, np.ndarray]:
        with np.load(folder / f"{name}.npz") as arrays:
            return dict(arrays)

    state, edges = json.loads((folder / "items.json").read_bytes()), table("edges")
    given, names = state["items"], np.array(state["names"], object)
    columns = {name: tuple(cells) for name, cells in given["columns"].items()}
    items = Items(tuple(given["ids"]), tuple(given["texts"]), columns, given["skipped"], (), given["own_ids"])
    items = replace(items, kind=given.get("kind", items.kind), bodies_in=tuple(given.get("bodies_in", ())))
    if record["format"] == 1:
        sentences = Sentences(list(items.texts), np.full(len(items.ids), np.nan), np.arange(len(items.ids)))
    else:
        sentences = Sentences(state["sentences"], **table("sentences"))
    explained = [level for level in LEVELS if f"{STATE}/{level}-refusals.npz" in record["files"]]
    run = Run(
        items,
        Settings(**record["settings"]),
        Edges(**edges | {column: names[edges[column]] for column in NAMED}),
        {
            level: [Group(number, name, tuple(members)) for number, name, members in state["levels"][level]]
            for level in LEVELS
        },
        record["models"],
        record["counts"],
        record["seconds"],
        sentences,
        Scores(**table("scores")),
        {level: Verdicts(**table(f"{level}-refusals")) for level in explained},
        analysis,
        History(**record["history"]),
    )
    if record["format"] == 1:
        return replace(run, disputes=disputes_of_pairs(run))
    return replace(
        run,
        disputes=tuple(map(_dispute, state["disputes"])),
        rivalries=Scores(**table("rivalries")),
        statements=tuple(Statement(**_with_tuples(one)) for one in state["statements"]),
    )


def _dispute(stored: dict[str, Any]) -> Dispute:
    sides = tuple(Side(**_with_tuples(side)) for side in stored["sides"])
    conflicts = tuple(Conflict(**_with_tuples(conflict)) for conflict in stored["conflicts"])
    return Dispute(stored["id"], stored["event"], stored["kind"], sides, conflicts)


def _with_tuples(stored: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in stored.items()}


def disputes_of_pairs(run: Run) -> tuple[Dispute, ...]:
    """Each conflict of format 1 is a dispute between its two items, of no known kind."""
    texts, facts, events = run.items.texts, run.labels("fact").tolist(), run.labels("event").tolist()
    rows = sorted(run.edges[run.edges.relation == "contradicts"].rows(), key=lambda row: -row[3])
    return tuple(
        Dispute(
            number,
            events[first],
            "other",
            tuple(Side(texts[item], "", (item,), 1, (facts[item],), (), "") for item in (first, second)),
            (Conflict(first, second, score, (texts[first], texts[second])),),
        )
        for number, (first, second, _, score, *_) in enumerate(rows, 1)
    )
