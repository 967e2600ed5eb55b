"""Hindi content words and their stems."""

from __future__ import annotations

from typing import TYPE_CHECKING

from entailgroup.analysis import spelling

if TYPE_CHECKING:
    from spacy.tokens import Doc

# Bhole and Patil's suffixes, for words longer than 4, 3 and 2 characters.
SUFFIXES = {4: "िया ियो", 3: "ाए ाओ ुआ ुओ ये ेन ेण ीय टी ार ाई", 2: "ा े ी ो ि अ"}


def content_words(text: str) -> list[str]:
    from spacy.lang.hi.stop_words import STOP_WORDS

    return [word for word in spelling.split(text) if word not in STOP_WORDS]


def stem(word: str) -> str:
    for length, suffixes in SUFFIXES.items():
        for suffix in suffixes.split():
            if len(word) > length and word.endswith(suffix):
                return word.removesuffix(suffix)
    return word


def stems(doc: Doc) -> list[str]:
    return [stem(word) for word in content_words(doc.text)]
