"""One function for each command."""

import json
import re
import sys
from argparse import Namespace
from dataclasses import fields
from pathlib import Path

from entailgroup import evaluation, pipeline
from entailgroup.errors import EntailgroupError
from entailgroup.parallel import Workers
from entailgroup.reading import PairFile, read_groups, read_items, read_pairs
from entailgroup.scoring import lone_pairs
from entailgroup.scoring.scorers import Scorer
from entailgroup.settings import Settings
from entailgroup.writing.files import json_line
from entailgroup.writing.folder import check_replaceable, save
from entailgroup.writing.single_file import check_file, write_whole
from entailgroup.writing.summary import pair_summary, run_summary

MODEL_FILE = re.compile(rb'(?s).*entailgroup.{2,6}{"features": ')
SCORES_FILE = re.compile(rb'{"id": .*"backward": ')


def cluster(given: Namespace) -> None:
    items = read_items(
        given.inputs, text_column=given.text_column, id_column=given.id_column, encoding=given.encoding
    )
    folder = given.output or Path(f"{given.inputs[0].stem}.groups")
    for path in filter(None, [*given.inputs, given.gold]):
        if not path.exists():
            raise EntailgroupError(f"{path} does not exist; check the name.")
        if path.resolve().is_relative_to(folder.resolve()):
            raise EntailgroupError(f"{folder} holds the input {path}; choose another folder with -o.")
    check_replaceable(folder)
    options = {field.name: getattr(given, field.name) for field in fields(Settings)}
    run = pipeline.cluster(items, jobs=given.jobs, progress=_progress(given), **options)
    save(run, folder)
    if not given.quiet:
        print(f"{run_summary(run)}\n\nWrote {folder}")
    if given.gold:
        print(f"\n{evaluation.evaluate(folder, given.gold)}")


def score(given: Namespace) -> None:
    if [given.text, given.hypothesis].count(None) != (2 if given.pairs else 0):
        raise EntailgroupError("Give a TEXT and a HYPOTHESIS, each in quotes, or else --pairs FILE.")
    if given.output:
        check_file(given.output, SCORES_FILE, "a file of scores")
    if given.pairs:
        pairs = read_pairs(given.pairs, encoding=given.encoding)
        scored = dict(zip(pairs.ids, _score_file(pairs, given, given.explain), strict=True))
    else:
        Scorer.load(_scorer(given), _progress(given))  # A first download shows its progress.
        scored = {
            "1": lone_pairs.score(given.text, given.hypothesis, scorer=_scorer(given), explain=given.explain)
        }
    lines = "\n".join(json_line({"id": pair, **result.to_dict()}) for pair, result in scored.items())
    if given.output:
        write_whole(given.output, f"{lines}\n".encode())
    else:
        print(lines if given.pairs or given.json else pair_summary(scored["1"]))


def evaluate(given: Namespace) -> None:
    if [given.predicted, given.gold].count(None) != (2 if given.pairs else 0):
        raise EntailgroupError("Give a run's folder or a table with --gold FILE, or else --pairs FILE.")
    result: evaluation.LabelScores | evaluation.Evaluation
    if given.pairs:
        pairs = read_pairs(given.pairs, encoding=given.encoding)
        if pairs.labels is None:
            raise EntailgroupError(f"{given.pairs} has no label column; add one, or use `score --pairs`.")
        evaluation.check_labels(pairs.labels)
        result = evaluation.evaluate_labels([pair.label for pair in _score_file(pairs, given)], pairs.labels)
    else:
        result = evaluation.evaluate(
            given.predicted, given.gold, gold_column=given.gold_column, level=given.level
        )
    print(json.dumps(result.to_dict(), indent=2) if given.json else result)


def train(given: Namespace) -> None:
    from entailgroup.training.linker import Gold, train_linker

    check_file(given.output, MODEL_FILE, "a model")
    tables = {
        str(path): read_groups(path, given.text_column, given.gold_column, given.encoding)
        for path in given.groups
    }
    workers = Workers(given.jobs, _progress(given))
    write_whole(
        given.output,
        train_linker({name: Gold.of(*table, workers) for name, table in tables.items()}, workers),
    )
    if not given.quiet:
        print(f"Wrote {given.output}. Use it with `entailgroup cluster --linker {given.output}`.")


def download(given: Namespace) -> None:
    Scorer.load(_scorer(given), _progress(given))
    if not given.quiet:
        print(f"The {_scorer(given)} scorer is ready for offline use.")


def _score_file(pairs: PairFile, given: Namespace, explain: bool = False) -> list[lone_pairs.PairScore]:
    return lone_pairs.score_pairs(
        pairs.texts,
        pairs.hypotheses,
        scorer=_scorer(given),
        explain=explain,
        jobs=given.jobs,
        progress=_progress(given),
    )


def _scorer(given: Namespace) -> str:
    return given.scorer or Settings.scorer


def _progress(given: Namespace) -> bool:
    return sys.stderr.isatty() and not given.quiet
