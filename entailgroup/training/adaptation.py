"""Fit the shipped linker to a user's gold events, and say whether that helped."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from entailgroup.errors import EntailgroupError
from entailgroup.evaluation.groups import score_groups
from entailgroup.grouping.events import load_linker
from entailgroup.parallel import Workers
from entailgroup.scoring.model import Model
from entailgroup.training.gold import Gold
from entailgroup.training.learners import Given, Graph, Trees, committees
from entailgroup.training.linker import Examples, drawn_examples, weighted_rows

LEAST_GROUPS = 10
FOLDS = 3
DRAWS, MOST_ROWS = 30, 40_000  # Of each fit.
SHIFTS = (-2.5, -1.2, 1.2, 2.5, 4.0)  # Of the shipped linker's log-odds: finer events, or broader ones.
TREES = {"max_iter": 80, "learning_rate": 0.12, "max_leaf_nodes": 16}
# What a change must gain on held-out groups. Among few groups, some candidate always gains by chance.
LEAST_GAIN, CHANCE = 0.01, 0.4


@dataclass(frozen=True)
class Recipe:
    """The shipped linker's log-odds, shifted, or averaged with those of trees on the user's groups."""

    shift: float = 0
    own_share: float = 0

    def __str__(self) -> str:
        if self.own_share:
            return f"the shipped linker, with {self.own_share:.0%} of the vote given to trees on your groups"
        if self.shift:
            return f"the shipped linker, moved towards {'broader' if self.shift > 0 else 'finer'} events"
        return "the shipped linker as it is, since no change gained clearly"


@dataclass(frozen=True)
class Adapted:
    content: bytes
    recipe: Recipe
    groups: int
    shipped_f1: float  # Both are means over the held-out folds.
    f1: float


def adapt(sources: Mapping[str, Gold], workers: Workers, language: str, files: Mapping[str, Path]) -> Adapted:
    """Each recipe is tried on groups that it did not learn from. The best is then fitted to all."""
    counts = {name: int((np.bincount(gold.events) > 1).sum()) for name, gold in sources.items()}
    for name in (name for name, count in counts.items() if count < LEAST_GROUPS):
        raise EntailgroupError(
            f"{name} has fewer than {LEAST_GROUPS} groups of two or more; label more of them."
        )
    shipped, golds, groups = load_linker(None, language), list(sources.values()), sum(counts.values())
    recipes = [
        Recipe(),
        *(Recipe(shift=shift) for shift in SHIFTS),
        Recipe(own_share=0.5),
        Recipe(own_share=0.9),
    ]
    folds = [_folds(gold) for gold in golds]
    scores = np.zeros((FOLDS, len(recipes)))
    for fold in range(FOLDS):
        learnt, held = (
            [
                gold.take(np.flatnonzero((own == fold) == is_held))
                for gold, own in zip(golds, folds, strict=True)
            ]
            for is_held in (False, True)
        )
        trees = _own_trees(learnt, shipped, workers)
        linkers = [
            Model.from_bytes(_graph(recipe, shipped, trees).finish(shipped.card)) for recipe in recipes
        ]
        scores[fold] = list(workers.map(partial(_pairwise_f1, held), linkers, "Validating"))
    means = scores.mean(axis=0)
    is_clear = (means - means[0] >= LEAST_GAIN + CHANCE / groups**0.5) & (
        (scores < scores[:, :1]).sum(axis=0) == 0
    )
    best = int(np.argmax(means * is_clear)) if is_clear.any() else 0
    trees = _own_trees(golds, shipped, workers) if recipes[best].own_share else None
    card = replace(shipped.card, sources=[*shipped.card.sources, *sources]).stamped(files)
    return Adapted(
        _graph(recipes[best], shipped, trees).finish(card), recipes[best], groups, means[0], means[best]
    )


def _folds(gold: Gold) -> np.ndarray:
    """Each sentence's. Groups are dealt out by size."""
    return np.argsort(np.argsort(-np.bincount(gold.events), kind="stable"))[gold.events] % FOLDS


def _own_trees(golds: Sequence[Gold], shipped: Model, workers: Workers) -> Trees | None:
    """They learn from the rounds of an eager linker, which reach large groups as well as small."""
    eager = Model.from_bytes(_graph(Recipe(shift=SHIFTS[-2]), shipped, None).finish(shipped.card))
    examples: list[Examples] = []
    for seed, linker in enumerate([shipped, eager]):
        examples += drawn_examples(golds, linker, seed, max(4, DRAWS // len(golds)), workers)
    if not examples:
        return None
    rows, truth, weights = weighted_rows(examples, MOST_ROWS)
    columns = [examples[0].names.index(name) for name in shipped.card.features]
    return Trees.fit(rows[:, columns], truth, weights, **TREES) if 0 < truth.mean() < 1 else None


def _graph(recipe: Recipe, shipped: Model, trees: Trees | None) -> Graph:
    given = Given(shipped.content, recipe.shift)
    if trees and recipe.own_share:
        return committees({given: 1 - recipe.own_share, trees: recipe.own_share})
    return committees({given: 1})


def _pairwise_f1(golds: Sequence[Gold], linker: Model) -> float:
    return float(np.mean([score_groups(gold.linked(linker, Workers(1)), gold.events).f1 for gold in golds]))
