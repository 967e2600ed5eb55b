"""Time and memory on many headlines, and the neighbour index's recall.

Usage: python benchmarks/scale.py DATA_FOLDER SCORER LINES...
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from timing import ours

import entailgroup
from entailgroup.parallel import Workers
from entailgroup.screening import candidates, neighbours

SAMPLE = 500


def recall(vectors):
    """Of a sample's true nearest neighbours above the screen's floor, the share that the search finds."""
    search = (lambda rows, columns: vectors[rows] @ vectors[columns].T), candidates.LEAST_SIMILARITY
    first, second = neighbours.nearest([search], len(vectors), vectors, candidates.NEIGHBOURS, Workers())
    sample = np.arange(0, len(vectors), len(vectors) // SAMPLE)
    table = vectors[sample] @ vectors.T
    table[np.arange(len(sample)), sample] = 0
    best = np.argsort(-table)[:, : candidates.NEIGHBOURS]
    close = np.take_along_axis(table, best, axis=1) >= candidates.LEAST_SIMILARITY
    true = np.minimum(best, sample[:, None]) * len(vectors) + np.maximum(best, sample[:, None])
    return np.isin(true[close], first * len(vectors) + second).mean()


if __name__ == "__main__":
    lines = Path(sys.argv[1], "bulk/headlines.txt").read_text(encoding="utf-8").split("\n")
    for count in map(int, sys.argv[3:]):
        with TemporaryDirectory() as scratch:
            Path(scratch, "in.txt").write_text("\n".join(lines[:count]), encoding="utf-8")
            cost = ours(
                "cluster", Path(scratch, "in.txt"), "--scorer", sys.argv[2], "-o", Path(scratch, "run")
            )
            run = entailgroup.load(Path(scratch, "run"))
        print(f"{count:,} lines: {cost}; recall {recall(run.analysis['vectors']):.3f}; stages {run.seconds}")
        print("  largest:", [(group.name, len(group.members)) for group in run.groups()[:8]], flush=True)
