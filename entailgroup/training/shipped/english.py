"""The labelled pairs that the English scorers learn from."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random

import numpy as np

from entailgroup.training.shipped.data import EVENT_SETS, Data, drawn

UNKNOWN = np.nan
# Does the first entail the second, does the second entail the first, and do they conflict?
LETTERS: dict[str, tuple[float, float, float]] = {
    "P": (1, 1, 0),
    "F": (1, 0, 0),
    "B": (0, 1, 0),
    "C": (0, 0, 1),
    "N": (0, 0, 0),
    "U": (0, 0, 0),
}
PUBLISHED: dict[str, tuple[float, float, float]] = {
    "entailment": (1, UNKNOWN, 0),
    "not_entailment": (0, UNKNOWN, UNKNOWN),
    "neutral": (0, UNKNOWN, 0),
    "contradiction": (0, UNKNOWN, 1),
    "paraphrase": (1, 1, 0),
    "not_paraphrase": (0, 0, UNKNOWN),
}
PAIR_FILES = {  # How many pairs to draw, and their weight.
    "pairs/rte1/dev": (800, 3),
    "pairs/rte2/dev": (800, 3),
    "pairs/rte3_3way/dev": (800, 3),
    "pairs/rte5_3way/dev": (600, 2),
    "pairs/negation/train": (600, 0.5),
    "pairs/paws_wiki/dev": (8000, 1),
    "pairs/wiki_nli/train": (6000, 0.5),
    "pairs/mnli/dev_matched": (2000, 0.5),
    "pairs/fever_symmetric/dev": (800, 0.5),
}

Embed = Callable[[Sequence[str]], np.ndarray]


@dataclass(frozen=True)
class Example:
    source: str
    first: str
    second: str
    truth: tuple[float, float, float]
    family: str  # Examples of one family share a fold.
    weight: float = 1
    conflict_weight: float = 1


def examples(data: Data, embed: Embed) -> Iterator[Example]:
    for name, (most, weight) in PAIR_FILES.items():
        yield from published(data, name, most, weight)
    yield from translations(data, embed)
    yield from complaints(data)
    yield from labelled_news(data)
    for name in EVENT_SETS:
        yield from other_events(data, name, embed)
    yield from contrasts(data)
    yield from disputes(data)
    yield from rumours(data, embed)
    yield from labelled_disputes(data)


def nearest(texts: Sequence[str], embed: Embed, count: int) -> list[tuple[int, int]]:
    vectors = embed(texts)
    closest = np.argsort(-vectors @ vectors.T, axis=1)[:, : count + 1].tolist()
    pairs = {(min(one, other), max(one, other)) for one, row in enumerate(closest) for other in row}
    return sorted((one, other) for one, other in pairs if one != other)


def published(data: Data, name: str, most: int, weight: float) -> Iterator[Example]:
    file = data.pairs(name)
    for text, hypothesis, label in drawn(
        zip(file.texts, file.hypotheses, file.labels or (), strict=True), most
    ):
        forward, backward, conflict = PUBLISHED[label]
        if "rte" in name and len(text) > 2 * len(hypothesis):
            backward = 0
        # The negation set rewrites RTE pairs; a text's longest words survive that.
        family = " ".join(sorted(text.split(), key=lambda word: (len(word), word))[-3:])
        yield Example(name, text, hypothesis, (forward, backward, conflict), family, weight, weight * 0.6)


def translations(data: Data, embed: Embed) -> Iterator[Example]:
    items = data.items(name := "facts/translations/dev")
    texts, group = items.texts, items.columns["group"]
    for first, second in nearest(texts, embed, 2):
        truth = LETTERS["P" if group[first] == group[second] else "N"]
        yield Example(name, texts[first], texts[second], truth, f"translations {group[first]}")


def complaints(data: Data) -> Iterator[Example]:
    items = data.items(name := "facts/complaints/dev")
    lines = data.lines(f"{name}.edges")
    edges = {tuple(line.split("\t")) for line in lines}
    topics: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for item, text, topic in zip(items.ids, items.texts, items.columns["topic"], strict=True):
        topics[topic].append((item, text))
    pairs = [(topic, *pair) for topic, members in topics.items() for pair in combinations(members, 2)]
    for topic, (one, first), (other, second) in drawn(pairs, 4000):
        truth = (one, other) in edges, (other, one) in edges, 0
        yield Example(name, first, second, truth, f"complaints {topic}", 0.5)


def labelled_news(data: Data) -> Iterator[Example]:
    sets = {name: data.items(f"events/{name}/train") for name in EVENT_SETS}
    rows = {
        name: dict(zip(items.ids, zip(items.texts, items.columns["group"], strict=True), strict=True))
        for name, items in sets.items()
    }
    for line in data.ours("news-labels.tsv").splitlines()[1:]:
        name, one, other, letter = line.split("\t")
        (first, group), (second, _) = rows[name][one], rows[name][other]
        yield Example("model-labelled news", first, second, LETTERS[letter], f"{name} {group}", 1.5, 5)


def other_events(data: Data, name: str, embed: Embed) -> Iterator[Example]:
    """Sentences about different events: close ones, random ones, and scraps of a word or two."""
    items, random = data.items(f"events/{name}/train"), Random(0)
    texts, group = items.texts[:4000], items.columns["group"]
    close = [pair for pair in nearest(texts, embed, 8) if group[pair[0]] != group[pair[1]]]
    far = [random.sample(range(len(texts)), 2) for _ in range(250)]
    for number, (one, other) in enumerate([*far, *drawn(close, 300)]):
        pair = texts[one], texts[other]
        if number < 100:
            pair = pair[0] if number % 2 else random.choice(pair[0].split()), random.choice(pair[1].split())
        if group[one] != group[other] and pair[1].lower() not in pair[0].lower():
            yield Example(f"events/{name}/train", *pair, LETTERS["N"], f"{name} {group[one]}")


def contrasts(data: Data) -> Iterator[Example]:
    """Each base sentence against its variants. A paraphrase of it stands in the same relation to them."""
    for base, variants in data.blocks():
        paraphrase = next((text for letter, text in reversed(variants) if letter == "P"), base)
        for first in dict.fromkeys([base, paraphrase]):
            for letter, text in variants:
                yield Example("model-written contrasts", first, text, LETTERS[letter], base, 1.5)


def disputes(data: Data) -> Iterator[Example]:
    """Each two lines of one happening. Only those on two sides of a question conflict."""
    for block in data.ours("disputes.txt").strip().split("\n\n"):
        for one, other in combinations(block.splitlines(), 2):
            marks = "".join(sorted(one[0] + other[0]))
            conflicts = marks in {"12", "34"}
            truth = LETTERS["C"] if conflicts else (UNKNOWN, UNKNOWN, 0)
            yield Example(
                "model-written disputes", one[2:], other[2:], truth, block, 1.5, 5 if conflicts else 2.5
            )


def rumours(data: Data, embed: Embed) -> Iterator[Example]:
    """Close headlines on one rumour. Those for it conflict with those against."""
    items = data.items(name := "disputes/rumours/train")
    texts, group, stance = items.texts, items.columns["group"], items.columns["stance"]
    for one, other in nearest(texts, embed, 8):
        stances = {stance[one], stance[other]}
        if group[one] == group[other] and stances != {"observing", "against"}:
            conflicts = stances == {"for", "against"}
            truth = LETTERS["C"] if conflicts else (UNKNOWN, UNKNOWN, 0)
            yield Example(
                name, texts[one], texts[other], truth, f"rumours {group[one]}", 2, 4 if conflicts else 1
            )


def labelled_disputes(data: Data) -> Iterator[Example]:
    """Pairs that an earlier model took for disputes. `id:start:end` is a passage of an article's body."""
    rows = [line.split("\t") for line in data.ours("dispute-labels.tsv").splitlines()[1:]]
    for name in dict.fromkeys(row[0] for row in rows):
        items = data.items(f"{name}/train")
        texts = dict(zip(items.ids, items.titles_and_bodies(), strict=True))
        for _, *ends, conflict in (row for row in rows if row[0] == name):
            first, second = (_passage(texts, *end.split(":")) for end in ends)
            truth = LETTERS["C"] if conflict == "1" else (UNKNOWN, UNKNOWN, 0)
            yield Example("model-labelled disputes", first, second, truth, f"{name} {ends[0]}", 1.5, 8)


def _passage(texts: Mapping[str, tuple[str, str]], item: str, start: str = "", end: str = "") -> str:
    title, body = texts[item]
    return body[int(start) : int(end)] if start else title or body
