"""Find the grouping options that score best against gold labels."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from entailgroup.evaluation.groups import score_groups
from entailgroup.parallel import Workers
from entailgroup.pipeline import find_levels, stages
from entailgroup.pipeline.job import Done, Job
from entailgroup.settings import COMPONENTS, Settings

THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)


def best_settings(job: Job, done: Done, fixed: Collection[str], gold: Sequence[str | None]) -> Settings:
    """By pairwise F. The `fixed` options stay as they are in the job, whose own settings win a tie."""
    covered = [item for item, label in enumerate(gold) if label is not None]
    truth, (corpus, done) = [gold[item] for item in covered], stages.analysed(job, done)
    done = done if job.has_articles else stages.scored(job, corpus, done, stages.Stopwatch())

    def pairwise_f(settings: Settings) -> float:
        trial = replace(job.grouping_by(settings), workers=Workers(1))
        labels = find_levels(trial, corpus, done, stages.Stopwatch())[0][settings.level].labels
        return score_groups(labels[job.sentences.of_item[covered]], truth).f1

    changes = _changes(job.settings, done.history.floor, len(set(truth)))
    free = dict.fromkeys(tuple(pair for pair in change.items() if pair[0] not in fixed) for change in changes)
    trials = [job.settings, *(replace(job.settings, **dict(change)) for change in free if change)]
    scores = list(job.workers.map(pairwise_f, trials, "Sweeping"))
    return trials[scores.index(max(scores))]


def _changes(base: Settings, floor: float, gold_groups: int) -> Iterator[dict[str, Any]]:
    thresholds = [threshold for threshold in THRESHOLDS if threshold >= floor]
    if base.paper:
        yield from ({"threshold": threshold} for threshold in thresholds)
    elif base.level == "fact":
        for values in product(thresholds, COMPONENTS, (False, True)):
            yield dict(zip(("threshold", "components", "mutual"), values, strict=True))
    elif base.level == "event":
        yield from ({"event_threshold": threshold} for threshold in (0.1, 0.15, 0.25, *THRESHOLDS))
    else:
        yield from ({"topics": max(1, round(gold_groups * share))} for share in (1, 0.8, 1.25, 1.5, 2, 3))
