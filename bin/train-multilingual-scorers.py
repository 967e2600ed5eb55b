"""Rebuild the shipped `fast` and `default` models for languages other than English.

Usage: python bin/train-multilingual-scorers.py DATA_FOLDER
"""

import re
import sys
from collections import defaultdict
from dataclasses import replace
from importlib import import_module
from itertools import combinations, pairwise
from pathlib import Path
from random import Random
from types import SimpleNamespace

import numpy as np
import scorer_examples as english
from cached_readings import readings
from scorer_examples import LETTERS, UNKNOWN, Example, drawn, nearest

from entailgroup.analysis.languages import MIXED, model_name
from entailgroup.neural import load_embedder
from entailgroup.neural.characters import character_vector
from entailgroup.reading import read_items, read_pairs
from entailgroup.scoring.cascade import with_readings
from entailgroup.scoring.model import SHIPPED

training = import_module("train-scorers")

EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2+characters"
CROSS_ENCODER = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
ASSIN = {"entailment": (1, 0, 0), "paraphrase": (1, 1, 0), "none": (0, UNKNOWN, UNKNOWN)}
PARALLEL = "facts/parallel/dev"
CONTRASTS = "model-written multilingual contrasts"
MOST_OF_A_KIND = 2000


def examples(data):
    """Each kind of example, and how many of them the slow cross-encoder reads."""
    letters = SimpleNamespace(embed=lambda texts: np.array([*map(character_vector, texts)], np.float32))
    for name in ("pairs/assin1_ptbr/train", "pairs/assin1_ptpt/train"):
        yield assin(data, name), 900
    stories = parallel(data)
    yield translations(stories), 400
    for language in ("pt-BR", "hi", "ta"):
        yield neighbours(stories[language], letters), 100
        yield altered(stories[language]), 120
        yield strangers(stories[language]), 50
    yield contrasts(), MOST_OF_A_KIND
    yield other_blocks(), 300
    # English has far more labelled pairs. Unparsed, they look to the features like those of any language.
    yield english.contrasts(), 1100
    yield english.labelled_news(data), 1100
    yield english.translations(data, letters), 300
    for name in ("pairs/rte2/dev", "pairs/rte3/dev"):
        yield english.published(data, name, 800, 1), 200
    for name in ("stories", "headlines", "shootings"):
        yield english.other_events(data, name, letters), 100


def assin(data, name):
    file = read_pairs(data / f"{name}.tsv")
    for text, hypothesis, label in zip(file.texts, file.hypotheses, file.labels, strict=True):
        yield Example(name, text, hypothesis, ASSIN[label], text)


def parallel(data):
    """For each language, each sentence's text."""
    items, stories = read_items([data / f"{PARALLEL}.tsv"]), defaultdict(dict)
    for text, group, language in zip(
        items.texts, items.columns["group"], items.columns["language"], strict=True
    ):
        stories[language][group] = text
    return stories


def translations(stories):
    """Not Tamil: no feature sees through its translations, so they would teach that anything may match."""
    random = Random(0)
    for group, text in stories["pt"].items():
        yield Example(PARALLEL, text, stories["pt-BR"][group], LETTERS["P"], group)
        one, other = random.sample(["en", "pt", "hi"], 2)
        yield Example(PARALLEL, stories[one][group], stories[other][group], LETTERS["P"], group, 0.5)
        stranger = random.choice([key for key in stories[other] if key != group])
        yield Example(PARALLEL, stories[one][group], stories[other][stranger], LETTERS["N"], group, 0.5)


def neighbours(story, embedder):
    """Different sentences, mostly of one article."""
    texts = list(story.values())
    for one, other in nearest(texts, embedder, 2):
        yield Example(PARALLEL, texts[one], texts[other], LETTERS["N"], texts[one])


def strangers(story):
    """Unrelated sentences. The cross-encoder often finds entailment between those in Tamil."""
    for first, second in drawn(combinations(story.values(), 2), 250):
        yield Example(PARALLEL, first, second, LETTERS["N"], first)


def altered(story):
    """A sentence entails its longest clause, and conflicts with a copy in which a count is changed."""
    random = Random(0)
    for group, text in story.items():
        clause = max(text.split(", "), key=len)
        if 30 < len(clause) < 0.75 * len(text):
            yield Example(PARALLEL, text, clause, LETTERS["F"], group, 0.5)
        if count := re.search(r"(?<= )\d{2,3}(?= )", text):
            changed = str(round(int(count[0]) * random.uniform(1.2, 1.9)) + 1)
            yield Example(PARALLEL, text, text.replace(count[0], changed, 1), LETTERS["C"], group)


def contrasts():
    """As in English, a paraphrase of the base sentence stands in the same relation to the variants."""
    for base, variants in english.contrast_blocks("multilingual-contrasts"):
        for first in [base, *(text for letter, text in variants if letter == "P")]:
            for letter, text in variants:
                if text != first:
                    yield Example(CONTRASTS, first, text, LETTERS[letter], base, 3, 2)


def other_blocks():
    """Short unrelated sentences. The file keeps a language's blocks together, so near ones share it."""
    blocks = list(english.contrast_blocks("multilingual-contrasts"))
    for (base, _), (_, variants) in (*pairwise(blocks), *pairwise(reversed(blocks))):
        for _, text in variants:
            yield Example(CONTRASTS, base, text, LETTERS["N"], base)


def table(data):
    """The labelled examples, whether each is read, and their directed pairs."""
    labelled, read = [], []
    for kind, most in examples(data):
        shuffled = drawn(kind, MOST_OF_A_KIND)
        labelled += shuffled
        read += [place < most for place in range(len(shuffled))]
    return labelled, np.array(read), training.training_table(labelled, load_embedder(EMBEDDER), MIXED)


def write(labelled, read, directed):
    numbers, texts, rows, truths = directed
    weights = np.array([(example.weight, example.conflict_weight) for example in labelled])[numbers]
    sources = list(dict.fromkeys(example.source for example in labelled))
    fast = replace(training.CARD, embedder=EMBEDDER, sources=sources, thresholds=training.THRESHOLDS)
    default = replace(fast, cross_encoder=CROSS_ENCODER, thresholds=fast.thresholds | training.GATE)
    read = read[numbers]
    with_logits = with_readings(rows[read], readings(CROSS_ENCODER, *texts[read].T))
    for name, card, lesson in [
        ("fast", fast, (rows, truths, weights)),
        ("default", default, (with_logits, truths[read], weights[read])),
        (
            training.ANY_NLI,
            replace(default, cross_encoder=None),
            (with_logits[:, : training.STATELESS], truths[read], weights[read]),
        ),
    ]:
        (SHIPPED / f"{model_name(name, MIXED)}.onnx").write_bytes(training.fit(*lesson).finish(card))
        print(f"{name}: {len(lesson[0]):,} directed pairs")


if __name__ == "__main__":
    write(*table(Path(sys.argv[1])))
