"""Learn an event linker from gold groups, resampled into corpora of many sizes and mixes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random

import numpy as np
from scipy.sparse import csr_array

from entailgroup.analysis.languages.detection import model_name
from entailgroup.grouping import evidence
from entailgroup.parallel import Workers
from entailgroup.scoring.model import Card, Model, shipped
from entailgroup.training.gold import Gold, resample
from entailgroup.training.learners import Member, Network, Trees, committees

# The first keeps a few huge merges from drowning the rest. By the second, large corpora count more.
SHARE_POWER, SIZE_POWER = 0.75, 0.35
LINKER_TREES = {"learning_rate": 0.09, "max_leaf_nodes": 48, "max_features": 0.1, "min_samples_leaf": 60}
FITS = 3
DRAFT, FINAL = (60, 60_000), (300, 500_000)  # The trees of a fit, and the most rows that it learns from.
SAMPLES = 500  # Corpora drawn for each fit, shared among the sources.


def train_linker(
    sources: Mapping[str, Gold],
    workers: Workers,
    language: str = "en",
    files: Mapping[str, Path] = {},
    join_weight: float = 1,
    turns: Mapping[str, int] = {},
    bags: int = 1,
) -> bytes:
    """The first fit learns from facts. Each later one also learns from the rounds that the last one runs.

    `files` are for the card's checksums. A missed join costs `join_weight` times as much as a wrong one.
    A source is drawn from in one turn, unless `turns` gives it more.
    With several `bags`, the last fit is the mean of so many, each on its own part of the corpora.
    """
    embedder = shipped(model_name("fast", language)).card.embedder
    golds = [gold for name, gold in sources.items() for _ in range(turns.get(name, 1))]
    model = None
    examples: list[Examples] = []
    for seed in range(FITS):
        examples += drawn_examples(golds, model, seed, SAMPLES // len(golds), workers)
        card = Card(examples[0].names, [evidence.LABEL], {}, list(sources), embedder=embedder)
        size, count = (FINAL, bags) if seed == FITS - 1 else (DRAFT, 1)
        fits = [_fit(_bag(examples, bag, count), *size, join_weight) for bag in range(count)]
        members = {member: share / count for fit in fits for member, share in fit.items()}
        content = committees(members).finish(card.stamped(files))
        model = Model.from_bytes(content)
    return content


@dataclass(frozen=True)
class Examples:
    names: list[str]
    rows: np.ndarray
    share: np.ndarray  # Of the sentence pairs between two groups, the share that are one event.
    weights: np.ndarray


def drawn_examples(
    golds: Sequence[Gold], linker: Model | None, seed: int, draws: int, workers: Workers
) -> list[Examples]:
    """From so many corpora of each gold: the pairs that the linker meets or, with none, those of facts."""
    plans = [(gold, [seed, turn, draw]) for turn, gold in enumerate(golds) for draw in range(draws)]
    return list(chain.from_iterable(workers.map(partial(_examples_of_draw, linker), plans, "Resampling")))


def _examples_of_draw(linker: Model | None, plan: tuple[Gold, list[int]]) -> list[Examples]:
    random = np.random.default_rng(plan[1])
    gold, workers = resample(plan[0], random), Workers(1)
    if linker:
        # Other cuts than the product's show the linker groups in more states.
        cuts = [random.uniform(0.55, 0.9), random.uniform(0.4, 0.7), 1]
        done = gold.rounds(linker, cuts, workers)
        return [_examples(gold, step.before, step.neighbours) for step in done]
    neighbours = evidence.describe(gold.corpus, gold.facts, gold.edges, workers)
    return [_examples(gold, gold.facts, neighbours)] if neighbours else []


def _examples(gold: Gold, labels: np.ndarray, neighbours: evidence.Neighbours) -> Examples:
    overlap, sizes = csr_array((np.ones(len(labels)), (labels, gold.events))), np.bincount(labels)
    pairs = sizes[neighbours.first] * sizes[neighbours.second]
    share = (overlap[neighbours.first] * overlap[neighbours.second]).sum(axis=1) / pairs
    # A decision matters by the part of its corpus's pairs that it settles.
    gold_pairs = (np.bincount(gold.events) ** 2).sum() / 2 + 10
    weights = (pairs / gold_pairs) ** SHARE_POWER * len(labels) ** SIZE_POWER
    return Examples(list(neighbours.columns), neighbours.rows(neighbours.columns), share, weights)


def _bag(examples: list[Examples], bag: int, bags: int) -> list[Examples]:
    """Which large groups merge hangs on a few examples, so that one fit is much a matter of luck."""
    return Random(bag).sample(examples, len(examples) * 2 // 3) if bags > 1 else examples


def _fit(examples: list[Examples], trees: int, most_rows: int, join_weight: float) -> dict[Member, float]:
    """The network is better on look-alikes. The trees are better on real feeds, and count twice."""
    rows, truth, weights = weighted_rows(examples, most_rows, join_weight)
    forest = Trees.fit(rows, truth, weights, max_iter=trees, **LINKER_TREES)
    return {forest: 2 / 3, Network.fit(rows, truth, weights, penalty=0.01): 1 / 3}


def weighted_rows(
    examples: Sequence[Examples], most_rows: int, join_weight: float = 1
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """With their truths and their weights."""
    rows, share, weights = (
        np.concatenate([getattr(batch, name) for batch in examples]) for name in ("rows", "share", "weights")
    )
    # Light rows are many. A sample of them, weighted up, teaches the same in less time.
    light = np.quantile(weights, 0.75)
    while np.minimum(weights / light, 1).sum() > most_rows:
        light *= 1.1
    drawn = np.random.default_rng(0).random(len(weights)) < weights / light
    rows, share, weights = rows[drawn], share[drawn], np.maximum(weights[drawn], light)
    yes, no = share > 0, share < 1
    weights = np.r_[(join_weight * weights * share)[yes], (weights * (1 - share))[no]] / weights.mean()
    truth = np.arange(len(weights)) < yes.sum()
    return np.r_[rows[yes], rows[no]], truth, weights
