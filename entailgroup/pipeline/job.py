"""What the pipeline starts from: the items with their models, and what an earlier run has done."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from entailgroup.analysis import articles, parser
from entailgroup.analysis.analyser import Analyser, Arrays
from entailgroup.analysis.articles import ArticleAnalyser
from entailgroup.analysis.boilerplate import without_boilerplate
from entailgroup.analysis.cleaning import as_shown, cleaned
from entailgroup.analysis.languages.detection import choose_language
from entailgroup.analysis.sentences import Reach, Sentences
from entailgroup.errors import EntailgroupError
from entailgroup.grouping import claims, groups, profiles
from entailgroup.grouping.corrections import Corrected, check_consistent
from entailgroup.grouping.edges import JOINING, Level, Verdicts
from entailgroup.grouping.events import load_linker
from entailgroup.neural import load_embedder
from entailgroup.parallel import Workers
from entailgroup.reading import Items
from entailgroup.reading.corrections import Correction
from entailgroup.reading.edges import GivenEdge
from entailgroup.reading.items import ARTICLES, ROWS
from entailgroup.reading.origins import Origins, parts_of
from entailgroup.run import History, Run
from entailgroup.scoring import rival_figures
from entailgroup.scoring.cascade import Scorer
from entailgroup.scoring.inputs import analyser_for
from entailgroup.scoring.model import Model
from entailgroup.scoring.scorers import load_scorer
from entailgroup.scoring.scores import Scores
from entailgroup.scoring.trained import TrainedScorer
from entailgroup.screening import candidates, rivals
from entailgroup.settings import LEVELS, Settings


@dataclass(frozen=True)
class Models:
    """Making them fetches what is missing, before any work."""

    analyser: Analyser
    scorer: Scorer
    linker: Model | None

    @classmethod
    def of(cls, settings: Settings, workers: Workers, for_articles: bool) -> Self:
        scorer, language = load_scorer(settings, workers), str(settings.language)
        if isinstance(scorer, TrainedScorer):
            scorer.check_for_grouping()
        if settings.edges:
            scorer = replace(
                scorer, thresholds=dict.fromkeys(["edge", "fact", "pair_conflict", "conflict"], 0.5)
            )
        analyser = analyser_for(scorer.card, language, workers)
        views = [*analyser.views, *candidates.VIEWS, *groups.VIEWS]
        views += rival_figures.VIEWS if "pair_conflict" in scorer.thresholds else []
        linker = None if settings.paper else load_linker(settings.linker, language, for_articles)
        if linker:
            card = load_linker(settings.linker, language).card
            embedder = analyser.embedder or load_embedder(str(card.embedder), workers, card.revisions)
            analyser = replace(analyser, embedder=embedder)
            views += [*rivals.VIEWS, *claims.VIEWS, *([] if for_articles else profiles.SENTENCES.views)]
        return cls(replace(analyser, views=views), scorer.with_threshold(settings.threshold), linker)

    @property
    def article_analyser(self) -> Analyser:
        own = self.analyser
        return ArticleAnalyser(own.language, articles.VIEWS, own.embedder, own.cleans, own.feature_version)

    @property
    def revisions(self) -> dict[str, str]:
        embedder = self.analyser.embedder
        return (
            parser.fetch(self.analyser.language)
            | (embedder.revisions if embedder else {})
            | self.scorer.revisions
        )


@dataclass(frozen=True)
class Job:
    """Its `sentences` are what is grouped. Of articles, those are their joined titles and bodies."""

    items: Items
    origins: Origins
    sentences: Sentences
    parts: np.ndarray  # Of each sentence. No link joins two.
    corrections: Sequence[Correction]
    settings: Settings
    models: Models
    workers: Workers

    @classmethod
    def of(
        cls, items: Items, settings: Settings, workers: Workers, corrections: Sequence[Correction] = ()
    ) -> Self:
        origins = Origins.of(items, settings)
        parts = np.unique(parts_of(items, settings), return_inverse=True)[1]
        check_consistent(_at_levels_of(settings, corrections))
        if items.kind == ARTICLES and (settings.paper or settings.edges):
            raise EntailgroupError(
                "--paper and --edges are for sentences, and these are articles; pass --no-articles."
            )
        settings = replace(settings, language=choose_language(_openings(items), settings.language))
        models = Models.of(settings, workers, items.kind == ARTICLES or _links_rows(items, settings))
        if items.kind == ARTICLES:
            texts: Sequence[str] = article_texts(
                items.titles_and_bodies(), origins.outlets, models.analyser.language
            )
        else:
            texts = models.analyser.claims(items.texts, origins.outlets)
        # Copies of a text are one sentence, unless something may set them apart.
        corrected = {
            item for one in corrections if one.action != "rename" for item in (one.first, one.second)
        }
        apart = [
            parts,
            np.nan_to_num(origins.days) * (settings.window is not None),
            np.unique(items.rows, return_inverse=True)[1] if _links_rows(items, settings) else 0 * parts,
            np.array([position * (item in corrected) for position, item in enumerate(items.ids, 1)]),
        ]
        sentences = Sentences.of(texts, origins.days, np.column_stack(apart))
        return cls(
            items, origins, sentences, parts[sentences.first_items], corrections, settings, models, workers
        )

    def grouping_by(self, settings: Settings) -> Self:
        """The same job with other grouping options."""
        if settings.linker != self.settings.linker:
            return self.of(self.items, settings, self.workers, self.corrections)
        scorer = self.models.scorer.with_threshold(settings.threshold)
        return replace(self, settings=settings, models=replace(self.models, scorer=scorer))

    @property
    def has_articles(self) -> bool:
        return self.items.kind == ARTICLES

    @property
    def links_rows(self) -> bool:
        return _links_rows(self.items, self.settings)

    @property
    def reach(self) -> Reach | None:
        days, window = self.sentences.days, self.settings.window
        if window is None and not self.parts.any():
            return None
        return Reach(days, days, np.inf if window is None else window, self.parts)

    @property
    def corrected(self) -> Corrected:
        return Corrected.of(
            _at_levels_of(self.settings, self.corrections), self.items.ids, self.sentences.of_item
        )

    @property
    def floor(self) -> float:
        """Pairs that score less are not kept."""
        return 0 if self.settings.edges else self.models.scorer.floor


@dataclass(frozen=True)
class Done:
    """What a job starts from, in the numbering of its sentences."""

    is_scored: np.ndarray  # No pair of two such sentences is scored again.
    scores: Scores = field(default_factory=Scores.none)
    given: Sequence[GivenEdge] = ()  # Pairs that the user has scored.
    scored_pairs: int = 0
    analysis: Arrays = field(default_factory=dict)
    history: History = field(default_factory=History)
    readings: Scores = field(default_factory=Scores.none)  # They are not made again.
    # A run to change as little as can be, and its levels. In those, a new sentence has the label -1.
    earlier: Run | None = None
    levels: Mapping[str, Level] = field(default_factory=dict)

    @classmethod
    def in_run(cls, run: Run, job: Job, keeps: np.ndarray) -> Self:
        """The job's items start with the run's. `keeps` marks the run's sentences whose scores still hold."""
        numbers = np.where(keeps, job.sentences.of_item[run.sentences.first_items], -1)
        is_scored = np.isin(np.arange(len(job.sentences.texts)), numbers)
        scored_pairs = run.counts["scored_pairs"] if keeps.any() else 0
        scores, readings = run.scores.moved(numbers), run.rivalries.moved(numbers)
        return cls(is_scored, scores, (), scored_pairs, run.analysis, run.history, readings)

    def afresh(self) -> Self:
        """With every pair to be chosen again, as in a first run."""
        readings = Scores.join([self.readings, self.scores])
        return replace(
            self, is_scored=self.is_scored & False, scores=Scores.none(), scored_pairs=0, readings=readings
        )

    def continuing(self, run: Run, job: Job) -> Self:
        of_item, levels = job.sentences.of_item[: len(run.items.ids)], {}
        for name in LEVELS:
            labels = np.full(len(job.sentences.texts), -1)
            labels[of_item] = run.labels(name)
            edges = run.edges[run.edges.kept & (run.edges.relation == JOINING[name])]
            refusals = run.refusals.get(name, Verdicts.none())
            levels[name] = Level(labels, edges.renumbered(of_item), refusals.renumbered(of_item))
        return replace(self, earlier=run, levels=levels)


def article_texts(given: Sequence[tuple[str, str]], outlets: Sequence[str], language: str) -> list[str]:
    """From their titles and bodies."""
    titles = cleaned([title for title, _ in given], language, outlets)
    bodies = without_boilerplate(titles, [as_shown(body) for _, body in given], outlets)
    return list(map(articles.joined, titles, bodies, strict=True))


def _openings(items: Items) -> Sequence[str]:
    return (
        [f"{title} {body[:400]}" for title, body in items.titles_and_bodies()]
        if items.kind == ARTICLES
        else items.texts
    )


def _links_rows(items: Items, settings: Settings) -> bool:
    """Whether events are found among the rows that the sentences were split from."""
    return items.kind == ROWS and not (settings.paper or settings.linker or settings.edges)


def _at_levels_of(settings: Settings, corrections: Sequence[Correction]) -> list[Correction]:
    """The classic pipeline has facts only."""
    return [replace(one, level="fact") if settings.paper else one for one in corrections]
