"""Numbers, measures, dates and times, read by value: in any digits, and in a lexicon's words."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

import regex

from entailgroup.analysis.languages.lexicons import ENGLISH_WORDS, MONTHS, Lexicon
from entailgroup.analysis.quantities.quantity import Quantity

POINT_DECIMALS = r"\d{1,3}(?:,\d{2,3}){0,8},\d{3}(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<![\w.])\.\d+"
ANY_DECIMALS = r"\d{1,3}(?: \d{3})+(?!\d)(?:,\d+)?|\d+(?:[.,]\d+)*"
SIGNS = {
    "real": r"r\$",
    "dollar": r"(?:us)?\$|\busd",
    "euro": r"€|\beur",
    "pound": r"£|\bgbp",
    "yen": r"¥|\bjpy",
    "rupee": r"₹|\b(?:(?-i:Rs)|inr|ரூ|रु)\.?",
}
SYMBOLS = {"percent": "%", "euro": "€", "km": "km", "kg": "kg", "cm": "cm", "mm": "mm"}
LETTER_SCALES = {"k": 1e3, "m": 1e6, "b": 1e9}  # After a currency sign, "m" is not metres.
ISO_DATE = r"\b(?P<iso>\d{4}-(?:0[1-9]|1[0-2])-\d\d)\b"
CLOCK = (
    r"\b(?P<hour>\d\d?)(?=:\d\d\b|(?:[:.]\d\d)? ?[ap]\.?m\b)"
    r"(?:[:.](?P<minute>\d\d))?(?: ?(?P<half>[ap])\.?m\b)?"
)
# "A third of voters" and "cut by a quarter" are shares, but not "a third term" or "two quarters".
AS_SHARE = r"\b(?:(?<=thirds|fifths)|(?= of (?!a |20|19))(?<!half)|(?<=\bby \w+[ -]\w+))"
POINTS = r"[ -](?:of an? |an? )?(?:percentage[ -])?point\b"
HAN_DIGITS = dict(zip("零一二三四五六七八九两兩", [*range(10), 2, 2], strict=True))
HAN_SCALES = {"十": 10, "百": 100, "千": 1e3, "万": 1e4, "萬": 1e4, "亿": 1e8, "億": 1e8}
HAN_DIGIT, HAN_SCALE = f"[{''.join(HAN_DIGITS)}]", f"[{''.join(HAN_SCALES)}]"
HAN_FACTOR = rf"(?<![\d.,])\d{{1,9}}(?:\.\d{{1,9}})?|{HAN_DIGIT}{{1,2}}|(?=十)"
HAN_NUMBER = regex.compile(
    rf"(?:(?:{HAN_FACTOR}){HAN_SCALE}{{1,3}}){{1,9}}(?:\d{{1,4}}(?!\d)|{HAN_DIGIT}{{0,2}})"
)
LARGEST = 1e300  # A long run of digits would be infinite.


def quantities(text: str, lexicon: Lexicon = ENGLISH_WORDS) -> Iterator[Quantity]:
    for match in _pattern(lexicon).finditer(text):
        start, end = match.span()
        if match["iso"]:
            year, month, day = map(int, match["iso"].split("-"))
            yield Quantity(start, end, value=day)
            yield Quantity(start, end, MONTHS[month - 1])
            yield Quantity(start, end, value=year)
        elif match["hour"]:
            hour, half = int(match["hour"]), (match["half"] or "").lower()
            hour = hour % 12 + 12 * (half == "p") if half else hour
            yield Quantity(start, end, f"{hour}:{match['minute'] or '00'}")
        elif match["date"]:
            yield Quantity(start, end, _meaning(lexicon, "dates", match["date"]))
        elif match["crowd"]:
            yield Quantity(start, end, value=_meaning(lexicon, "crowds", match["crowd"]), bound="over")
        else:
            yield _amount(match, lexicon)


@cache
def _pattern(lexicon: Lexicon) -> regex.Pattern[str]:
    digits = rf"(?P<part>{ANY_DECIMALS if lexicon.decimal_commas else POINT_DECIMALS})"
    word = rf"(?P<part>{_any(lexicon.numbers)})\b"
    scale = rf"[ -]?(?:a )?(?P<part>{_any(lexicon.scales)})\b"
    opening = rf"(?P<part>{lexicon.opening or _any(lexicon.scales)})\b"
    spelled = rf"\b(?:{word}|{opening})(?:{scale}|(?:{lexicon.joiner}){word}){{0,12}}"
    unit = rf"(?:[ -]?(?P<unit>{_any(_meanings(lexicon, 'units'))})(?!\w))?"
    amount = (
        rf"(?:\b(?P<before>{_any(lexicon.bounds_before)}) )?"
        rf"(?:\b(?P<share>{_any(lexicon.shares)})(?:(?P<points>{POINTS})|{AS_SHARE})"
        rf"|(?P<minus>(?<!\S)[-−](?=\d)|\bminus )?(?:(?P<sign>{_any(SIGNS)}) ?)?"
        rf"(?:{digits}(?:{scale}){{0,2}}|{spelled})(?:{lexicon.ordinal})?(?P<letter>(?-i:[KMB])\b)?"
        rf"(?(sign)(?: ?(?P<letter>[kmb])\b)?|{unit}))"
        rf"(?: ?(?P<after>{_any(lexicon.bounds_after)})\b)?"
    )
    named = rf"\b(?:(?P<crowd>{_any(lexicon.crowds)})|(?P<date>{_any(lexicon.dates)}))\b"
    # Nothing starts inside a word, and saying so first spares most of the search.
    return regex.compile(rf"(?!\B\p{{L}}| )(?:{ISO_DATE}|{CLOCK}|{named}|{amount})", regex.IGNORECASE)


def _amount(match: regex.Match[str], lexicon: Lexicon) -> Quantity:
    if match["share"]:
        percent = _meaning(lexicon, "shares", match["share"])
        value, unit = (percent / 100, "point") if match["points"] else (percent, "percent")
    else:
        value = _value(match.captures("part"), lexicon) * LETTER_SCALES.get(
            (match["letter"] or "").lower(), 1
        )
        unit = _meaning(lexicon, "signs", match["sign"]) or _meaning(lexicon, "units", match["unit"])
    if unit == "basis point":
        value, unit = value / 100, "point"
    bound = _meaning(lexicon, "bounds_before", match["before"]) or _meaning(
        lexicon, "bounds_after", match["after"]
    )
    return Quantity(
        *match.span(), value=min(value, LARGEST) * (-1 if match["minus"] else 1), unit=unit, bound=bound
    )


def _value(parts: list[str], lexicon: Lexicon) -> float:
    """Of digits, number words and scales, such as "two", "million", "three", "hundred", "thousand"."""
    total = group = 0.0
    for part in parts:
        if not part[-1].isdecimal() and (scale := _meaning(lexicon, "scales", part)):
            group = (group or not total) * scale
            if scale >= 1000:
                total, group = (total * scale if scale > total else total) + group, 0
        elif part[-1].isdecimal():
            group += _digits(part) if lexicon.decimal_commas else float(part.replace(",", ""))
        else:
            group += _meaning(lexicon, "numbers", part) or 0.5 * (part.lower() == "half")
    return total + group


def _digits(digits: str) -> float:
    """A comma or point before exactly three digits marks thousands, unless the other mark came earlier."""
    *groups, last = regex.split("[., ]", digits)
    marks = regex.findall("[., ]", digits)
    whole = not groups or (len(last) == 3 and marks[0] == marks[-1] and float(groups[0]) > 0)
    return float("".join(groups) + ("" if whole else ".") + last)


def _any(patterns: Mapping[Any, str]) -> str:
    return "|".join(patterns.values()) or "(?!)"


def _meanings(lexicon: Lexicon, kind: str) -> Mapping[Any, str]:
    if kind == "units":
        symbols = {
            unit: "|".join(filter(None, [lexicon.units.get(unit), symbol]))
            for unit, symbol in SYMBOLS.items()
        }
        return lexicon.units | symbols
    return SIGNS if kind == "signs" else getattr(lexicon, kind)


@lru_cache(maxsize=10_000)
def _meaning(lexicon: Lexicon, kind: str, words: str | None) -> Any:
    """What the words stand for among the lexicon's numbers, units or the like, or else ""."""
    for meaning, pattern in _meanings(lexicon, kind).items():
        if regex.fullmatch(pattern, words or "", regex.IGNORECASE):
            return meaning
    return ""


