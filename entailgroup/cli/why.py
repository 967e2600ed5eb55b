"""Show the path that joins two sentences, or what keeps them apart."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

EXAMPLES = ["news.groups 12 40"]


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="the run's folder")
    parser.add_argument("ids", metavar="ID", nargs=2, help="two ids, as in groups.csv")


def run(given: Namespace) -> None:
    from entailgroup.cli.summary import why_summary
    from entailgroup.grouping.reasons import why
    from entailgroup.store.state import load

    finished = load(given.folder, analysis=False)
    print(why_summary(finished, given.ids, why(finished, *given.ids)))
