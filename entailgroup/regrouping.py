"""Group a finished run's scores in another way."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from entailgroup.errors import EntailgroupError
from entailgroup.evaluation import score_groups
from entailgroup.parallel import Workers
from entailgroup.run import Run
from entailgroup.settings import COMPONENTS, GROUPING, Settings
from entailgroup.stages import Stages

THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)


def regroup(
    run: Run,
    *,
    gold: Sequence[str | None] | None = None,
    jobs: int = -1,
    progress: bool = False,
    **options: Any,
) -> Run:
    """Apply other grouping options, without scoring any pair again.

    With `gold`, a label or None for each item, the options left out are swept for the best pairwise F.
    """
    chosen = {name: value for name, value in options.items() if value is not None}
    if scoring := sorted(chosen.keys() - set(GROUPING)):
        raise EntailgroupError(f"{scoring[0]} is not a grouping option; choose from {', '.join(GROUPING)}.")
    if gold is not None and len(gold) != len(run.items.ids):
        raise EntailgroupError(
            f"There are {len(gold)} gold labels for {len(run.items.ids)} items; give one each."
        )

    def stages(settings: Settings, progress: bool = False) -> Stages:
        return Stages.load(settings, run.items, Workers(jobs, progress), reads=False)

    floor = min(run.history.floor, stages(run.settings, progress).floor)
    if chosen.get("threshold", 1) < floor:
        raise EntailgroupError(
            f"This run kept no scores under {floor}; for a lower --threshold, run `cluster` again."
        )
    base = Settings.choose(**vars(run.settings) | chosen)
    analysed = stages(base, progress).analyse(run.items, run.items, run.analysis)
    scores = run.scores.moved(analysed.places)
    history = replace(run.history, floor=floor, tuned=run.history.tuned or gold is not None)

    def grouped(settings: Settings) -> Run:
        regrouped = stages(settings).group(analysed, scores, run.counts["scored_pairs"])
        return replace(regrouped, history=history, models=regrouped.models | run.models)

    if gold is None:
        return grouped(base)
    covered = [item for item, label in enumerate(gold) if label is not None]
    truth = [gold[item] for item in covered]
    tried = dict.fromkeys(
        tuple((name, value) for name, value in change.items() if name not in chosen)
        for change in _sweep(base, floor, len(set(truth)))
    )
    runs = Workers(jobs, progress).map(
        lambda change: grouped(replace(base, **dict(change))), list(tried), "Sweeping"
    )
    return max(runs, key=lambda trial: score_groups(trial.labels()[covered], truth).f1)


def _sweep(base: Settings, floor: float, gold_groups: int) -> Iterator[dict[str, Any]]:
    """The present settings come first, and so win a tie."""
    yield {}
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