def respelled(text: str, hypothesis: str) -> str:
    """The hypothesis with its figures as the text spells them. To NLI models, 16 km contradicts 10 miles."""
    spellings = {
        key: text[figure.start : figure.end]
        for figure in quantities(text)
        if figure.unit
        for key in figure.supports
        if key.startswith(figure.bound) and (figure.bound or key[0].isdigit())
    }
    if not spellings:
        return hypothesis
    own_units, own_keys = zip(*((figure.unit, figure.key) for figure in quantities(text)), strict=True)
    for figure in reversed(list(quantities(hypothesis))):
        if figure.key in spellings and (figure.unit not in own_units or figure.key in own_keys):
            hypothesis = hypothesis[: figure.start] + spellings[figure.key] + hypothesis[figure.end :]
    return hypothesis


def in_digits(text: str) -> str:
    """Chinese and Japanese numerals as digits: 3万 and 三万 are 30000. A lone 一 is often no number."""
    return text if text.isascii() else HAN_NUMBER.sub(lambda found: f"{_han_value(found[0]):.15g}", text)


def _han_value(numeral: str) -> float:
    total = group = digits = 0.0
    for part in regex.findall(r"[\d.]+|.", numeral):
        if scale := HAN_SCALES.get(part):
            if scale < 1e4:
                group += (digits or 1) * scale
            else:
                total, group = (
                    (total + group + digits) * scale if scale > total else total + (group + digits) * scale,
                    0,
                )
            digits = 0
        else:
            digits = digits * 10 + (HAN_DIGITS[part] if part in HAN_DIGITS else float(part))
    return min(total + group + digits, LARGEST)
