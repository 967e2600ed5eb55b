"""Views of a sentence's words."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, wraps
from itertools import pairwise
from typing import TYPE_CHECKING

from Stemmer import Stemmer

from entailgroup.analysis.languages import wordnet

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


def once_a_doc[Result](function: Callable[[Doc], Result]) -> Callable[[Doc], Result]:
    """For work that several views share."""

    @wraps(function)
    def remembering(doc: Doc) -> Result:
        if function not in doc.user_data:
            doc.user_data[function] = function(doc)  # type: ignore[index]
        return doc.user_data[function]  # type: ignore[index]

    return remembering


@once_a_doc
def text_of(doc: Doc) -> str:
    """spaCy joins it anew each time."""
    return doc.text


@once_a_doc
def tokens_of(doc: Doc) -> list[Token]:
    """It makes these anew, too."""
    return list(doc)


def lemma(token: Token) -> str:
    return token.lemma_.lower()


@lru_cache(maxsize=100_000)
def stem(word: str, language: str = "en") -> str:
    try:
        return Stemmer(language, 0).stemWord(word)  # A stemmer must not be shared between threads.
    except KeyError:  # Snowball lacks the language.
        return word


@once_a_doc
def is_parsed(doc: Doc) -> bool:
    """Only English is. WordNet, too, serves parsed text alone."""
    return len(doc) > 0 and doc.has_annotation("DEP")


@once_a_doc
def word_tokens(doc: Doc) -> list[Token]:
    return [token for token in tokens_of(doc) if not (token.is_punct or token.is_space)]


@once_a_doc
def content_tokens(doc: Doc) -> list[Token]:
    """Words without the stop words. spaCy counts "twelve" and "US" among those; we don't."""
    return [
        token
        for token in word_tokens(doc)
        if not token.is_stop or token.like_num or token.pos_ in {"NOUN", "PROPN"}
    ]


@once_a_doc
def words(doc: Doc) -> list[str]:
    return [token.lower_ for token in word_tokens(doc)]


def bigrams(doc: Doc) -> list[str]:
    return [f"{first} {second}" for first, second in pairwise(words(doc))]


def skip_grams(doc: Doc) -> list[str]:
    sequence = words(doc)
    return [f"{first} _ {third}" for first, third in zip(sequence, sequence[2:], strict=False)]


@once_a_doc
def lemmas(doc: Doc) -> list[str]:
    return [lemma(token) for token in content_tokens(doc)]


def related_words(doc: Doc) -> list[str]:
    return [word for base in lemmas(doc) for word in (wordnet.related(base) if is_parsed(doc) else [base])]


def stems(doc: Doc) -> list[str]:
    return [stem(token.lower_, doc.lang_) for token in content_tokens(doc)]


def people(doc: Doc) -> list[str]:
    return _entity_stems(doc, {"PERSON"})


def places(doc: Doc) -> list[str]:
    return _entity_stems(doc, {"GPE", "LOC", "FAC"})


def _entity_stems(doc: Doc, kinds: set[str]) -> list[str]:
    return [stem(token.lower_) for token in content_tokens(doc) if token.ent_type_ in kinds]


def entity_words(doc: Doc) -> list[str]:
    if not is_parsed(doc):
        return [token.lower_ for token in tokens_of(doc) if token.pos_ in {"PROPN", "NUM"}]
    return [token.lower_ for token in content_tokens(doc) if token.ent_type]


def word_set(words: str) -> set[str]:
    return set(words.split())
