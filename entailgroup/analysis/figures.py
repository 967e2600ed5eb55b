"""Views of a sentence's figures, and of what they count."""

from __future__ import annotations

from bisect import bisect_left
from math import log2
from typing import TYPE_CHECKING

from entailgroup.analysis.quantities.quantity import Quantity
from entailgroup.analysis.terms import figures_in, term, terms
from entailgroup.analysis.words import content_tokens, once_a_doc, word_set

if TYPE_CHECKING:
    from spacy.tokens import Doc

SERIES = word_set("season episode week part round day no number chapter version phase stage game series")
LISTED = word_set("things reasons ways tips facts features lessons takeaways questions moments best")


def amounts(doc: Doc) -> list[str]:
    return [figure.key for figure in figures_in(doc) if not figure.name]


def dates(doc: Doc) -> list[str]:
    return [figure.key for figure in figures_in(doc) if figure.name]


@once_a_doc
def _counts(doc: Doc) -> list[tuple[Quantity, str]]:
    """Each figure with each word that says what it counts: its unit, and the nearest words on both sides."""
    plain = [token for token in content_tokens(doc) if token.is_alpha and not token.like_num]
    starts, counts = [token.idx for token in plain], []
    for figure in figures_in(doc):
        before, after = bisect_left(starts, figure.start), bisect_left(starts, figure.end)
        near = plain[max(before - 1, 0) : before] + plain[after : after + 1]
        counts += [(figure, word) for word in (*map(term, near), figure.unit) if word]
    return counts


def counted(doc: Doc) -> list[str]:
    return [word for _, word in _counts(doc)]


def counts(doc: Doc) -> list[str]:
    return [f"{figure.key} {word}" for figure, word in _counts(doc)]


def supported_counts(doc: Doc) -> list[str]:
    return [f"{key} {word}" for figure, word in _counts(doc) for key in figure.supports]


def serials(doc: Doc) -> list[str]:
    """Numbers that label and don't count. "Week 5" and "Week 8" are two things, not a disagreement."""
    return [figure.key for figure in figures_in(doc) if _is_serial(doc, figure)]


def _is_serial(doc: Doc, figure: Quantity) -> bool:
    span = doc.char_span(figure.start, figure.end, alignment_mode="expand")
    if not span or figure.name or figure.unit:
        return False
    ordinal = span.text.lower().endswith(("st", "nd", "rd", "th")) and figure.value < 100
    listing = any(word.lower_ in LISTED for word in doc[span.end : span.end + 3])
    return ordinal or listing or (span.start > 0 and doc[span.start - 1].lower_ in SERIES)


@once_a_doc
def _measures(doc: Doc) -> list[tuple[Quantity, str]]:
    return [
        (figure, word) for figure, word in _counts(doc) if figure.value > 0 and not _is_serial(doc, figure)
    ]


def measures(doc: Doc) -> list[str]:
    return [f"{figure.key} {word}" for figure, word in _measures(doc)]


def compatible_measures(doc: Doc) -> list[str]:
    return [
        f"{key} {word}" for figure, word in _measures(doc) for key in (*figure.supports, *figure.roundings)
    ]


def magnitudes(doc: Doc) -> list[str]:
    return [f"2^{round(log2(figure.value))} {figure.unit} {word}" for figure, word in _measures(doc)]


def nearby_magnitudes(doc: Doc) -> list[str]:
    """Rival reports of one figure are seldom more than a few times apart."""
    return [
        f"2^{round(log2(figure.value)) + step} {figure.unit} {word}"
        for figure, word in _measures(doc)
        for step in (-1, 0, 1)
    ]


def terms_without_figures(doc: Doc) -> list[str]:
    figures = {figure.key for figure in figures_in(doc)}
    return [key for key in terms(doc) if key not in figures]
