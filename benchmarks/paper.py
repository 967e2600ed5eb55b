"""The classic pipeline: its speed beside a difflib loop, its largest group, and the screen's recall.

Usage: python benchmarks/paper.py DATA_FOLDER
"""

import json
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import peers
from timing import ours, timed

import entailgroup
from entailgroup.reading import read_items

LINES = 3540


def speed(data, scratch):
    lines = (data / "bulk/newswire.txt").read_text(encoding="utf-8").split("\n")[:LINES]
    (corpus := scratch / "newswire.txt").write_text("\n".join(lines), encoding="utf-8")
    loop = timed(sys.executable, peers.__file__, "difflib", corpus, scratch / "ratios.txt")
    cost = ours("cluster", corpus, "--paper", "-o", scratch / "run")
    pairs = json.loads((scratch / "run/run.json").read_bytes())["counts"]["scored_pairs"]
    rate, loop_rate = pairs / cost.seconds, peers.DIFFLIB_TEXTS * LINES / loop.seconds
    with (scratch / "run/sentences.jsonl").open("rb") as rows:
        [(_, largest)] = Counter(json.loads(row)["fact"] for row in rows).most_common(1)
    print(f"--paper: {pairs:,} ordered pairs in {cost}: {rate:,.0f} pairs/s; largest group {largest}")
    print(f"difflib: {loop_rate:,.0f} pairs/s; ratio {rate / loop_rate:.1f}")


def screen_recall(path):
    items = read_items([path])
    group = items.columns["group"]

    def gold_edges(**options):
        edges = entailgroup.cluster(items, **options).edges.rows()
        return {(source, target) for source, target, *_ in edges if group[source] == group[target]}

    everything, screened = gold_edges(paper=True), gold_edges(scorer="pakray")
    print(
        f"{path.parent.name}: the screen keeps {len(everything & screened)} of {len(everything)} gold edges"
    )


if __name__ == "__main__":
    data = Path(sys.argv[1])
    with TemporaryDirectory() as scratch:
        speed(data, Path(scratch))
    for name in ("translations", "rte"):
        screen_recall(data / "facts" / name / "dev.tsv")
