"""The stages of a run, with its settings and loaded models."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from hashlib import sha256
from importlib.metadata import version
from time import perf_counter
from typing import Self

import numpy as np

from entailgroup.analysis import parser, stored
from entailgroup.analysis.corpus import Corpus, View
from entailgroup.analysis.distinct import distinct
from entailgroup.analysis.languages import choose_language
from entailgroup.analysis.timeline import Timeline
from entailgroup.features.pairs import views_of
from entailgroup.grouping import facts, groups
from entailgroup.grouping.edges import between_items
from entailgroup.linking.linker import Linker
from entailgroup.parallel import Workers
from entailgroup.reading import Items, read_days
from entailgroup.run import Run
from entailgroup.scoring.cascade import Scorer
from entailgroup.scoring.scorers import load_scorer
from entailgroup.scoring.scores import Scores
from entailgroup.scoring.trained import TrainedScorer
from entailgroup.screening import candidates
from entailgroup.settings import Settings


@dataclass(frozen=True)
class Analysed:
    items: Items
    corpus: Corpus  # One for each distinct sentence or, with dates, for each of its days.
    places: np.ndarray  # Each item's sentence.
    arrays: stored.Arrays

    @property
    def first_copies(self) -> np.ndarray:
        """Each sentence's first item."""
        return np.unique(self.places, return_index=True)[1]


@dataclass(frozen=True)
class Stages:
    settings: Settings
    scorer: Scorer
    linker: Linker | None
    workers: Workers
    seconds: dict[str, float] = field(default_factory=dict)

    @classmethod
    def load(cls, settings: Settings, items: Items, workers: Workers, reads: bool = True) -> Self:
        settings = replace(settings, language=(language := choose_language(items.texts, settings.language)))
        scorer = load_scorer(settings, workers, reads)
        if isinstance(scorer, TrainedScorer):
            scorer.check_for_grouping()
        linker = None if settings.paper else Linker.load(settings.linker, language, workers)
        if settings.edges:
            scorer = replace(
                scorer, thresholds=dict.fromkeys(["edge", "fact", "pair_conflict", "conflict"], 0.5)
            )
        return cls(settings, scorer.with_threshold(settings.threshold), linker, workers)

    @property
    def revisions(self) -> dict[str, str]:
        return self.scorer.revisions | (self.linker.revisions if self.linker else {})

    @property
    def floor(self) -> float:
        """Pairs that score less are not kept."""
        return 0 if self.settings.edges else self.scorer.floor

    def claims(self, items: Items) -> Sequence[str]:
        return self.scorer.prepare(items.texts, items.outlets)

    def analyse(self, items: Items, earlier: Items, arrays: stored.Arrays | None = None) -> Analysed:
        """`arrays` may hold the analysis of the `earlier` texts, which is then not done again."""
        days = read_days(items, self.settings.date_column) if self.settings.date_column else None
        with self._timed("analyse"):
            sentences, places = distinct(self.claims(items))
            known = sentences if earlier is items else distinct(self.claims(earlier))[0]
            corpus = stored.from_arrays(arrays or {}, self._key(known), known, self._views)
            if corpus is None:
                corpus = self._analyse(sentences)
            elif known != sentences:
                if new := distinct(list(set(sentences) - set(known)))[0]:
                    corpus = stored.joined(corpus, self._analyse(new))
                rows = {text: row for row, text in enumerate(corpus.texts)}
                corpus = corpus.take(np.array([rows[text] for text in sentences]))
        arrays = stored.to_arrays(corpus, self._key(sentences))
        if days is not None:
            dated, places = np.unique(np.c_[places, [day or 0 for day in days]], axis=0, return_inverse=True)
            known_days = np.where(dated[:, 1] > 0, dated[:, 1], np.nan)
            timeline = Timeline(known_days, known_days, self.settings.window or 0)
            corpus = replace(corpus.take(dated[:, 0]), timeline=timeline)
        return Analysed(items, corpus, places, arrays)

    def pick_candidates(self, corpus: Corpus) -> list[candidates.Block]:
        with self._timed("candidates"):
            if self.settings.all_pairs:
                return candidates.all_pairs(len(corpus))
            return candidates.screened(corpus, self.workers)

    def score(self, corpus: Corpus, blocks: list[candidates.Block], old: np.ndarray | None = None) -> Scores:
        with self._timed("score"):
            thorough = self.settings.all_pairs or self.settings.mutual
            scores = self.scorer.score_candidates(corpus, blocks, thorough, self.workers, old)
        corpus.memo.clear()  # The features' tables are large, and no longer needed.
        return scores

    def group(self, analysed: Analysed, scores: Scores, scored_pairs: int) -> Run:
        corpus, places, settings, workers = analysed.corpus, analysed.places, self.settings, self.workers
        with self._timed("facts"):
            edges, fact = facts.find_facts(scores, corpus, self.scorer.thresholds, settings)
        event = topic = fact
        if self.linker:
            with self._timed("events"):
                edges, event = self.linker.add_events(corpus, edges, fact, settings.event_threshold, workers)
            with self._timed("topics"):
                edges, topic = self.linker.add_topics(corpus, edges, event, settings.topics, workers)
        with self._timed("describe"):
            levels = groups.describe(corpus, edges, {"fact": fact, "event": event, "topic": topic}, places)
        counts = {
            "sentences": len(corpus),
            "scored_pairs": scored_pairs,
            "cross_encoder_reads": int(scores.read.sum()),
        }
        return Run(
            analysed.items,
            self.settings,
            between_items(edges, places),
            levels,
            self.revisions,
            counts,
            dict(self.seconds),
            scores.renumbered(analysed.first_copies),
            analysed.arrays,
        )

    @property
    def _views(self) -> list[View]:
        linking = self.linker.views if self.linker else []
        scoring = views_of(self.scorer.card.resolved)
        return list(dict.fromkeys([*scoring, *candidates.VIEWS, *facts.VIEWS, *groups.VIEWS, *linking]))

    def _analyse(self, sentences: Sequence[str]) -> Corpus:
        embedder = self.linker.embedder if self.linker else None
        return self.scorer.analyse(sentences, self._views, self.workers, embedder)

    def _key(self, sentences: Sequence[str]) -> str:
        """Everything that an analysis depends on."""
        embedder = self.scorer.embedder or (self.linker and self.linker.embedder)
        models = parser.fetch(self.scorer.language), embedder and embedder.revisions
        how = (
            version("entailgroup"),
            self.scorer.language,
            self.scorer.card.features,
            len(self._views),
            models,
        )
        return sha256(repr((how, sentences)).encode()).hexdigest()

    @contextmanager
    def _timed(self, stage: str) -> Iterator[None]:
        start = perf_counter()
        yield
        self.seconds[stage] = round(perf_counter() - start, 3)
