"""entailgroup and the peers as whole processes on the same files: their F, their times, and the plot."""

import json
import sys
from collections import Counter
from dataclasses import dataclass
from functools import cache
from statistics import mean

import peers
from bench import ARTICLES, DOCS, EVENTS, FACTS, f1, figure, read, with_mean
from timing import Cost, ours, timed

import entailgroup

OURS = {"entailgroup": "default", "entailgroup fast": "fast"}
FIELDS = {  # For each level, its sets and the peers.
    "event": (EVENTS, ["embed", "embed bf16", "community", "community bf16", "BERTopic"]),
    "fact": (FACTS, ["rerank", "rerank bf16"]),
}
RACES = [
    ("fact", "translations", "entailgroup", "rerank"),
    ("event", "shootings", "entailgroup", "embed"),
    ("event", "stories", "entailgroup", "embed"),
    ("event", "stories", "entailgroup fast", "embed"),
    ("article", "shootings", "entailgroup", "embed"),
]
PAPER_LINES = 3540


@dataclass(frozen=True)
class Result:
    f1: float
    cost: Cost


def speed(bench):
    header = ["work", "ours", "peer", "peer's time", "times as fast", "against bf16"]
    yield "speed", [header, *speeds(bench)]


def tables(bench):
    for level, (names, rivals) in FIELDS.items():
        feed = ["feed"] * (level == "event")
        rows = [["system", *names, "mean", *feed, "time for the sets of the mean"]]
        for system in [*OURS, *rivals]:
            results = [result(bench, level, name, system) for name in names]
            scores = with_mean([one.f1 for one in results])
            scores += [figure(result(bench, level, name, system).f1) for name in feed]
            rows.append([system, *scores, f"{sum(one.cost.seconds for one in results):.0f} s"])
        yield f"{level}s", rows
    if bench.split == "test":
        plot(bench)


def articles(bench):
    rows = [["system", *ARTICLES, "mean", "time"]]
    for system in ["entailgroup", "TFIDF"]:
        results = [result(bench, "article", name, system) for name in ARTICLES]
        seconds = sum(one.cost.seconds for one in results)
        rows.append([system, *with_mean([one.f1 for one in results]), f"{seconds:.0f} s"])
    yield "articles", rows


@cache
def result(bench, level, name, system):
    path, run, labels = bench.table(f"{level}s/{name}"), bench.scratch / "run", bench.scratch / "labels.txt"
    runs = 3 if any((level, name) == race[:2] and system in race[2:] for race in RACES) else 1
    if system in OURS:
        cost = ours("cluster", path, "--scorer", OURS[system], "-o", run, runs=runs)
        found = entailgroup.load(run, analysis=False).labels("fact" if level == "fact" else "event")
    else:
        cost = timed(bench.peers, peers.__file__, path, labels, *system.lower().split(), runs=runs)
        found = labels.read_text().split()
    return Result(entailgroup.evaluate(found, read(path).columns["group"]).f1, cost)


def speeds(bench):
    def row(work, cost, peer, default, bf16):
        ratio, against_bf16 = default.seconds / cost.seconds, bf16 and f"{bf16.seconds / cost.seconds:.1f}"
        spent = f"{cost}, {cost.gigabytes:.1f} GB"
        return [work, spent, peer, default, f"{ratio:.2f}", against_bf16 or ""]

    for level, name, system, peer in RACES:
        cost, *others = (result(bench, level, name, one).cost for one in (system, peer, f"{peer} bf16"))
        count = len(read(bench.table(f"{level}s/{name}")).ids)
        yield row(
            f"`cluster`, {count:,} {name}{' articles' * (level == 'article')}, `{OURS[system]}`",
            cost,
            peer,
            *others,
        )

    pairs, out = bench.table("pairs/rte3"), bench.scratch / "labels.txt"
    others = (
        timed(bench.peers, peers.__file__, pairs, out, "crossencoder", *mode) for mode in ([], ["bf16"])
    )
    yield row(
        "`score --pairs`, RTE-3, both ways", ours("score", "--pairs", pairs, runs=3), "CrossEncoder", *others
    )

    corpus = bench.write("newswire.txt", bench.lines("newswire.txt")[:PAPER_LINES])
    cost = ours("cluster", corpus, "--paper", "-o", run := bench.scratch / "run", runs=3)
    scored = json.loads((run / "run.json").read_bytes())["counts"]["scored_pairs"]
    sample = timed(sys.executable, peers.__file__, corpus, out, "difflib")
    loop = Cost(sample.seconds * scored / (peers.DIFFLIB_TEXTS * PAPER_LINES), sample.gigabytes)
    [(_, largest)] = Counter(entailgroup.load(run).labels("fact")).most_common(1)
    work = f"`cluster --paper`, {scored / 1e6:.1f} million pairs; largest group {largest}"
    yield row(work, cost, "difflib", loop, None)
    yield growth(bench)


def growth(bench):
    path = bench.table("events/stories")
    header, *rows = path.read_text(encoding="utf-8").rstrip("\n").split("\n")
    cut, grown = round(len(rows) / 1.1), bench.scratch / "grown"
    ours("cluster", bench.write("old.tsv", [header, *rows[:cut]]), "-o", grown)
    cost = ours("add", grown, bench.write("new.tsv", [header, *rows[cut:]]))
    full = result(bench, "event", "stories", "entailgroup").cost
    work = f"`add` 10% to the stories; F {f1(entailgroup.load(grown), 'event'):.3f}"
    spent = f"{cost}, {cost.gigabytes:.1f} GB"
    return [work, spent, "a full run", full, f"{full.seconds / cost.seconds:.2f}", ""]


def plot(bench):
    from matplotlib.figure import Figure
    from matplotlib.ticker import LogLocator, NullFormatter

    drawing = Figure(figsize=(10, 4), layout="constrained")
    for panel, (level, (names, rivals)) in zip(drawing.subplots(1, 2), FIELDS.items(), strict=True):
        for system in [*OURS, *rivals]:
            results = [result(bench, level, name, system) for name in names]
            point = sum(one.cost.seconds for one in results), mean(one.f1 for one in results)
            panel.scatter(*point, color="#1a5fb4" if system in OURS else "#77767b", s=50)
            offset = (0, -15) if system.endswith(("bf16", "fast")) else (0, 8)
            panel.annotate(system, point, xytext=offset, textcoords="offset points", ha="center")
        panel.set(title=f"{level.title()}s: {len(names)} test sets", xscale="log", ylim=(0.2, 0.9))
        panel.set(xlabel="seconds for all sets, on two cores", ylabel="mean pairwise F")
        panel.margins(x=0.2)
        panel.xaxis.set(major_locator=LogLocator(subs=(1, 2, 5)), minor_formatter=NullFormatter())
        panel.xaxis.set_major_formatter("{x:.0f}")
        panel.spines[["top", "right"]].set_visible(False)
    drawing.savefig(DOCS / "f-against-time.png", dpi=110)
