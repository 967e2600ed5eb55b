"""Portuguese stems, phrases, names and wordnet relations, from word lists in place of a tagger."""

from __future__ import annotations

import gzip
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from Stemmer import Stemmer

from entailgroup.analysis import spelling
from entailgroup.analysis.words import once_a_doc, word_set

if TYPE_CHECKING:
    from spacy.tokens import Doc

TABLE = Path(__file__).parents[2] / "data" / "wordnet-pt.tsv.gz"
RELATIONS = ("synonym", "hypernym", "antonym", "other")
NEGATORS = word_set("não nunca nem jamais nada ninguém nenhum nenhuma sem tampouco")
CLOSED_CLASSES = {
    "P": word_set(
        "de do da dos das em no na nos nas por pelo pela pelos pelas para com sem sob sobre entre até após "
        "desde contra ao aos à às num numa neste nesta nesse nessa deste desta desse dessa durante"
    ),
    "D": word_set("o a os as um uma uns umas este esta estes estas esse essa seu sua seus suas cada"),
    "C": word_set("e ou mas que se como quando porque onde já também ainda mais muito lhe") | NEGATORS,
    "A": word_set("é são foi foram era eram será ser sido está estão estava tem têm tinha ter vai vão há"),
}
VERB_ENDING = re.compile(
    r"([aei]r|[aei]r[aã][mo]|[aei]r[áa]|[aei]riam?|ou|[ei]u|[aei]ndo|avam?|[ae]m|[ai]d[oa]s?)$"
)
PHRASES = {"noun": "D*[NM]+", "verb": "[AV]+", "prepositional": "P+D*[NM]+"}  # M is a name.


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    return Stemmer("portuguese", 0).stemWord(word)


def stems(doc: Doc) -> list[str]:
    return [stem(word) for word in spelling.words(doc)]


def content_stems(doc: Doc) -> list[str]:
    words, tags = _tagged(doc)
    return [stem(word) for word, tag in zip(words, tags, strict=True) if tag in "NMV"]


def negators(doc: Doc) -> list[str]:
    return [word for word in spelling.words(doc) if word in NEGATORS]


def related_stems(doc: Doc) -> list[str]:
    return [*content_stems(doc), *(word for relation in RELATIONS for word in Related(relation)(doc))]


@dataclass(frozen=True)
class Chunks:
    """The view of the runs of words whose tags fit a pattern."""

    pattern: str

    def __call__(self, doc: Doc) -> list[str]:
        words, tags = _tagged(doc)
        return [" ".join(words[slice(*found.span())]) for found in re.finditer(self.pattern, tags)]


@dataclass(frozen=True)
class Related:
    """The view of the stems that the sentence lacks, and that OpenWordNet-PT links to one that it has."""

    relation: str

    def __call__(self, doc: Doc) -> list[str]:
        own, column = set(content_stems(doc)), 1 + RELATIONS.index(self.relation)
        return sorted({other for word in own for other in _entry(word)[column].split()} - own)


@once_a_doc
def _tagged(doc: Doc) -> tuple[list[str], str]:
    """The words, and a letter for each."""
    words = spelling.WORD.findall(doc.text)
    return [word.lower() for word in words], "".join(
        _tag(word, place > 0) for place, word in enumerate(words)
    )


@lru_cache(maxsize=100_000)
def _tag(word: str, inside: bool) -> str:
    if inside and word[0].isupper():
        return "M"
    word = word.lower()
    verb = "v" in _entry(stem(word))[0] and VERB_ENDING.search(word)
    return next((tag for tag, members in CLOSED_CLASSES.items() if word in members), "V" if verb else "N")


def _entry(word: str) -> list[str]:
    """A stem's parts of speech, then its relations."""
    return _rows().get(word, "\t" * len(RELATIONS)).split("\t")


@cache
def _rows() -> dict[str, str]:
    return dict(line.split("\t", 1) for line in gzip.decompress(TABLE.read_bytes()).decode().splitlines())
