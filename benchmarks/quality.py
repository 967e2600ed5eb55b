"""What has no peer to race: ablations, edges, topics and single pairs, with default settings."""

from dataclasses import replace

import numpy as np
from bench import FACTS, f1, figure, read, with_mean
from scipy.special import softmax

import entailgroup
from entailgroup.evaluation import evaluate_labels, score_edges
from entailgroup.reading import read_pairs
from entailgroup.scoring.scorers import load_scorer
from entailgroup.settings import SCORERS, Settings


def tables(bench):
    headings = ["scorer", "swaps in different facts", "swaps that `score` rejects", "desk days", "rumours"]
    yield "look-alikes", [headings, *look_alikes(bench)]
    yield "ablations", [["entailgroup", *FACTS, "mean"], *ablations(bench)]
    yield "others", [["task", "figure"], *others(bench)]
    yield "pairs", [["scorer", "RTE-1", "RTE-2", "RTE-3", "mean"], *pairs(bench)]


def look_alikes(bench):
    swaps = read_pairs(bench.table("pairs/swaps"))
    desks = [read(path) for path in sorted((bench.data / "disputes/desk").glob(f"{bench.split}*.tsv"))]
    for scorer in ("default", "fast"):
        facts = entailgroup.cluster([*swaps.texts, *swaps.hypotheses], scorer=scorer).labels("fact")
        scored = entailgroup.score_pairs(swaps.texts, swaps.hypotheses, scorer=scorer)
        shares = [
            np.not_equal(*np.split(facts, 2)).mean(),
            np.mean([pair.label in ("neutral", "contradiction") for pair in scored]),
            np.mean([f1(entailgroup.cluster(desk, scorer=scorer), "event") for desk in desks]),
            f1(entailgroup.cluster(read(bench.table("disputes/rumours")), scorer=scorer), "event"),
        ]
        yield [f"`{scorer}`", *map(figure, shares)]


def ablations(bench):
    def runs(**options):
        return [entailgroup.cluster(read(bench.table(f"facts/{name}")), **options) for name in FACTS]

    variants = {
        "without the guard (`--components plain`)": runs(components="plain"),
        "the cross-encoder's own scores, cut at 0.9, on the pairs that `fast` keeps": map(
            without_features, runs(scorer="fast")
        ),
        "the 31 features alone (`pakray`)": runs(scorer="pakray"),
    }
    return [[name, *with_mean([f1(run, "fact") for run in done])] for name, done in variants.items()]


def without_features(run):
    both = np.ones_like(run.scores.read)
    sides = ([run.sentences.texts[sentence] for sentence in side] for side in run.scores.directions(both))
    entails = softmax(load_scorer(Settings()).cross_encoder.read(*sides).logits, axis=1)[:, 0].reshape(-1, 2)
    scores = replace(run.scores, entails=entails, contradicts=np.zeros_like(entails))
    return entailgroup.regroup(replace(run, scores=scores), threshold=0.9)


def others(bench):
    yield ["F of directed edges on the complaints, under `--all-pairs`", figure(complaints(bench))]
    run = entailgroup.cluster(read(bench.table("events/ecb")))
    given = entailgroup.regroup(run, topics=len(set(run.items.columns["topic"])))
    yield ["F of ECB+'s topics, given their number", figure(f1(given, "topic", "topic"))]
    yield ["the same, not given it", figure(f1(run, "topic", "topic"))]
    for name in ("translations", "rte"):
        share = screen_recall(read(bench.data / "facts" / name / "dev.tsv"))
        yield [
            f"the share of `--paper`'s right edges that the screen keeps: {name}, development",
            figure(share),
        ]


def complaints(bench):
    items = read(path := bench.table("facts/complaints"))
    gold = [
        tuple(line.split("\t")) for line in path.with_suffix(".edges.tsv").read_text("utf-8").splitlines()[1:]
    ]
    edges = entailgroup.cluster(items, all_pairs=True).edges
    found = [
        (items.ids[source], items.ids[target])
        for source, target, *_ in edges[edges.relation == "entails"].rows()
    ]
    texts, scope = (
        dict(zip(items.ids, cells, strict=True)) for cells in (items.texts, items.columns["topic"])
    )
    return score_edges(found, gold, texts=texts, scope=scope).f1


def screen_recall(items):
    def right_edges(**options):
        edges, group = entailgroup.cluster(items, **options).edges.rows(), items.columns["group"]
        return {(source, target) for source, target, *_ in edges if group[source] == group[target]}

    everything = right_edges(paper=True)
    return len(everything & right_edges(scorer="pakray")) / len(everything)


def pairs(bench):
    files = [read_pairs(bench.table(f"pairs/rte{number}")) for number in (1, 2, 3)]

    def accuracy(file, scorer):
        scored = entailgroup.score_pairs(file.texts, file.hypotheses, scorer=scorer)
        return evaluate_labels([pair.label for pair in scored], file.labels).accuracy

    for scorer in SCORERS:
        yield [f"`{scorer}`", *with_mean([accuracy(file, scorer) for file in files])]
