"""Time and memory on many headlines and on near-copies, the neighbour index's recall, and a run on Dask."""

import os
from filecmp import cmp
from time import process_time

import numpy as np
from timing import ours

import entailgroup
from entailgroup.parallel import Workers
from entailgroup.screening import candidates, neighbours

SAMPLE = 500
COPIES = 20_000


def tables(bench):
    lines = bench.lines("headlines.txt")
    numbers = [f"The depot in Leeds shipped {1000 + number} parcels on Monday." for number in range(COPIES)]
    inputs = [
        ("headlines", lines[:COPIES], "fast"),
        *(("headlines", lines[:count], "default") for count in (10_000, COPIES, 100_000, None)),
        ("lines that differ in a number", numbers, "default"),
    ]
    header = [
        "input",
        "scorer",
        "time",
        "memory",
        "pairs read",
        "facts",
        "events",
        "largest event",
        "index recall",
    ]
    yield "scale", [header, *(row(bench, *one) for one in inputs)]
    more = bench.write("more.txt", lines[100_000:101_000])
    cost = ours("add", bench.scratch / "headlines-100000-default", more)
    yield (
        "growth",
        [
            ["work", "time", "memory"],
            ["`add` 1,000 headlines to the 100,000", cost, f"{cost.gigabytes:.1f} GB"],
        ],
    )
    yield (
        "dask",
        [
            ["scorer", "time", "workers' CPU", "leader's CPU", "same files as a local run"],
            *on_dask(bench, lines[:COPIES]),
        ],
    )


def row(bench, name, lines, scorer):
    folder = bench.scratch / f"{name}-{len(lines)}-{scorer}"
    cost = ours("cluster", bench.write("in.txt", lines), "--scorer", scorer, "-o", folder)
    run = entailgroup.load(folder)
    facts, events = run.groups("fact"), run.groups("event")
    counts = (
        run.counts["cross_encoder_reads"] + run.counts["dispute_reads"],
        len(facts),
        len(events),
        len(events[0].members),
    )
    costs = cost, f"{cost.gigabytes:.1f} GB"
    found = f"{recall(run.analysis['vectors']):.3f}"
    return [f"{len(lines):,} {name}", f"`{scorer}`", *costs, *(f"{count:,}" for count in counts), found]


def on_dask(bench, lines):
    """Two worker processes on loopback."""
    from distributed import Client, LocalCluster

    def spent():
        """CPU seconds so far, of the workers and of finished commands."""
        return np.array([sum(client.run(process_time).values()), sum(os.times()[2:4])])

    with (
        LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        for scorer in ("fast", "default"):
            before, there = spent(), bench.scratch / "there"
            where = "--scheduler", cluster.scheduler_address, "-o", there
            cost = ours("cluster", bench.write("in.txt", lines), "--scorer", scorer, *where)
            here = bench.scratch / f"headlines-{len(lines)}-{scorer}"
            same = all(cmp(here / name, there / name, False) for name in ("sentences.jsonl", "edges.jsonl"))
            yield [
                f"`{scorer}`",
                cost,
                *(f"{seconds:.0f} s" for seconds in spent() - before),
                "yes" if same else "**no**",
            ]


def recall(vectors):
    """Of a sample's true nearest neighbours above the screen's floor, the share that the search finds."""
    search = (lambda rows, columns: vectors[rows] @ vectors[columns].T), candidates.LEAST_SIMILARITY
    first, second = neighbours.nearest([search], len(vectors), vectors, candidates.NEIGHBOURS, Workers())
    sample = np.arange(0, len(vectors), len(vectors) // SAMPLE)
    table = vectors[sample] @ vectors.T
    table[np.arange(len(sample)), sample] = 0
    best = np.argpartition(-table, candidates.NEIGHBOURS)[:, : candidates.NEIGHBOURS]
    close = np.take_along_axis(table, best, axis=1) >= candidates.LEAST_SIMILARITY
    true = np.minimum(best, sample[:, None]) * len(vectors) + np.maximum(best, sample[:, None])
    return np.isin(true[close], first * len(vectors) + second).mean()
