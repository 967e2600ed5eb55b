"""The items to group, from plain text, tables or Python strings."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from entailgroup.errors import EntailgroupError
from entailgroup.reading.formats import read_table_or_lines
from entailgroup.reading.table import ID_NAMES, TEXT_NAMES, Table, wanted_names
from entailgroup.reading.texts import check_text


@dataclass(frozen=True)
class Items:
    """Aligned ids, texts and other columns. `skipped` counts table rows with an empty text."""

    ids: tuple[str, ...]
    texts: tuple[str, ...]
    columns: dict[str, tuple[str, ...]] = field(default_factory=dict)
    skipped: int = 0

    @classmethod
    def from_texts(cls, texts: Iterable[str]) -> Self:
        """One item for every text, blank ones too, so that results line up with the caller's list."""
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable) or hasattr(texts, "columns"):
            raise EntailgroupError(
                f"Expected several texts but got one {type(texts).__name__}; pass a list of strings."
            )
        given = tuple(texts)
        if not given:
            raise EntailgroupError("There are no texts; pass a list with at least one string.")
        for number, text in enumerate(given, 1):
            check_text(text, f"Text {number}")
        return cls(tuple(str(number) for number in range(1, len(given) + 1)), given)


def read_items(
    paths: Sequence[Path],
    *,
    text_column: str | None = None,
    id_column: str | None = None,
    encoding: str | None = None,
) -> Items:
    """The items of all the files, in order. Ids from the second file on are `file:id`."""
    if not paths:
        raise EntailgroupError("There is no input; name at least one file.")
    parts, tables = [], 0
    for path in paths:
        content = read_table_or_lines(
            path, wanted_names([*ID_NAMES, *TEXT_NAMES], [text_column, id_column]), encoding
        )
        if isinstance(content, Table):
            parts.append(_from_table(content, text_column, id_column))
            tables += 1
        else:
            parts.append(_from_lines(path, content))
    if not tables and (column := text_column or id_column):
        raise EntailgroupError(
            f"{paths[0]} is plain text, with no column {column!r}; leave the column option out."
        )
    return _join(paths, parts)


def _from_lines(path: Path, lines: Sequence[str]) -> Items:
    texts = {number: line.rstrip("\r\n") for number, line in enumerate(lines, 1) if line.strip()}
    for number, text in texts.items():
        check_text(text, f"{path}, line {number}")
    return Items(tuple(map(str, texts)), tuple(texts.values()))


def _from_table(table: Table, text_column: str | None, id_column: str | None) -> Items:
    id_index = table.find(ID_NAMES, id_column, "choose one with --id-column")
    text_index = table.find(TEXT_NAMES, text_column, "choose one with --text-column")
    if text_index is None:
        raise EntailgroupError(
            f"{table.path} has no clear text column among {table.listing}; "
            "choose one with --text-column, or add a header row that names it 'text'."
        )
    texts = table.texts(text_index)
    kept = [row for row, text in enumerate(texts) if text.strip()]
    if not kept:
        raise EntailgroupError(
            f"{table.path} has no text in column {table.names[text_index]!r}; "
            "fill it, or choose another with --text-column."
        )
    ids = [str(line) for line in table.numbers] if id_index is None else table.stripped(id_index)
    first_line: dict[str, int] = {}
    for row in kept:
        line = table.numbers[row]
        check_text(texts[row], f"{table.path}, line {line}")
        if not ids[row] or first_line.setdefault(ids[row], line) != line:
            fault = f"repeats the id {ids[row]!r} of line {first_line[ids[row]]}" if ids[row] else "has no id"
            raise EntailgroupError(
                f"{table.path}, line {line} {fault}; give every row its own, or choose another --id-column."
            )
    columns: dict[str, tuple[str, ...]] = {}
    for index, name in enumerate(table.names):
        if index not in (id_index, text_index):
            cells = table.column(index)
            columns[f"{name} ({index + 1})" if name in columns else name] = tuple(cells[row] for row in kept)
    return Items(tuple(first_line), tuple(texts[row] for row in kept), columns, len(texts) - len(kept))


def _join(paths: Sequence[Path], parts: Sequence[Items]) -> Items:
    namesakes = Counter(path.name for path in paths)
    ids = list(parts[0].ids)
    for path, part in zip(paths[1:], parts[1:], strict=True):
        prefix = path.name if namesakes[path.name] == 1 else path.as_posix()
        ids += (f"{prefix}:{item_id}" for item_id in part.ids)
    repeated, count = Counter(ids).most_common(1)[0]
    if count > 1:
        raise EntailgroupError(
            f"The id {repeated!r} comes from two inputs; name each file once, or change that id."
        )
    names = dict.fromkeys(name for part in parts for name in part.columns)
    columns = {
        name: tuple(cell for part in parts for cell in part.columns.get(name, ("",) * len(part.ids)))
        for name in names
    }
    texts = tuple(text for part in parts for text in part.texts)
    return Items(tuple(ids), texts, columns, sum(part.skipped for part in parts))
