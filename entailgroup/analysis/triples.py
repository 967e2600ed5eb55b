"""Relation triples, extracted as ReVerb does (Fader, Soderland and Etzioni 2011)."""

from __future__ import annotations

import re
from bisect import bisect_left
from typing import TYPE_CHECKING

from entailgroup.analysis.words import is_parsed, lemma

if TYPE_CHECKING:
    from spacy.tokens import Doc

# One letter a token, so that a regular expression can match runs of parts of speech.
LETTERS = {"VERB": "V", "AUX": "V", "ADP": "P", "PART": "P", "ADV": "A"} | dict.fromkeys(
    ["NOUN", "ADJ", "PRON", "DET"], "W"
)
RELATION = re.compile(r"(?:VA?(?:[WA]*P)?)+")
RELATIVE_PRONOUNS = {"WDT", "WP", "EX"}


def triples(doc: Doc) -> list[tuple[str, str, str]]:
    """A verb, perhaps with words and a preposition after it, between the nearest two noun phrases."""
    if not is_parsed(doc):
        return []
    nouns = [chunk.root.i for chunk in doc.noun_chunks if chunk.root.tag_ not in RELATIVE_PRONOUNS]
    found = []
    for match in RELATION.finditer("".join(LETTERS.get(token.pos_, ".") for token in doc)):
        left, right = bisect_left(nouns, match.start()) - 1, bisect_left(nouns, match.end())
        if left >= 0 and right < len(nouns):
            phrase = doc[match.start() : match.end()]
            kept = [word for word in phrase if word.dep_ not in {"aux", "auxpass", "det", "amod", "advmod"}]
            found.append((lemma(doc[nouns[left]]), " ".join(map(lemma, kept)), lemma(doc[nouns[right]])))
    return found


def triple_parts(doc: Doc) -> list[str]:
    """Each triple and its two halves, so that one right argument earns a third of the credit."""
    return [
        f"({left}, {relation}, {right})"
        for first, relation, second in triples(doc)
        for left, right in [(first, second), (first, "_"), ("_", second)]
    ]
