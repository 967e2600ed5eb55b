"""Views of the questions that a sentence answers: why, by whom, who won, when, and how many.

Two different answers to one of these are a dispute, where most differences are not. The words are English.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from entailgroup.analysis.quantities.quantity import Quantity
from entailgroup.analysis.terms import figures_in
from entailgroup.analysis.words import once_a_doc, text_of

if TYPE_CHECKING:
    from spacy.tokens import Doc


def _any_word(patterns: str) -> re.Pattern[str]:
    """An underscore is a space."""
    return re.compile(rf"\b(?:{'|'.join(patterns.split()).replace('_', ' ')})\b", re.IGNORECASE)


BLAME = _any_word(
    r"caus\w+ blam\w+ because due_to behind responsib\w+ spark(?:s|ed) trigger\w* ignited attribut\w+ "
    r"trac(?:es|ed) led_to result(?:ed|_of) fault\w* set_off source_of brought_down started_(?:by|when|in) "
    r"deliberate\w* arson\w* on_purpose sabotage\w* accident(?:al)? error failure died_(?:of|from) "
    r"work_of carried_out accus\w+ claim(?:s|ed)_(?:the_)?attack planted mastermind\w*"
)
VICTORY = _any_word(
    r"wins? won winner victor\w+ triumph\w* elected crowned champion\w* title named appoint\w+ picks "
    r"chose\w* awarded goes_to went_to beat\w* defeat\w*"
)
SCHEDULE = _any_word(
    r"will set_for schedul\w+ due until begins? starts? (?:re)?opens? resum\w+ launch\w* to_be delay\w* from"
)
TALLIES = {
    "dead": _any_word(r"kill\w* dead dies? died deaths? toll lives bodies fatalit\w+ perish\w* drown\w*"),
    "hurt": _any_word(r"injur\w+ wound\w* hurt hospitali[sz]ed"),
    "missing": _any_word(r"missing trap\w* unaccounted abduct\w* kidnap\w*"),
    "ill": _any_word(r"cases infect\w+ sick\w* ill"),
    "held": _any_word(r"arrest\w* detain\w*"),
    "rescued": _any_word(r"rescu(?:ed|es?) saved surviv\w+ alive"),
    "displaced": _any_word(r"evacuat\w+ displac\w+ flee fled homeless"),
    "crowd": _any_word(r"crowd march\w* protest\w+ demonstrat\w+ rally attend\w+ turnout turned_out"),
}
RUNNING = TALLIES.keys() - {"crowd"}  # These grow as a story goes on.
QUAKE = _any_word(r"magnitude \w*quake tremor temblor")
AGE = re.compile(r"[ -]years?[ -]old|,")
REACH = 45  # Characters between a figure and what it counts.


def blame(doc: Doc) -> list[str]:
    return BLAME.findall(text_of(doc))


def victory(doc: Doc) -> list[str]:
    return VICTORY.findall(text_of(doc))


def schedule(doc: Doc) -> list[str]:
    """Words that give a date in the sentence to something planned."""
    return SCHEDULE.findall(text_of(doc)) if any(figure.name for figure in figures_in(doc)) else []


def tally(text: str, figure: Quantity) -> str:
    """What a figure measures, such as the dead or the hurt, by the nearest telling word. Or else ""."""
    if not figure.unit and 3 < figure.value < 10 and figure.value % 1 and QUAKE.search(text):
        return "magnitude"
    is_age = text[: figure.start].endswith(", ") and AGE.match(text, figure.end)
    if figure.name or figure.unit or figure.value % 1 or is_age:
        return ""
    start, end = max(figure.start - REACH, 0), figure.end + REACH
    distances = {
        (_distance(text, figure, found), kind)
        for kind, words in TALLIES.items()
        for found in words.finditer(text, start, end)
    }
    return min(distances)[1] if distances else ""


def _distance(text: str, figure: Quantity, word: re.Match[str]) -> int:
    between = text[min(figure.end, word.end()) : max(figure.start, word.start())]
    return len(between) + REACH * bool(re.search(r"[,;] | and ", between))


@once_a_doc
def _tallies(doc: Doc) -> list[tuple[Quantity, str]]:
    return [(figure, kind) for figure in figures_in(doc) if (kind := tally(text_of(doc), figure))]


def tallied(doc: Doc) -> list[str]:
    return [kind for _, kind in _tallies(doc)]


def tallies(doc: Doc) -> list[str]:
    return [f"{figure.key} {kind}" for figure, kind in _tallies(doc)]


def compatible_tallies(doc: Doc) -> list[str]:
    return [
        f"{key} {kind}" for figure, kind in _tallies(doc) for key in (*figure.supports, *figure.roundings)
    ]


def units(doc: Doc) -> list[str]:
    return [figure.unit for figure in figures_in(doc) if figure.unit]


def compatible_amounts(doc: Doc) -> list[str]:
    return [key for figure in figures_in(doc) for key in (*figure.supports, *figure.roundings)]
