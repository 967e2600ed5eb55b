"""The linker on families of data that it never saw, and on corpora of other sizes, beside the embed peer.

Usage: python benchmarks/generalisation.py DATA_FOLDER
"""

import sys
from pathlib import Path

import numpy as np
from bench import EVENTS, read
from scipy.cluster.hierarchy import fcluster, linkage

from entailgroup.arrays import ranks
from entailgroup.evaluation import score_groups
from entailgroup.parallel import Workers
from entailgroup.scoring.model import Model, shipped
from entailgroup.training.gold import Gold
from entailgroup.training.linker import train_linker
from entailgroup.training.shipped.data import Data
from entailgroup.training.shipped.linkers import TURNS, english_sources

FAMILIES = [["ecb"], ["headlines", "leads"], ["stories", "feed"], ["shootings"]]
DRAWS = 10


def show(title, scores):
    cells = ", ".join(f"{name} {score:.3f}" for name, score in scores.items())
    print(f"{title}: {cells}" + f"; mean {np.mean([*scores.values()]):.3f}" * (len(scores) > 1), flush=True)


def ours(gold, linker):
    return gold.linked(linker, Workers(1))


def embed(gold):
    return fcluster(linkage(gold.corpus.vectors, "average", "cosine"), 1 - 0.475, "distance")


def draw(gold, size, long_tailed, random):
    """Random events until the corpus is full, each with at most a third of it, or with a Zipf share."""
    count = gold.events.max() + 1
    most = random.zipf(2, count) if long_tailed else np.full(count, max(3, size // 3))
    chosen = np.flatnonzero(ranks(gold.events, random.random(len(gold.events))) < most[gold.events])
    return gold.take(np.sort(chosen[np.argsort(random.permutation(count)[gold.events[chosen]])][:size]))


def other_sizes(dev):
    for size, long_tailed in [(10, False), (30, False), (200, False), (200, True)]:
        random = np.random.default_rng(0)
        corpora = [draw(gold, size, long_tailed, random) for gold in dev.values() for _ in range(DRAWS)]
        for name, system in [("ours", lambda gold: ours(gold, shipped("linker"))), ("embed", embed)]:
            mean = np.mean([score_groups(system(gold), gold.events).f1 for gold in corpora])
            show(f"{size} sentences{', long-tailed' * long_tailed}", {name: mean})


def left_out(sources, dev, workers):
    scores = {}
    for family in FAMILIES:
        rest = {
            name: gold for name, gold in sources.items() if not any(f"/{one}/train" in name for one in family)
        }
        linker = Model.from_bytes(train_linker(rest, workers, turns=TURNS))
        scores |= {
            name: score_groups(ours(dev[name], linker), dev[name].events).f1 for name in family if name in dev
        }
    show("left out", scores)
    show("embed", {name: score_groups(embed(dev[name]), dev[name].events).f1 for name in scores})


if __name__ == "__main__":
    data, workers = Path(sys.argv[1]), Workers()
    tables = {name: read(data / f"events/{name}/dev.tsv") for name in EVENTS}
    dev = {name: Gold.of(items, items.columns["group"], workers) for name, items in tables.items()}
    other_sizes(dev)
    left_out(english_sources(Data(data), workers), dev, workers)
