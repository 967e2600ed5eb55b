"""Disputes, corrections, `add` and trained linkers, with default settings."""

from collections import Counter
from random import Random
from statistics import mean

import numpy as np
from bench import f1, figure, read
from scipy.special import softmax

import entailgroup
from entailgroup.evaluation import evaluate_labels, score_disputes, score_groups
from entailgroup.grouping.questions import least_sure
from entailgroup.parallel import Workers
from entailgroup.reading import read_pairs
from entailgroup.scoring.model import Model, shipped
from entailgroup.scoring.scorers import load_scorer
from entailgroup.settings import Settings
from entailgroup.training.adaptation import adapt
from entailgroup.training.gold import Gold

QUESTIONS, BATCHES = 20, 10


def disputes(bench):
    header = ["scorer", "desk: claims found", "of each kind", "real pairs"]
    header += ["rumours: found", "real pairs", "facts with both sides"]
    yield (
        "disputes",
        [header, *([f"`{name}`", *desk(bench, name), *rumours(bench, name)] for name in ("default", "fast"))],
    )
    yield "three-way", [["system", "accuracy", "F of contradiction"], *three_way(bench)]


def upkeep(bench):
    yield "upkeep", [["task", "figure"], *corrections(bench), *batches(bench), *linkers(bench)]


def desk_days(bench, split):
    return [read(path) for path in sorted((bench.data / "disputes/desk").glob(f"{split}*.tsv"))]


def desk(bench, scorer):
    totals, kinds = np.zeros(4, int), Counter()
    for items in desk_days(bench, bench.split):
        gold = dict(enumerate(zip(items.columns["claim"], items.columns["side"], strict=True)))
        pairs = [(one.first, one.second) for one in entailgroup.cluster(items, scorer=scorer).conflicts]
        scores = score_disputes(pairs, gold)
        totals += scores.claims_found, scores.gold_claims, scores.real_pairs, scores.reported_pairs
        found = {gold[pair[0]][0] for pair in pairs if score_disputes([pair], gold).real_pairs}
        kinds.update(claim.partition("-")[0] for claim in found)
    listed = ", ".join(f"{kind} {count}" for kind, count in sorted(kinds.items()))
    return "{} of {}".format(*totals[:2]), listed, "{} of {}".format(*totals[2:])


def rumours(bench, scorer):
    run = entailgroup.cluster(read(bench.table("disputes/rumours")), scorer=scorer)
    group, stance = run.items.columns["group"], run.items.columns["stance"]
    held = set(zip(group, stance, strict=True))
    disputed = {rumour for rumour in group if {(rumour, "for"), (rumour, "against")} <= held}
    real = [
        group[one.first]
        for one in run.conflicts
        if group[one.first] == group[one.second]
        and (stance[one.first] == "against") != (stance[one.second] == "against")
    ]
    mixed = sum(
        {"for", "against"} <= {stance[member] for member in fact.members} for fact in run.groups("fact")
    )
    return f"{len(disputed & set(real))} of {len(disputed)}", f"{len(real)} of {len(run.conflicts)}", mixed


def three_way(bench):
    pairs = read_pairs(bench.table("pairs/rte3_3way"))
    bare = softmax(load_scorer(Settings()).cross_encoder.read(pairs.texts, pairs.hypotheses).logits, axis=1)
    systems = {
        "`score`": [pair.label for pair in entailgroup.score_pairs(pairs.texts, pairs.hypotheses)],
        "its cross-encoder alone": np.array(["entailment", "neutral", "contradiction"])[
            bare.argmax(axis=1)
        ].tolist(),
    }
    for name, labels in systems.items():
        scores = evaluate_labels(labels, pairs.labels)
        yield [name, figure(scores.accuracy), figure(scores.classes["contradiction"].f1)]


def corrections(bench):
    """A simulated person answers from the gold."""
    for name, tables in {
        "desk days": desk_days(bench, "dev"),
        "feed": [read(bench.data / "events/feed/dev.tsv")],
    }.items():
        scores = []
        for items in tables:
            run, answers, group = (
                entailgroup.cluster(items),
                {"apart": [], "together": []},
                items.columns["group"],
            )
            for one in least_sure(run)[:QUESTIONS]:
                action = "together" if group[one.first] == group[one.second] else "apart"
                answers[action].append((items.ids[one.first], items.ids[one.second]))
            scores.append([f1(run, "event"), f1(entailgroup.correct(run, **answers), "event")])
        before, after = np.mean(scores, axis=0)
        yield [
            f"event F before and after {QUESTIONS} answers: {name}, development",
            f"{before:.3f} to {after:.3f}",
        ]


def batches(bench):
    items = read(bench.table("events/stories"))
    order = Random(0).sample(range(len(items.ids)), len(items.ids))
    first, *later = (items.take(order[start::BATCHES]) for start in range(BATCHES))
    run, kept = entailgroup.cluster(first), []
    for batch in later:
        before, run = run.labels(), entailgroup.add(run, batch).run
        kept.append((run.labels()[: len(before)] == before).mean())
    yield [
        "the stories in ten shuffled batches: old rows that keep their event id, at each `add`",
        figure(mean(kept)),
    ]
    yield [
        "event F at the end, and after `regroup`",
        f"{f1(run, 'event'):.3f}, {f1(entailgroup.regroup(run), 'event'):.3f}",
    ]


def linkers(bench):
    workers = Workers()

    def gold(path, column, groups=None):
        items = read(path)
        labels = items.columns[column]
        kept = set(Random(0).sample(sorted(set(labels)), groups) if groups else labels)
        items = items.take([item for item, label in enumerate(labels) if label in kept])
        return Gold.of(items, items.columns[column], workers)

    for name, column, groups in [
        ("stories", "group", 20),
        ("headlines", "group", 60),
        ("ecb", "topic", None),
    ]:
        learnt = gold(bench.data / f"events/{name}/{'dev' if groups else 'train'}.tsv", column, groups)
        held = gold(bench.table(f"events/{name}"), column)
        trained = Model.from_bytes(adapt({name: learnt}, workers, "en", {}).content)
        scores = (
            score_groups(held.linked(linker, workers), held.events).f1
            for linker in (shipped("linker"), trained)
        )
        about = f"{groups} groups of the {name}" if groups else "ECB+ by topic"
        yield [
            f"held-out F of the shipped linker, and of `train --groups` on {about}",
            ", ".join(map(figure, scores)),
        ]
