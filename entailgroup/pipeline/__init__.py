"""The main job. `cluster`, `add`, `regroup` and `correct` all enter `group`, with more or less done."""

from dataclasses import replace

from entailgroup.analysis.corpus import Corpus
from entailgroup.arrays import members_of
from entailgroup.grouping import groups
from entailgroup.grouping.disputes import Voices, find_disputes, with_disputes
from entailgroup.grouping.edges import Edges, Level, between_items
from entailgroup.pipeline import stages, stories
from entailgroup.pipeline.job import Done, Job
from entailgroup.pipeline.stages import Stopwatch
from entailgroup.run import Run
from entailgroup.settings import LEVELS
from entailgroup.store.checkpoints import NOWHERE, Checkpoints


def group(job: Job, done: Done, checkpoints: Checkpoints = NOWHERE) -> Run:
    """analyse -> screen -> features and scores -> facts -> events -> topics -> disputes"""
    timed = Stopwatch()
    with timed("analyse"):
        corpus, done = stages.analysed(job, done)
        checkpoints.store("analysis", done.analysis)
    if not job.has_articles:
        done = stages.scored(job, corpus, done, timed, checkpoints)
    levels, done = find_levels(job, corpus, done, timed)
    with timed("describe"):
        run = _as_run(job, corpus, levels, done, timed)
    with timed("disputes"):
        return _with_disputes(run, job, corpus, levels, done) if job.models.linker else run


def find_levels(job: Job, corpus: Corpus, done: Done, timed: Stopwatch) -> tuple[dict[str, Level], Done]:
    if job.links_rows:
        with timed("events"):
            rows = stories.stories_of_rows(job)
        with timed("facts"):
            facts, events = stages.inside_stories(job, corpus, done.scores, rows)
    else:
        with timed("facts"):
            facts = stages.facts_of(job, corpus, done.scores)
        if not job.models.linker:
            return dict.fromkeys(LEVELS, facts), done
        with timed("events"):
            events = stages.events_of(job, corpus, facts, done)
    with timed("topics"):
        topics, done = stages.topics_of(job, corpus, events, done)
    return {"fact": facts, "event": events, "topic": topics}, done


def _as_run(job: Job, corpus: Corpus, levels: dict[str, Level], done: Done, timed: Stopwatch) -> Run:
    """Name the groups, and map sentences to items."""
    sentences, earlier = job.sentences, done.earlier.levels if done.earlier else {}
    edges = (
        Edges.join(level.edges for level in levels.values()) if job.models.linker else levels["fact"].edges
    )
    names = {
        (one.level, job.items.ids.index(one.first)): one.name
        for one in job.corrections
        if one.action == "rename"
    }
    counts = {"sentences": len(corpus), "scored_pairs": done.scored_pairs}
    return Run(
        job.items,
        job.settings,
        between_items(edges, sentences.of_item),
        groups.describe(corpus, levels, sentences.of_item, earlier, names),
        job.models.revisions,
        counts | {"cross_encoder_reads": int(done.scores.read.sum())},
        timed.seconds,
        sentences,
        done.scores,
        {name: level.refusals.renumbered(sentences.first_items) for name, level in levels.items()},
        done.analysis,
        done.history,
        corrections=tuple(job.corrections),
    )


def _with_disputes(run: Run, job: Job, corpus: Corpus, levels: dict[str, Level], done: Done) -> Run:
    if job.has_articles:
        statements, disputes = stories.said_in_stories(job, run, levels, done.earlier)
        statements.sort(key=lambda statement: (-statement.voices, statement.text))
        return with_disputes(replace(run, statements=tuple(statements)), disputes)
    facts, events = levels["fact"].labels, levels["event"].labels
    rivalries = stages.rivalries_of(job, corpus, facts, events, done)
    texts = [job.items.texts[item] for item in job.sentences.first_items]
    voices = Voices.of(run, members_of(job.sentences.of_item), texts)
    threshold = job.models.scorer.thresholds.get("conflict", 1)
    disputes = find_disputes(corpus, job.models.analyser.language, rivalries, facts, threshold, voices)
    counts = run.counts | {"dispute_reads": int(rivalries.read.sum())}
    return with_disputes(replace(run, rivalries=rivalries, counts=counts), disputes)
