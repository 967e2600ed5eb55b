"""Compare groups, edges or pair labels with gold."""

from __future__ import annotations

import json
import math
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from entailgroup.cli import options
from entailgroup.cli.score import score_file
from entailgroup.errors import EntailgroupError
from entailgroup.settings import LEVELS, SCORERS

if TYPE_CHECKING:
    from entailgroup.evaluation import LabelScores

EXAMPLES = [
    "news.groups --gold gold.tsv",
    "new.groups --gold gold.tsv --against old.groups",
    "--pairs labelled.tsv",
]


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("predicted", metavar="DIR|TABLE", nargs="?", type=Path, help="a run's folder, or a table of labels")
    options.gold(parser, "a table of groups or edges, group files, or a corrected run")
    add("--level", choices=LEVELS, help="the level to score (default: the run's own)")
    add(
        "--against",
        metavar="DIR|TABLE",
        type=Path,
        help="a second prediction: give the difference, with its interval",
    )
    add("--pairs", metavar="FILE", type=Path, help="score a table of labelled pairs instead")
    add("--json", action="store_true", help="print JSON")
    options.scoring(parser)


def run(given: Namespace) -> None:
    from entailgroup import evaluation

    if [given.predicted, given.gold].count(None) != (2 if given.pairs else 0):
        raise EntailgroupError("Give a run's folder or a table with --gold FILE, or else --pairs FILE.")
    result: evaluation.LabelScores | evaluation.Evaluation
    if given.pairs:
        result = _evaluate_pairs(given)
    else:
        result = evaluation.evaluate(
            given.predicted,
            given.gold,
            gold_column=given.gold_column,
            level=given.level,
            against=given.against,
        )
    print(json.dumps(result.to_dict(), indent=2) if given.json else result)


def _evaluate_pairs(given: Namespace) -> LabelScores:
    from entailgroup.evaluation.labels import OUR_LABELS, check_labels, evaluate_labels
    from entailgroup.reading import read_pairs
    from entailgroup.scoring.trained import read_model

    pairs, name = read_pairs(given.pairs, encoding=given.encoding), options.scorer_of(given)
    if not (pairs.labels or pairs.scores):
        raise EntailgroupError(f"{given.pairs} has no label column; add one, or use `score --pairs`.")
    card = None if name in SCORERS else read_model(name).card
    gold, ours = pairs.labels, {label.casefold() for label in (card.labels if card else OUR_LABELS)}
    if not (gold and ours) and not (pairs.scores and (card.scale if card else name != "pakray")):
        wanted = "label" if ours else "score"
        raise EntailgroupError(f"{given.pairs} has no {wanted} column to compare {name} with; add one.")
    # A model that learnt our own labels can be translated into another scheme, as the shipped scorers are.
    own = bool(card) and (
        {label.casefold() for label in gold or []} - {""} <= ours or not ours <= set(OUR_LABELS)
    )
    if gold and ours and not own:
        check_labels(gold)
    scored = score_file(pairs, given)
    result = evaluate_labels(
        [pair.label for pair in scored] if ours else None,
        gold,
        predicted_scores=[math.nan if pair.similarity is None else pair.similarity for pair in scored],
        gold_scores=pairs.scores,
        own_labels=own,
    )
    # A shipped scorer's similarity is a cosine, which is not on the scale of the gold grades.
    return result if card and card.scale else replace(result, mse=None)
