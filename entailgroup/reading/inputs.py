"""Files and data frames to items."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from entailgroup.analysis.languages.detection import choose_language
from entailgroup.errors import EmptyFileError, EntailgroupError
from entailgroup.reading.columns import Choices, from_table, wanted_headings
from entailgroup.reading.files import MAX_ARTICLE_CHARACTERS, Encoding, check_text
from entailgroup.reading.formats import files_in, read_table_or_lines
from entailgroup.reading.items import ARTICLES, LONGEST_TITLE, ROWS, SENTENCES, SOURCE, Items
from entailgroup.reading.prose import looks_wrapped, split_sentences
from entailgroup.reading.records import frame_table
from entailgroup.reading.table import Table, fold


def read_items(
    paths: str | PathLike[str] | Sequence[str | PathLike[str]],
    *,
    text_column: str | None = None,
    id_column: str | None = None,
    title_column: str | None = None,
    body_column: str | None = None,
    articles: bool | None = None,
    encoding: Encoding = None,
    sheet: str | None = None,
    sentences: bool = False,
    language: str | None = None,
) -> Items:
    """Read the items of files and folders, in order. Ids from the second file on are `file:id`.

    Args:
        paths: A file or folder, or several.
        text_column, id_column, title_column, body_column: Their names, where these are not the usual ones.
        articles: Whether each row, and each file of plain text, is an article. By default, the columns tell.
        encoding: The files', if not UTF-8, UTF-16 or Windows-1252.
        sheet: The name of a workbook's sheet.
        sentences: Split prose into sentences.
        language: For that split. By default it is detected in each file.
    """
    files, notes = read_each(
        [Path(path) for path in ([paths] if isinstance(paths, str | PathLike) else paths)],
        text_column,
        id_column,
        title_column,
        body_column,
        articles,
        encoding,
        sheet,
        sentences,
        language,
    )
    named = (items if index == 0 else items.prefixed(name) for index, (name, items) in enumerate(files))
    return replace(Items.join(*named), notes=notes)


def read_each(
    paths: Sequence[Path],
    text_column: str | None = None,
    id_column: str | None = None,
    title_column: str | None = None,
    body_column: str | None = None,
    articles: bool | None = None,
    encoding: Encoding = None,
    sheet: str | None = None,
    sentences: bool = False,
    language: str | None = None,
    needs_columns: bool = True,
) -> tuple[list[tuple[str, Items]], tuple[str, ...]]:
    """Each file's name and items, and the notes for the user.

    With `needs_columns`, it is a mistake to name a column if no file is a table.
    """
    if not paths:
        raise EntailgroupError("There is no input; name at least one file.")
    files, left_out = (
        [file for found in kind for file in found] for kind in zip(*map(files_in, paths), strict=True)
    )
    choices = Choices(text_column, id_column, title_column, body_column, articles)
    parts: list[tuple[str, Items]] = []
    wrapped, tables = [], 0
    for path, name in zip(files, _names(files), strict=True):
        try:
            content = read_table_or_lines(path, wanted_headings(choices), encoding, sheet)
            rows = from_table(content, choices) if isinstance(content, Table) else content
        except EmptyFileError:
            if path in paths or (path == files[-1] and not parts):
                raise
            left_out.append(path)
            continue
        tables += isinstance(rows, Items)
        if isinstance(rows, Items) or articles:
            part = rows if isinstance(rows, Items) else _as_article(rows)
            part = _split_rows(part, name, language) if sentences else part
        elif sentences:
            part = _split_lines(rows, name, language)
        else:
            part = _from_lines(rows)
            wrapped += [path] if looks_wrapped(rows) else []
        parts.append((name, _checked(part, path)))
    if needs_columns and choices.named and not tables:
        raise EntailgroupError(
            f"{files[0]} is plain text, with no column {choices.named[0]!r}; leave the column option out."
        )
    if sentences and "source" not in {fold(column) for _, part in parts for column in part.columns}:
        parts = [(name, part.renamed(SOURCE, "source")) for name, part in parts]
    notes = dict.fromkeys(note for _, part in parts for note in part.notes)
    return parts, (*notes, *_notes(wrapped, left_out))


def as_items(texts: Any, choices: Choices) -> Items:
    """From strings, a data frame, or items that were read already."""
    if is_frame(texts):
        items = _checked(from_table(frame_table(texts), choices), "the data frame")
        if items.skipped:
            raise EntailgroupError(
                f"The data frame has no text in {items.skipped:,} of its rows; drop or fill them."
            )
        return items
    items = (
        texts
        if isinstance(texts, Items)
        else Items.from_texts(texts, MAX_ARTICLE_CHARACTERS if choices.articles else None)
    )
    if choices.named:
        raise EntailgroupError(f"There is no column {choices.named[0]!r}; column names are for a data frame.")
    return (
        items
        if choices.articles is None
        else replace(items, kind=ARTICLES if choices.articles else SENTENCES)
    )


def is_frame(texts: object) -> bool:
    return hasattr(texts, "itertuples") or hasattr(texts, "iter_rows")


def _checked(items: Items, source: object) -> Items:
    for item, *texts in zip(
        items.ids, items.texts, *(items.columns[name] for name in items.body_headings), strict=True
    ):
        for text in texts:
            check_text(
                text, f"{source}, item {item}", MAX_ARTICLE_CHARACTERS if items.kind == ARTICLES else None
            )
    return items


def _as_article(lines: Sequence[str]) -> Items:
    """A short first line with no full stop is the title."""
    whole = "".join(lines).strip()
    first, _, rest = whole.partition("\n")
    has_title = (
        rest
        and len(first) < LONGEST_TITLE
        and not first.rstrip().endswith((".", ","))
        and not rest[0].islower()
    )
    title, body = (first.strip(), rest.strip()) if has_title else (whole, "")
    return Items(("1",), (title,), {"body": (body,)}, kind=ARTICLES, bodies_in=("body",))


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


def _split_lines(lines: Sequence[str], name: str, language: str | None) -> Items:
    found = split_sentences(lines, choose_language(lines, language))
    return _sentence_items([(str(line), text) for line, text in found], name)


def _split_rows(whole: Items, name: str, language: str | None) -> Items:
    language = choose_language(whole.texts, language)
    found = [
        (row, text)
        for row, parts in enumerate(whole.titles_and_bodies())
        for part in parts
        for _, text in split_sentences(part.splitlines(), language)
    ]
    split = _sentence_items([(whole.ids[row], text) for row, text in found], name)
    columns = {
        heading: tuple(cells[row] for row, _ in found)
        for heading, cells in whole.columns.items()
        if heading not in whole.body_headings
    }
    return replace(
        split,
        columns=columns | split.columns,
        skipped=whole.skipped,
        own_ids=whole.own_ids,
        kind=ROWS,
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
