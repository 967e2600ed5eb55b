"""The items to group, from files or Python strings."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from entailgroup.analysis.languages.detection import choose_language
from entailgroup.errors import EntailgroupError
from entailgroup.reading.files import Encoding, check_text
from entailgroup.reading.formats import files_in, read_table_or_lines
from entailgroup.reading.prose import looks_wrapped, split_sentences
from entailgroup.reading.table import (
    BODY_NAMES,
    ID_NAMES,
    OUTLET_NAMES,
    TEXT_NAMES,
    Names,
    Table,
    fold,
    wanted_names,
)

SOURCE = "sentence source"  # Shortened to "source", unless a column of the user's has that name.


@dataclass(frozen=True)
class Items:
    """Aligned ids, texts and other columns. `skipped` counts rows with no text; `notes` are for the user."""

    ids: tuple[str, ...]
    texts: tuple[str, ...]
    columns: dict[str, tuple[str, ...]] = field(default_factory=dict)
    skipped: int = 0
    notes: tuple[str, ...] = ()
    own_ids: bool = field(default=False, compare=False)  # A column gave them; they are not line numbers.

    @classmethod
    def from_texts(cls, texts: Iterable[str]) -> Self:
        """One item for every text, blank ones too, so that results line up with the caller's list."""
        not_a_column = hasattr(texts, "columns") or getattr(texts, "ndim", 1) != 1
        if not_a_column or isinstance(texts, str | bytes | Mapping) or not isinstance(texts, Iterable):
            raise EntailgroupError(
                f"Expected several texts but got one {type(texts).__name__}; pass a flat list of strings."
            )
        given = tuple(texts)
        if not given:
            raise EntailgroupError("There are no texts; pass a list with at least one string.")
        for number, text in enumerate(given, 1):
            check_text(text, f"Text {number}")
        return cls(tuple(str(number) for number in range(1, len(given) + 1)), tuple(map(str, given)))

    def column(self, usual: Names) -> tuple[str, ...] | None:
        """The cells of the first column with one of these names."""
        found = (cells for names in usual for name, cells in self.columns.items() if fold(name) in names)
        return next(found, None)

    @property
    def outlets(self) -> tuple[str, ...]:
        return self.column(OUTLET_NAMES) or ()

    def take(self, rows: Sequence[int]) -> Self:
        ids, texts, *columns = (
            tuple(cells[row] for row in rows) for cells in (self.ids, self.texts, *self.columns.values())
        )
        return replace(self, ids=ids, texts=texts, columns=dict(zip(self.columns, columns, strict=True)))

    def prefixed(self, name: str) -> Self:
        """The same items with the ids `name:id`."""
        return replace(self, ids=tuple(f"{name}:{item}" for item in self.ids))

    def renamed(self, old: str, new: str) -> Self:
        return replace(
            self, columns={new if name == old else name: cells for name, cells in self.columns.items()}
        )

    def join(self, *later: "Items") -> "Items":
        """These items, then the later ones. Columns line up by name, in any case, with "" in the gaps."""
        parts = [self, *later]
        ids = tuple(item for part in parts for item in part.ids)
        for repeated, count in Counter(ids).most_common(1):
            if count > 1:
                raise EntailgroupError(
                    f"The id {repeated!r} comes from two inputs; name each file once, or change that id."
                )
        columns: dict[str, list[str]] = {}
        start = 0
        for part in parts:
            respelled = {fold(name): name for name in columns if name not in part.columns}
            for name, cells in part.columns.items():
                name = name if name in columns else respelled.pop(fold(name), name)
                if name not in columns:
                    columns[name] = [""] * len(ids)
                columns[name][start : start + len(cells)] = cells
            start += len(part.ids)
        return Items(
            ids,
            tuple(text for part in parts for text in part.texts),
            {name: tuple(cells) for name, cells in columns.items()},
            sum(part.skipped for part in parts),
            tuple(note for part in parts for note in part.notes),
            any(part.own_ids for part in parts),
        )


def read_items(
    paths: Sequence[Path],
    *,
    text_column: str | None = None,
    id_column: str | None = None,
    encoding: Encoding = None,
    sheet: str | None = None,
    sentences: bool = False,
    language: str | None = None,
) -> Items:
    """Read the items of files and folders, in order. Ids from the second file on are `file:id`.

    Args:
        paths: The files and folders.
        text_column, id_column: Their names, where these are not the usual ones.
        encoding: The files', if not UTF-8, UTF-16 or Windows-1252.
        sheet: The name of a workbook's sheet.
        sentences: Split prose into sentences.
        language: For that split. By default it is detected in each file.
    """
    files, notes = read_each(paths, text_column, id_column, encoding, sheet, sentences, language)
    (_, first), *later = files
    return replace(first.join(*(items.prefixed(name) for name, items in later)), notes=notes)


