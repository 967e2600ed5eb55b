"""A person's corrections, as corrections.csv holds them."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from entailgroup.errors import EntailgroupError
from entailgroup.reading.formats import read_table
from entailgroup.reading.items import Items
from entailgroup.reading.table import fold
from entailgroup.settings import CORRECTIONS, LEVELS, RUN_RECORD

HEADINGS = ("action", "level", "first", "second", "name")
TEXT_HEADINGS, OPENING = ("first_text", "second_text"), 60
INERT = re.compile(r"^'(?=\s*[=+\-@])")  # It keeps a spreadsheet from running a formula.
NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
ACTIONS = ("apart", "together", "rename")


@dataclass(frozen=True)
class Correction:
    """Two items, by their ids, are apart or together at a level. A rename names the first one's group."""

    action: str
    level: str
    first: str
    second: str = ""
    name: str = ""

    def __str__(self) -> str:
        return f"{self.action} {self.first} {self.second or repr(self.name)} ({self.level})"


def is_corrected(folder: Path) -> bool:
    """Whether a run's folder holds any correction."""
    path = folder / CORRECTIONS
    return (
        (folder / RUN_RECORD).exists() and path.exists() and len(path.read_bytes().strip().splitlines()) > 1
    )


def read_corrections(path: Path, items: Items, level: str) -> list[Correction]:
    """`level` is for the rows that give none."""
    table, known = read_table(path, set(HEADINGS)), set(items.ids)
    for heading in ("action", "first"):
        table.find([], heading)
    corrections, by_value = [], defaultdict(list)
    for position, item in enumerate(items.ids):
        by_value[_value(item)].append(position)
    rows = zip(*(table.cells([{fold(heading)}]) for heading in (*HEADINGS, *TEXT_HEADINGS)), strict=True)
    for row, (action, own_level, *cells) in enumerate(rows):
        first, second, name, *texts = (cell if cell in known else INERT.sub("", cell) for cell in cells)
        first, second = (
            _as_written(item, text, items, by_value)
            for item, text in zip((first, second), texts, strict=True)
        )
        correction = Correction(
            action.lower(), own_level.lower().removesuffix("s") or level, first, second, name
        )
        corrections.append(checked(correction, known, table.place(row)))
    return corrections


def _value(item: str) -> float | None:
    return float(item.replace(",", ".")) if NUMBER.fullmatch(item) else None


def _as_written(item: str, text: str, items: Items, by_value: Mapping[float | None, list[int]]) -> str:
    """A spreadsheet saves the ids 007 and 2.10 as 7 and 2.1. The text beside one tells which was meant."""
    if not (text and NUMBER.fullmatch(item)):
        return item
    alike = by_value.get(_value(item), [])
    meant = [items.ids[at] for at in alike if items.headline(at).startswith(text[:OPENING])]
    return meant[0] if meant and item not in meant else item


def checked(correction: Correction, ids: Collection[str], where: str) -> Correction:
    for word, choices in [(correction.action, ACTIONS), (correction.level, LEVELS)]:
        if word not in choices:
            raise EntailgroupError(f"{where} has {word!r}; choose from {', '.join(choices)}.")
    is_rename = correction.action == "rename"
    for item in [correction.first] if is_rename else [correction.first, correction.second]:
        if item not in ids:
            raise EntailgroupError(f"{where} names the id {item!r}, which the run lacks; see groups.csv.")
    if is_rename and not correction.name.strip():
        raise EntailgroupError(f"{where} gives the group no name; write one.")
    if correction.first == correction.second:
        raise EntailgroupError(f"{where} names {correction.first!r} twice; give two ids.")
    return correction
