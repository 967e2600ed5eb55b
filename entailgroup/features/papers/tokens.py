"""Views that have one key for each word, and so line up with `words.words`, and the links between words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from jellyfish import soundex

from entailgroup.analysis.languages import wordnet
from entailgroup.analysis.terms import NEGATORS
from entailgroup.analysis.words import lemma, lemmas, stem, word_tokens, words

if TYPE_CHECKING:
    from spacy.tokens import Doc


def stems(doc: Doc) -> list[str]:
    return [stem(word) for word in words(doc)]


def bases(doc: Doc) -> list[str]:
    return [lemma(token) for token in word_tokens(doc)]


def tags(doc: Doc) -> list[str]:
    """Coarse parts of speech: NN for every noun, VB for every verb."""
    return [token.tag_[:2] for token in word_tokens(doc)]


def sounds(doc: Doc) -> list[str]:
    return [soundex(word) if word.isalpha() else word for word in words(doc)]


def synonym_links(doc: Doc) -> list[str]:
    """A lemma, a synonym, a lemma, a synonym, and so on."""
    return [end for base in lemmas(doc) for synonym in wordnet.synonyms(base) for end in (base, synonym)]


def negators(doc: Doc) -> list[str]:
    return [word for word in words(doc) if word in NEGATORS]


def dependencies(doc: Doc) -> list[str]:
    return [f"{token.dep_}({lemma(token.head)}, {lemma(token)})" for token in word_tokens(doc)]
