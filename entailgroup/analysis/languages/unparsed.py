"""Split text of any language into words, with no trained model. Spelling stands in for a tagger."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

import regex

from entailgroup.analysis.languages.detection import MIXED, language_of, stop_words
from entailgroup.neural.embedder import UNSPACED

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

# Here \w takes in vowel signs and joiners, unlike in `re`. Scripts without spaces are cut into characters.
TOKEN = regex.compile(
    rf"(\d+(?:[.,]\d+)*|[{UNSPACED}]\p{{M}}*|n['’]t\b|(?:(?!n['’]t\b)[^\W\d{UNSPACED}])+|\s+|.)( ?)"
)
WORD, LETTERS = regex.compile(r"\w"), regex.compile(r"[\p{L}\p{M}\p{Cf}]+")
SENTENCE_ENDS = set(".!?।॥|。！？")


def unparsed(language: str, text: str) -> Doc:
    """In a mixed corpus, each text gets the words of its own language."""
    from spacy.tokens import Doc

    if language == MIXED:
        language = language_of(text) or MIXED
    tokens = TOKEN.findall(text)
    words = [word for word, _ in tokens]
    starts = [before in SENTENCE_ENDS for before in [".", *words][: len(words)]]
    doc = Doc(_vocabulary(language), words, [bool(space) for _, space in tokens], sent_starts=list(starts))
    for token in doc:
        token.lemma_ = token.lower_
        is_name = token.text[0].isupper() and not (token.is_sent_start or token.is_stop)
        token.pos_ = "NUM" if token.like_num else "PROPN" if is_name else "X"
    return doc


@cache
def _vocabulary(language: str) -> Vocab:
    from spacy.attrs import IS_ALPHA, IS_PUNCT, IS_STOP, LANG, LIKE_NUM
    from spacy.lang.lex_attrs import LEX_ATTRS
    from spacy.vocab import Vocab

    getters = {
        LANG: lambda word: language,
        IS_STOP: lambda word: word.lower() in stop_words(language),
        IS_ALPHA: lambda word: bool(LETTERS.fullmatch(word)),
        IS_PUNCT: lambda word: not (WORD.match(word) or word.isspace()),
        LIKE_NUM: lambda word: word[:1].isdecimal(),
    }
    return Vocab(lex_attr_getters=LEX_ATTRS | getters)
