"""Find the grouping options that score best against gold labels."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain, product
from typing import Any

from entailgroup.evaluation.groups import score_groups
from entailgroup.parallel import Workers
from entailgroup.run import Run
from entailgroup.settings import COMPONENTS, Settings

THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)


def best_run(
    grouped: Callable[[Settings], Run],
    base: Run,
    fixed: Collection[str],
    gold: Sequence[str | None],
    workers: Workers,
) -> Run:
    """By pairwise F. The `fixed` options stay as in `base`, which wins a tie."""
    covered = [item for item, label in enumerate(gold) if label is not None]
    truth = [gold[item] for item in covered]
    changes = _changes(base.settings, base.history.floor, len(set(truth)))
    free = dict.fromkeys(tuple(pair for pair in change.items() if pair[0] not in fixed) for change in changes)
    trials = [replace(base.settings, **dict(change)) for change in free if change]
    runs = chain([base], workers.map(grouped, trials, "Sweeping"))
    return max(runs, key=lambda trial: score_groups(trial.labels()[covered], truth).f1)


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
