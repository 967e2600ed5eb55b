"""Rebuild the shipped event linker from the training splits.

Usage: python bin/train-linker.py DATA_FOLDER
"""

import sys
from pathlib import Path

from scorer_examples import EVENT_SETS, OURS, contrast_blocks, contrast_events

from entailgroup.parallel import Workers
from entailgroup.reading import read_items
from entailgroup.scoring.model import SHIPPED
from entailgroup.training.linker import Gold, train_linker


def look_alikes(name, workers):
    """Blank lines part the events. A line that starts with # names a theme."""
    events = (OURS / f"{name}.txt").read_text(encoding="utf-8").split("\n\n")
    rows = [
        (text, event) for event in events for text in event.splitlines() if text and not text.startswith("#")
    ]
    return Gold.of(*zip(*rows, strict=True), workers)


def sources(data, workers):
    found = {"model-written contrasts": Gold.of(*contrast_events(contrast_blocks()), workers)}
    for name in ["look-alike-stories", "look-alike-headlines"]:
        found[f"model-written {name}"] = look_alikes(name, workers)
    for name in (f"events/{name}/train" for name in [*EVENT_SETS, "feed"]):
        items = read_items([data / f"{name}.tsv"])
        found[name] = Gold.of(items.texts, items.columns["group"], workers)
    return found


if __name__ == "__main__":
    workers = Workers()
    (SHIPPED / "linker.onnx").write_bytes(train_linker(sources(Path(sys.argv[1]), workers), workers))
