"""Two real reports of one event, made to disagree. They are worded differently, as real rivals are."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from entailgroup.analysis.cleaning import cleaned
from entailgroup.analysis.languages.detection import ENGLISH
from entailgroup.analysis.languages.lexicons import MONTHS, WEEKDAYS
from entailgroup.analysis.quantities.parsing import quantities
from entailgroup.analysis.quantities.quantity import Quantity
from entailgroup.training.shipped.data import Data, drawn
from entailgroup.training.shipped.edits import Editor
from entailgroup.training.shipped.english import LETTERS, UNKNOWN, Example

SOURCE = "reports of one event, edited by script"
SETS = {"ecb": 500, "stories": 600, "leads": 300, "headlines": 100, "shootings": 60}  # The pairs of each.
FOR_A_FIGURE = 4
LABEL = re.compile(r"(?:season|episode|week|part|series|version|. \w*[A-Z][\w.]*) ?$")  # As in "Galaxy 5".


def refigured(data: Data) -> Iterator[Example]:
    """Pairs that share an amount or a date, as they are and with it changed on one side."""
    random = Random(0)
    for name, most in SETS.items():
        items = data.items(f"events/{name}/train")
        holders: dict[tuple[str, str], dict[str, Quantity]] = defaultdict(dict)
        for text, event in zip(cleaned(items.texts, ENGLISH), items.columns["group"], strict=True):
            for figure in quantities(text):
                if _can_be_disputed(text, figure):
                    holders[event, figure.key][text] = figure
        pairs = [
            (f"{name} {event}", *pair)
            for (event, _), texts in holders.items()
            for pair in drawn(combinations(list(texts.items())[:20], 2), FOR_A_FIGURE)
        ]
        for family, (first, _), (second, figure) in drawn(pairs, most):
            if changed := _changed(second, figure, random):
                yield Example(SOURCE, first, changed, LETTERS["C"], family, 0.5, 1.5)
                yield Example(SOURCE, first, second, (UNKNOWN, UNKNOWN, 0), family, 0.5, 1)


def denied(labelled: Sequence[Example]) -> Iterator[Example]:
    """Real paraphrases, with one side denied or turned to its opposite."""
    pairs = [one for one in labelled if one.source == "model-labelled news" and one.truth == LETTERS["P"]]
    editor = Editor([pair.second for pair in pairs], ENGLISH)
    for pair in pairs:
        doc = editor.docs[pair.second]
        for text, truth in filter(None, [editor.denied(doc), editor.opposed(doc)]):
            if truth == LETTERS["C"]:
                yield Example(SOURCE, pair.first, text, truth, pair.family, 0.5, 1)


def bounded(texts: Sequence[str]) -> Iterator[Example]:
    """A figure entails a round bound below it. The bound does not entail the figure."""
    random = Random(0)
    for text in cleaned(texts, ENGLISH):
        for figure in quantities(text):
            digits = re.match(r"(\D?)(\d[\d,]*)(?![.\d])", text[figure.start :])
            if digits and not figure.name and _can_be_disputed(text, figure):
                exact = digits[2].replace(",", "")
                if (bound := int(exact[0].ljust(len(exact), "0"))) < int(exact):
                    words = f"{random.choice(['more than', 'over', 'at least'])} {digits[1]}{bound:,}"
                    looser = text[: figure.start] + words + text[figure.start + digits.end() :]
                    yield Example(SOURCE, text, looser, LETTERS["F"], text, 1, 0.5)
                    break


def _can_be_disputed(text: str, figure: Quantity) -> bool:
    if figure.name:
        return figure.name in (*MONTHS, *WEEKDAYS)
    is_label = not figure.unit and (LABEL.search(text[: figure.start]) or 1900 < figure.value < 2100)
    return figure.value > 1 and not figure.bound and not is_label


def _changed(text: str, figure: Quantity, random: Random) -> str | None:
    written = text[figure.start : figure.end]
    if figure.name:
        names = MONTHS if figure.name in MONTHS else WEEKDAYS
        other = random.choice([name for name in names if name != figure.name])
    elif digits := re.search(r"\d[\d,]*(?:\.(\d+))?", written):
        value = float(digits[0].replace(",", "")) * random.uniform(
            1.15, random.choice([1.6, 5])
        ) ** random.choice([1, -1])
        decimals = len(digits[1] or "")
        other = written.replace(digits[0], f"{float(f'{value:.2g}'):,.{decimals}f}")
    else:
        other = (
            re.sub(r"^\w+", str(round(figure.value * random.uniform(1.2, 2)) + 1), written)
            if figure.value < 100
            else written
        )
    return text[: figure.start] + other + text[figure.end :] if other != written else None
