"""Numbers, measures, dates and times, read by value however they are spelled."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache


def _numbered(names: str, start: int, step: int = 1) -> dict[str, float]:
    return {name: start + step * place for place, name in enumerate(names.split())}


SMALL = (
    _numbered("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen", 0)
    | _numbered("fifteen sixteen seventeen eighteen nineteen", 15)
    | _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
    | _numbered("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth", 1)
)
SCALES = {"dozen": 12, "hundred": 1e2, "thousand": 1e3, "lakh": 1e5, "million": 1e6, "crore": 1e7}
SCALES |= {"billion": 1e9, "trillion": 1e12, "mln": 1e6, "mn": 1e6, "bn": 1e9, "bln": 1e9}
MONEY_SCALES = {"k": 1e3, "m": 1e6, "b": 1e9}  # After a currency sign, "m" is not metres.
# The spellings of each unit, of which the first is its name; what it measures; and its size.
UNITS = [
    ("percent|per cent|pct|%", "share", 1),
    ("dollar|dlr|usd|$", "dollar", 1),
    ("cent|ct", "dollar", 0.01),
    ("euro|eur|€", "euro", 1),
    ("pound|stg|gbp|£", "sterling", 1),
    ("rupee|₹", "rupee", 1),
    ("yen|¥", "yen", 1),
    ("km|kilometre|kilometer", "length", 1000),
    ("m|metre|meter", "length", 1),
    ("cm|centimetre|centimeter", "length", 0.01),
    ("mm|millimetre|millimeter", "length", 0.001),
    ("mile", "length", 1609.344),
    ("foot|feet|ft", "length", 0.3048),
    ("inch|inches", "length", 0.0254),
    ("tonne|ton", "mass", 1000),
    ("kg|kilogram|kilo", "mass", 1),
    ("gram", "mass", 0.001),
    ("lb", "mass", 0.45359237),
    ("km/h|kph", "speed", 1),
    ("mph", "speed", 1.609344),
    ("litre|liter", "volume", 1),
    ("gallon", "volume", 3.785412),
    ("hectare", "area", 1),
    ("acre", "area", 0.404686),
    ("minute|min", "time", 1),
    ("hour|hr", "time", 60),
    ("day", "time", 1440),
    ("week", "time", 10080),
    ("month", "calendar", 1),
    ("year|yr", "calendar", 12),
    ("decade", "calendar", 120),
]
UNIT_NAMES = {
    spelling: spellings.split("|")[0] for spellings, *_ in UNITS for spelling in spellings.split("|")
}
UNIT_SIZES = {spellings.split("|")[0]: (dimension, size) for spellings, dimension, size in UNITS}
BOUNDS = {
    "over": "more than|over|at least|above|upwards of|in excess of|exceeds?|tops?(?! (?:19|20)[0-9][0-9])",
    "under": "less than|fewer than|under|up to|below|at most|no more than",
    "about": "about|around|nearly|almost|roughly|approximately|some|close to|an estimated",
}
CROWDS = {"dozens": 24.0, "hundreds": 200.0, "thousands": 2e3, "millions": 2e6, "billions": 2e9}
MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905


def _any(spellings: dict[str, float] | dict[str, str]) -> str:
    return "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))


DIGITS = r"\d{1,3}(?:,\d{2,3}){0,8},\d{3}(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<![\w.])\.\d+"
SPELLED = rf"\b(?:{_any(SMALL)}|half(?= a (?:{_any(SCALES)}))|a(?= (?:{_any(SCALES)})\b))\b"
SCALE = rf"[ -]?(?:a )?(?:{_any(SCALES)})\b"
# A smaller part may follow a scale or a ten: "two hundred and five", "twenty-one".
# After "and", a part with a scale of its own ends a range: "between one million and two million".
CONTINUATION = (
    rf"(?:(?<=red|and|ion)(?: and(?! \w+ (?:hundred|[mb]illion)))? |(?<=ty)[ -])(?:{_any(SMALL)})\b"
)
NAMED_BOUNDS = "|".join(f"(?P<{bound}>{phrases})" for bound, phrases in BOUNDS.items())
QUANTITY = re.compile(
    rf"(?P<iso>\b\d{{4}}-(?:0[1-9]|1[0-2])-\d\d\b)"
    rf"|\b(?P<hour>\d\d?)(?=:\d\d\b|(?:[:.]\d\d)? ?[ap]\.?m\b)"
    r"(?:[:.](?P<minute>\d\d))?(?: ?(?P<half>[ap])\.?m\b)?"
    rf"|\b(?P<crowd>{_any(CROWDS)})\b"
    rf"|\b(?P<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
    rf"|\b(?P<month>(?-i:{'|'.join(f'{month[:3]}(?:{month[3:]})?' for month in MONTHS)}|Sept))\b"
    rf"|(?:\b(?:{NAMED_BOUNDS}) )?(?P<minus>(?<!\S)[-−](?=\d)|\bminus )?(?:(?P<sign>[$€£₹¥]) ?)?"
    rf"(?P<number>(?:{DIGITS})(?:{SCALE}){{0,2}}|{SPELLED}(?:{SCALE}|{CONTINUATION}){{0,12}})(?:st|nd|rd|th)?"
    r"(?P<capital>(?-i:[KMB])\b)?"
    rf"(?(sign)(?: ?(?P<scale>[kmb])\b)?|(?:[ -]?(?P<unit>{_any(UNIT_NAMES)})s?(?!\w))?)",
    re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True)
class Quantity:
    """A value at a place in the text. A date or time has only a name."""

    start: int
    end: int
    name: str = ""
    value: float = 0
    unit: str = ""
    bound: str = ""

    @property
    def key(self) -> str:
        return self.name or _key(self.bound, self.value, self.unit)

    @property
    def supports(self) -> tuple[str, ...]:
        """The keys that follow from this one: 47 supports "over 40", and 10 miles "16 km"."""
        return (self.name,) if self.name else _supports(self.bound, self.value, self.unit)

    @property
    def roundings(self) -> list[str]:
        """What another report might round this to. Small whole numbers are never rounded."""
        if self.value < 100 and self.value == int(self.value):
            return []
        nearby = (self.value * nudge for nudge in (0.97, 0.9999, 1.0001))  # Headlines often round down.
        rounded = {float(f"{value:.{digits}g}") for value in nearby for digits in (1, 2, 3)}
        return [
            _key("", value, self.unit) for value in sorted(rounded) if abs(value / self.value - 1) < 0.055
        ]


def quantities(text: str) -> Iterator[Quantity]:
    for match in QUANTITY.finditer(text):
        span = match.span()
        if match["iso"]:
            year, month, day = map(int, match["iso"].split("-"))
            yield from (
                Quantity(*span, value=day),
                Quantity(*span, MONTHS[month - 1]),
                Quantity(*span, value=year),
            )
        elif match["hour"]:
            hour, half = int(match["hour"]), (match["half"] or "").lower()
            hour = hour % 12 + 12 * (half == "p") if half else hour
            yield Quantity(*span, f"{hour}:{match['minute'] or '00'}")
        elif match["crowd"]:
            yield Quantity(*span, value=CROWDS[match["crowd"].lower()], bound="over")
        elif match["weekday"]:
            yield Quantity(*span, match["weekday"].title())
        elif match["month"]:
            yield Quantity(*span, next(month for month in MONTHS if month.startswith(match["month"])))
        else:
            value = _value(match["number"].lower()) * MONEY_SCALES.get(
                (match["scale"] or match["capital"] or "").lower(), 1
            )
            unit = UNIT_NAMES.get((match["sign"] or match["unit"] or "").lower(), "")
            bound = next((bound for bound in BOUNDS if match[bound]), "")
            value = min(value, 1e300)  # A long run of digits would be infinite.
            yield Quantity(*span, value=-value if match["minus"] else value, unit=unit, bound=bound)


def _value(number: str) -> float:
    total, part = 0.0, 0.0
    for word in re.findall(r"[\d.]+|[a-z]+", number.replace(",", "")):
        if word in SCALES:
            part = part * SCALES[word] if part else 0
            total = total * SCALES[word] if SCALES[word] > total and SCALES[word] >= 1000 else total
            if SCALES[word] >= 1000:
                total, part = total + part, 0
        elif not word.isalpha():
            part += float(word)
        else:
            part += {"half": 0.5, "a": not part}.get(word, SMALL.get(word, 0))
    return total + part


def _key(bound: str, value: float, unit: str) -> str:
    return f"{bound} {value:.15g} {unit}".strip()


@lru_cache(maxsize=10_000)
def _supports(bound: str, value: float, unit: str) -> tuple[str, ...]:
    keys = [_key(bound, value, unit), _key("about", value, unit)]
    if not 0 < value < 1e15:
        return tuple(keys)
    if unit == "m":  # "2.5m" may be millions as well as metres.
        keys += _supports(bound, value * 1e6, "")
    elif not unit and value >= 1e6:
        keys.append(_key(bound, value / 1e6, "m"))
    dimension, size = UNIT_SIZES.get(unit, ("", 1))
    for other, (other_dimension, other_size) in UNIT_SIZES.items():
        if other != unit and other_dimension == dimension:
            exact = value * size / other_size
            rounded = (float(f"{exact:.{digits}g}") for digits in (1, 2, 3, 4))
            converted = (near for near in rounded if abs(near / exact - 1) < 0.05)
            keys += [_key(hedge, near, other) for near in converted for hedge in (bound, "about")]
    exponent = int(f"{value:e}".partition("e")[2])
    for digits in (*range(10, 30), *range(30, 100, 5)):
        for round_number in (float(f"{digits}e{power}") for power in range(exponent - 2, exponent + 1)):
            share = round_number / value
            if (
                0.1 <= share <= 1
                and bound != "under"
                and (share > 0.5 or digits % 5 == 0 or digits in (12, 24))
            ):
                keys.append(_key("over", round_number, unit))
            if 1 <= share <= 2 and bound != "over":
                keys.append(_key("under", round_number, unit))
            if 0.88 <= share <= 1.12:
                keys.append(_key("about", round_number, unit))
    return tuple(keys)
