"""Views of a sentence's dependency relations, and of its ReVerb-style triples."""

from __future__ import annotations

import re
from bisect import bisect_left
from typing import TYPE_CHECKING

from entailgroup.analysis.languages import wordnet
from entailgroup.analysis.words import is_parsed, lemma, once_a_doc, tokens_of, word_tokens

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

SUBJECT = {"nsubj", "nsubjpass", "csubj", "csubjpass"}
OBJECT = {"dobj", "attr", "dative", "oprd"}
COVERED = SUBJECT | OBJECT | {"nummod", "compound", "prep", "agent", "pobj", "det", "ROOT"}
# One letter a token, so that a regular expression can match runs of parts of speech.
LETTERS = {"VERB": "V", "AUX": "V", "ADP": "P", "PART": "P", "ADV": "A"} | dict.fromkeys(
    ["NOUN", "ADJ", "PRON", "DET"], "W"
)
RELATION = re.compile(r"(?:VA?(?:[WA]*P)?)+")
RELATIVE_PRONOUNS = {"WDT", "WP", "EX"}


def subjects(doc: Doc) -> list[str]:
    return [lemma(token) for token in _having(doc, SUBJECT)]


def subject_verbs(doc: Doc) -> list[str]:
    return _with_heads(doc, SUBJECT)


def subject_verb_synonyms(doc: Doc) -> list[str]:
    return _with_head_synonyms(doc, SUBJECT)


def object_verbs(doc: Doc) -> list[str]:
    return _with_heads(doc, OBJECT)


def object_verb_synonyms(doc: Doc) -> list[str]:
    return _with_head_synonyms(doc, OBJECT)


def arguments(doc: Doc) -> list[str]:
    return _arguments(doc, "subject", "object")


def crossed_arguments(doc: Doc) -> list[str]:
    return _arguments(doc, "object", "subject")


def numbered_nouns(doc: Doc) -> list[str]:
    return _with_heads(doc, {"nummod"})


def compounds(doc: Doc) -> list[str]:
    return _with_heads(doc, {"compound"})


def determined_nouns(doc: Doc) -> list[str]:
    return _with_heads(doc, {"det"})


def prepositional_phrases(doc: Doc) -> list[str]:
    return [f"{lemma(noun.head.head)} {lemma(noun.head)} {lemma(noun)}" for noun in _having(doc, {"pobj"})]


def other_relations(doc: Doc) -> list[str]:
    others = [token for token, relation in _relations(doc) if relation and relation not in COVERED]
    return [f"{token.dep_}({lemma(token.head)}, {lemma(token)})" for token in others]


def _having(doc: Doc, relations: set[str]) -> list[Token]:
    return [token for token, relation in _relations(doc) if relation in relations]


@once_a_doc
def _relations(doc: Doc) -> list[tuple[Token, str]]:
    return [(token, token.dep_) for token in word_tokens(doc)]


def _with_heads(doc: Doc, relations: set[str]) -> list[str]:
    return [f"{lemma(token)} {lemma(token.head)}" for token in _having(doc, relations)]


def _with_head_synonyms(doc: Doc, relations: set[str]) -> list[str]:
    return [
        f"{lemma(token)} {verb}"
        for token in _having(doc, relations)
        for verb in wordnet.synonyms(lemma(token.head))
    ]


def _arguments(doc: Doc, subject_name: str, object_name: str) -> list[str]:
    """Subjects and objects under the given names. The "by" phrase of a passive counts as an object."""
    objects = _having(doc, OBJECT) + [noun for noun in _having(doc, {"pobj"}) if noun.head.dep_ == "agent"]
    return [f"{subject_name} {word}" for word in subjects(doc)] + [
        f"{object_name} {lemma(token)}" for token in objects
    ]


def triples(doc: Doc) -> list[tuple[str, str, str]]:
    """A verb, perhaps with words and a preposition after it, between the nearest two noun phrases."""
    if not is_parsed(doc):
        return []
    nouns = [chunk.root.i for chunk in doc.noun_chunks if chunk.root.tag_ not in RELATIVE_PRONOUNS]
    found = []
    for match in RELATION.finditer("".join(LETTERS.get(token.pos_, ".") for token in tokens_of(doc))):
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
