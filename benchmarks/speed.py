"""Whole-process wall times beside the peers', and `add` beside a full run.

Usage: python benchmarks/speed.py DATA_FOLDER PEERS_PYTHON [--bf16]

PEERS_PYTHON is the Python of a separate environment that has sentence-transformers.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import peers
from timing import ours, timed

import entailgroup

RACES = [  # The input, the peer, and our scorers.
    ("events/shootings/test.tsv", "embed", ["default"]),
    ("events/stories/test.tsv", "embed", ["fast", "default"]),
    ("pairs/rte3/test.tsv", "crossencoder", ["default"]),
    ("facts/translations/test.tsv", "rerank", ["default"]),
]


def race(path, peer, scorers, python, scratch):
    modes = [[], ["--bf16"]] if "--bf16" in sys.argv else [[]]
    costs = [timed(python, peers.__file__, peer, path, scratch / "labels.txt", *mode) for mode in modes]
    print(f"{path.parent.name}: {peer} {' and in bf16 '.join(map(str, costs))}")
    for scorer in scorers:
        command = (
            ["score", "--pairs", path] if peer == "crossencoder" else ["cluster", path, "-o", scratch / "run"]
        )
        cost = ours(*command, "--scorer", scorer)
        ratios = " and ".join(f"{other.seconds / cost.seconds:.2f}" for other in costs)
        print(f"  {scorer}: {cost}; {ratios} times as fast", flush=True)


def growth(path, scratch):
    header, *rows = path.read_text(encoding="utf-8").rstrip("\n").split("\n")
    cut = round(len(rows) / 1.1)
    for name, part in [("old.tsv", rows[:cut]), ("new.tsv", rows[cut:])]:
        (scratch / name).write_text("\n".join([header, *part]), encoding="utf-8")
    full = ours("cluster", path, "-o", scratch / "full")
    ours("cluster", scratch / "old.tsv", "-o", scratch / "grown")
    added = ours("add", scratch / "grown", scratch / "new.tsv")
    runs = (entailgroup.load(scratch / name) for name in ("full", "grown"))
    scores = [round(entailgroup.evaluate(run.labels(), run.items.columns["group"]).f1, 3) for run in runs]
    print(f"add 10%: {added}, {added.seconds / full.seconds:.2f} of a full run; F full and grown {scores}")


if __name__ == "__main__":
    data = Path(sys.argv[1])
    with TemporaryDirectory() as scratch:
        growth(data / "events/stories/test.tsv", Path(scratch))
        for name, peer, scorers in RACES:
            race(data / name, peer, scorers, sys.argv[2], Path(scratch))
