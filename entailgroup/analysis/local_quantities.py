"""Numbers and dates outside English: in any digits, with decimal commas, and in a lexicon's words."""

from collections.abc import Iterator, Mapping
from functools import cache
from math import prod
from typing import TypeVar

import regex

from entailgroup.analysis.lexicons import Lexicon
from entailgroup.analysis.quantities import UNIT_NAMES, Quantity

Meaning = TypeVar("Meaning")

DIGITS = r"\d{1,3}(?: \d{3})+(?!\d)(?:,\d+)?|\d+(?:[.,]\d+)*"
SIGNS = {"dollar": r"(?:us)?\$", "real": r"r\$", "euro": "€", "pound": "£", "rupee": r"₹|ரூ\.?|रु\.?"}
SYMBOLS = "%|€|km|kg|cm|mm"


def local_quantities(text: str, lexicon: Lexicon) -> Iterator[Quantity]:
    for match in _pattern(lexicon).finditer(text):
        if match["date"]:
            yield Quantity(*match.span(), _meaning(lexicon.dates, match["date"]) or "")
            continue
        spelled = sum(_meaning(lexicon.numbers, word) or 0 for word in match.captures("word"))
        scale = prod(_meaning(lexicon.scales, word) or 1 for word in match.captures("scale"))
        value = (_value(match["digits"]) if match["digits"] else spelled or 1) * scale
        unit = _meaning(SIGNS, match["sign"]) or _meaning(lexicon.units, match["unit"])
        bound = _meaning(lexicon.bounds_before, match["before"]) or _meaning(
            lexicon.bounds_after, match["after"]
        )
        yield Quantity(
            *match.span(),
            value=min(value, 1e300) * (-1 if match["minus"] else 1),
            unit=unit or UNIT_NAMES.get((match["unit"] or "").lower(), ""),
            bound=bound or "",
        )


@cache
def _pattern(lexicon: Lexicon) -> regex.Pattern[str]:
    word, scale = rf"\b(?P<word>{_any(lexicon.numbers)})\b", rf"(?P<scale>{_any(lexicon.scales)})\b"
    return regex.compile(
        rf"\b(?P<date>{_any(lexicon.dates)})\b"
        rf"|(?:\b(?P<before>{_any(lexicon.bounds_before)}) )?(?P<minus>(?<!\S)[-−](?=\d))?"
        rf"(?:(?<!\w)(?P<sign>{_any(SIGNS)}) ?)?"
        # Portuguese says "vinte e cinco" for 25, and a bare "mil" for a thousand.
        rf"(?:(?P<digits>{DIGITS})|{word}(?:(?<=nt[ae]) e {word})?|\b{scale})(?: ?{scale})*"
        rf"(?: ?(?P<unit>{SYMBOLS}|{_any(lexicon.units)})(?!\w))?"
        rf"(?: ?(?P<after>{_any(lexicon.bounds_after)})\b)?",
        regex.IGNORECASE,
    )


def _any(patterns: Mapping[Meaning, str]) -> str:
    return "|".join(patterns.values()) or "(?!)"


def _meaning(patterns: Mapping[Meaning, str], words: str | None) -> Meaning | None:
    if not words:
        return None
    return next((key for key, pattern in patterns.items() if regex.fullmatch(pattern, words.lower())), None)


def _value(digits: str) -> float:
    """A comma or point before exactly three digits marks thousands, unless the other mark came earlier."""
    *groups, last = regex.split("[., ]", digits)
    marks = regex.findall("[., ]", digits)
    whole = not groups or (len(last) == 3 and marks[0] == marks[-1] and float(groups[0]) > 0)
    return float("".join(groups) + ("" if whole else ".") + last)
