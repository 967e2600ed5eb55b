"""Learn a scorer from labelled or graded pairs, by a recipe."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

import numpy as np
from sklearn.model_selection import GroupKFold
from threadpoolctl import threadpool_limits

from entailgroup.analysis.languages.detection import choose_language
from entailgroup.errors import EntailgroupError
from entailgroup.evaluation import LabelScores, evaluate_labels
from entailgroup.parallel import Workers
from entailgroup.reading import read_pairs
from entailgroup.scoring.inputs import (
    LOGITS,
    analysed_pairs,
    analyser_for,
    cross_encoder_for,
    feature_rows,
    reading_rows,
)
from entailgroup.scoring.model import MODEL_FILE, Card, Model
from entailgroup.store.single_file import check_file, write_whole
from entailgroup.training import selection
from entailgroup.training.examples import Examples
from entailgroup.training.learners import Graph
from entailgroup.training.recipes import LINEAR, Recipe, find_recipe
from entailgroup.training.steps import Flow

File = str | PathLike[str]


@dataclass(frozen=True)
class Training:
    card: Card
    pairs: int
    validation: LabelScores | None  # Of each pair as judged by a fit that did not see it.


@dataclass(frozen=True)
class Plan:
    card: Card
    recipe: Recipe
    select: int | None = None
    beam: int = 1


def train(
    files: File | Sequence[File],
    output: File,
    *,
    recipe: str = "default",
    language: str | None = None,
    folds: int = 5,
    select: int | None = None,
    beam: int = 1,
    encoding: str | None = None,
    jobs: int = -1,
    progress: bool = False,
    scheduler: str | None = None,
    device: str = "cpu",
) -> Training:
    """Learn a model for `scorer=`.

    Args:
        files: One or more files of pairs, with labels, graded scores or both.
        output: The file to write.
        recipe: The features and the learner.
        language: By default the one that the files state, or else the one detected.
        folds: For cross-validation; 0 skips it.
        select: The most features to keep, by forward selection.
        beam: The sets of features that selection carries from step to step.
        encoding: The files', if not UTF-8, UTF-16 or Windows-1252.
        jobs, progress, scheduler, device: Where and how it runs, as for `cluster`.
    """
    chosen, workers = find_recipe(recipe), Workers(jobs, progress, scheduler, device)
    paths = [Path(file) for file in ([files] if isinstance(files, str | PathLike) else files)]
    check_file(Path(output), MODEL_FILE, "a model")
    read = [(path, read_pairs(path, encoding=encoding)) for path in paths]
    examples = Examples.of(read)
    _check(len(examples), folds, select, beam)
    stated, *others = {file.language for _, file in read}
    language = choose_language(
        [*examples.texts, *examples.hypotheses], language or (None if others else stated)
    )
    card = replace(chosen.card(recipe, language), sources=[path.name for path in paths])
    card = card.stamped({path.name: path for path in paths})

    plan, rows = Plan(card, chosen, select, beam), input_rows(card, examples, workers)
    # One thread a fit, so that the model does not depend on the number of cores.
    with threadpool_limits(1):
        validation = cross_validate(plan, rows, examples, folds, workers) if folds else None
        content, _ = fit(plan, rows, examples, screened=bool(card.cross_encoder))
    write_whole(Path(output), content)
    return Training(Model.from_bytes(content).card, len(examples), validation)


def input_rows(card: Card, examples: Examples, workers: Workers) -> np.ndarray:
    reader = cross_encoder_for(card, workers)
    analyser = analyser_for(card, card.language or "en", workers)
    pairs = analysed_pairs(analyser, examples.texts.tolist(), examples.hypotheses.tolist(), workers)
    rows = feature_rows(card, pairs, workers)
    return np.c_[rows, reading_rows(reader, pairs, workers)[0]] if reader else rows


def cross_validate(
    plan: Plan, rows: np.ndarray, examples: Examples, folds: int, workers: Workers
) -> LabelScores:
    """Pairs that share a text share a fold, and each fold selects its own features."""
    groups = examples.texts if len(set(examples.texts)) >= folds else np.arange(len(examples))
    splits = list(GroupKFold(folds, shuffle=True, random_state=0).split(rows, groups=groups))
    labels, grades = np.full(len(examples), "", object), np.full(len(examples), np.nan)

    def judge(split: tuple[np.ndarray, np.ndarray]) -> tuple[Card, np.ndarray]:
        with threadpool_limits(1, "openmp"):  # This limit holds for one thread only.
            content, columns = fit(plan, rows[split[0]], examples[split[0]])
        return (model := Model.from_bytes(content)).card, model.predict(rows[split[1]][:, columns])

    for (_, held), (card, outputs) in zip(splits, workers.map(judge, splits, "Validating"), strict=True):
        labels[held], grades[held] = card.labels_of(outputs), card.grades_of(outputs)
    return evaluate_labels(
        labels.tolist(),
        examples.labels.tolist(),
        predicted_scores=grades.tolist(),
        gold_scores=examples.grades.tolist(),
        own_labels=True,
    )


def fit(plan: Plan, rows: np.ndarray, examples: Examples, screened: bool = False) -> tuple[bytes, np.ndarray]:
    """The model, and the columns of the rows that it reads."""
    card, columns = _selected(plan, rows, examples)
    rows, plain = rows[:, columns], len(card.features) * (1 + card.both_ways)
    states = max(0, len(columns) - plain - LOGITS)
    labels, numbers = np.unique(examples.labels[examples.labelled], return_inverse=True)
    graph, outputs, grades = Graph(), [], examples.grades[examples.graded]
    if len(labels) > 1:
        outputs.append(
            plan.recipe.classifier(Flow(graph, "features", rows[examples.labelled], numbers, states))
        )
    elif len(labels):  # A fold of a tiny file may hold one label only.
        outputs.append(graph.add("Gemm", "features", np.zeros((len(columns), 1)), np.ones(1)))
    if scale := [float(grades.min()), float(grades.max())] if len(grades) else None:
        grade = plan.recipe.regressor(Flow(graph, "features", rows[examples.graded], grades, states))
        outputs.append(graph.add("Clip", grade, *map(np.array, scale)))
    graph.add("Concat", *outputs, axis=1)
    card = replace(card, labels=labels.tolist(), scale=scale)
    if screened:
        quick = Plan(replace(card, cross_encoder=None), Recipe([], LINEAR))
        card = replace(card, screen=b64encode(fit(quick, rows[:, :plain], examples)[0]).decode())
    return graph.finish(card), columns


def _selected(plan: Plan, rows: np.ndarray, examples: Examples) -> tuple[Card, np.ndarray]:
    """A feature is kept for both directions or neither, and the cross-encoder's columns always stay."""
    card, columns = plan.card, np.arange(rows.shape[1])
    if not plan.select:
        return card, columns
    count, copies = len(card.features), 1 + card.both_ways
    known = examples.labelled if examples.labelled.any() else examples.graded
    labels = examples.labels[known, None]
    targets = labels == np.unique(labels) if examples.labelled.any() else examples.grades[known, None]
    kept = selection.select(
        np.arcsinh(rows[known, : count * copies]), targets, plan.select, plan.beam, copies
    )
    card = replace(card, features=[card.features[place] for place in kept])
    return card, columns[np.isin(columns % count, kept) | (columns >= count * copies)]


def _check(pairs: int, folds: int, select: int | None, beam: int) -> None:
    if folds and not 2 <= folds <= pairs:
        raise EntailgroupError(
            f"Cannot make {folds} folds of {pairs} pairs; ask for 2 to {pairs}, or 0 for none."
        )
    if beam < 1 or (select is not None and select < 1):
        raise EntailgroupError("--select and --beam count features and sets of them; give 1 or more.")
    if beam > 1 and not select:
        raise EntailgroupError("--beam is for feature selection; add --select N.")
