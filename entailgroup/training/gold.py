"""A corpus with gold events, and corpora of many sizes and mixes drawn from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from entailgroup.analysis.corpus import Corpus
from entailgroup.arrays import make_unit, means, ranks
from entailgroup.grouping import events, profiles
from entailgroup.grouping.edges import Edges, components
from entailgroup.grouping.events import Round
from entailgroup.grouping.linkage import NO_PAIRS
from entailgroup.grouping.start import Start
from entailgroup.parallel import Workers
from entailgroup.pipeline import stages
from entailgroup.pipeline.job import Done, Job
from entailgroup.reading import Items
from entailgroup.scoring.model import Model
from entailgroup.settings import Settings

DATED = 0.45  # The share of the corpora drawn from an undated one that get dates.


@dataclass(frozen=True)
class Gold:
    """An analysed corpus with its facts and its gold events."""

    corpus: Corpus
    edges: Edges
    events: np.ndarray

    @classmethod
    def of(cls, items: Items, groups: Sequence[str], workers: Workers, language: str = "en") -> Self:
        job = Job.of(items, Settings(scorer="fast", language=language), workers)
        corpus, done = stages.analysed(job, Done(np.zeros(len(job.sentences.texts), bool)))
        done = done if job.has_articles else stages.scored(job, corpus, done, stages.Stopwatch())
        facts, of_item = stages.facts_of(job, corpus, done.scores), job.sentences.of_item
        labels = np.empty(len(corpus), object)
        labels[of_item] = [
            group.strip() or f"alone {own}" for group, own in zip(groups, of_item, strict=True)
        ]
        lens = profiles.ARTICLES if job.has_articles else profiles.SENTENCES
        corpus = replace(corpus, views={view: corpus.views[view] for view in lens.views}, memo={})
        return cls(corpus, events.relations_of(facts), np.unique(labels, return_inverse=True)[1])

    def take(self, sentences: np.ndarray) -> Self:
        index = np.full(len(self.events), -1)
        index[sentences] = np.arange(len(sentences))
        edges, days = self.edges.renumbered(index), self.corpus.days
        events = np.unique(self.events[sentences], return_inverse=True)[1]
        return type(self)(
            replace(self.corpus.take(sentences), days=None if days is None else days[sentences]),
            edges[np.minimum(edges.source, edges.target) >= 0],
            events,
        )

    @property
    def facts(self) -> np.ndarray:
        return components(self.edges, "fact", np.arange(len(self.events)))

    def rounds(self, linker: Model, cuts: Sequence[float], workers: Workers) -> Iterator[Round]:
        start = Start.of("event", self.facts, None, self.edges[:0], NO_PAIRS)
        return events.rounds(self.corpus, start, self.edges, linker, workers, cuts)

    def linked(self, linker: Model, workers: Workers) -> np.ndarray:
        labels = self.facts
        for done in self.rounds(linker, events.CUTS, workers):
            labels = done.tree.labels()[labels]
        return labels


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
        centres = make_unit(means(gold.events) @ gold.corpus.vectors)
        seeds = order[: max(1, round(size / kept.mean() / np.exp(random.uniform(0.3, 3))))]
        rank_near_seed = (-centres[order] @ centres[seeds].T).argsort(axis=0).argsort(axis=0)
        order = order[np.argsort(rank_near_seed.min(axis=1), kind="stable")]
    chosen = np.flatnonzero(ranks(gold.events, random.random(len(gold.events))) < kept[gold.events])
    turn_of_event = np.argsort(order)
    first_drawn = np.argsort(turn_of_event[gold.events[chosen]], kind="stable")[:size]
    return _dated(gold.take(np.sort(chosen[first_drawn])), random)


def _dated(gold: Gold, random: np.random.Generator) -> Gold:
    """With or without dates. Made-up ones tell anything from much to nothing, as users' do."""
    days = gold.corpus.days
    if days is not None and not np.isnan(days).all():
        days = days if random.random() < 0.6 else None
    elif random.random() < DATED:
        days = _made_up_days(gold, random)
    return replace(gold, corpus=replace(gold.corpus, days=days))


def _made_up_days(gold: Gold, random: np.random.Generator) -> np.ndarray:
    """Reports trail their event by hours or days, and a few by far more. A like event often follows."""
    span, lag = np.exp(random.uniform(0, 7)), np.exp(random.uniform(-1.5, 1.8))
    count, size = gold.events.max() + 1, len(gold.events)
    starts, centres = random.uniform(0, span, count), make_unit(means(gold.events) @ gold.corpus.vectors)
    closest = (centres @ centres.T - 2 * np.eye(count, dtype=np.float32)).argmax(axis=1)
    follows = random.random(count) < random.uniform(0, 0.6)
    starts = np.where(follows, starts[closest] + random.exponential(2 * lag, count), starts)
    days = starts[gold.events] + random.exponential(lag * random.lognormal(0, 0.7, count)[gold.events])
    is_stray = random.random(size) < random.choice([0, 0.03, 0.1, 1], p=[0.45, 0.35, 0.15, 0.05])
    days = np.where(is_stray, days + random.exponential(span / 3, size), days).round()
    return np.where(random.random(size) < random.choice([0, 0.2], p=[0.8, 0.2]), np.nan, days)
