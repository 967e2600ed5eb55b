"""Learn an event linker from gold groups, resampled into corpora of many sizes and mixes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from entailgroup.analysis.corpus import Corpus
from entailgroup.analysis.languages.detection import model_name
from entailgroup.arrays import means, ranks, unit
from entailgroup.errors import EntailgroupError
from entailgroup.grouping import events, evidence, profiles
from entailgroup.grouping.edges import Edges, components
from entailgroup.grouping.facts import find_facts
from entailgroup.parallel import Workers
from entailgroup.pipeline import Job
from entailgroup.reading import Items
from entailgroup.scoring.model import Card, Model, shipped
from entailgroup.scoring.rival_figures import with_rivals
from entailgroup.screening import candidates
from entailgroup.settings import Settings
from entailgroup.training.learners import Network, Trees, committees

LEAST_GROUPS = 10
# The first keeps a few huge merges from drowning the rest. By the second, large corpora count more.
SHARE_POWER, SIZE_POWER = 0.75, 0.35
LINKER_TREES = {"learning_rate": 0.09, "max_leaf_nodes": 48, "max_features": 0.1, "min_samples_leaf": 60}
FITS = 3
DRAFT, FINAL = (60, 60_000), (300, 500_000)  # The trees of a fit, and the most rows that it learns from.
SAMPLES = 400  # Corpora drawn for each fit, shared among the sources.


@dataclass(frozen=True)
class Gold:
    """An analysed corpus with its facts and its gold events."""

    corpus: Corpus
    edges: Edges
    events: np.ndarray

    @classmethod
    def of(cls, texts: Sequence[str], groups: Sequence[str], workers: Workers, language: str = "en") -> Self:
        job = Job.of(Items.from_texts(texts), Settings(scorer="fast", language=language), workers)
        corpus, of_item = job.analyser.analyse(job.sentences.texts, workers), job.sentences.of_item
        scores = job.scorer.score_candidates(
            corpus, candidates.screened(corpus, workers), False, workers, np.zeros(len(corpus), bool)
        )
        facts = find_facts(scores, with_rivals(scores, corpus), corpus, job.scorer.thresholds, job.settings)
        labels = np.empty(len(corpus), object)
        labels[of_item] = [
            group.strip() or f"alone {own}" for group, own in zip(groups, of_item, strict=True)
        ]
        corpus = Corpus(corpus.texts, {view: corpus.views[view] for view in profiles.VIEWS}, corpus.vectors)
        return cls(corpus, facts.edges, np.unique(labels, return_inverse=True)[1])

    def take(self, sentences: np.ndarray) -> Self:
        index = np.full(len(self.events), -1)
        index[sentences] = np.arange(len(sentences))
        edges = replace(self.edges, source=index[self.edges.source], target=index[self.edges.target])
        events = np.unique(self.events[sentences], return_inverse=True)[1]
        return type(self)(
            self.corpus.take(sentences), edges[np.minimum(edges.source, edges.target) >= 0], events
        )

    @property
    def facts(self) -> np.ndarray:
        return components(self.edges, "fact", np.arange(len(self.events)))


def train_linker(
    sources: Mapping[str, Gold],
    workers: Workers,
    language: str = "en",
    files: Mapping[str, Path] = {},
    join_weight: float = 1,
) -> bytes:
    """The first fit learns from facts. Each later one also learns from the rounds that the last one runs.

    `files` are for the card's checksums. A missed join costs `join_weight` times as much as a wrong one.
    """
    for name, gold in sources.items():
        if (np.bincount(gold.events) > 1).sum() < LEAST_GROUPS:
            raise EntailgroupError(
                f"{name} has fewer than {LEAST_GROUPS} groups of two or more; label more of them."
            )
    embedder = shipped(model_name("fast", language)).card.embedder
    model = None
    examples: list[Examples] = []
    for seed in range(FITS):
        plans = [
            (gold, [seed, number])
            for gold in sources.values()
            for number in range(max(20, SAMPLES // len(sources)))
        ]
        examples += chain.from_iterable(workers.map(partial(_examples_of_draw, model), plans, "Resampling"))
        card = Card(examples[0].names, [evidence.LABEL], {}, list(sources), embedder=embedder)
        members = _fit(examples, *(FINAL if seed == FITS - 1 else DRAFT), join_weight)
        content = committees(members, shares=[2 / 3, 1 / 3]).finish(card.stamped(files))
        model = Model.from_bytes(content)
    return content


def resample(gold: Gold, random: np.random.Generator) -> Gold:
    """A corpus of any size, on many themes or few, whose groups are whole, capped, thinned or long-tailed."""
    most = min(len(gold.events), events.LARGEST_LEARNT)
    full = random.random() < 0.2
    size = round(
        most * random.uniform(0.3, 0.9) if full else np.exp(random.uniform(np.log(2), np.log(min(most, 900))))
    )
    have = np.bincount(gold.events)
    kept = [
        have,
        np.minimum(have, round(np.exp(random.uniform(0.7, 3.5)))),
        np.minimum(have, random.zipf(random.uniform(1.6, 2.8), len(have))),
        np.maximum(1, random.binomial(have, random.uniform(0.05, 0.7))),
    ][0 if full else random.choice(4, p=[0.4, 0.2, 0.2, 0.2])]
    if not full:  # Or a small corpus would nearly always be one big story.
        kept = np.minimum(
            kept, random.integers(1, 1 + max(1, round(size * random.uniform(0.1, 0.9))), len(kept))
        )
    order = random.permutation(len(have))
    if not full and random.random() < 0.5:  # Gather look-alikes around a few seeds.
        centres = unit(means(gold.events) @ gold.corpus.vectors)
        seeds = order[: max(1, round(size / kept.mean() / np.exp(random.uniform(0.3, 3))))]
        rank_near_seed = (-centres[order] @ centres[seeds].T).argsort(axis=0).argsort(axis=0)
        order = order[np.argsort(rank_near_seed.min(axis=1), kind="stable")]
    chosen = np.flatnonzero(ranks(gold.events, random.random(len(gold.events))) < kept[gold.events])
    turn_of_event = np.argsort(order)
    first_drawn = np.argsort(turn_of_event[gold.events[chosen]], kind="stable")[:size]
    return gold.take(np.sort(chosen[first_drawn]))


@dataclass(frozen=True)
class Examples:
    names: list[str]
    rows: np.ndarray
    share: np.ndarray  # Of the sentence pairs between two groups, the share that are one event.
    weights: np.ndarray


def _examples_of_draw(linker: Model | None, plan: tuple[Gold, list[int]]) -> list[Examples]:
    random = np.random.default_rng(plan[1])
    gold, workers = resample(plan[0], random), Workers(1)
    if linker:
        # Other cuts than the product's show the linker groups in more states.
        cuts = [random.uniform(0.55, 0.9), random.uniform(0.4, 0.7), 1]
        done = events.rounds(gold.corpus, gold.facts, gold.edges, linker, workers, cuts)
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


def _fit(examples: list[Examples], trees: int, most_rows: int, join_weight: float) -> list[Trees | Network]:
    """The network is better on look-alikes. The trees are better on real feeds, and count twice."""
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
    rows = np.r_[rows[yes], rows[no]]
    forest = Trees.fit(rows, truth, weights, max_iter=trees, **LINKER_TREES)
    return [forest, Network.fit(rows, truth, weights, penalty=0.01)]
