"""Views of who does what to whom, in terms."""

from __future__ import annotations

from typing import TYPE_CHECKING

from entailgroup.analysis.roles import role_relations
from entailgroup.analysis.terms import placed_terms, term
from entailgroup.analysis.words import once_a_doc, word_tokens

if TYPE_CHECKING:
    from spacy.tokens import Doc


@once_a_doc
def _parts(doc: Doc) -> list[tuple[str, str, str]]:
    """(part, verb, word) for each word of each agent and object."""
    return [
        (role, term(head), term(word))
        for role, head, filler in role_relations(doc)
        if role in {"agent", "object"}
        for word in (filler, *(child for child in filler.lefts if child.dep_ in {"compound", "amod", "poss"}))
    ]


def parts(doc: Doc) -> list[str]:
    return [f"{part} {word}" for part, _, word in _parts(doc)]


def swapped_parts(doc: Doc) -> list[str]:
    swapped = {f"{'object' if part == 'agent' else 'agent'} {word}" for part, _, word in _parts(doc)}
    return sorted(swapped - set(parts(doc)))


def deeds(doc: Doc) -> list[str]:
    return [" ".join(part) for part in _parts(doc)]


def attachments(doc: Doc) -> list[str]:
    """Each term with the word that it hangs from. The members of a list all hang from the same word."""
    found = []
    for place, key in placed_terms(doc).items():
        first = doc[place]
        while first.dep_ == "conj" and first.head != first:
            first = first.head
        found.append(f"{term(first.head)} {key}")
    return found


def introductions(doc: Doc) -> list[str]:
    """Each name or figure with the lower-case word before it: "from Leeds" is not "to Leeds"."""
    found, opener = [], ""
    for token in word_tokens(doc):
        if token.pos_ in {"PROPN", "NUM"}:
            found.append(f"{opener} {term(token)}")
        elif token.pos_ not in {"CCONJ", "DET"}:
            opener = term(token)
    return found
