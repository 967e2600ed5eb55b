"""Group a finished run afresh, perhaps in another way."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from entailgroup.cli import options
from entailgroup.errors import EntailgroupError
from entailgroup.settings import GROUPING

EXAMPLES = ["news.groups --level fact --mutual", "news.groups --gold gold.tsv -o tuned.groups"]


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="the run's folder")
    parser.add_argument("-o", "--output", metavar="DIR", type=Path, help="write here, not over the run")
    options.grouping(parser)
    options.gold(parser, "find the settings that score best against these labels")
    options.jobs(parser)


def run(given: Namespace) -> None:
    from entailgroup import api, evaluation
    from entailgroup.cli.summary import run_summary
    from entailgroup.report import report_page
    from entailgroup.store import folder, state

    with folder.claimed(output := given.output or given.folder) as target:
        old, gold = state.load(given.folder), None
        target.check(old.items, old.corrections)
        if given.gold:
            level = given.level or old.settings.level
            gold = evaluation.gold_labels(
                old.items, given.gold, level=level, gold_column=given.gold_column, reading=old.history.reading
            )
            if gold is None:
                raise EntailgroupError(f"{given.gold} holds edges; a sweep needs gold groups.")
        chosen = {name: getattr(given, name) for name in GROUPING}
        new = api.regroup(old, gold=gold, jobs=given.jobs, progress=options.progress(given), **chosen)
        target.write(new, report_page(new, gold))
    if not given.quiet:
        print(f"{run_summary(new)}\n\nWrote {output}")
    if given.gold:
        best = {name: value for name in GROUPING if (value := getattr(new.settings, name))}
        flags = (
            f"--{name.replace('_', '-')}{'' if value is True else f' {value}'}"
            for name, value in best.items()
        )
        print(f"\nBest: {' '.join(flags)}\n")
        print(
            evaluation.evaluate(output, given.gold, gold_column=given.gold_column, level=new.settings.level)
        )
