"""A table's rows as items: which columns hold their ids and texts, and whether they are articles."""

from dataclasses import dataclass
from statistics import median

from entailgroup.errors import EmptyFileError, EntailgroupError
from entailgroup.reading.items import ARTICLES, SENTENCES, Items
from entailgroup.reading.table import (
    BODY_NAMES,
    ID_NAMES,
    TEXT_NAMES,
    TITLE_NAMES,
    Table,
    fold,
    wanted_names,
)

# The least median length of texts that are articles, and of a body beside a title. A stub is no body.
ARTICLE_LENGTH, BODY_LENGTH = 500, 60
ALSO_SHORT = {"text", "article", "description"}  # Such a column is a body only if its texts are long.


@dataclass(frozen=True)
class Choices:
    """What the user has said of a table. None leaves it to be found."""

    text_column: str | None = None
    id_column: str | None = None
    title_column: str | None = None
    body_column: str | None = None
    articles: bool | None = None

    def __post_init__(self) -> None:
        for option, name in vars(self).items():
            if option.endswith("column") and not isinstance(name, str | None):
                raise EntailgroupError(f"{option} must be a column's name; write it as {str(name)!r}.")
        if (self.title_column or self.body_column) and (self.text_column or self.articles is False):
            raise EntailgroupError(
                "--title-column and --body-column are for articles; "
                "leave out --text-column and --no-articles."
            )

    @property
    def named(self) -> list[str]:
        return list(filter(None, [self.text_column, self.id_column, self.title_column, self.body_column]))


def wanted_headings(choices: Choices) -> set[str]:
    return wanted_names([*ID_NAMES, *TEXT_NAMES], choices.named)


def from_table(table: Table, choices: Choices) -> Items:
    id_index = table.find(ID_NAMES, choices.id_column, "choose one with --id-column")
    text_index, body_index = _text_and_body(table, choices)
    texts = table.texts(text_index)
    if body_index is not None:
        texts = [
            text if text.strip() else body for text, body in zip(texts, table.column(body_index), strict=True)
        ]
    kept = [row for row, text in enumerate(texts) if text.strip()]
    if not kept:
        raise (EntailgroupError if table.rows else EmptyFileError)(
            f"{table.path} has no text in column {table.names[text_index]!r}; "
            "fill it, or choose another with --text-column."
        )
    columns: dict[str, tuple[str, ...]] = {}
    for index, name in enumerate(table.names):
        if index not in (id_index, text_index):
            cells = table.column(index)
            columns[f"{name} ({index + 1})" if name in columns else name] = tuple(cells[row] for row in kept)
    is_long = body_index is not None or _usual_length(texts) >= ARTICLE_LENGTH
    is_long = is_long or bool(choices.title_column or choices.body_column)
    are_articles = is_long if choices.articles is None else choices.articles
    return Items(
        _ids(table, id_index, kept),
        tuple(texts[row] for row in kept),
        columns,
        len(texts) - len(kept),
        ()
        if are_articles or choices.text_column or choices.articles is False
        else _unread_bodies(table, text_index),
        own_ids=id_index is not None,
        kind=ARTICLES if are_articles else SENTENCES,
        bodies_in=() if body_index is None else (fold(table.names[body_index]),),
    )


def _unread_bodies(table: Table, text_index: int) -> tuple[str, ...]:
    return tuple(
        f"Read the column {table.names[text_index]!r}; --body-column {name} reads the rows as articles."
        for index, name in enumerate(table.names)
        if fold(name) in {"body", "content"} and index != text_index
    )


def title_and_body(table: Table, choices: Choices) -> tuple[int | None, int | None]:
    title = table.find(TITLE_NAMES, choices.title_column, "choose one with --title-column")
    if choices.body_column:
        return title, table.find([], choices.body_column)
    return title, _usual_body(table, title, bool(choices.articles))


def _text_and_body(table: Table, choices: Choices) -> tuple[int, int | None]:
    if not choices.text_column and choices.articles is not False:
        title, body = title_and_body(table, choices)
        if title is not None and (body is not None or choices.title_column):
            return title, body
        if body is not None and (choices.body_column or fold(table.names[body]) != "description"):
            return body, None
    text = table.find(TEXT_NAMES, choices.text_column, "choose one with --text-column")
    if text is None:
        raise EntailgroupError(
            f"{table.path} has no clear text column among {table.listing}; "
            "choose one with --text-column, or add a header row that names it 'text'."
        )
    return text, None


def _usual_body(table: Table, title: int | None, are_articles: bool) -> int | None:
    """Short texts in a column named `text` are the items, whatever else the table has."""
    headings = [fold(name) for name in table.names]
    measured = {"sentence"}.union(*BODY_NAMES).intersection(headings)
    lengths = {name: _usual_length(table.column(headings.index(name))) for name in measured}
    if not are_articles and any(0 < lengths.get(name, 0) < ARTICLE_LENGTH for name in ("text", "sentence")):
        return None
    for name in (name for usual in BODY_NAMES for name in headings if name in usual):
        least = ARTICLE_LENGTH if name in ALSO_SHORT or title is None else BODY_LENGTH
        if lengths[name] >= (1 if are_articles else least):
            return headings.index(name)
    return None


def _usual_length(cells: list[str]) -> float:
    return median([len(cell.strip()) for cell in cells if cell.strip()] or [0])


def _ids(table: Table, index: int | None, rows: list[int]) -> tuple[str, ...]:
    ids = list(map(str, table.numbers)) if index is None else table.stripped(index)
    first_row: dict[str, int] = {}
    for row in rows:
        if not ids[row] or (first := first_row.setdefault(ids[row], row)) != row:
            fault = (
                f"repeats the id {ids[row]!r} of {table.unit} {table.numbers[first]}"
                if ids[row]
                else "has no id"
            )
            raise EntailgroupError(
                f"{table.place(row)} {fault}; give every row its own, or choose another --id-column."
            )
    return tuple(first_row)
