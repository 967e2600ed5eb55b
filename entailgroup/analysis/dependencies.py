"""Views of a sentence's dependency relations, in lemmas."""

from __future__ import annotations

from typing import TYPE_CHECKING

from entailgroup.analysis import wordnet
from entailgroup.analysis.words import lemma, once_a_doc, word_tokens

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

SUBJECT = {"nsubj", "nsubjpass", "csubj", "csubjpass"}
OBJECT = {"dobj", "attr", "dative", "oprd"}
COVERED = SUBJECT | OBJECT | {"nummod", "compound", "prep", "agent", "pobj", "det", "ROOT"}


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
