"""Views of who and where: a sentence's names, the places among them, and the frame around them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

from entailgroup.analysis.languages import gazetteer
from entailgroup.analysis.languages.detection import ENGLISH
from entailgroup.analysis.terms import figures_in, placed_terms
from entailgroup.analysis.words import once_a_doc, text_of, tokens_of, word_set, word_tokens

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

TITLES = word_set(
    "mr mrs ms dr prof sir sen senator rep gov governor gen general president prime minister mayor judge "
    "chief secretary ceo inc corp co ltd llc lp plc group company st jr tv ap"
)
# Short forms that neither initials nor the gazetteer give.
NICKNAMES = {"Fed": "federal reserve", "Reserve": "fed", "GOP": "republican republicans", "Dems": "democrats"}
NICKNAMES |= {"Republicans": "gop", "Democrats": "dems", "Tories": "conservatives", "Conservatives": "tories"}
OPENERS = {":", '"', "'", "-", "–", "—", "(", "|", ";", ".", "?", "!"}
BEFORE_PLACE = word_set("in near off outside across")
PLACE_KINDS = {"GPE", "LOC", "FAC"}
LONGEST_PLACE = 4  # Words.
SILENT = re.compile(r"(?<=.)[aeiouyhw]")
ALIKE = str.maketrans("cqzvj", "kksfg")
REPEATED = re.compile(r"(.)\1+")


@dataclass(frozen=True)
class Name:
    start: int  # Its tokens.
    end: int
    key: str
    regions: list[str] | None  # None unless it is a place.


@once_a_doc
def names_in(doc: Doc) -> list[Name]:
    """A place is one name, by the gazetteer's spelling. Any other has a name for each of its words."""
    figures = {
        index for figure in figures_in(doc) if figure.name for index in range(figure.start, figure.end)
    }
    found: list[Name] = []
    for token in tokens_of(doc):
        if (
            not token.text[0].isupper()
            or len(token) < 2
            or token.idx in figures
            or (found and token.i < found[-1].end)
        ):
            continue
        if place := _place_at(token):
            found.append(place)
        elif _is_name(token):
            located = token.ent_type_ in PLACE_KINDS or (
                token.i > 0 and doc[token.i - 1].lower_ in BEFORE_PLACE
            )
            found.append(Name(token.i, token.i + 1, gazetteer.folded(token.text), [] if located else None))
    return found


def _place_at(token: Token) -> Name | None:
    doc, tokens = token.doc, tokens_of(token.doc)
    for end in range(min(token.i + LONGEST_PLACE, len(doc)), token.i, -1):
        last = tokens[end - 1]
        place = last.text[0].isupper() and gazetteer.find(text_of(doc)[token.idx : last.idx + len(last)])
        if place and (end > token.i + 1 or (_is_name(token) and not _is_part_of_name(token))):
            return Name(token.i, end, place.name, place.regions)
    return None


def _is_part_of_name(token: Token) -> bool:
    """Many a person or firm shares a word with a town."""
    beside = token.doc[max(token.i - 1, 0) : token.i + 2]
    return (
        token.ent_type_ in {"PERSON", "ORG"} and sum(word.is_title and _is_name(word) for word in beside) > 1
    )


def _is_name(token: Token) -> bool:
    if gazetteer.folded(token.text) in TITLES or (token.is_stop and not token.is_upper):
        return False
    if token.i and token.doc[token.i - 1].text not in OPENERS:
        return True
    if token.lang_ == ENGLISH and not gazetteer.is_common(token.lower_):
        return True
    is_followed = token.i + 1 < len(token.doc) and token.nbor().is_title
    if token.lang_ != ENGLISH:
        return is_followed or bool(gazetteer.find(token.text))
    return token.pos_ == "PROPN" and token.ent_type_ in {"PERSON", "ORG", *PLACE_KINDS}


@once_a_doc
def participants(doc: Doc) -> list[str]:
    return [name.key for name in names_in(doc)]


@once_a_doc
def supported_participants(doc: Doc) -> list[str]:
    """Its names, their regions and initials, and its other words, which may be names in lower case."""
    words = [gazetteer.folded(token.text) for token in word_tokens(doc)]
    words += [word for token in tokens_of(doc) for word in NICKNAMES.get(token.text, "").split()]
    return list(dict.fromkeys([*participants(doc), *regions(doc), *initials(doc), *words]))


@once_a_doc
def initials(doc: Doc) -> list[str]:
    """Of each run of capitalised words, with and without an "of" inside it."""
    found = []
    for is_run, tokens in groupby(doc, key=lambda token: token.is_title or token.text == "of"):
        words = [token.text for token in tokens if token.text != "The"] if is_run else []
        if len(words) > 1:
            letters = "".join(word[0] for word in words)
            found += [letters.lower(), letters.replace("o", "").lower()]
    return found


def short_forms(doc: Doc) -> list[str]:
    return [gazetteer.folded(token.text) for token in tokens_of(doc) if token.is_upper]


def sounds(doc: Doc) -> list[str]:
    return list(map(_sound, participants(doc)))


def supported_sounds(doc: Doc) -> list[str]:
    """Names by their consonants, so that Muhammad is Mohammed. An acronym must be spelt alike."""
    return [_sound(key) for key in supported_participants(doc)]


@lru_cache(maxsize=50_000)
def _sound(key: str) -> str:
    return (
        key if len(key) < 5 else REPEATED.sub(r"\1", SILENT.sub("", key.removesuffix("s")).translate(ALIKE))
    )


def locations(doc: Doc) -> list[str]:
    return [name.key for name in names_in(doc) if name.regions is not None]


def regions(doc: Doc) -> list[str]:
    return [region for name in names_in(doc) for region in name.regions or ()]


def actors(doc: Doc) -> list[str]:
    return [name.key for name in names_in(doc) if name.regions is None]


def years(doc: Doc) -> list[str]:
    return [
        figure.key
        for figure in figures_in(doc)
        if re.fullmatch(r"(19|20)\d\d", text_of(doc)[figure.start : figure.end])
    ]


@once_a_doc
def frame(doc: Doc) -> list[str]:
    """The terms that are neither names nor figures: what happened, without who, where or how many."""
    named = {index for name in names_in(doc) for index in range(name.start, name.end)}
    figures = {figure.key for figure in figures_in(doc)}
    return [term for index, term in placed_terms(doc).items() if index not in named and term not in figures]