def read_each(
    paths: Sequence[Path],
    text_column: str | None = None,
    id_column: str | None = None,
    encoding: Encoding = None,
    sheet: str | None = None,
    sentences: bool = False,
    language: str | None = None,
) -> tuple[list[tuple[str, Items]], tuple[str, ...]]:
    """Each file's name and items, and the notes for the user."""
    if not paths:
        raise EntailgroupError("There is no input; name at least one file.")
    files, left_out = (
        [file for found in kind for file in found] for kind in zip(*map(files_in, paths), strict=True)
    )
    wanted = wanted_names([*ID_NAMES, *TEXT_NAMES], [text_column, id_column])
    parts, wrapped, tables = [], [], 0
    for path, name in zip(files, _names(files), strict=True):
        content = read_table_or_lines(path, wanted, encoding, sheet)
        if isinstance(content, Table):
            tables += 1
            part = _from_table(content, text_column, id_column)
            part = _split_rows(part, name, language) if sentences else part
        elif sentences:
            part = _split_lines(content, name, language)
        else:
            part = _from_lines(content)
            wrapped += [path] if looks_wrapped(content) else []
        for item, text in zip(part.ids, part.texts, strict=True):
            check_text(text, f"{path}, item {item}")
        parts.append((name, part))
    if not tables and (column := text_column or id_column):
        raise EntailgroupError(
            f"{files[0]} is plain text, with no column {column!r}; leave the column option out."
        )
    if sentences and "source" not in {fold(column) for _, part in parts for column in part.columns}:
        parts = [(name, part.renamed(SOURCE, "source")) for name, part in parts]
    notes = dict.fromkeys(note for _, part in parts for note in part.notes)
    return parts, (*notes, *_notes(wrapped, left_out))


def _names(files: Sequence[Path]) -> list[str]:
    namesakes = Counter(path.name for path in files)
    names = (path.name if namesakes[path.name] == 1 else path.as_posix() for path in files)
    return [name.encode(errors="replace").decode() for name in names]  # A file's name need not be Unicode.


def _notes(wrapped: Sequence[Path], left_out: Sequence[Path]) -> tuple[str, ...]:
    notes = {
        "{} looks like wrapped prose; pass --sentences to group sentences, not lines.": wrapped,
        "Left out {}, as empty or not of a format that is read from folders.": left_out,
    }
    return tuple(
        note.format(_names(files)[0] + (f" (and {len(files) - 1:,} more)" if files[1:] else ""))
        for note, files in notes.items()
        if files
    )


def _from_lines(lines: Sequence[str]) -> Items:
    texts = {str(number): line.rstrip("\r\n") for number, line in enumerate(lines, 1) if line.strip()}
    return Items(tuple(texts), tuple(texts.values()))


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
    ids = list(map(str, table.numbers)) if id_index is None else table.stripped(id_index)
    first_row: dict[str, int] = {}
    for row in kept:
        if not ids[row] or (first := first_row.setdefault(ids[row], row)) != row:
            fault = (
                f"repeats the id {ids[row]!r} of {table.unit} {table.numbers[first]}"
                if ids[row]
                else "has no id"
            )
            raise EntailgroupError(
                f"{table.place(row)} {fault}; give every row its own, or choose another --id-column."
            )
    columns: dict[str, tuple[str, ...]] = {}
    for index, name in enumerate(table.names):
        if index not in (id_index, text_index):
            cells = table.column(index)
            columns[f"{name} ({index + 1})" if name in columns else name] = tuple(cells[row] for row in kept)
    bodies = [name for name in columns if fold(name) in BODY_NAMES and not text_column]
    return Items(
        tuple(first_row),
        tuple(texts[row] for row in kept),
        columns,
        len(texts) - len(kept),
        tuple(
            f"Read the column {table.names[text_index]!r}; --text-column {name} reads the bodies."
            for name in bodies
        ),
        id_index is not None,
    )


def _split_lines(lines: Sequence[str], name: str, language: str | None) -> Items:
    found = split_sentences(lines, choose_language(lines, language))
    return _sentence_items([(str(line), text) for line, text in found], name)


def _split_rows(whole: Items, name: str, language: str | None) -> Items:
    language = choose_language(whole.texts, language)
    found = [
        (row, text)
        for row, cell in enumerate(whole.texts)
        for _, text in split_sentences(cell.splitlines(), language)
    ]
    split = _sentence_items([(whole.ids[row], text) for row, text in found], name)
    columns = {heading: tuple(cells[row] for row, _ in found) for heading, cells in whole.columns.items()}
    return replace(
        split,
        columns=columns | split.columns,
        skipped=whole.skipped,
        notes=whole.notes,
        own_ids=whole.own_ids,
    )


def _sentence_items(found: Sequence[tuple[str, str]], name: str) -> Items:
    """From each sentence's line or row id, and its text. The second sentence of line 3 is `3.2`."""
    counts: Counter[str] = Counter()
    ids = []
    for origin, _ in found:
        counts[origin] += 1
        ids.append(f"{origin}.{counts[origin]}")
    sources = tuple(f"{name}:{origin}" for origin, _ in found)
    return Items(tuple(ids), tuple(text for _, text in found), {SOURCE: sources})
