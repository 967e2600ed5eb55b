"""Rebuild the shipped event linker for languages other than English. Build their scorers first.

Usage: python bin/train-multilingual-linker.py DATA_FOLDER
"""

import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import onnx
from scorer_examples import contrast_blocks, contrast_events, drawn

from entailgroup.analysis.languages import MIXED, choose_language, model_name
from entailgroup.grouping.centres import unit
from entailgroup.neural.characters import WIDTH
from entailgroup.parallel import Workers
from entailgroup.reading import read_items
from entailgroup.scoring.model import SHIPPED, sealed
from entailgroup.training.linker import Gold, train_linker

PARALLEL = "facts/parallel/dev"
MOST_SENTENCES = 1500
MOST_OF_AN_EVENT = 40
# Added to the log-odds. With the cuts chosen for English, held-out articles stayed in pieces without it.
BOLDNESS = 0.5


def articles(data, workers):
    """In each language, the sentences of an article are one event."""
    items = read_items([data / f"{PARALLEL}.tsv"])
    rows = list(zip(items.texts, items.columns["topic"], items.columns["language"], strict=True))
    for language in ("pt-BR", "hi", "ta"):
        texts, topics, _ = zip(*(row for row in rows if row[2] == language), strict=True)
        yield f"{PARALLEL} ({language})", Gold.of(texts, topics, workers, choose_language([], language))


def english(data, name, workers):
    """Some events, drawn at random. Unparsed, they look to the linker like those of any language."""
    items = read_items([data / f"{name}.tsv"])
    events = defaultdict(list)
    for text, group in zip(items.texts, items.columns["group"], strict=True):
        events[group].append(text)
    rows = [
        (text, group) for group in drawn(events, len(events)) for text in events[group][:MOST_OF_AN_EVENT]
    ]
    return Gold.of(*zip(*rows[:MOST_SENTENCES], strict=True), workers, MIXED)


def characters_only(gold):
    """As if it were in a script that the embedder does not know."""
    vectors = gold.corpus.vectors.copy()
    vectors[:, :-WIDTH] = 0
    return replace(gold, corpus=replace(gold.corpus, vectors=unit(vectors)))


def sources(data, workers):
    found = dict(articles(data, workers))
    found[f"{PARALLEL} (hi, characters only)"] = characters_only(found[f"{PARALLEL} (hi)"])
    for name in (f"events/{name}/train" for name in ("ecb", "stories", "headlines", "feed")):
        found[name] = english(data, name, workers)
    found["model-written contrasts"] = Gold.of(*contrast_events(drawn(contrast_blocks(), 80)), workers, MIXED)
    for name in ("events/stories/train", "events/feed/train", "model-written contrasts"):
        found[f"{name} (characters only)"] = characters_only(found[name])
    return found


def bolder(content):
    model = onnx.load_from_string(content)
    [start] = [field for node in model.graph.node for field in node.attribute if field.name == "base_values"]
    start.floats[0] += BOLDNESS
    model.ClearField("doc_string")  # The old checksum.
    return sealed(model.SerializeToString())


if __name__ == "__main__":
    workers = Workers()
    linker = train_linker(sources(Path(sys.argv[1]), workers), workers, MIXED)
    (SHIPPED / f"{model_name('linker', MIXED)}.onnx").write_bytes(bolder(linker))
