"""Learn a model from your own labels."""

from __future__ import annotations

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from entailgroup.cli import options

MODEL_FILE = re.compile(rb'(?s).*entailgroup.{2,6}{"features": ')
EXAMPLES = ["--groups gold.tsv -o linker.onnx"]


def arguments(parser: ArgumentParser) -> None:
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
    options.reading(parser)


def run(given: Namespace) -> None:
    from entailgroup.parallel import Workers
    from entailgroup.reading import read_groups
    from entailgroup.training.linker import Gold, train_linker
    from entailgroup.writing.single_file import check_file, write_whole

    check_file(given.output, MODEL_FILE, "a model")
    tables = {
        str(path): read_groups(path, given.text_column, given.gold_column, given.encoding)
        for path in given.groups
    }
    workers = Workers(given.jobs, options.progress(given))
    write_whole(
        given.output,
        train_linker({name: Gold.of(*table, workers) for name, table in tables.items()}, workers),
    )
    if not given.quiet:
        print(f"Wrote {given.output}. Use it with `entailgroup cluster --linker {given.output}`.")
