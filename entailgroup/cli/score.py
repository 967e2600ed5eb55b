"""Say whether a text entails a hypothesis."""

from __future__ import annotations

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from entailgroup.cli import options
from entailgroup.errors import EntailgroupError

if TYPE_CHECKING:
    from entailgroup.reading import PairFile
    from entailgroup.scoring.lone_pairs import PairScore

SCORES_FILE = re.compile(rb'{"id": .*"contradiction": ')
EXAMPLES = [
    '"A quake killed 47 in Bam." "People died in Bam." --explain',
    "--pairs pairs.tsv -o scores.jsonl",
]


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("text", metavar="TEXT", nargs="?")
    add("hypothesis", metavar="HYPOTHESIS", nargs="?")
    add("--pairs", metavar="FILE", type=Path, help="a table with text and hypothesis columns")
    add("-o", "--output", metavar="FILE", type=Path, help="write JSON Lines to this file")
    add("--explain", action="store_true", help="add the features, and for one pair what they matched")
    add("--json", action="store_true", help="print JSON")
    options.scoring(parser)


def run(given: Namespace) -> None:
    from entailgroup.cli.summary import pair_summary
    from entailgroup.reading import read_pairs
    from entailgroup.scoring import lone_pairs
    from entailgroup.store.exports import json_line
    from entailgroup.store.single_file import check_file, write_whole

    if [given.text, given.hypothesis].count(None) != (2 if given.pairs else 0):
        raise EntailgroupError("Give a TEXT and a HYPOTHESIS, each in quotes, or else --pairs FILE.")
    if given.output:
        check_file(given.output, SCORES_FILE, "a file of scores")
    if given.pairs:
        pairs = read_pairs(given.pairs, encoding=given.encoding)
        scored = dict(zip(pairs.ids, score_file(pairs, given, given.explain), strict=True))
    else:
        scored = {
            "1": lone_pairs.score(
                given.text,
                given.hypothesis,
                language=given.language,
                explain=given.explain,
                **options.scoring_options(given),
                **options.machines(given),
            )
        }
    lines = "\n".join(json_line({"id": pair, **result.to_dict()}) for pair, result in scored.items())
    if given.output:
        write_whole(given.output, f"{lines}\n".encode())
    else:
        print(lines if given.pairs or given.json else pair_summary(scored["1"]).lstrip("\n"))


def score_file(pairs: PairFile, given: Namespace, explain: bool = False) -> list[PairScore]:
    from entailgroup.scoring import lone_pairs

    return lone_pairs.score_pairs(
        pairs.texts,
        pairs.hypotheses,
        language=given.language or pairs.language,
        explain=explain,
        **options.scoring_options(given),
        **options.machines(given),
    )
