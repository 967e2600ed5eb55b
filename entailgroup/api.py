"""The public ways into the pipeline."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np

from entailgroup.errors import EntailgroupError
from entailgroup.evaluation.sweep import best_settings
from entailgroup.grouping.growth import Growth, compared
from entailgroup.parallel import Workers
from entailgroup.pipeline import group
from entailgroup.pipeline.job import Done, Job
from entailgroup.reading import Items
from entailgroup.reading.columns import Choices
from entailgroup.reading.corrections import Correction, checked, read_corrections
from entailgroup.reading.edges import read_edges
from entailgroup.reading.inputs import as_items, is_frame
from entailgroup.reading.items import ARTICLES
from entailgroup.reading.repeats import new_rows
from entailgroup.report import report_page
from entailgroup.run import History, Run
from entailgroup.settings import GROUPING, LEVELS, Settings, check_choice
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
    dates: bool | None = None,
    outlet_column: str | None = None,
    link_column: str | None = None,
    by: str | None = None,
    corrections: File | None = None,
    text_column: str | None = None,
    id_column: str | None = None,
    title_column: str | None = None,
    body_column: str | None = None,
    articles: bool | None = None,
    jobs: int = -1,
    progress: bool = False,
    scheduler: str | None = None,
    device: str = "cpu",
    checkpoints: Path | None = None,
) -> Run:
    """Group the texts into facts, events and topics. None leaves an option at its default.

    Args:
        texts: Strings, a pandas or Polars frame, or the result of `read_items`.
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
        date_column, outlet_column, link_column: Columns of `texts`, where their names are not the usual ones.
        window: Items more days apart share no fact or event link.
        dates: False leaves the dates out.
        by: A column. Items are grouped only with those that have the same value in it.
        corrections: A corrections.csv to obey.
        text_column, id_column, title_column, body_column: Those of a frame, as for `read_items`.
        articles: Whether the texts are articles. By default a frame's columns tell, and strings are not.
        jobs: The cores to use; -1 is all.
        progress: Show progress bars.
        scheduler: The address of a Dask scheduler to run on.
        device: For the neural models, such as "cuda".
        checkpoints: A folder from which a run that was killed goes on.
    """
    settings = Settings.choose(locals())
    choices = Choices(text_column, id_column, title_column, body_column, articles)
    items = as_items(texts, choices)
    given = read_edges(Path(settings.edges), items.ids) if settings.edges else []
    obeyed = read_corrections(Path(corrections), items, settings.level) if corrections else []
    job, saved = (
        Job.of(items, settings, Workers(jobs, progress, scheduler, device), obeyed),
        Checkpoints(checkpoints),
    )
    is_scored = np.full(len(job.sentences.texts), bool(given))
    done = Done(is_scored, given=given, scored_pairs=2 * len(given), analysis=saved.load("analysis"))
    reading = {name: value for name, value in vars(choices).items() if value is not None}
    return group(job, replace(done, history=History(reading)), saved)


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
    """Add items to a run. Only the groups that they touch are judged again, and groups keep their ids.

    Args:
        run: A finished run. Its pairs are scored again only if this release's models differ from its own.
        texts: As for `cluster`. Rows that the run has already are skipped.
        name: The new items get the ids `name:id`.
        jobs, progress, scheduler, device: Where and how it runs, as for `cluster`.
    """
    remembered = {name: run.history.reading.get(name) for name in Choices.__annotations__}
    choices = Choices(**remembered) if is_frame(texts) else Choices()
    if not isinstance(texts, Items):
        choices = replace(choices, articles=run.items.kind == ARTICLES)
    return add_files(run, {name: as_items(texts, choices)}, Workers(jobs, progress, scheduler, device))


def add_files(run: Run, files: Mapping[str, Items], workers: Workers) -> Growth:
    if run.settings.edges:
        raise EntailgroupError("This run's scores came from --edges; run `cluster --edges` on all the pairs.")
    for name, items in files.items():
        if (items.kind == ARTICLES) and run.items.kind != ARTICLES:
            raise EntailgroupError(
                f"{name} holds articles, and this run sentences; read it with --no-articles."
            )
    items, offered = run.items.join(*new_rows(run.items, files)), sum(len(one.ids) for one in files.values())
    if not (added := len(items.ids) - len(run.items.ids)):
        return Growth(run, 0, offered)
    job = Job.of(replace(items, kind=run.items.kind), run.settings, workers, run.corrections)
    if (np.isnan(job.origins.days[: len(run.items.ids)]) & ~np.isnan(run.origins.days)).any():
        raise EntailgroupError(f"The run would lose its dates. {job.origins.unread[-1]}")
    changed = [name for name, revision in job.models.revisions.items() if run.models.get(name) != revision]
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
    history = replace(run.history, floor=job.floor, added=run.history.added + added, is_patched=True)
    done = replace(Done.in_run(run, job, keeps), history=history)
    return compared(run, group(job, done.continuing(run, job)), offered)


def correct(
    run: Run,
    *,
    apart: Iterable[Sequence[object]] = (),
    together: Iterable[Sequence[object]] = (),
    rename: Mapping[int | str, str] | None = None,
    level: str | None = None,
    file: File | None = None,
    jobs: int = -1,
    progress: bool = False,
) -> Run:
    """Correct a run. Its corrections hold through `add` and `regroup`, and other groups stay as they are.

    Args:
        run: A finished run.
        apart: Pairs of ids that share no group at the level, or below it.
        together: Pairs of ids that share a group at the level, and above it.
        rename: New names, by each group's id or present name.
        level: By default, the run's own.
        file: A table of further corrections, such as the report saves.
        jobs, progress: As for `cluster`.
    """
    check_choice("level", level := level or run.settings.level, LEVELS)
    pairs = [("apart", pair) for pair in apart] + [("together", pair) for pair in together]
    if any(isinstance(pair, str) or not isinstance(pair, Sized) or len(pair) != 2 for _, pair in pairs):
        raise EntailgroupError('Give `apart` and `together` as lists of pairs of ids, such as [("3", "8")].')
    given = [Correction(action, level, *map(str, pair)) for action, pair in pairs]
    for known_as, name in (rename or {}).items():
        given.append(
            Correction(
                "rename", level, run.items.ids[run.group(known_as, level).representative], name=str(name)
            )
        )
    ids = set(run.items.ids)
    given = [checked(one, ids, f"The correction `{one}`") for one in given]
    given += read_corrections(Path(file), run.items, level) if file else []
    job = Job.of(
        run.items,
        run.settings,
        Workers(jobs, progress),
        list(dict.fromkeys(reversed([*run.corrections, *given])))[::-1],
    )
    done = _as_scored(run, job)
    history = replace(done.history, is_patched=run.history.is_patched or not done.is_scored.all())
    return replace(group(job, replace(done, history=history).continuing(run, job)), models=run.models)


def _as_scored(run: Run, job: Job) -> Done:
    """A copy that a correction has set apart is a new sentence, and not yet scored."""
    done = Done.in_run(run, job, keeps=np.ones(len(run.sentences.texts), bool))
    history = replace(run.history, floor=min(run.history.floor, job.floor))
    return replace(done, is_scored=done.is_scored | bool(run.settings.edges), history=history)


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
    """Group a whole run afresh, perhaps in another way. No pair is read twice.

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
    job = Job.of(run.items, run.settings, Workers(jobs, progress), run.corrections)
    floor = min(run.history.floor, job.floor)
    if chosen.get("threshold", 1) < floor:
        raise EntailgroupError(
            f"This run kept no scores under {floor}; for a lower --threshold, run `cluster` again."
        )
    job = job.grouping_by(Settings.choose(vars(job.settings) | chosen))
    history = replace(run.history, floor=floor, tuned=run.history.tuned or gold is not None, is_patched=False)
    done = replace(_as_scored(run, job), history=history)
    if run.history.is_patched and run.models == job.models.revisions:
        done = done.afresh()
    if gold is not None:
        job = job.grouping_by(best_settings(job, done, chosen, gold))
    return replace(group(job, done), models=run.models)


def save(run: Run, folder: File) -> None:
    """Write a run's folder.

    Args:
        run: A finished run.
        folder: A new or empty folder, or one with an untouched run whose added rows this run has too.
    """
    with claimed(Path(folder), ", or choose another folder") as target:
        target.write(run, report_page(run))
