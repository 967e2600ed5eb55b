"""The main job. `cluster`, `add` and `regroup` all enter `group`, with more or less already done."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Self

import numpy as np

from entailgroup.analysis import parser
from entailgroup.analysis.analyser import Analyser, Arrays
from entailgroup.analysis.corpus import Corpus
from entailgroup.analysis.keywords import subjects_of
from entailgroup.analysis.languages.detection import choose_language
from entailgroup.analysis.sentences import Sentences, Timeline
from entailgroup.grouping import groups, profiles
from entailgroup.grouping.edges import Edges, Level, between_items
from entailgroup.grouping.events import find_events, load_linker
from entailgroup.grouping.facts import find_facts
from entailgroup.grouping.topics import find_topics
from entailgroup.neural import load_embedder
from entailgroup.parallel import Workers
from entailgroup.reading import Items, read_days
from entailgroup.reading.edges import GivenEdge
from entailgroup.run import History, Run
from entailgroup.scoring import rival_figures
from entailgroup.scoring.cascade import Scorer
from entailgroup.scoring.inputs import analyser_for
from entailgroup.scoring.model import Model
from entailgroup.scoring.scorers import given_scores, load_scorer
from entailgroup.scoring.scores import Scores
from entailgroup.scoring.trained import TrainedScorer
from entailgroup.screening import candidates
from entailgroup.settings import Settings
from entailgroup.store.checkpoints import NOWHERE, Checkpoints


def group(job: Job, done: Done, checkpoints: Checkpoints = NOWHERE) -> Run:
    """analyse -> screen -> features and scores -> facts -> events -> topics"""
    settings, sentences, workers, timed = job.settings, job.sentences, job.workers, Stopwatch()
    with timed("analyse"):
        corpus = replace(job.analyser.analyse(sentences.texts, workers, done.analysis), timeline=job.timeline)
        analysis = job.analyser.to_arrays(corpus)
        checkpoints.store("analysis", analysis)
    with timed("candidates"):
        pairs = candidates.screen(corpus, done.is_scored, settings.all_pairs, workers)
    with timed("score"):
        scores = Scores.join([done.scores, _score(job, corpus, pairs, done, checkpoints)])
        rivals = rival_figures.with_rivals(scores, corpus)
    with timed("facts"):
        topics = events = facts = find_facts(scores, rivals, corpus, job.scorer.thresholds, settings)
    if job.linker and job.analyser.embedder:
        with timed("events"):
            events = find_events(corpus, facts, job.linker, settings.event_threshold, workers)
        with timed("topics"):
            subjects = subjects_of(corpus, events.labels, job.analyser.embedder, workers)
            topics = find_topics(corpus, events, subjects, settings.topics, workers)
    scored_pairs = done.scored_pairs + candidates.count_ordered(pairs)
    done = replace(done, scores=scores, analysis=analysis, scored_pairs=scored_pairs)
    return _as_run(job, corpus, {"fact": facts, "event": events, "topic": topics}, done, timed)


@dataclass(frozen=True)
class Job:
    """The items and the models. Making one fetches what is missing, before any work."""

    items: Items
    sentences: Sentences
    settings: Settings
    analyser: Analyser
    scorer: Scorer
    linker: Model | None
    workers: Workers

    @classmethod
    def of(cls, items: Items, settings: Settings, workers: Workers, reads: bool = True) -> Self:
        """A job that `reads` no pair does without the cross-encoder."""
        days = read_days(items, settings.date_column) if settings.date_column else None
        language = choose_language(items.texts, settings.language)
        settings = replace(settings, language=language)
        scorer = load_scorer(settings, workers, reads)
        if isinstance(scorer, TrainedScorer) and items.ids:
            scorer.check_for_grouping()
        if settings.edges:
            scorer = replace(
                scorer, thresholds=dict.fromkeys(["edge", "fact", "pair_conflict", "conflict"], 0.5)
            )
        analyser = analyser_for(scorer.card, language, workers)
        views = [*analyser.views, *candidates.VIEWS, *rival_figures.VIEWS, *groups.VIEWS]
        linker = None if settings.paper else load_linker(settings.linker, language)
        if linker:
            embedder = analyser.embedder or load_embedder(
                str(linker.card.embedder), workers, linker.card.revisions
            )
            analyser, views = replace(analyser, embedder=embedder), [*views, *profiles.VIEWS]
        sentences = Sentences.of(analyser.claims(items.texts, items.outlets), days)
        scorer = scorer.with_threshold(settings.threshold)
        return cls(items, sentences, settings, replace(analyser, views=views), scorer, linker, workers)

    def grouping_by(self, settings: Settings) -> Self:
        """The same job with other grouping options."""
        linker = self.linker and load_linker(settings.linker, self.analyser.language)
        return replace(
            self, settings=settings, scorer=self.scorer.with_threshold(settings.threshold), linker=linker
        )

    @property
    def timeline(self) -> Timeline | None:
        days, window = self.sentences.days, self.settings.window
        return None if window is None else Timeline(days, days, window)

    @property
    def revisions(self) -> dict[str, str]:
        embedder = self.analyser.embedder
        return (
            parser.fetch(self.analyser.language)
            | (embedder.revisions if embedder else {})
            | self.scorer.revisions
        )

    @property
    def floor(self) -> float:
        """Pairs that score less are not kept."""
        return 0 if self.settings.edges else self.scorer.floor


@dataclass(frozen=True)
class Done:
    """What a job starts from, in the numbering of its sentences."""

    is_scored: np.ndarray  # No pair of two such sentences is scored again.
    scores: Scores = field(default_factory=Scores.none)
    given: Sequence[GivenEdge] = ()  # Pairs that the user has scored.
    scored_pairs: int = 0
    analysis: Arrays = field(default_factory=dict)
    history: History = field(default_factory=History)

    @classmethod
    def in_run(cls, run: Run, job: Job, keeps: np.ndarray) -> Self:
        """The job's items start with the run's. `keeps` marks the run's sentences whose scores still hold."""
        numbers = np.where(keeps, job.sentences.of_item[run.sentences.first_items], -1)
        is_scored = np.isin(np.arange(len(job.sentences.texts)), numbers)
        scored_pairs = run.counts["scored_pairs"] if keeps.any() else 0
        return cls(is_scored, run.scores.moved(numbers), (), scored_pairs, run.analysis, run.history)


