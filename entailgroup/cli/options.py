"""Options that several commands share."""

import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import Any

from entailgroup.settings import COMPONENTS, LEVELS, SCORERS, Settings


def inputs(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", metavar="INPUT", nargs="+", type=Path, help="text, a table, a feed, a folder, or -")
    add("--text-column", metavar="NAME", help="the column that holds the sentences")
    add("--id-column", metavar="NAME", help="the column that holds their ids")
    add("--title-column", metavar="NAME", help="the column that holds articles' titles")
    add("--body-column", metavar="NAME", help="the column that holds their bodies")
    add(
        "--articles",
        action=BooleanOptionalAction,
        help="each row or text file is an article (default: detected)",
    )
    add("--sheet", metavar="NAME", help="the workbook's sheet")
    add("--sentences", action=BooleanOptionalAction, help="split prose into sentences")


def reading_options(given: Namespace) -> dict[str, Any]:
    names = (
        "text_column",
        "id_column",
        "title_column",
        "body_column",
        "articles",
        "sheet",
        "sentences",
        "encoding",
    )
    return {name: value for name in names if (value := getattr(given, name)) is not None}


def stem_of(path: Path) -> str:
    if str(path) == "-" or path.is_fifo():
        return "stdin"
    name = path.absolute().name
    return (name if path.is_dir() else Path(name.removesuffix(".gz")).stem).encode(errors="replace").decode()


def grouping(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--level", choices=LEVELS, help=f"which groups become files (default: {Settings.level})")
    add("--threshold", metavar="P", type=float, help="the probability of entailment that joins a fact")
    add("--components", choices=COMPONENTS, help="guarded (default) drops weak bridges; plain keeps all")
    add("--mutual", action=BooleanOptionalAction, help="join only paraphrases into facts")
    add("--event-threshold", metavar="P", type=float, help="higher for finer events, lower for broader")
    add("--topics", metavar="N", type=int, help="the number of topics (default: found automatically)")
    add("--linker", metavar="MODEL", help="an event linker from `entailgroup train --groups`")


def gold(parser: ArgumentParser, purpose: str) -> None:
    parser.add_argument("--gold", metavar="FILE", type=Path, help=purpose)
    parser.add_argument("--gold-column", metavar="NAME", help="the column that holds the gold groups")


def scoring(parser: ArgumentParser) -> None:
    scorer(parser)
    positive = "a label of your own model that makes an edge; repeat it for several"
    parser.add_argument("--positive", metavar="LABEL", action="append", help=positive)
    reading(parser)


def scorer(parser: ArgumentParser) -> None:
    names = f"{', '.join(SCORERS)}, or a model from `train` (default: {Settings.scorer})"
    parser.add_argument("--scorer", metavar="NAME|FILE", help=names)
    parser.add_argument("--nli-model", metavar="NAME", help="any Hugging Face NLI model (extra: torch)")
    parser.add_argument("--language", metavar="CODE", help="such as en, pt, hi or ta (default: detected)")


def reading(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", metavar="NAME", help="the input's, if not UTF-8, UTF-16 or cp1252")
    jobs(parser)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster (extra: dask)")
    parser.add_argument("--device", metavar="NAME", default="cpu", help="such as cuda (extra: torch)")


def jobs(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", metavar="N", type=int, default=-1, help="cores to use (default: all)")


def scorer_of(given: Namespace) -> str:
    return given.scorer or Settings.scorer


def scoring_options(given: Namespace) -> dict[str, Any]:
    return {"scorer": scorer_of(given), "nli_model": given.nli_model, "positive": given.positive}


def machines(given: Namespace) -> dict[str, Any]:
    where = {name: getattr(given, name) for name in ("jobs", "scheduler", "device")}
    return where | {"progress": progress(given)}


def progress(given: Namespace) -> bool:
    return sys.stderr.isatty() and not given.quiet
