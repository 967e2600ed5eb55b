"""Views of a sentence's terms: the stems that carry its claim, with each figure as one term."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

import regex

from entailgroup.analysis.languages import wordnet
from entailgroup.analysis.languages.detection import ENGLISH
from entailgroup.analysis.languages.lexicons import LEXICONS, NO_LEXICON, Lexicon
from entailgroup.analysis.quantities.parsing import quantities
from entailgroup.analysis.quantities.quantity import Quantity
from entailgroup.analysis.words import (
    content_tokens,
    is_parsed,
    lemma,
    once_a_doc,
    stem,
    text_of,
    tokens_of,
    word_set,
    word_tokens,
)
from entailgroup.neural.embedder import UNSPACED_PAIR

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

NEGATORS = word_set("not n't n’t no never none nobody nothing neither nor without cannot nowhere")
# Stop words that change a claim.
TELLING = word_set(
    "before after up down above below against more less most least all only some few many none first last "
    "next off out over under again former top back full empty he she his her him"
)


def lexicon(doc: Doc) -> Lexicon:
    return LEXICONS.get(doc.lang_, NO_LEXICON)


@once_a_doc
def negating(doc: Doc) -> set[int]:
    """The positions of the negators."""
    if doc.lang_ == ENGLISH:
        return {token.i for token in tokens_of(doc) if token.lower_ in NEGATORS}
    return matching(doc, lexicon(doc).negators)


def matching(doc: Doc, pattern: str) -> set[int]:
    matches = regex.compile(pattern).fullmatch
    return {token.i for token in tokens_of(doc) if matches(token.lower_)}


@once_a_doc
def figures_in(doc: Doc) -> list[Quantity]:
    return list(quantities(text_of(doc), lexicon(doc)))


@once_a_doc
def placed_terms(doc: Doc) -> dict[int, str]:
    """By token position: stems of the words that matter, with each figure as one term, by value."""
    found = {token.i: stem(lemma(token), doc.lang_) for token in content_tokens(doc) if token.pos_ != "SYM"}
    if doc.lang_ == ENGLISH:
        found |= {token.i: token.lower_ for token in tokens_of(doc) if token.lower_ in TELLING}
    found |= dict.fromkeys(negating(doc), "not")
    for figure in figures_in(doc):
        span = doc.char_span(figure.start, figure.end, alignment_mode="expand") or doc[:0]
        for token in span:
            found.pop(token.i, None)
        if len(span):
            found[span.root.i] = figure.key
    return dict(sorted(found.items()))


def term(token: Token) -> str:
    return placed_terms(token.doc).get(token.i) or stem(lemma(token), token.lang_)


@once_a_doc
def terms(doc: Doc) -> list[str]:
    return list(placed_terms(doc).values())


def supported_terms(doc: Doc) -> list[str]:
    known = content_tokens(doc) if is_parsed(doc) else []
    related = (word for token in known if not token.like_num for word in _related_stems(lemma(token)))
    return [*terms(doc), *related, *supported_figures(doc)]


@lru_cache(maxsize=50_000)
def _related_stems(base: str) -> list[str]:
    return list(dict.fromkeys(map(stem, wordnet.related(base))))


def term_bigrams(doc: Doc) -> list[str]:
    return [f"{first} {second}" for first, second in pairwise(terms(doc))]


def neighbours(doc: Doc) -> list[str]:
    """Adjacent terms in either order, so that "A and B" matches "B and A"."""
    return [" ".join(sorted(pair)) for pair in pairwise(terms(doc))]


def letter_trigrams(doc: Doc) -> list[str]:
    return _trigrams(" ".join(token.lower_ for token in content_tokens(doc)))


def supported_figures(doc: Doc) -> list[str]:
    return [key for figure in figures_in(doc) for key in figure.supports]


@once_a_doc
def names(doc: Doc) -> list[str]:
    return [
        term
        for place, term in placed_terms(doc).items()
        if doc[place].pos_ == "PROPN" and doc[place].is_alpha
    ]


def unusual(doc: Doc) -> list[str]:
    """Words that are not everyday English. In Title Case these are the only sign of a name."""
    if not is_parsed(doc):  # Every word counts, by its first letters, which outlast a weak stemmer.
        spaced = [
            token.lower_[:4] for token in content_tokens(doc) if not UNSPACED_PAIR.match(token.text * 2)
        ]
        return spaced + UNSPACED_PAIR.findall(text_of(doc), overlapped=True)
    plain = (token for token in content_tokens(doc) if token.is_alpha and not token.like_num)
    return [stem(token.lower_) for token in plain if not wordnet.is_everyday(stem(token.lower_))]


def name_trigrams(doc: Doc) -> list[str]:
    """These survive another spelling of a name."""
    return [trigram for name in names(doc) for trigram in _trigrams(name)]


def capitalised(doc: Doc) -> list[str]:
    """In Title Case the parser takes every word for a name, and a model should know when that is."""
    return [token.lower_ for token in word_tokens(doc) if token.is_title]


def verbs(doc: Doc) -> list[str]:
    return [term(token) for token in tokens_of(doc) if token.pos_ == "VERB"]


def _trigrams(text: str) -> list[str]:
    padded = f" {text} "
    return [padded[start : start + 3] for start in range(len(text))]
