"""Each command, in each language, on few and on many items."""

import sys
from collections import defaultdict
from random import Random

from timing import ours, timed

from entailgroup.reading import read_pairs

SCORERS = {10: "default", 1000: "default", 100_000: "fast"}
API = "import sys, entailgroup; entailgroup.cluster(open(sys.argv[1], encoding='utf-8'), scorer=sys.argv[2])"
REPORT = """import sys, pathlib, entailgroup, entailgroup.report
entailgroup.report.write_report(entailgroup.load(sys.argv[1], analysis=False), pathlib.Path(sys.argv[2]))"""


def tables(bench, scorers=SCORERS):
    costs = defaultdict(list)
    for count, scorer in scorers.items():
        for work, cost in measure(bench, count, scorer):
            costs[work].append(f"{cost}, {cost.gigabytes:.1f} GB" if cost else "")
    header = ["work", *(f"{count:,} (`{scorer}`)" for count, scorer in scorers.items())]
    yield "sizes", [header, *([work, *cells] for work, cells in costs.items())]


def measure(bench, count, scorer):
    run, model, chosen = bench.scratch / "run", bench.scratch / "model.onnx", ("--scorer", scorer)
    headlines = bench.lines("headlines.txt")
    lines, more = headlines[-count:], headlines[: count // 10]
    yield "`cluster`", ours("cluster", corpus := bench.write("in.txt", lines), *chosen, "-o", run)
    yield "`entailgroup.cluster`", timed(sys.executable, "-c", API, corpus, scorer)
    gold = bench.write("gold.tsv", ["id\tgroup", *(f"{line + 1}\t{line // 5}" for line in range(count))])
    yield "`evaluate`", ours("evaluate", run, "--gold", gold)
    yield "the report alone", timed(sys.executable, "-c", REPORT, run, bench.scratch / "report.html")
    yield "`why`", ours("why", run, 1, 2)
    yield "`regroup`", ours("regroup", run, "--event-threshold", 0.5)
    yield "`add` 10%", ours("add", run, bench.write("more.txt", more))
    yield "`correct`", ours("correct", run, "--apart", 1, 2, "--together", 3, count)
    pairs = bench.write("pairs.tsv", ["text\thypothesis\tlabel", *labelled(lines)])
    yield "`score --pairs`", ours("score", "--pairs", pairs, *chosen)
    yield "`train`", ours("train", pairs, "--recipe", scorer, "-o", model)
    for language, sentences in other_languages(bench).items():
        corpus = bench.write("in.txt", enough(sentences, count))
        yield f"`cluster`, {language}", ours("cluster", corpus, *chosen, "-o", bench.scratch / language)
    is_small = count <= 1000  # There are too few real articles and Tamil pairs for more.
    pairs = bench.write(
        "pairs.tsv", ["text\thypothesis\tlabel", *labelled(bench.lines("tamil_headlines.txt")[:count])]
    )
    yield "`train`, Tamil", is_small and ours("train", pairs, "--recipe", scorer, "-o", model)
    rows = (bench.data / "articles/shootings/train.tsv").read_text(encoding="utf-8").split("\n")
    table = bench.write("articles.tsv", rows[: count + 1])
    yield (
        "`cluster`, articles",
        is_small and ours("cluster", table, *chosen, "-o", bench.scratch / "articles"),
    )
    run.rename(run.with_name(f"run{count}"))  # It holds added sentences, so no other run may replace it.


def labelled(lines):
    """The headlines stand story by story, so the next one is related and a random one is not."""
    random = Random(0)
    for place, line in enumerate(lines):
        other, label = (lines[place - 1], "yes") if place % 2 else (random.choice(lines), "no")
        yield "\t".join([*(" ".join(text.replace('"', "").split()) for text in (line, other)), label])


def other_languages(bench):
    def sentences(*names):
        files = [
            read_pairs(path) for name in names for path in sorted(bench.data.glob(f"pairs/{name}/*.tsv"))
        ]
        return [
            text for file in files for pair in zip(file.texts, file.hypotheses, strict=True) for text in pair
        ]

    return {
        "Portuguese": sentences("assin1_ptbr", "assin1_ptpt"),
        "Hindi": sentences("xnli_hi"),
        "Tamil": bench.lines("tamil_headlines.txt"),
    }


def enough(sentences, count):
    """Where there are too few, the start of one is spliced to the end of another."""
    random, found = Random(0), dict.fromkeys(sentences)
    while len(found) < count:
        start, end = (random.choice(sentences).split() for _ in range(2))
        found[" ".join(start[: len(start) // 2] + end[len(end) // 2 :])] = None
    return list(found)[:count]
