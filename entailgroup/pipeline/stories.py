"""Between articles and their sentences: what a story's articles say, and the events of split rows."""

from dataclasses import replace

import numpy as np

from entailgroup.analysis.sentences import Reach, Sentences
from entailgroup.arrays import members_of
from entailgroup.grouping.copies import find_copies
from entailgroup.grouping.disputes import Voices, find_disputes
from entailgroup.grouping.edges import Edges, Level, components
from entailgroup.grouping.events import find_events
from entailgroup.grouping.start import Start
from entailgroup.grouping.statements import find_statements
from entailgroup.pipeline import stages
from entailgroup.pipeline.job import Done, Job, article_texts
from entailgroup.reading import Items
from entailgroup.run import Dispute, Run, Statement
from entailgroup.screening.statements import worth_comparing


def said_in_stories(
    job: Job, run: Run, levels: dict[str, Level], earlier: Run | None
) -> tuple[list[Statement], list[Dispute]]:
    """What several voices state in each story, and what they dispute. A story that is as it was stays so."""
    same = _unchanged_stories(run, earlier) if earlier else set()
    statements = [one for one in earlier.statements if one.event in same] if earlier else []
    disputes = [one for one in earlier.disputes if one.event in same] if earlier else []
    stories, language = levels["event"].labels, job.models.analyser.language
    is_open = ~np.isin(run.labels("event")[job.sentences.first_items], list(same))
    found = worth_comparing(
        job.sentences.texts, levels["fact"].labels, np.where(is_open, stories, -1), language
    )
    if not found:
        return statements, disputes
    owners, texts = np.array([article for article, _ in found]), [text for _, text in found]
    parts = np.unique(stories[owners], return_inverse=True)[1]
    sentences = Sentences.of(job.models.analyser.claims(texts), apart=parts)
    inner = replace(
        job,
        items=Items.from_texts(texts),
        sentences=sentences,
        parts=parts[sentences.first_items],
        corrections=(),
        settings=replace(job.settings, window=None),
    )
    corpus, done = stages.analysed(inner, Done(np.zeros(len(sentences.texts), bool)))
    done = stages.scored(inner, corpus, done, stages.Stopwatch())
    facts = stages.facts_of(inner, corpus, done.scores)
    rivalries = stages.rivalries_of(inner, corpus, facts.labels, inner.parts, done)
    copies = members_of(job.sentences.of_item)
    speakers = [
        np.concatenate([copies[article] for article in owners[rows]])
        for rows in members_of(sentences.of_item)
    ]
    voices = Voices.of(run, speakers, [texts[row] for row in sentences.first_items])
    threshold = job.models.scorer.thresholds.get("conflict", 1)
    disputes += find_disputes(corpus, language, rivalries, facts.labels, threshold, voices)
    return statements + find_statements(done.scores, facts.labels, voices), disputes


def _unchanged_stories(run: Run, earlier: Run) -> set[int]:
    def described(one: Run) -> set[tuple[int, frozenset[tuple[int, int]]]]:
        facts = one.labels("fact").tolist()
        return {
            (event.id, frozenset((item, facts[item]) for item in event.members))
            for event in one.groups("event")
        }

    return {event for event, _ in described(run) & described(earlier)}


def stories_of_rows(job: Job) -> Level:
    """Sentences that were split from a table's rows, grouped as their rows are when those are articles."""
    items, linker = job.items, job.models.linker
    assert linker
    rows = members_of(np.unique(items.rows, return_inverse=True)[1])
    leading = np.array([row[0] for row in rows])
    given = [("", " ".join(items.texts[item] for item in row)) for row in rows]
    texts = article_texts(
        given, [job.origins.outlets[item] for item in leading], job.models.analyser.language
    )
    # By length, as sentences are, and not in the input's order.
    order = sorted(range(len(rows)), key=lambda row: (len(texts[row]), texts[row]))
    first = job.sentences.of_item[leading[order]]
    days, reach = job.sentences.days[first], job.reach
    corpus = replace(
        job.models.article_analyser.analyse([texts[row] for row in order], job.workers),
        days=days,
        reach=reach and Reach(days, days, reach.window, reach.part[first]),
    )
    copies = find_copies(corpus, job.workers)
    start = Start.of("event", copies.labels, None, copies.edges[:0], np.empty((0, 2), int))
    events = find_events(corpus, copies, start, linker, job.settings.event_threshold, job.workers)
    own_row = np.array([(row[0], item) for row in rows for item in row[1:]], int).reshape(-1, 2)
    source, target = job.sentences.of_item[own_row].T
    edges = Edges.join(
        [
            Edges.of(source, target, "same_event", 1.0, True, "article"),
            Edges.of(first[copies.edges.source], first[copies.edges.target], "same_event", 1.0, True, "copy"),
            events.edges.renumbered(first),
        ]
    )
    labels = components(edges, "event", np.arange(len(job.sentences.texts)))
    return Level(labels, edges, events.refusals.renumbered(first))
