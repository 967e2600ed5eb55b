"""The public ways into the pipeline."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np

from entailgroup.errors import EntailgroupError
from entailgroup.evaluation.sweep import best_run
from entailgroup.grouping.growth import Growth, compared
from entailgroup.parallel import Workers
from entailgroup.pipeline import Done, Job, group
from entailgroup.reading import Items
from entailgroup.reading.edges import read_edges
from entailgroup.reading.repeats import new_rows
from entailgroup.report import report_page
from entailgroup.run import Run
from entailgroup.settings import GROUPING, Settings
from entailgroup.store.checkpoints import Checkpoints
from entailgroup.store.folder import claimed

File = str | PathLike[str]


def cluster(
    texts: Iterable[str] | Items,
    *,
    level: str | None = None,
    threshold: float | None = None,
    components: str | None = None,
    mutual: bool | None = None,
    event_threshold: float | None = None,
    topics: int | None = None,
    linker: File | None = None,
    scorer: File | None = None,
    nli_model: File | None = None,
    positive: Sequence[str] | None = None,
    language: str | None = None,
    paper: bool | None = None,
    all_pairs: bool | None = None,
    edges: File | None = None,
    date_column: str | None = None,
    window: float | None = None,
    jobs: int = -1,
    progress: bool = False,
    scheduler: str | None = None,
    device: str = "cpu",
    checkpoints: Path | None = None,
) -> Run:
    """Group the texts into facts, events and topics. None leaves an option at its default.

    Args:
        texts: Strings, or the result of `read_items`.
        level: The groups that the run gives by default: "fact", "event" (default) or "topic".
        threshold: The probability of entailment that makes an edge and joins a fact.
        components: "guarded" (default) keeps facts from chaining; "plain" keeps every edge.
        mutual: Join only paraphrases into facts.
        event_threshold: Higher gives finer events.
        topics: Their number. By default it is found.
        linker: An event linker from `train --groups`.
        scorer: "pakray", "fast", "default", "accurate", or a model from `train`.
        nli_model: Any Hugging Face NLI model, in place of the default scorer's.
        positive: The labels of a trained scorer that make an edge.
        language: A code or a name. By default it is detected.
        paper: The classic pipeline: 31 features and an SVM on all pairs.
        all_pairs: Score every pair, not only the likely ones.
        edges: A table of pairs that were scored elsewhere.
        date_column: The column of `texts` that holds their dates.
        window: Items more days apart share no fact or event link.
        jobs: The cores to use; -1 is all.
        progress: Show progress bars.
        scheduler: The address of a Dask scheduler to run on.
        device: For the neural models, such as "cuda".
        checkpoints: A folder from which a run that was killed goes on.
    """
    settings = Settings.choose(locals())
    items = texts if isinstance(texts, Items) else Items.from_texts(texts)
    given = read_edges(Path(settings.edges), items.ids) if settings.edges else []
    job, saved = Job.of(items, settings, Workers(jobs, progress, scheduler, device)), Checkpoints(checkpoints)
    is_scored = np.full(len(job.sentences.texts), bool(given))
    done = Done(is_scored, given=given, scored_pairs=2 * len(given), analysis=saved.load("analysis"))
    return group(job, done, saved)


def add(
    run: Run,
    texts: Iterable[str] | Items,
    *,
    name: str = "added",
    jobs: int = -1,
    progress: bool = False,
    scheduler: str | None = None,
    device: str = "cpu",
) -> Growth:
    """Add items to a run. Groups that persist keep their ids.

    Args:
        run: A finished run. Its pairs are scored again only if this release's models differ from its own.
        texts: Strings, or the result of `read_items`. Rows that the run has already are skipped.
        name: The new items get the ids `name:id`.
        jobs, progress, scheduler, device: Where and how it runs, as for `cluster`.
    """
    items = texts if isinstance(texts, Items) else Items.from_texts(texts)
    return add_files(run, {name: items}, Workers(jobs, progress, scheduler, device))


def add_files(run: Run, files: Mapping[str, Items], workers: Workers) -> Growth:
    if run.settings.edges:
        raise EntailgroupError("This run's scores came from --edges; run `cluster --edges` on all the pairs.")
    items, offered = run.items.join(*new_rows(run.items, files)), sum(len(one.ids) for one in files.values())
    if len(items.ids) == len(run.items.ids):
        return Growth(run, 0, offered, [], [], [])
    job = Job.of(items, run.settings, workers)
    changed = [name for name, revision in job.revisions.items() if run.models.get(name) != revision]
    for name in changed:
        if Path(name).is_absolute() and name in run.models:
            raise EntailgroupError(
                f"{name} has changed since it scored this run; put the earlier model back, "
                "or run `cluster` on all the sentences."
            )
    # The new items may have shown that an old one ends in an outlet's name, which makes it another sentence.
    now = [job.sentences.texts[sentence] for sentence in job.sentences.of_item[run.sentences.first_items]]
    keeps = np.array(
        [one == other and not changed for one, other in zip(run.sentences.texts, now, strict=True)]
    )
    done = replace(Done.in_run(run, job, keeps), history=replace(run.history, floor=job.floor))
    return compared(run, group(job, done), offered)


def regroup(
    run: Run,
    *,
    level: str | None = None,
    threshold: float | None = None,
    components: str | None = None,
    mutual: bool | None = None,
    event_threshold: float | None = None,
    topics: int | None = None,
    linker: File | None = None,
    gold: Sequence[str | None] | None = None,
    jobs: int = -1,
    progress: bool = False,
) -> Run:
    """Group a run in another way, without scoring any pair again.

    Args:
        run: A finished run.
        level, threshold, components, mutual, event_threshold, topics, linker: As for `cluster`.
            None keeps the run's own.
        gold: A label or None for each item. The options left out are then swept for the best pairwise F.
        jobs, progress: As for `cluster`.
    """
    chosen = {name: value for name, value in locals().items() if name in GROUPING and value is not None}
    if gold is not None and len(gold) != len(run.items.ids):
        raise EntailgroupError(
            f"There are {len(gold)} gold labels for {len(run.items.ids)} items; give one each."
        )
    job = Job.of(run.items, run.settings, Workers(jobs, progress), reads=False)
    floor = min(run.history.floor, job.floor)
    if chosen.get("threshold", 1) < floor:
        raise EntailgroupError(
            f"This run kept no scores under {floor}; for a lower --threshold, run `cluster` again."
        )
    done = Done.in_run(run, job, keeps=np.ones(len(run.sentences.texts), bool))
    history = replace(run.history, floor=floor, tuned=run.history.tuned or gold is not None)
    done = replace(done, is_scored=np.ones_like(done.is_scored), history=history)

    def grouped(settings: Settings) -> Run:
        return replace(group(job.grouping_by(settings), done), models=run.models)

    base = grouped(Settings.choose(vars(job.settings) | chosen))
    if gold is None:
        return base
    done, job = replace(done, analysis=base.analysis), replace(job, workers=Workers(jobs))
    return best_run(grouped, base, chosen, gold, Workers(jobs, progress))


def save(run: Run, folder: File) -> None:
    """Write a run's folder.

    Args:
        run: A finished run.
        folder: A new or empty folder, or one with an untouched run whose added rows this run has too.
    """
    with claimed(Path(folder), ", or choose another folder") as target:
        target.write(run, report_page(run))
