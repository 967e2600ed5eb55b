"""Views of what a sentence affirms, denies or only hedges."""

from __future__ import annotations

import re
from bisect import bisect
from typing import TYPE_CHECKING

from entailgroup.analysis.languages import wordnet
from entailgroup.analysis.languages.detection import ENGLISH
from entailgroup.analysis.languages.opposites import contrary_stems
from entailgroup.analysis.terms import NEGATORS, lexicon, matching, negating, placed_terms, terms
from entailgroup.analysis.words import (
    is_parsed,
    lemma,
    once_a_doc,
    stem,
    text_of,
    tokens_of,
    word_set,
    word_tokens,
)

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

DENYING = word_set("fail refuse deny reject decline unable forget stop prevent block ban cancel scrap")
MODALS = word_set(
    "may might could would should must can will 'll if unless whether possibly perhaps probably"
)
HEDGING = word_set(
    "plan intend expect hope want aim seek try attempt consider propose urge threaten promise vow pledge "
    "likely possible set due poise ask offer prepare predict forecast fear rumor rumour allege mull weigh"
)
DISAVOWAL = re.compile(
    r"^(?:no|nope|sorry|relax)(?=,)|\b(?:den(?:y|ie[sd]|ying|ials?)|hoax\w*|fake\w*|false\w*|untrue|bogus|myth"
    r"|debunk\w*|refut\w+|baseless|unfounded|groundless|fabricat\w+|rubbish\w*|nonsense|prank|satir\w+|doctored"
    r"|made[ -]up|fact[ -]check|never happened|no (?:truth|evidence)|rule[sd] out|(?:not|n't) (?:true|real)"
    r"|(?:dismiss|reject|rebuff|disput|quash|shoots? down)\w*(?: \w+){0,2} "
    r"(?:report|rumou?r|claim|talk|stor)\w*"
    r")\b",
    re.IGNORECASE,
)
HEARSAY = re.compile(
    r"\b(?:rumou?r\w*|report(?:s|edly)|claim\w*|alleg\w+|speculat\w+|viral)\b", re.IGNORECASE
)
REACH = 2  # Without a parse, a negator or hedge is taken to govern so many terms on each side.


@once_a_doc
def _stances(doc: Doc) -> dict[str, list[str]]:
    """The terms that are denied, the ones that are hedged, and the rest."""
    if is_parsed(doc):
        marked = {"denied": _governed(doc, NEGATORS, DENYING), "hedged": _governed(doc, MODALS, HEDGING)}
    else:
        marked = {"denied": _near(doc, negating(doc)), "hedged": _near(doc, _hedging(doc))}
    stances: dict[str, list[str]] = {"denied": [], "hedged": [], "affirmed": []}
    for place, key in placed_terms(doc).items():
        for stance in [stance for stance in marked if place in marked[stance]] or ["affirmed"]:
            stances[stance].append(key)
    return stances


def _governed(doc: Doc, markers: set[str], governors: set[str]) -> set[int]:
    places: set[int] = set()
    for token in tokens_of(doc):
        if token.lower_ in markers:
            places |= _scope(token if token.dep_ in {"prep", "nsubj"} else token.head)
        elif lemma(token) in governors:
            places |= _scope(token) - {token.i}
    return places


def _near(doc: Doc, markers: set[int]) -> set[int]:
    places = [place for place in placed_terms(doc) if place not in markers]
    middles = (bisect(places, marker) for marker in markers)
    return markers.union(*(places[max(middle - REACH, 0) : middle + REACH] for middle in middles))


def _hedging(doc: Doc) -> set[int]:
    if doc.lang_ == ENGLISH:
        return {token.i for token in tokens_of(doc) if token.lower_ in MODALS or lemma(token) in HEDGING}
    return matching(doc, lexicon(doc).hedges)


def _scope(word: Token) -> set[int]:
    """The word, what completes it, and for a subject or object its verb."""
    completing = {"xcomp", "ccomp", "acomp", "attr", "pcomp", "pobj", "dobj", "acl"}
    scope = {word.i, *(child.i for child in word.children if child.dep_ in completing)}
    return scope | {word.head.i} if word.dep_ in {"nsubj", "nsubjpass", "dobj"} else scope


def denied(doc: Doc) -> list[str]:
    return _stances(doc)["denied"]


def hedged(doc: Doc) -> list[str]:
    return _stances(doc)["hedged"]


def affirmed(doc: Doc) -> list[str]:
    return _stances(doc)["affirmed"]


def negators(doc: Doc) -> list[str]:
    """Numbered, so that two negations differ from one."""
    count = len(negating(doc)) + sum(
        doc.lang_ == ENGLISH and lemma(token) in DENYING for token in tokens_of(doc)
    )
    return [f"negation {number}" for number in range(1, count + 1)]


def hedges(doc: Doc) -> list[str]:
    places = _hedging(doc)
    return [token.lower_ for token in tokens_of(doc) if token.i in places or token.text == "?"]


def opposites(doc: Doc) -> list[str]:
    if not is_parsed(doc):
        return []
    antonyms = {stem(word) for token in word_tokens(doc) for word in wordnet.antonyms(lemma(token))}
    return sorted(antonyms - set(terms(doc)))


@once_a_doc
def lemma_stems(doc: Doc) -> list[str]:
    return [stem(form) for token in word_tokens(doc) for form in dict.fromkeys([lemma(token), token.lower_])]


def contraries(doc: Doc) -> list[str]:
    """What our own list of opposites sets against its words."""
    own, contrary = set(lemma_stems(doc)), contrary_stems()
    return sorted({other for word in own for other in contrary.get(word, ())} - own)


def questions(doc: Doc) -> list[str]:
    return ["?"] if text_of(doc).rstrip("\"' ").endswith(("?", "？", "؟")) else []


@once_a_doc
def disavowals(doc: Doc) -> list[str]:
    """Words by which a report calls a claim untrue."""
    return DISAVOWAL.findall(text_of(doc))


def hearsay(doc: Doc) -> list[str]:
    return HEARSAY.findall(text_of(doc))


def denial(doc: Doc) -> list[str]:
    """One key, if it disavows or negates anything."""
    return ["denial"] if negating(doc) or disavowals(doc) else []
