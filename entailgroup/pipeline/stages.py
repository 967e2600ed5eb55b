"""Each stage of the pipeline, with the job's models and settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from time import perf_counter

import numpy as np

from entailgroup.analysis.corpus import Corpus
from entailgroup.analysis.keywords import subjects_of
from entailgroup.analysis.sentences import Reach
from entailgroup.features.pairs import Pairs
from entailgroup.grouping.claims import denied_inside
from entailgroup.grouping.copies import find_copies
from entailgroup.grouping.edges import Edges, Level, Reason, components
from entailgroup.grouping.events import find_events
from entailgroup.grouping.facts import corrected, find_facts, kept_apart
from entailgroup.grouping.start import Start, usual_labels
from entailgroup.grouping.topics import find_topics
from entailgroup.memory import release_memory
from entailgroup.pipeline.job import Done, Job
from entailgroup.scoring import rival_figures
from entailgroup.scoring.scorers import given_scores
from entailgroup.scoring.scores import Scores
from entailgroup.screening import candidates, rivals
from entailgroup.store.checkpoints import NOWHERE, Checkpoints


@dataclass(frozen=True)
class Stopwatch:
    seconds: dict[str, float] = field(default_factory=dict)

    @contextmanager
    def __call__(self, stage: str) -> Iterator[None]:
        start = perf_counter()
        yield
        release_memory()
        self.seconds[stage] = round(perf_counter() - start, 3)


def analysed(job: Job, done: Done) -> tuple[Corpus, Done]:
    analyser = job.models.article_analyser if job.has_articles else job.models.analyser
    corpus = analyser.analyse(job.sentences.texts, job.workers, done.analysis)
    analysis = {**done.analysis, **analyser.to_arrays(corpus)}
    return replace(corpus, reach=job.reach, days=job.sentences.days), replace(done, analysis=analysis)


def scored(
    job: Job, corpus: Corpus, done: Done, timed: Stopwatch, checkpoints: Checkpoints = NOWHERE
) -> Done:
    settings, scorer = job.settings, job.models.scorer
    if done.given:
        return replace(done, scores=given_scores(done.given, corpus, job.sentences.of_item))
    with timed("candidates"):
        pairs = candidates.screen(corpus, done.is_scored, settings.all_pairs, job.workers)
    with timed("score"):
        name = checkpoints.name("scores", job.sentences, settings, job.models.revisions)
        if saved := checkpoints.load(name):
            scores = Scores(**saved)
        else:
            thorough = settings.all_pairs or settings.mutual
            scores = scorer.score_candidates(
                corpus, pairs, thorough, job.workers, done.is_scored, done.readings
            )
            checkpoints.store(name, vars(scores))
    scored_pairs = done.scored_pairs + candidates.count_ordered(pairs)
    return replace(done, scores=Scores.join([done.scores, scores]), scored_pairs=scored_pairs)


def facts_of(job: Job, corpus: Corpus, scores: Scores) -> Level:
    settings, scorer = job.settings, job.models.scorer
    if job.has_articles:
        facts = find_copies(corpus, job.workers)
    else:
        facts = find_facts(
            scores, rival_figures.with_rivals(scores, corpus), corpus, scorer.thresholds, settings
        )
        if scorer.has_rules and settings.components == "guarded" and not settings.edges:
            facts = kept_apart(facts, rival_figures.inside(corpus, facts.labels), Reason.FIGURES)
            facts = kept_apart(facts, denied_inside(corpus, facts.labels), Reason.CONTRADICTION)
    return job.corrected.obeyed("fact", np.arange(len(corpus)), partial(corrected, facts))


def events_of(job: Job, corpus: Corpus, facts: Level, done: Done) -> Level:
    def find(required: Edges, cannot_link: np.ndarray) -> Level:
        assert job.models.linker
        start = Start.of("event", facts.labels, done.levels.get("event"), required, cannot_link)
        return find_events(corpus, facts, start, job.models.linker, job.settings.event_threshold, job.workers)

    return job.corrected.obeyed("event", facts.labels, find)


def inside_stories(job: Job, corpus: Corpus, scores: Scores, stories: Level) -> tuple[Level, Level]:
    """Facts and events, where the stories are known first. No fact joins two, unless a person does."""
    reach = Reach(job.sentences.days, job.sentences.days, np.inf, stories.labels)
    inside = scores[stories.labels[scores.first] == stories.labels[scores.second]]
    facts = facts_of(job, replace(corpus, reach=reach), inside)

    def find(required: Edges, cannot_link: np.ndarray) -> Level:
        edges = Edges.join([stories.edges, required])
        events = Level(components(edges, "event", facts.labels), edges, stories.refusals)
        return kept_apart(events, cannot_link, Reason.CANNOT_LINK, facts.labels)

    return facts, job.corrected.obeyed("event", facts.labels, find)


def topics_of(job: Job, corpus: Corpus, events: Level, done: Done) -> tuple[Level, Done]:
    embedder, wanted = job.models.analyser.embedder, job.settings.topics
    assert embedder
    subjects = subjects_of(
        corpus, events.labels, embedder, job.workers, done.analysis if done.earlier else {}
    )

    def find(required: Edges, cannot_link: np.ndarray) -> Level:
        start = Start.of(
            "topic", events.labels, None if wanted else done.levels.get("topic"), required, cannot_link
        )
        return find_topics(corpus, events.labels, start, subjects["subjects"], wanted, job.workers)

    return job.corrected.obeyed("topic", events.labels, find), replace(
        done, analysis={**done.analysis, **subjects}
    )


def rivalries_of(job: Job, corpus: Corpus, facts: np.ndarray, events: np.ndarray, done: Done) -> Scores:
    """The pairs that may dispute each other. Sentences that stay together are not compared again."""
    kept, among = done.scores if job.settings.edges else Scores.none(), np.ones(len(corpus), bool)
    if done.earlier and "dispute_reads" in done.earlier.counts and not job.settings.edges:
        old_facts, old_events = done.levels["fact"].labels, done.levels["event"].labels
        has_shrunk = np.bincount(facts)[facts] < np.bincount(old_facts + 1)[old_facts + 1]
        among = (old_events != usual_labels(events, old_events)[events]) | has_shrunk | ~done.is_scored
        kept = done.readings[~(among[done.readings.first] | among[done.readings.second])]
    kept = kept[(events[kept.first] == events[kept.second]) & (facts[kept.first] != facts[kept.second])]
    if job.settings.edges:
        return kept
    pairs = Pairs(corpus, *rivals.in_events(corpus, facts, events, among))
    known = Scores.join([done.readings, done.scores])
    return Scores.join([kept, job.models.scorer.score_rivals(pairs, facts, events, known, job.workers)])
