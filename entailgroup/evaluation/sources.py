"""Labels and edges from wherever they are kept: a run's folder, a table, or a folder of group files."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from entailgroup.errors import EntailgroupError
from entailgroup.evaluation.edges import Edge
from entailgroup.reading.files import read_bytes, split_lines
from entailgroup.reading.formats import read_table
from entailgroup.reading.table import ID_NAMES, TEXT_NAMES, Names, Table, fold, wanted_names
from entailgroup.settings import LEVELS, RUN_FORMAT

GROUP_NAMES: Names = [{"group", "groupid"}, {"cluster", "clusterid"}, {"label", "gold", "goldlabel", "class"}]
LEVEL_NAMES: dict[str, Names] = {level: [{level}, {f"{level}id"}] for level in LEVELS}
DOCUMENT_NAMES: Names = [*TEXT_NAMES, {"document"}]


@dataclass(frozen=True)
class Labelling:
    """Items, known by id or text or both, with columns of labels named after levels, and one `general`."""

    path: Path
    ids: Sequence[str] | None
    texts: Sequence[str] | None
    columns: dict[str, Sequence[str]]
    general: str | None = None
    level: str | None = None

    def __len__(self) -> int:
        return len(self.ids or self.texts or ())

    def column_for(self, level: str | None) -> str:
        """The level's own column, else the general one, else the only one."""
        for name in (level, self.general, next(iter(self.columns)) if len(self.columns) == 1 else None):
            if name in self.columns:
                return name
        raise EntailgroupError(
            f"{self.path} has no {level} column; pass --level {' or '.join(self.columns)}."
        )


def read_run(folder: Path) -> Labelling:
    if not (folder / "run.json").is_file():
        raise EntailgroupError(f"{folder} has no run.json; name a folder that `entailgroup cluster` wrote.")
    try:
        run = json.loads((folder / "run.json").read_bytes())
        if run["format"] > RUN_FORMAT:
            raise EntailgroupError(
                f"{folder} has the newer format {run['format']}; upgrade entailgroup to read it."
            )
        level = LEVELS[LEVELS.index(run["settings"]["level"])]
    except (OSError, ValueError, KeyError, TypeError):
        raise _damaged(folder / "run.json") from None
    rows = list(_read_fields(folder / "sentences.jsonl", "id", "text", *LEVELS))
    if not rows:
        raise _damaged(folder / "sentences.jsonl")
    ids, texts, *labels = zip(*rows, strict=True)
    return Labelling(folder, ids, texts, dict(zip(LEVELS, labels, strict=True)), level=level)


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


def read_group_files(folder: Path) -> Labelling:
    """One group a file and one sentence a line. A run's folder stands for its groups/."""
    inside = folder / "groups" if (folder / "groups").is_dir() else folder
    # Hidden files are an editor's or the system's; an emptied file is a group that someone dissolved.
    paths = [path for path in sorted(inside.glob("[!.]*.[tT][xX][tT]")) if path.is_file()]
    members = [(path, line) for path in paths for line in split_lines(path, read_bytes(path)) if line.strip()]
    if not members:
        raise EntailgroupError(
            f"{inside} has no group files; give one .txt file a group, one sentence a line."
        )
    labels = ["-1" if path.stem.lower() == "ungrouped" else path.name for path, _ in members]
    return Labelling(folder, None, [line for _, line in members], {"group": labels}, general="group")


def read_label_table(path: Path, column: str | None = None) -> Table:
    level_names = [names for usual in LEVEL_NAMES.values() for names in usual]
    usual = [*ID_NAMES, *DOCUMENT_NAMES, *GROUP_NAMES, *level_names, {"source", "target"}]
    table = read_table(path, wanted_names(usual, [column]))
    if not table.rows:
        raise EntailgroupError(f"{path} has no rows below its header; give one row an item.")
    return table


def edges_in(table: Table) -> list[Edge] | None:
    """The table's edges, or None if it is not a table of edges."""
    source, target, relation = (table.find([{name}]) for name in ("source", "target", "relation"))
    if source is None or target is None:
        return None
    relations = ["entails"] * len(table.rows) if relation is None else table.stripped(relation)
    rows = zip(table.stripped(source), table.stripped(target), relations, strict=True)
    return [(first, second) for first, second, name in rows if fold(name) in ("entails", "entailment")]


def labels_in(table: Table, column: str | None = None) -> Labelling:
    id_index, text_index = table.find(ID_NAMES), table.find(DOCUMENT_NAMES)
    found = {level: index for level, names in LEVEL_NAMES.items() if (index := table.find(names)) is not None}
    general = table.find(GROUP_NAMES, column)
    others = [index for index in range(len(table.names)) if index not in (id_index, text_index)]
    if general is None and not found and len(others) == 1:
        general = others[0]
    if (id_index is None and text_index is None) or (general is None and not found):
        raise EntailgroupError(
            f"{table.path} has no clear items and labels among {table.listing}; "
            "name its columns 'id' or 'text', and 'group'."
        )
    name = None
    if general is not None:
        name = next((level for level, index in found.items() if index == general), table.names[general])
        found[name] = general
    ids = None if id_index is None else table.stripped(id_index)
    for repeated, count in Counter(filter(None, ids or ())).most_common(1):
        if count > 1:
            raise EntailgroupError(f"{table.path} repeats the id {repeated!r}; give each item one row.")
    texts = None if text_index is None else table.texts(text_index)
    level = None if name else next(iter(found)) if len(found) == 1 else "event"
    return Labelling(
        table.path, ids, texts, {key: table.stripped(i) for key, i in found.items()}, name, level
    )
