"""The commands' options and help."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from entailgroup.errors import EntailgroupError
from entailgroup.settings import COMPONENTS, LEVELS, SCORERS, Settings


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise EntailgroupError(f"{message}; see `{self.prog} --help`.")


def build_parser() -> Parser:
    parser = Parser(prog="entailgroup", description="Group sentences by meaning.")
    parser.add_argument("--version", action="version", version=f"entailgroup {version('entailgroup')}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str, *examples: str) -> ArgumentParser:
        epilog = "examples:" + "".join(f"\n  entailgroup {name} {example}" for example in examples)
        added = commands.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=epilog,
            formatter_class=RawDescriptionHelpFormatter,
        )
        added.add_argument("-q", "--quiet", action="store_true", help="no progress bars and no summary")
        return added

    _cluster(command("cluster", "Group the sentences of files.", "news.txt", "news.csv --paper -o classic"))
    _score(
        command(
            "score",
            "Say whether a text entails a hypothesis.",
            '"A quake killed 47 in Bam." "People died in Bam." --explain',
            "--pairs pairs.tsv -o scores.jsonl",
        )
    )
    _evaluate(
        command(
            "evaluate",
            "Compare groups, edges or pair labels with gold.",
            "news.groups --gold gold.tsv",
            "--pairs labelled.tsv",
        )
    )
    _train(command("train", "Learn a model from your own labels.", "--groups gold.tsv -o linker.onnx"))
    _scorer(command("download", "Fetch the models now, for offline use.", ""))
    return parser


def _cluster(parser: ArgumentParser) -> None:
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
    _scoring(parser)


def _score(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("text", metavar="TEXT", nargs="?")
    add("hypothesis", metavar="HYPOTHESIS", nargs="?")
    add("--pairs", metavar="FILE", type=Path, help="a table with text and hypothesis columns")
    add("-o", "--output", metavar="FILE", type=Path, help="write JSON Lines to this file")
    add("--explain", action="store_true", help="add the 31 features, and for one pair what they matched")
    add("--json", action="store_true", help="print JSON")
    _scoring(parser)


def _evaluate(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("predicted", metavar="DIR|TABLE", nargs="?", type=Path, help="a run's folder, or a table of labels")
    add("--gold", metavar="FILE", type=Path, help="a table of groups or edges, or a folder of group files")
    add("--gold-column", metavar="NAME", help="the column that holds the gold groups")
    add("--level", choices=LEVELS, help="the level to score (default: the run's own)")
    add("--pairs", metavar="FILE", type=Path, help="score a table of labelled pairs instead")
    add("--json", action="store_true", help="print JSON")
    _scoring(parser)


def _train(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--groups",
        metavar="FILE",
        nargs="+",
        type=Path,
        required=True,
        help="tables of texts with their gold events",
    )
    add("-o", "--output", metavar="MODEL", type=Path, required=True, help="the file to write")
    add("--text-column", metavar="NAME", help="the column that holds the sentences")
    add("--gold-column", metavar="NAME", help="the column that holds the gold groups")
    _reading(parser)


def _scoring(parser: ArgumentParser) -> None:
    _scorer(parser)
    _reading(parser)


def _reading(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", metavar="NAME", help="the input's, if not UTF-8, UTF-16 or cp1252")
    parser.add_argument("--jobs", metavar="N", type=int, default=-1, help="cores to use (default: all)")


def _scorer(parser: ArgumentParser) -> None:
    parser.add_argument("--scorer", choices=SCORERS, help=f"what judges a pair (default: {Settings.scorer})")
