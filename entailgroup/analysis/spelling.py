"""Views of a sentence as it is written, for any language."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import regex

if TYPE_CHECKING:
    from spacy.tokens import Doc

WORD = regex.compile(r"\d+(?:[.,]\d+)+|\w+")  # Unlike re's, this \w keeps Indic vowel signs in their word.


def split(text: str) -> list[str]:
    return WORD.findall(text.lower())


def words(doc: Doc) -> list[str]:
    return split(doc.text)


def numerals(doc: Doc) -> list[str]:
    return regex.findall(r"\d+", doc.text)


def capitals(doc: Doc) -> list[str]:
    return [word.lower() for word in WORD.findall(doc.text)[1:] if word[0].isupper()]


@dataclass(frozen=True)
class Letters:
    """The view of every run of so many characters."""

    length: int

    def __call__(self, doc: Doc) -> list[str]:
        text = f" {doc.text.lower()} "
        return [text[start : start + self.length] for start in range(len(text) - self.length + 1)]
