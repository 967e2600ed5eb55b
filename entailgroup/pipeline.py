"""The main job: analyse, pick candidates, score, and group."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Any

from entailgroup import candidates
from entailgroup.analysis import parser
from entailgroup.analysis.corpus import analyse
from entailgroup.analysis.distinct import distinct
from entailgroup.grouping import groups
from entailgroup.grouping.edges import between_items, components
from entailgroup.grouping.facts import fact_edges
from entailgroup.parallel import Workers
from entailgroup.reading import Items
from entailgroup.run import Run
from entailgroup.scoring.scorers import Scorer
from entailgroup.settings import Settings


def cluster(texts: Iterable[str] | Items, *, jobs: int = -1, progress: bool = False, **options: Any) -> Run:
    """Group the texts by meaning. The options are the fields of `Settings`."""
    items = texts if isinstance(texts, Items) else Items.from_texts(texts)
    settings, workers = Settings.choose(**options), Workers(jobs, progress)
    scorer = Scorer.load(settings.scorer)
    threshold = settings.threshold or scorer.model.card.thresholds["edge"]
    seconds: dict[str, float] = {}

    with _timed(seconds, "analyse"):
        sentences, places = distinct(items.texts)
        corpus = analyse(sentences, [*scorer.views, *candidates.VIEWS, *groups.VIEWS], workers)
    with _timed(seconds, "candidates"):
        blocks = (
            candidates.all_pairs(len(corpus)) if settings.all_pairs else candidates.screened(corpus, workers)
        )
    with _timed(seconds, "score"):
        scores = scorer.score_candidates(corpus, blocks, threshold, workers)
    with _timed(seconds, "group"):
        edges = fact_edges(scores, threshold, settings)
        levels = groups.describe(corpus, edges, components(edges, len(corpus)), places)

    counts = {"sentences": len(corpus), "scored_pairs": candidates.count_ordered(blocks)}
    models = {parser.NAME: parser.VERSION}
    return Run(items, settings, between_items(edges, places), levels, models, counts, seconds)


@contextmanager
def _timed(seconds: dict[str, float], stage: str) -> Iterator[None]:
    start = perf_counter()
    yield
    seconds[stage] = round(perf_counter() - start, 3)
