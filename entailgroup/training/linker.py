"""Learn an event linker from gold groups, resampled into corpora of many sizes and mixes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from entailgroup.analysis.corpus import Corpus
from entailgroup.analysis.distinct import distinct
from entailgroup.analysis.languages import model_name
from entailgroup.columns import ranks
from entailgroup.errors import EntailgroupError
from entailgroup.grouping.centres import means, unit
from entailgroup.grouping.edges import Edges, components
from entailgroup.grouping.facts import find_facts
from entailgroup.linking import events, evidence, profiles
from entailgroup.parallel import Workers
from entailgroup.scoring.model import Card, Model, shipped
from entailgroup.scoring.scorers import load_scorer
from entailgroup.screening import candidates
from entailgroup.settings import Settings
from entailgroup.training.learners import Trees, committees

LEAST_GROUPS = 10
FITS = 3
SAMPLES = 250  # Corpora drawn for each fit, shared among the sources.


@dataclass(frozen=True)
class Gold:
    """An analysed corpus with its facts and its gold events."""

    corpus: Corpus
    edges: Edges
    events: np.ndarray

    @classmethod
    def of(cls, texts: Sequence[str], groups: Sequence[str], workers: Workers, language: str = "en") -> Self:
        settings = Settings(scorer="fast", language=language)
        scorer = load_scorer(settings, workers)
        sentences, places = distinct(scorer.prepare(texts, outlets=()))
        corpus = scorer.analyse(sentences, [*candidates.VIEWS, *profiles.VIEWS], workers)
        blocks = candidates.screened(corpus, workers)
        scores = scorer.score_candidates(corpus, blocks, False, workers)
        edges, _ = find_facts(scores, corpus, scorer.thresholds, settings)
        labels = np.empty(len(corpus), object)
        labels[places] = [
            group.strip() or f"alone {place}" for group, place in zip(groups, places, strict=True)
        ]
        corpus = Corpus(corpus.texts, {view: corpus.views[view] for view in profiles.VIEWS}, corpus.vectors)
        return cls(corpus, edges, np.unique(labels, return_inverse=True)[1])

    def take(self, sentences: np.ndarray) -> Self:
        place = np.full(len(self.events), -1)
        place[sentences] = np.arange(len(sentences))
        edges = replace(self.edges, source=place[self.edges.source], target=place[self.edges.target])
        events = np.unique(self.events[sentences], return_inverse=True)[1]
        return type(self)(
            self.corpus.take(sentences), edges[np.minimum(edges.source, edges.target) >= 0], events
        )

    @property
    def facts(self) -> np.ndarray:
        return components(self.edges, "fact", np.arange(len(self.events)))


def train_linker(sources: Mapping[str, Gold], workers: Workers, language: str = "en") -> bytes:
    """The first fit learns from facts. Each later one also learns from the rounds that the last one runs."""
    for name, gold in sources.items():
        if (np.bincount(gold.events) > 1).sum() < LEAST_GROUPS:
            raise EntailgroupError(
                f"{name} has fewer than {LEAST_GROUPS} groups of two or more; label more of them."
            )
    embedder = shipped(model_name("fast", language)).card.embedder
    model = None
    lessons: list[Lesson] = []
    for seed in range(FITS):
        plans = [
            (gold, [seed, number])
            for gold in sources.values()
            for number in range(max(20, SAMPLES // len(sources)))
        ]
        lessons += chain.from_iterable(workers.map(partial(_lessons, model), plans, "Resampling"))
        card = Card(lessons[0].names, [evidence.LABEL], {}, list(sources), embedder=embedder)
        content = committees([_fit(lessons, 350 if seed == FITS - 1 else 100)]).finish(card)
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
        seeds = order[: max(1, round(size / kept.mean() / np.exp(random.uniform(0.5, 3))))]
        order = order[
            np.argsort(
                (-centres[order] @ centres[seeds].T).argsort(axis=0).argsort(axis=0).min(axis=1),
                kind="stable",
            )
        ]
    chosen = np.flatnonzero(ranks(gold.events, random.random(len(gold.events))) < kept[gold.events])
    return gold.take(
        np.sort(chosen[np.argsort(np.argsort(order)[gold.events[chosen]], kind="stable")][:size])
    )


@dataclass(frozen=True)
class Lesson:
    names: list[str]
    rows: np.ndarray
    share: np.ndarray  # Of the sentence pairs between two groups, the share that are one event.
    weights: np.ndarray


def _lessons(linker: Model | None, plan: tuple[Gold, list[int]]) -> list[Lesson]:
    random = np.random.default_rng(plan[1])
    gold, workers = resample(plan[0], random), Workers(1)
    if linker:
        # Other cuts than the product's show the linker groups in more states.
        cuts = [random.uniform(0.55, 0.9), random.uniform(0.4, 0.7), 1]
        done = events.rounds(gold.corpus, gold.facts, gold.edges, linker, workers, cuts)
        return [_lesson(gold, step.before, step.neighbours) for step in done]
    neighbours = evidence.describe(gold.corpus, gold.facts, gold.edges, workers)
    return [_lesson(gold, gold.facts, neighbours)] if neighbours else []


def _lesson(gold: Gold, labels: np.ndarray, neighbours: evidence.Neighbours) -> Lesson:
    overlap, sizes = csr_array((np.ones(len(labels)), (labels, gold.events))), np.bincount(labels)
    pairs = sizes[neighbours.first] * sizes[neighbours.second]
    share = (overlap[neighbours.first] * overlap[neighbours.second]).sum(axis=1) / pairs
    # A decision matters by the part of its corpus's pairs that it settles.
    weights = (pairs / ((np.bincount(gold.events) ** 2).sum() / 2 + 10)) ** 0.75 * len(labels) ** 0.15
    return Lesson(list(neighbours.columns), neighbours.rows(), share, weights)


def _fit(lessons: list[Lesson], trees: int) -> Trees:
    rows, share, weights = (
        np.concatenate([getattr(lesson, name) for lesson in lessons]) for name in ("rows", "share", "weights")
    )
    # Light rows are many. A sample of them, weighted up, teaches the same in less time.
    light = np.quantile(weights, 0.75)
    drawn = np.random.default_rng(0).random(len(weights)) < weights / light
    rows, share, weights = rows[drawn], share[drawn], np.maximum(weights[drawn], light)
    yes, no = share > 0, share < 1
    weights = np.r_[(weights * share)[yes], (weights * (1 - share))[no]] / weights.mean()
    truth = np.arange(len(weights)) < yes.sum()
    return Trees.fit(
        np.r_[rows[yes], rows[no]], truth, weights, max_iter=trees, min_samples_leaf=60, l2_regularization=20
    )
