"""The items to group."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from entailgroup.errors import EntailgroupError
from entailgroup.reading.files import check_text
from entailgroup.reading.table import (
    Names,
    fold,
)

SOURCE = "sentence source"  # Shortened to "source", unless a column of the user's has that name.
SENTENCES, ARTICLES, ROWS = "sentences", "articles", "rows"  # The last are the sentences of a table's rows.
LONGEST_TITLE = 300


@dataclass(frozen=True)
class Items:
    """Aligned ids, texts and other columns. `skipped` counts rows with no text; `notes` are for the user."""

    ids: tuple[str, ...]
    texts: tuple[str, ...]
    columns: dict[str, tuple[str, ...]] = field(default_factory=dict)
    skipped: int = 0
    notes: tuple[str, ...] = ()
    own_ids: bool = field(default=False, compare=False)  # A column gave them; they are not line numbers.
    kind: str = SENTENCES
    bodies_in: tuple[str, ...] = ()  # The columns that hold articles' bodies, as `fold` spells them.

    @classmethod
    def from_texts(cls, texts: Iterable[str], limit: int | None = None) -> Self:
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
            check_text(text, f"Text {number}", limit)
        return cls(tuple(str(number) for number in range(1, len(given) + 1)), tuple(map(str, given)))

    def headings(self, usual: Names) -> list[str]:
        """Those of the columns with these names, the likeliest first."""
        return [name for names in usual for name in self.columns if fold(name) in names]

    def column(self, usual: Names) -> tuple[str, ...] | None:
        return next((self.columns[name] for name in self.headings(usual)), None)

    def first_filled(self, headings: Sequence[str]) -> list[str]:
        rows = zip(self.ids, *(self.columns[name] for name in headings), strict=True)
        return [next(filter(str.strip, cells), "") for _, *cells in rows]

    @property
    def noun(self) -> str:
        return "article" if self.kind == ARTICLES else "sentence"

    @property
    def body_headings(self) -> list[str]:
        return self.headings([{name} for name in self.bodies_in])

    def titles_and_bodies(self) -> list[tuple[str, str]]:
        """An article's text is its title or, if it has none, its body."""
        return [
            ("", text) if text == body or (not body and len(text) > LONGEST_TITLE) else (text, body)
            for text, body in zip(self.texts, self.first_filled(self.body_headings), strict=True)
        ]

    def headline(self, item: int) -> str:
        """Its text on one line. A long one is cut at a word."""
        line = " ".join(self.texts[item][: 2 * LONGEST_TITLE].split())
        return line if len(line) <= LONGEST_TITLE else line[:LONGEST_TITLE].rsplit(" ", 1)[0] + " …"

    @property
    def rows(self) -> list[str]:
        """What each was split from: the sentence `3.2` is of row 3."""
        return [re.sub(r"\.\d+$", "", item) for item in self.ids]

    def lacks(self, noun: str, column: str) -> EntailgroupError:
        others = ", ".join(map(repr, self.columns)) or "none"
        return EntailgroupError(
            f"There is no {noun} column {column!r}; the input's other columns are: {others}."
        )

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

    def join(self, *later: Items) -> Items:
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
            next((part.kind for part in parts if part.kind != SENTENCES), SENTENCES),
            tuple(dict.fromkeys(name for part in parts for name in part.bodies_in)),
        )
