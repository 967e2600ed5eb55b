"""The main job: analyse, pick candidates, score, and group into facts, events and topics."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from time import perf_counter
from typing import Any

import numpy as np

from entailgroup import candidates
from entailgroup.analysis.corpus import Corpus
from entailgroup.analysis.distinct import distinct
from entailgroup.analysis.languages import choose_language
from entailgroup.analysis.timeline import Timeline
from entailgroup.grouping import groups
from entailgroup.grouping.edges import between_items, components
from entailgroup.grouping.facts import fact_edges
from entailgroup.linking.linker import Linker
from entailgroup.parallel import Workers
from entailgroup.reading import Items, read_days
from entailgroup.run import Run
from entailgroup.scoring.scorers import Scorer, embedded
from entailgroup.settings import Settings


def cluster(texts: Iterable[str] | Items, *, jobs: int = -1, progress: bool = False, **options: Any) -> Run:
    """Group the texts by meaning. The options are the fields of `Settings`."""
    items = texts if isinstance(texts, Items) else Items.from_texts(texts)
    settings, workers = Settings.choose(**options), Workers(jobs, progress)
    language = choose_language(items.texts, settings.language)
    settings = replace(settings, language=language)
    scorer = Scorer.load(settings.scorer, progress, language, settings.positive).with_threshold(
        settings.threshold
    )
    linker = None if settings.paper else Linker.load(settings.linker, language, progress)
    seconds: dict[str, float] = {}

    with _timed(seconds, "analyse"):
        corpus, places = _analyse(items, settings, scorer, linker, workers)
    with _timed(seconds, "candidates"):
        blocks = (
            candidates.all_pairs(len(corpus)) if settings.all_pairs else candidates.screened(corpus, workers)
        )
    with _timed(seconds, "score"):
        scores = scorer.score_candidates(corpus, blocks, settings.all_pairs or settings.mutual, workers)
    with _timed(seconds, "facts"):
        edges = fact_edges(scores, len(corpus), scorer.thresholds, settings)
    if linker:
        with _timed(seconds, "events"):
            edges = linker.add_events(corpus, edges, workers)
        with _timed(seconds, "topics"):
            edges = linker.add_topics(corpus, edges, settings.topics, workers)
    with _timed(seconds, "describe"):
        levels = groups.describe(corpus, edges, components(edges, len(corpus)), places)

    counts = {"sentences": len(corpus), "scored_pairs": candidates.count_ordered(blocks)}
    counts["cross_encoder_reads"] = int(scores.read.sum())
    models = scorer.revisions | (linker.revisions if linker else {})
    return Run(items, settings, between_items(edges, places), levels, models, counts, seconds)


def _analyse(
    items: Items, settings: Settings, scorer: Scorer, linker: Linker | None, workers: Workers
) -> tuple[Corpus, np.ndarray]:
    """The distinct sentences, and each item's place among them. Dated copies collapse only within a day."""
    days = read_days(items, settings.date_column) if settings.date_column else None
    sentences, places = distinct(items.texts)
    corpus = scorer.analyse(
        sentences, [*candidates.VIEWS, *groups.VIEWS, *(linker.views if linker else [])], workers
    )
    if linker and not scorer.embedder:
        corpus = embedded(corpus, linker.embedder, workers)
    if days is None:
        return corpus, places
    dated, places = np.unique(np.c_[places, days], axis=0, return_inverse=True)
    return replace(
        corpus.take(dated[:, 0]), timeline=Timeline(dated[:, 1], dated[:, 1], settings.window or 0)
    ), places


@contextmanager
def _timed(seconds: dict[str, float], stage: str) -> Iterator[None]:
    start = perf_counter()
    yield
    seconds[stage] = round(perf_counter() - start, 3)
