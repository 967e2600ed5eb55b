"""Items with their groups, from a table of labels or a folder of group files."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any

from entailgroup.errors import EntailgroupError
from entailgroup.reading.columns import Choices, title_and_body
from entailgroup.reading.corrections import is_corrected
from entailgroup.reading.files import Encoding, check_text, read_bytes, split_lines
from entailgroup.reading.formats import read_table
from entailgroup.reading.table import ID_NAMES, TEXT_NAMES, Names, Table, fold, wanted_names
from entailgroup.settings import LEVELS

LONE_CELLS = {"", "-1", "-1.0"}
GROUP_NAMES: Names = [
    {"group", "groupid"},
    {"cluster", "clusterid"},
    {"label", "gold", "goldlabel", "class"},
    {"story"},
]
LEVEL_NAMES: dict[str, Names] = {level: [{level}, {f"{level}id"}] for level in LEVELS}
DOCUMENT_NAMES: Names = [*TEXT_NAMES, {"document"}]
USUAL_NAMES: Names = [
    *ID_NAMES,
    *DOCUMENT_NAMES,
    *GROUP_NAMES,
    *chain(*LEVEL_NAMES.values()),
    {"source", "target"},
]


@dataclass(frozen=True)
class Labelling:
    """Items, known by id or text or both, with columns of labels named after levels, and one `general`."""

    path: Path
    ids: Sequence[str] | None
    texts: Sequence[str] | None
    columns: Mapping[str, Sequence[str]]
    general: str | None = None
    level: str | None = None
    claims: Sequence[tuple[str, str]] = ()  # Each item's disputed claim and its side, if the table has them.

    def __len__(self) -> int:
        return len(self.ids or self.texts or ())

    def column_for(self, level: str | None, remedy: str = "pass --level") -> str:
        """The level's own column, else the general one, else the only one."""
        for name in (level, self.general, next(iter(self.columns)) if len(self.columns) == 1 else None):
            if name and name in self.columns:
                return name
        raise EntailgroupError(f"{self.path} has no {level} column; {remedy} {' or '.join(self.columns)}.")


def read_groups(
    path: Path, text_column: str | None, gold_column: str | None, encoding: Encoding
) -> tuple[tuple[str, ...], list[str]]:
    """Texts and their events, to learn from. A lone item's label is ""."""
    if is_corrected(path):  # Its group files are of one level only.
        path = path / "sentences.jsonl"
    if path.is_dir():
        gold = read_group_files(path, gold_column, encoding)
    else:
        table = read_table(path, wanted_names(USUAL_NAMES, [gold_column, text_column]), encoding)
        gold = labels_in(table, gold_column, text_column)
    labels = gold.columns[gold.column_for(None if gold_column else "event", "choose with --gold-column")]
    kept = [(text, label) for text, label in zip(gold.texts or (), labels, strict=False) if text.strip()]
    if not kept:
        raise EntailgroupError(f"{path} has no texts to learn from; choose their column with --text-column.")
    for number, (text, _) in enumerate(kept, 1):
        check_text(text, f"{path}, text {number}")
    return tuple(text for text, _ in kept), [group_or_blank(label) for _, label in kept]


def group_or_blank(label: str) -> str:
    return "" if label in LONE_CELLS else label


def read_group_files(folder: Path, column: str | None = None, encoding: Encoding = None) -> Labelling:
    """One group a file and one sentence a line. A run's folder stands for its groups/."""
    if column:
        raise EntailgroupError(f"{folder} is a folder, with no columns; leave --gold-column out.")
    inside = folder / "groups" if (folder / "groups").is_dir() else folder
    # Hidden files are an editor's or the system's; an emptied file is a group that someone dissolved.
    paths = [path for path in sorted(inside.glob("[!.]*.[tT][xX][tT]")) if path.is_file()]
    members = [
        (path, line)
        for path in paths
        for line in split_lines(path, read_bytes(path), encoding)
        if line.strip()
    ]
    if not members:
        raise EntailgroupError(
            f"{inside} has no group files; give one .txt file a group, one sentence a line."
        )
    labels = ["-1" if path.stem.lower() == "ungrouped" else path.name for path, _ in members]
    return Labelling(
        folder, None, [line.rstrip("\r\n") for _, line in members], {"group": labels}, general="group"
    )


def read_label_table(path: Path, column: str | None = None, reading: Mapping[str, Any] = {}) -> Table:
    """`reading` has the options with which the labelled items were read. They serve where they fit."""
    chosen = {usual: reading.get(f"{usual}_column") for usual in ("text", "id")}
    encodings = ("utf-8", reading["encoding"]) if "encoding" in reading else None
    table = read_table(path, wanted_names(USUAL_NAMES, [column, *chosen.values()]), encodings)
    for usual, name in chosen.items():
        if name and fold(name) in (folded := [fold(heading) for heading in table.names]):
            renamed = {usual: f"other {usual}", fold(name): usual}
            table = replace(table, names=tuple(map(renamed.get, folded, table.names, strict=True)))
    return table


def labels_in(table: Table, column: str | None = None, text_column: str | None = None) -> Labelling:
    if not table.rows:
        raise EntailgroupError(f"{table.path} has no rows below its header; give one row an item.")
    has_sides = table.find([{"side"}]) is not None  # Then a claim is a label, and no text.
    text_names = [set(names) - {"claim"} for names in DOCUMENT_NAMES] if has_sides else DOCUMENT_NAMES
    id_index, text_index = table.find(ID_NAMES), table.find(text_names, text_column)
    title, body = (None, None) if text_column else title_and_body(table, Choices())
    text_index = text_index if None in (title, body) else title  # An article is known by its title.
    found = {level: index for level, names in LEVEL_NAMES.items() if (index := table.find(names)) is not None}
    general = table.find(GROUP_NAMES, column)
    others = [index for index in range(len(table.names)) if index not in (id_index, text_index)]
    if general is None and not found and len(others) == 1:
        general = others[0]
    if (id_index is None and text_index is None) or (general is None and not found):
        raise EntailgroupError(
            f"{table.path} has no clear items and labels among {table.listing}; "
            "name its columns 'id' or 'text', and 'group', or choose with --gold-column."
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
    has_claims = has_sides and table.find([{"claim"}]) is not None
    claims = list(zip(table.cells([{"claim"}]), table.cells([{"side"}]), strict=True)) if has_claims else []
    columns = {key: table.stripped(index) for key, index in found.items()}
    return Labelling(table.path, ids, texts, columns, name, level, claims)
