"""Group the sentences or articles of files."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from entailgroup.cli import options
from entailgroup.errors import EntailgroupError
from entailgroup.settings import Settings

EXAMPLES = [
    "news.txt",
    "export.csv",
    "headlines.xlsx --text-column Title --window 3",
    "folder/ --articles",
    "report.txt --sentences --level fact",
    "news.txt --paper -o classic",
]


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    options.inputs(parser)
    add("-o", "--output", metavar="DIR", type=Path, help="the run's folder (default: <input stem>.groups)")
    add("--paper", action="store_true", help="the classic pipeline: 31 features and an SVM on all pairs")
    add("--all-pairs", action="store_true", default=None, help="score every pair, not only likely ones")
    add("--edges", metavar="FILE", help="group pairs that were scored elsewhere: source, target, score")
    options.grouping(parser)
    for noun in ("date", "outlet", "link"):
        add(f"--{noun}-column", metavar="NAME", help=f"the column of {noun}s (default: found by its name)")
    add("--no-dates", dest="dates", action="store_false", help="leave the dates out")
    add("--window", metavar="DAYS", type=float, help="items further apart share no fact or event link")
    add("--by", metavar="COLUMN", help="group within each value of this column, such as a day or a topic")
    add("--corrections", metavar="FILE", type=Path, help="obey a corrections.csv")
    options.gold(parser, "evaluate the finished run against these labels")
    options.scoring(parser)


def run(given: Namespace) -> None:
    from entailgroup import api, evaluation
    from entailgroup.cli.forecast import cost_notice
    from entailgroup.cli.summary import run_summary
    from entailgroup.parallel import Workers
    from entailgroup.reading import read_items
    from entailgroup.reading.corrections import read_corrections
    from entailgroup.report import report_page
    from entailgroup.store.folder import claimed

    settings = Settings.choose(vars(given))
    folder = given.output or Path(f"{options.stem_of(given.inputs[0])}.groups")
    for path in filter(None, [*given.inputs, given.gold, given.edges and Path(given.edges)]):
        if path.resolve().is_relative_to(folder.resolve()):
            raise EntailgroupError(f"{folder} holds the input {path}; choose another folder with -o.")
    reading = options.reading_options(given)
    items = read_items(given.inputs, language=settings.language, **reading)
    gold = given.gold and evaluation.gold_labels(
        items, given.gold, level=settings.level, gold_column=given.gold_column, reading=reading
    )
    corrections = read_corrections(given.corrections, items, settings.level) if given.corrections else []
    with claimed(folder) as target:
        target.check(items, corrections)
        if not given.quiet and (notice := cost_notice(items, settings, Workers(**options.machines(given)))):
            print(notice, file=sys.stderr)
        run = api.cluster(
            items,
            corrections=given.corrections,
            checkpoints=target.scratch,
            **options.machines(given),
            **vars(settings),
        )
        target.write(replace(run, history=replace(run.history, reading=reading)), report_page(run, gold))
    if not given.quiet:
        print(f"{run_summary(run)}\n\nWrote {folder}. Open {folder / 'report.html'} to explore it.")
    if given.gold:
        print(f"\n{evaluation.evaluate(folder, given.gold, gold_column=given.gold_column)}")
