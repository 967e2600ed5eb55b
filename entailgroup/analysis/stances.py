"""Views of what a sentence affirms, denies or only hedges."""

from __future__ import annotations

from typing import TYPE_CHECKING

from entailgroup.analysis import wordnet
from entailgroup.analysis.terms import NEGATORS, placed_terms, terms
from entailgroup.analysis.words import lemma, once_a_doc, stem, word_set, word_tokens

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


@once_a_doc
def _stances(doc: Doc) -> dict[str, list[str]]:
    """The terms that are denied, the ones that are hedged, and the rest."""
    marked: dict[str, set[int]] = {"denied": set(), "hedged": set()}
    for token in doc:
        for stance, markers, governors in [("denied", NEGATORS, DENYING), ("hedged", MODALS, HEDGING)]:
            if token.lower_ in markers:
                marked[stance] |= _scope(token if token.dep_ in {"prep", "nsubj"} else token.head)
            elif lemma(token) in governors:
                marked[stance] |= _scope(token) - {token.i}
    stances: dict[str, list[str]] = {"denied": [], "hedged": [], "affirmed": []}
    for place, key in placed_terms(doc).items():
        for stance in [stance for stance in marked if place in marked[stance]] or ["affirmed"]:
            stances[stance].append(key)
    return stances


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
    count = sum(token.lower_ in NEGATORS or lemma(token) in DENYING for token in doc)
    return [f"negation {number}" for number in range(1, count + 1)]


def hedges(doc: Doc) -> list[str]:
    return [
        token.lower_
        for token in doc
        if token.lower_ in MODALS or lemma(token) in HEDGING or token.text == "?"
    ]


def opposites(doc: Doc) -> list[str]:
    antonyms = {stem(word) for token in word_tokens(doc) for word in wordnet.antonyms(lemma(token))}
    return sorted(antonyms - set(terms(doc)))
