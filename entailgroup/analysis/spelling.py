"""Views of a sentence as it is written, for any language."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import regex

from entailgroup.analysis.words import text_of

if TYPE_CHECKING:
    from spacy.tokens import Doc

WORD = regex.compile(r"\d+(?:[.,]\d+)+|\w+")  # Unlike re's, this \w keeps Indic vowel signs in their word.


def split(text: str) -> list[str]:
    return WORD.findall(text.lower())


def words(doc: Doc) -> list[str]:
    return split(text_of(doc))


def numerals(doc: Doc) -> list[str]:
    return regex.findall(r"\d+", text_of(doc))


def capitals(doc: Doc) -> list[str]:
    return [word.lower() for word in WORD.findall(text_of(doc))[1:] if word[0].isupper()]


@dataclass(frozen=True)
class Letters:
    """The view of every run of so many characters."""

    length: int

    def __call__(self, doc: Doc) -> list[str]:
        text = f" {text_of(doc).lower()} "
        return [text[start : start + self.length] for start in range(len(text) - self.length + 1)]
