"""Options that several commands share."""

import sys
from argparse import ArgumentParser, Namespace

from entailgroup.settings import SCORERS, Settings


def scoring(parser: ArgumentParser) -> None:
    scorer(parser)
    positive = "a label of your own model that makes an edge; repeat it for several"
    parser.add_argument("--positive", metavar="LABEL", action="append", help=positive)
    reading(parser)


def scorer(parser: ArgumentParser) -> None:
    names = f"{', '.join(SCORERS)}, or a model from `train` (default: {Settings.scorer})"
    parser.add_argument("--scorer", metavar="NAME|FILE", help=names)
    parser.add_argument("--language", metavar="CODE", help="such as en, pt, hi or ta (default: detected)")


def reading(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", metavar="NAME", help="the input's, if not UTF-8, UTF-16 or cp1252")
    parser.add_argument("--jobs", metavar="N", type=int, default=-1, help="cores to use (default: all)")


def scorer_of(given: Namespace) -> str:
    return given.scorer or Settings.scorer


def progress(given: Namespace) -> bool:
    return sys.stderr.isatty() and not given.quiet
