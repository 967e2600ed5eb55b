"""The labelled pairs that the scorers for other languages learn from."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from random import Random

import numpy as np

from entailgroup.neural.embedder import character_vector
from entailgroup.training.shipped import english
from entailgroup.training.shipped.data import PARALLEL, Data, drawn
from entailgroup.training.shipped.english import LETTERS, UNKNOWN, Embed, Example, nearest

ASSIN: dict[str, tuple[float, float, float]] = {
    "entailment": (1, 0, 0),
    "paraphrase": (1, 1, 0),
    "none": (0, UNKNOWN, UNKNOWN),
}
CONTRASTS = "model-written multilingual contrasts"
MOST_OF_A_KIND = 2000

Story = dict[str, str]  # Each sentence's text in one language.


def examples(data: Data) -> Iterator[tuple[Example, bool]]:
    """Each example, and whether the slow cross-encoder reads it."""
    for kind, most_read in kinds(data):
        yield from ((example, index < most_read) for index, example in enumerate(drawn(kind, MOST_OF_A_KIND)))


def kinds(data: Data) -> Iterator[tuple[Iterator[Example], int]]:
    for name in ("pairs/assin1_ptbr/train", "pairs/assin1_ptpt/train"):
        yield assin(data, name), 900
    stories = parallel(data)
    yield translations(stories), 400
    for language in ("pt-BR", "hi", "ta"):
        yield neighbours(stories[language], letters), 100
        yield altered(stories[language]), 120
        yield strangers(stories[language]), 50
    yield contrasts(data), MOST_OF_A_KIND
    yield other_blocks(data), 300
    # English has far more labelled pairs. Unparsed, they look to the features like those of any language.
    yield english.contrasts(data), 1100
    yield english.labelled_news(data), 1100
    yield english.disputes(data), 600
    yield english.translations(data, letters), 300
    for name in ("pairs/rte2/dev", "pairs/rte3/dev"):
        yield english.published(data, name, 800, 1), 200
    for name in ("stories", "headlines", "shootings"):
        yield english.other_events(data, name, letters), 100


def assin(data: Data, name: str) -> Iterator[Example]:
    file = data.pairs(name)
    for text, hypothesis, label in zip(file.texts, file.hypotheses, file.labels or (), strict=True):
        yield Example(name, text, hypothesis, ASSIN[label], text)


def parallel(data: Data) -> dict[str, Story]:
    items = data.items(PARALLEL)
    stories: dict[str, Story] = defaultdict(dict)
    for text, group, language in zip(
        items.texts, items.columns["group"], items.columns["language"], strict=True
    ):
        stories[language][group] = text
    return stories


def translations(stories: Mapping[str, Story]) -> Iterator[Example]:
    """Not Tamil: no feature sees through its translations, so they would teach that anything may match."""
    random = Random(0)
    for group, text in stories["pt"].items():
        yield Example(PARALLEL, text, stories["pt-BR"][group], LETTERS["P"], group)
        one, other = random.sample(["en", "pt", "hi"], 2)
        yield Example(PARALLEL, stories[one][group], stories[other][group], LETTERS["P"], group, 0.5)
        stranger = random.choice([key for key in stories[other] if key != group])
        yield Example(PARALLEL, stories[one][group], stories[other][stranger], LETTERS["N"], group, 0.5)


def neighbours(story: Story, embed: Embed) -> Iterator[Example]:
    """Different sentences, mostly of one article."""
    texts = list(story.values())
    for one, other in nearest(texts, embed, 2):
        yield Example(PARALLEL, texts[one], texts[other], LETTERS["N"], texts[one])


def strangers(story: Story) -> Iterator[Example]:
    """Unrelated sentences. The cross-encoder often finds entailment between those in Tamil."""
    for first, second in drawn(combinations(story.values(), 2), 250):
        yield Example(PARALLEL, first, second, LETTERS["N"], first)


def altered(story: Story) -> Iterator[Example]:
    """A sentence entails its longest clause, and conflicts with a copy in which a count is changed."""
    random = Random(0)
    for group, text in story.items():
        clause = max(text.split(", "), key=len)
        if 30 < len(clause) < 0.75 * len(text):
            yield Example(PARALLEL, text, clause, LETTERS["F"], group, 0.5)
        if count := re.search(r"(?<= )\d{2,3}(?= )", text):
            changed = str(round(int(count[0]) * random.uniform(1.2, 1.9)) + 1)
            yield Example(PARALLEL, text, text.replace(count[0], changed, 1), LETTERS["C"], group)


def contrasts(data: Data) -> Iterator[Example]:
    """As in English, a paraphrase of the base sentence stands in the same relation to the variants."""
    for base, variants in data.blocks("multilingual-contrasts"):
        for first in [base, *(text for letter, text in variants if letter == "P")]:
            for letter, text in variants:
                if text != first:
                    yield Example(CONTRASTS, first, text, LETTERS[letter], base, 3, 2)


def other_blocks(data: Data) -> Iterator[Example]:
    """Short unrelated sentences. The file keeps a language's blocks together, so near ones share it."""
    blocks = list(data.blocks("multilingual-contrasts"))
    for (base, _), (_, variants) in (*pairwise(blocks), *pairwise(reversed(blocks))):
        for _, text in variants:
            yield Example(CONTRASTS, base, text, LETTERS["N"], base)


def letters(texts: Sequence[str]) -> np.ndarray:
    return np.array([*map(character_vector, texts)], np.float32)
