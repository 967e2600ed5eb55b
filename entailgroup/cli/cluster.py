"""Group the sentences of files."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from dataclasses import fields
from pathlib import Path

from entailgroup.cli import options
from entailgroup.errors import EntailgroupError
from entailgroup.settings import COMPONENTS, LEVELS, Settings

EXAMPLES = ["news.txt", "news.csv --paper -o classic"]


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", metavar="INPUT", nargs="+", type=Path, help="plain text with one item a line, CSV or TSV")
    add("-o", "--output", metavar="DIR", type=Path, help="the run's folder (default: <input stem>.groups)")
    add("--level", choices=LEVELS, help=f"which groups become files (default: {Settings.level})")
    add("--paper", action="store_true", help="the classic pipeline: 31 features and an SVM on all pairs")
    add("--all-pairs", action="store_true", default=None, help="score every pair, not only likely ones")
    add("--threshold", metavar="P", type=float, help="the probability that makes an entailment edge")
    add("--components", choices=COMPONENTS, help="guarded (default) drops weak bridges; plain keeps all")
    add("--mutual", action="store_true", default=None, help="join only paraphrases into facts")
    add("--topics", metavar="N", type=int, help="the number of topics (default: found automatically)")
    add("--linker", metavar="MODEL", help="an event linker from `entailgroup train --groups`")
    add("--date-column", metavar="NAME", help="the column that holds the dates, for --window")
    add(
        "--window", metavar="DAYS", type=float, help="items further apart are not linked into facts or events"
    )
    add("--text-column", metavar="NAME", help="the column that holds the sentences")
    add("--id-column", metavar="NAME", help="the column that holds their ids")
    add("--gold", metavar="FILE", type=Path, help="evaluate the finished run against these labels")
    options.scoring(parser)


def run(given: Namespace) -> None:
    from entailgroup import evaluation, pipeline
    from entailgroup.reading import read_items
    from entailgroup.writing.folder import check_replaceable, save
    from entailgroup.writing.summary import run_summary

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
    chosen = {field.name: getattr(given, field.name) for field in fields(Settings)}
    run = pipeline.cluster(items, jobs=given.jobs, progress=options.progress(given), **chosen)
    save(run, folder)
    if not given.quiet:
        print(f"{run_summary(run)}\n\nWrote {folder}")
    if given.gold:
        print(f"\n{evaluation.evaluate(folder, given.gold)}")
