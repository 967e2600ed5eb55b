"""Facts, events, topics and pairs against gold, with default settings.

Usage: python benchmarks/quality.py DATA_FOLDER dev|test [facts] [events] [pairs] [ablation]
"""

import sys
from dataclasses import replace
from pathlib import Path
from statistics import mean

import numpy as np

import entailgroup
from entailgroup.evaluation import evaluate_labels, score_edges
from entailgroup.reading import read_pairs

FACTS = ["translations", "rte", "scrambled"]
EVENTS = ["ecb", "headlines", "leads", "stories", "shootings"]


def read(path):
    items = entailgroup.read_items([path])
    assert len(items.ids) == path.read_bytes().count(b"\n") - 1, f"Rows were lost in {path}"
    return items


def f1(run, level, column="group"):
    return entailgroup.evaluate(run.labels(level), run.items.columns[column]).f1


def show(title, scores):
    cells = ", ".join(f"{name} {score:.3f}" for name, score in scores.items())
    print(
        f"{title}: {cells}" + (f"; mean {mean(scores.values()):.3f}" if len(scores) > 1 else ""), flush=True
    )


def fact_runs(data, split, **options):
    return {name: entailgroup.cluster(read(data / f"facts/{name}/{split}.tsv"), **options) for name in FACTS}


def show_facts(title, runs):
    show(title, {name: f1(run, "fact") for name, run in runs.items()})


def facts(data, split):
    runs = fact_runs(data, split)
    show_facts("facts", runs)
    show_facts(
        "facts, no guard", {name: entailgroup.regroup(run, components="plain") for name, run in runs.items()}
    )
    items = read(data / f"facts/complaints/{split}.tsv")
    lines = (data / f"facts/complaints/{split}.edges.tsv").read_text(encoding="utf-8").splitlines()[1:]
    edges = entailgroup.cluster(items, all_pairs=True).edges
    found = [
        (items.ids[source], items.ids[target])
        for source, target, *_ in edges[edges.relation == "entails"].rows()
    ]
    texts, scope = (
        dict(zip(items.ids, cells, strict=True)) for cells in (items.texts, items.columns["topic"])
    )
    gold = [tuple(line.split("\t")) for line in lines]
    show("edges", {"complaints": score_edges(found, gold, texts=texts, scope=scope).f1})


def ablation(data, split):
    show_facts("facts, no cross-encoder (fast)", runs := fact_runs(data, split, scorer="fast"))
    show_facts("facts, the 31 features alone (pakray)", fact_runs(data, split, scorer="pakray"))
    show_facts("facts, cross-encoder alone", {name: without_features(run) for name, run in runs.items()})


def without_features(run):
    """The same candidates and guard, on the cross-encoder's own probabilities."""
    from scipy.special import softmax

    from entailgroup.scoring.scorers import Scorer

    both = np.ones_like(run.scores.read)
    sides = ([run.items.texts[item] for item in side] for side in run.scores.directions(both))
    entails = softmax(Scorer.load("default").cross_encoder.read(*sides).logits, axis=1)[:, 0].reshape(-1, 2)
    scores = replace(run.scores, entails=entails, contradicts=np.zeros_like(entails))
    return entailgroup.regroup(replace(run, scores=scores), threshold=0.9)


def events(data, split):
    runs = {
        name: entailgroup.cluster(read(data / f"events/{name}/{split}.tsv")) for name in [*EVENTS, "feed"]
    }
    show("events", {name: f1(runs[name], "event") for name in EVENTS})
    show("events", {"feed": f1(runs["feed"], "event")})
    show("topics, given 8", {"ecb": f1(entailgroup.regroup(runs["ecb"], topics=8), "topic", "topic")})
    show("topics, automatic", {"ecb": f1(runs["ecb"], "topic", "topic")})


def pairs(data, split):
    files = {f"rte{number}": read_pairs(data / f"pairs/rte{number}/{split}.tsv") for number in (1, 2, 3)}

    def accuracy(file, scorer):
        scored = entailgroup.score_pairs(file.texts, file.hypotheses, scorer=scorer)
        return evaluate_labels([pair.label for pair in scored], file.labels).accuracy

    for scorer in ["pakray", "fast", "default", "accurate"]:
        show(f"pairs, {scorer}", {name: accuracy(file, scorer) for name, file in files.items()})


if __name__ == "__main__":
    parts = {part.__name__: part for part in (facts, events, pairs, ablation)}
    for name in sys.argv[3:] or parts:
        parts[name](Path(sys.argv[1]), sys.argv[2])
