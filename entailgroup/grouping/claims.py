"""What two conflicting sentences disagree about: a figure, whether something is so, or something else."""

import re
from dataclasses import dataclass, field
from itertools import product
from math import log

import numpy as np

from entailgroup.analysis import answers, figures, stances
from entailgroup.analysis.articles import telling_stems
from entailgroup.analysis.corpus import Corpus
from entailgroup.analysis.languages.detection import ENGLISH, MIXED, language_of
from entailgroup.analysis.languages.lexicons import LEXICONS, NO_LEXICON
from entailgroup.analysis.quantities.parsing import quantities
from entailgroup.analysis.quantities.quantity import UNIT_SIZES, Quantity
from entailgroup.arrays import members_of

VIEWS = [stances.disavowals, stances.denial, answers.blame, answers.victory, figures.dates]
DENIED = "denied"
MOST_OF_A_SIDE = 30
SMALL = 100
BESIDE = 25  # Characters on each side of a figure.
YEAR = re.compile(r"(19|20)\d\d")
DAY_OF_MONTH = 2  # Characters from the month's name.


@dataclass(frozen=True)
class Claim:
    """A sentence's answer to one question."""

    sentence: int
    kind: str
    answer: str = ""
    figure: Quantity | None = field(default=None, compare=False)
    written: str = field(default="", compare=False)
    tally: str = field(default="", compare=False)
    beside: frozenset[str] = field(default=frozenset(), compare=False)
    is_running: bool = field(default=False, compare=False)  # A count that grows as the story goes on.

    @property
    def value(self) -> float:
        return self.figure.value if self.figure else 0

    def fits(self, other: Claim) -> bool:
        if self.figure and other.figure:
            return _compatible(self.figure, other.figure)
        return self.answer == other.answer

    def repeats(self, other: Claim) -> bool:
        """Whether the two give the same figure for the same thing."""
        return self.answer == other.answer and bool(self.tally or self.beside & other.beside)


def rival_claims(corpus: Corpus, language: str, first: int, second: int) -> tuple[Claim, Claim] | None:
    """None if they merely count different things, which NLI models often take for a contradiction."""
    ends = [first, second]
    disavows, denies, *answered = ((corpus.views[view].lengths[ends] > 0).tolist() for view in VIEWS)
    ours, theirs = (figure_claims(corpus.texts[end], end, language) for end in ends)
    differing = list(product(_unanswered(ours, theirs), _unanswered(theirs, ours)))
    rivals = [pair for pair in differing if _count_one_thing(*pair)]
    if rivals and not any(disavows):
        return min(rivals, key=lambda pair: abs(log(pair[0].value / pair[1].value)))
    for marks in (disavows, denies):
        if marks[0] != marks[1]:
            return Claim(first, "denial", DENIED * marks[0]), Claim(second, "denial", DENIED * marks[1])
    if differing and not rivals and not any(map(all, answered)):
        return None
    return Claim(first, "other"), Claim(second, "other")


def denied_inside(corpus: Corpus, facts: np.ndarray) -> np.ndarray:
    """Pairs in one fact, of which one calls something untrue and the other denies nothing.

    "Report that X is a hoax" has every word of X, so scorers often see an entailment.
    """
    disavows, denies = (corpus.views[view].lengths > 0 for view in VIEWS[:2])
    mixed = np.flatnonzero(np.isin(facts, np.intersect1d(facts[disavows], facts[~denies])))
    pairs = [
        pair
        for members in (mixed[rows] for rows in members_of(np.unique(facts[mixed], return_inverse=True)[1]))
        for pair in product(
            members[disavows[members]][:MOST_OF_A_SIDE], members[~denies[members]][:MOST_OF_A_SIDE]
        )
    ]
    return np.array(pairs, int).reshape(-1, 2)


def figure_claims(text: str, sentence: int, language: str) -> list[Claim]:
    """Its amounts, but for parts of dates and the old figure of "from 8 to 15"."""
    language = (language_of(text) or ENGLISH) if language == MIXED else language
    found = list(quantities(text, LEXICONS.get(language, NO_LEXICON)))
    dates = [figure for figure in found if figure.name]
    claims = []
    for figure in found:
        written = text[figure.start : figure.end]
        is_date = YEAR.fullmatch(written) or any(
            max(date.start - figure.end, figure.start - date.end) < DAY_OF_MONTH and figure.value < 32
            for date in dates
            if not figure.unit
        )
        if figure.value > 0 and not is_date and not text[: figure.start].endswith("from "):
            tally = answers.tally(text, figure)
            is_count = not figure.unit and figure.value % 1 == 0
            is_running = tally in answers.RUNNING or (is_count and language != ENGLISH)
            before, after = text[: figure.start][-BESIDE:], text[figure.end :][:BESIDE]
            beside = frozenset(telling_stems(f"{before} {after}"))
            claims.append(
                Claim(sentence, "figure", f"{figure.key}|{tally}", figure, written, tally, beside, is_running)
            )
    return claims


def _unanswered(claims: list[Claim], others: list[Claim]) -> list[Claim]:
    return [claim for claim in claims if not any(map(claim.fits, others))]


def _count_one_thing(one: Claim, other: Claim) -> bool:
    """Small numbers are everywhere, so those must also be told by a unit, a tally or a word beside them."""
    units = {claim.figure.unit for claim in (one, other) if claim.figure}
    if (
        len({UNIT_SIZES.get(unit, [unit])[0] for unit in units}) > 1
        or len({one.tally, other.tally} - {""}) > 1
    ):
        return False
    is_told = any(units) or bool(one.tally and other.tally) or not one.beside.isdisjoint(other.beside)
    return is_told or min(one.value, other.value) >= SMALL


def _compatible(one: Quantity, other: Quantity) -> bool:
    return any(
        wanted.key in (*offered.supports, *offered.roundings)
        for wanted, offered in [(one, other), (other, one)]
    )
