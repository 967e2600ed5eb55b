"""A figure by its value, and what follows from it."""

from dataclasses import dataclass
from functools import lru_cache

# What each unit measures, and its size.
UNIT_SIZES = {
    "percent": ("share", 1),
    "point": ("share", 1),
    "dollar": ("dollar", 1),
    "cent": ("dollar", 0.01),
    "euro": ("euro", 1),
    "pound": ("sterling", 1),
    "rupee": ("rupee", 1),
    "yen": ("yen", 1),
    "km": ("length", 1000),
    "m": ("length", 1),
    "cm": ("length", 0.01),
    "mm": ("length", 0.001),
    "mile": ("length", 1609.344),
    "foot": ("length", 0.3048),
    "inch": ("length", 0.0254),
    "tonne": ("mass", 1000),
    "kg": ("mass", 1),
    "gram": ("mass", 0.001),
    "lb": ("mass", 0.45359237),
    "km/h": ("speed", 1),
    "mph": ("speed", 1.609344),
    "litre": ("volume", 1),
    "gallon": ("volume", 3.785412),
    "hectare": ("area", 1),
    "acre": ("area", 0.404686),
    "minute": ("time", 1),
    "hour": ("time", 60),
    "day": ("time", 1440),
    "week": ("time", 10080),
    "month": ("calendar", 1),
    "year": ("calendar", 12),
    "decade": ("calendar", 120),
}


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


def _key(bound: str, value: float, unit: str) -> str:
    return f"{bound} {value:.15g} {unit}".strip()


@lru_cache(maxsize=10_000)
def _supports(bound: str, value: float, unit: str) -> tuple[str, ...]:
    keys = [_key(bound, value, unit), _key("about", value, unit)]
    if not 0 < value < 1e15:
        return tuple(keys)
    if (rounded_off := float(f"{value:.3g}")) != value:
        keys.append(_key("about", rounded_off, unit))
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
