"""Fictional news from our templates, in which many happenings share one frame."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from random import Random

from entailgroup.analysis.languages import gazetteer
from entailgroup.analysis.languages.lexicons import MONTHS, WEEKDAYS
from entailgroup.analysis.quantities.parsing import quantities
from entailgroup.training.shipped.data import Data
from entailgroup.training.shipped.english import LETTERS, Example

SOURCE = "model-written templates"
CHOICE = re.compile(r"\[([^\]]*)\]")
COUNTRIES = (
    "France/French Spain/Spanish Poland/Polish Norway/Norwegian Greece/Greek Turkey/Turkish Egypt/Egyptian "
    "Nigeria/Nigerian Kenya/Kenyan India/Indian Pakistan/Pakistani China/Chinese Japan/Japanese "
    "Brazil/Brazilian Mexico/Mexican Canada/Canadian Germany/German Italy/Italian Iran/Iranian Iraq/Iraqi "
    "Britain/British Portugal/Portuguese Hungary/Hungarian Romania/Romanian Morocco/Moroccan Nepal/Nepalese "
    "Vietnam/Vietnamese Indonesia/Indonesian Argentina/Argentine Ukraine/Ukrainian "
    "Ethiopia/Ethiopian Austria/Austrian Australia/Australian Peru/Peruvian Switzerland/Swiss"
)
SYLLABLES = (
    "al bar ben cor dal den el fen gar hol is jor kel lan lis mar mon nor or pel ran rus sen tor "
    "ul vik wes zan da ko li mo na ri ta vo"
)
GIVEN = "Anna Omar Lena Raj Mei Carlos Ines Peter Sofia Yuki Kofi Maria David Nadia Tom Priya Ivan Ali"
TRADES = "Systems Group Bank Motors Airways Labs Holdings Steel Media Telecom Retail Mining"
PLAIN_NAMES = "Summit Beacon Cedar Falcon Granite Harbor Meadow Pioneer Raven Sterling Willow Baker Stone"
CLUBS = "United City Rovers Athletic Tigers Eagles Wanderers Giants"


@dataclass(frozen=True)
class Line:
    text: str
    mark: str  # See corpora/training/README.md.
    kind: int
    happening: int


def feed(data: Data, seed: int, happenings: int, longest: int = 99) -> list[Line]:
    """So many happenings of each kind, each told in a few lines. A low `longest` leaves the routine kinds."""
    random, lines = Random(seed), []
    kinds = [block.splitlines() for block in data.ours("templates.txt").strip().split("\n\n")]
    kinds = [templates for templates in kinds if len(templates) <= longest]
    for number in range(happenings * len(kinds)):
        kind = number % len(kinds)
        templates, slots = kinds[kind], _slots(random) | {"patron": invented(Random(f"{seed} {kind}"))}
        told = random.sample(templates, min(len(templates), random.choice([1, 1, 2, 3, 4, 6, 9])))
        for template in dict.fromkeys([templates[0], *told] if random.random() < 0.7 else told):
            text = CHOICE.sub(lambda found: random.choice(found[1].split("|")), template[2:]).format(**slots)
            lines.append(Line(_styled(text.strip(), random), template[0], kind, number))
    return lines


def template_pairs(data: Data, happenings: int) -> Iterator[Example]:
    """The lines of one happening with each other, and its main line with a look-alike's."""
    lines = feed(data, 0, happenings)
    for kind in {line.kind for line in lines}:
        for one, other in combinations([line for line in lines if line.kind == kind], 2):
            if letter := _relation(one, other):
                yield Example(SOURCE, one.text, other.text, LETTERS[letter], f"template {kind}")


def _relation(one: Line, other: Line) -> str | None:
    marks = "".join(sorted(one.mark + other.mark))
    if one.happening != other.happening:
        is_near = abs(one.happening - other.happening) < 250 and one.text != other.text
        return "U" if is_near and marks in {"==", "11", "22"} else None
    if marks == "==":
        figures, other_figures = ({figure.key for figure in quantities(line.text)} for line in (one, other))
        return "P" if figures == other_figures else None
    return "C" if marks in {"!=", "12", "34"} else "N" if marks in {"=?", "++"} else None


def invented(random: Random) -> str:
    return "".join(random.choices(SYLLABLES.split(), k=random.choice([2, 2, 3]))).title()


@cache
def towns_in(country: str) -> list[str]:
    place = gazetteer.find(country)
    rows = ((name, row.split("\t")) for name, row in gazetteer.places().items() if name.isalpha())
    return [name.title() for name, (own, *regions) in rows if place and own == name and place.name in regions]


def _slots(random: Random) -> dict[str, object]:
    def name() -> str:
        return invented(random) if random.random() < 0.85 else random.choice(PLAIN_NAMES.split())

    (country, adjective), (country2, _) = (pair.split("/") for pair in random.sample(COUNTRIES.split(), 2))
    city = random.choice(towns_in(country)) if random.random() < 0.75 else invented(random)
    slots: dict[str, object] = {"country": country, "adj": adjective, "country2": country2, "city": city}
    slots |= {"short": name(), "firm2": name(), "product": f"{name()} {random.randint(2, 12)}"}
    slots["firm"] = f"{slots['short']} {random.choice(['', *TRADES.split()])}".strip()
    # Look-alikes often share their figures, so those come from few values.
    for slot, values in {
        "day": WEEKDAYS,
        "month": MONTHS,
        "year": range(1995, 2035),
        "age": range(40, 99),
        "n": [*range(2, 24), 31, 45, 60, 87],
        "m": ["150", "300", "450", "800", "1,200", "2,500", "4,000", "9,000", "15,000", "40,000", "250,000"],
        "pct": ["1.5%", "2%", "3.1%", "4.25%", "5%", "6.8%", "9%", "12%", "18%", "27%"],
        "sum": [
            "$8 million",
            "$25m",
            "$60 million",
            "€140 million",
            "£300m",
            "$1.2 billion",
            "$3bn",
            "€7 billion",
        ],
        "last": [invented(random), name()],
        "team": [f"{name()} {random.choice(['', *CLUBS.split()])}".strip() for _ in range(2)],
        "group": [f"{name()} {random.choice(['Front', 'rebels', 'militia', 'Brigade'])}" for _ in range(2)],
    }.items():
        slots[slot], slots[f"{slot}2"] = random.sample(list(values), 2)
    return slots | {
        f"person{end}": f"{random.choice(GIVEN.split())} {slots[f'last{end}']}" for end in ("", "2")
    }


def _styled(text: str, random: Random) -> str:
    text, draw = text[0].upper() + text[1:], random.random()
    if text.endswith(".") or draw > 0.3:
        return text
    return text.upper() if draw < 0.04 else " ".join(word[0].upper() + word[1:] for word in text.split())
