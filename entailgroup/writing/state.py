"""What a run's folder holds for `add`, `regroup` and `why`, and how to open it again."""

import json
from dataclasses import asdict
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from entailgroup.checkpoints import Checkpoints
from entailgroup.errors import EntailgroupError
from entailgroup.grouping.edges import Edges
from entailgroup.grouping.groups import Group
from entailgroup.reading import Items
from entailgroup.reading.record import read_record
from entailgroup.run import History, Run
from entailgroup.scoring.scores import Scores
from entailgroup.settings import LEVELS, RUN_FORMAT, Settings

CACHE = "cache"
NAMED = ("relation", "scorer")


def record(run: Run) -> dict[str, Any]:
    counts = {"items": len(run.items.ids), "skipped": run.items.skipped, "edges": len(run.edges)}
    counts |= {f"{level}s": len(run.groups(level)) for level in LEVELS} | {"conflicts": len(run.conflicts)}
    return {
        "format": RUN_FORMAT,
        "version": version("entailgroup"),
        "settings": asdict(run.settings),
        "history": asdict(run.history),
        "models": run.models,
        "counts": run.counts | counts,
        "seconds": run.seconds,
    }


def write_state(run: Run, folder: Path) -> None:
    (folder / "state").mkdir()
    levels = {
        level: [(group.id, group.name, group.members) for group in groups]
        for level, groups in run.levels.items()
    }
    # An edge's relation and scorer are stored as places in one list of names.
    names = {name: place for place, name in enumerate(sorted({*run.edges.relation, *run.edges.scorer}))}
    named = {column: np.fromiter(map(names.get, getattr(run.edges, column)), np.uint8) for column in NAMED}
    state = {"items": vars(run.items), "levels": levels, "names": list(names)}
    (folder / "state" / "items.json").write_text(json.dumps(state))
    np.savez(folder / "state" / "edges.npz", allow_pickle=False, **vars(run.edges) | named)
    np.savez(folder / "state" / "scores.npz", allow_pickle=False, **vars(run.scores))
    Checkpoints(folder / CACHE).store("analysis", run.analysis)


def load(folder: str | PathLike[str], *, analysis: bool = True) -> Run:
    """Open a run's folder. Its cached `analysis` only speeds up `add` and `regroup`."""
    folder = Path(folder)
    try:
        saved = read_record(folder)
        return _read(folder, saved, Checkpoints(folder / CACHE).load("analysis") if analysis else {})
    except (OSError, ValueError, LookupError, TypeError, EOFError, BadZipFile) as error:
        raise EntailgroupError(
            f"{folder} is damaged ({error}); restore it, or run `cluster` again."
        ) from error


def _read(folder: Path, saved: dict[str, Any], analysis: dict[str, np.ndarray]) -> Run:
    state = json.loads((folder / "state" / "items.json").read_bytes())
    given = state["items"]
    columns = {name: tuple(cells) for name, cells in given["columns"].items()}
    items = Items(tuple(given["ids"]), tuple(given["texts"]), columns, given["skipped"], (), given["own_ids"])
    levels = {
        level: [Group(number, name, tuple(members)) for number, name, members in state["levels"][level]]
        for level in LEVELS
    }
    with np.load(folder / "state" / "scores.npz") as arrays:
        scores = Scores(**arrays)
    with np.load(folder / "state" / "edges.npz") as arrays:
        names = np.array(state["names"], object)
        edges = Edges(**dict(arrays) | {column: names[arrays[column]] for column in NAMED})
    settings, history = Settings(**saved["settings"]), History(**saved["history"])
    return Run(
        items,
        settings,
        edges,
        levels,
        saved["models"],
        saved["counts"],
        saved["seconds"],
        scores,
        analysis,
        history,
    )
