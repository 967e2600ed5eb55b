"""Compare groups, edges or pair labels with gold."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from entailgroup.cli import options
from entailgroup.cli.score import score_file
from entailgroup.errors import EntailgroupError
from entailgroup.settings import LEVELS

EXAMPLES = ["news.groups --gold gold.tsv", "--pairs labelled.tsv"]


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("predicted", metavar="DIR|TABLE", nargs="?", type=Path, help="a run's folder, or a table of labels")
    add("--gold", metavar="FILE", type=Path, help="a table of groups or edges, or a folder of group files")
    add("--gold-column", metavar="NAME", help="the column that holds the gold groups")
    add("--level", choices=LEVELS, help="the level to score (default: the run's own)")
    add("--pairs", metavar="FILE", type=Path, help="score a table of labelled pairs instead")
    add("--json", action="store_true", help="print JSON")
    options.scoring(parser)


def run(given: Namespace) -> None:
    from entailgroup import evaluation
    from entailgroup.reading import read_pairs

    if [given.predicted, given.gold].count(None) != (2 if given.pairs else 0):
        raise EntailgroupError("Give a run's folder or a table with --gold FILE, or else --pairs FILE.")
    result: evaluation.LabelScores | evaluation.Evaluation
    if given.pairs:
        pairs = read_pairs(given.pairs, encoding=given.encoding)
        if pairs.labels is None:
            raise EntailgroupError(f"{given.pairs} has no label column; add one, or use `score --pairs`.")
        evaluation.check_labels(pairs.labels)
        result = evaluation.evaluate_labels([pair.label for pair in score_file(pairs, given)], pairs.labels)
    else:
        result = evaluation.evaluate(
            given.predicted, given.gold, gold_column=given.gold_column, level=given.level
        )
    print(json.dumps(result.to_dict(), indent=2) if given.json else result)
