"""UNL-style role relations, derived from the dependency parse with passives normalised."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from entailgroup.analysis.words import lemma, word_tokens

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

ROLE_OF_RELATION = {
    "nsubj": "agent",
    "nsubjpass": "object",
    "dobj": "object",
    "attr": "object",
    "nummod": "quantity",
    **dict.fromkeys(["amod", "advmod", "acomp", "compound", "poss", "appos", "neg"], "modifier"),
}
TIMES = {"DATE", "TIME"}
PLACES = {"GPE", "LOC", "FAC"}
PLACE_PREPOSITIONS = {"in", "at", "near", "off", "inside", "outside", "across"}


def role_relations(doc: Doc) -> Iterator[tuple[str, Token, Token]]:
    """(role, head, filler). A conjunct shares the role of the first in its list."""
    for token in word_tokens(doc):
        role, head = ROLE_OF_RELATION.get(token.dep_), token.head
        if token.dep_ == "npadvmod" and token.ent_type_ in TIMES:
            role = "time"
        elif token.dep_ == "pobj":
            role, head = _role_after_preposition(token), token.head.head
            if role in {"time", "place"}:  # The parser often hangs these on the nearest noun.
                head = next((word for word in token.ancestors if word.pos_ in {"VERB", "AUX"}), head)
        if role:
            for filler in (token, *token.conjuncts):
                yield role, head, filler


def roles(doc: Doc) -> list[str]:
    return [f"{role}({lemma(head)}, {lemma(filler)})" for role, head, filler in role_relations(doc)]


def _role_after_preposition(noun: Token) -> str:
    if noun.head.dep_ == "agent":
        return "agent"
    if noun.ent_type_ in TIMES:
        return "time"
    if noun.ent_type_ in PLACES or noun.head.lower_ in PLACE_PREPOSITIONS:
        return "place"
    return "modifier"