def _score(
    job: Job, corpus: Corpus, pairs: list[candidates.Block], done: Done, checkpoints: Checkpoints
) -> Scores:
    settings = job.settings
    if done.given:
        return given_scores(done.given, corpus, job.sentences.of_item)
    name = checkpoints.name("scores", job.sentences, settings, job.revisions)
    if saved := checkpoints.load(name):
        return Scores(**saved)
    thorough = settings.all_pairs or settings.mutual
    scores = job.scorer.score_candidates(corpus, pairs, thorough, job.workers, done.is_scored)
    corpus.memo.clear()  # The features' tables are large, and no longer needed.
    checkpoints.store(name, vars(scores))
    return scores


def _as_run(job: Job, corpus: Corpus, levels: dict[str, Level], done: Done, timed: Stopwatch) -> Run:
    """Name the groups, and map sentences to items."""
    sentences, events = job.sentences, levels["event"].labels
    with timed("describe"):
        described = groups.describe(corpus, levels, sentences.of_item)
    edges = levels["fact"].edges
    if job.linker:  # Sentences of different events don't disagree.
        edges = Edges.join(level.edges for level in levels.values())
        edges = edges[(events[edges.source] == events[edges.target]) | (edges.relation != "contradicts")]
    counts = {"sentences": len(corpus), "scored_pairs": done.scored_pairs}
    return Run(
        job.items,
        job.settings,
        between_items(edges, sentences.of_item),
        described,
        job.revisions,
        counts | {"cross_encoder_reads": int(done.scores.read.sum())},
        timed.seconds,
        sentences,
        done.scores,
        {name: level.refusals.renumbered(sentences.first_items) for name, level in levels.items()},
        done.analysis,
        done.history,
    )


@dataclass(frozen=True)
class Stopwatch:
    seconds: dict[str, float] = field(default_factory=dict)

    @contextmanager
    def __call__(self, stage: str) -> Iterator[None]:
        start = perf_counter()
        yield
        self.seconds[stage] = round(perf_counter() - start, 3)
