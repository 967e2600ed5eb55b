"""Add new sentences to a finished run."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from entailgroup.cli import options

EXAMPLES = ["news.groups tuesday.csv"]


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="the run's folder")
    options.inputs(parser)
    options.reading(parser)


def run(given: Namespace) -> None:
    from entailgroup import growing
    from entailgroup.reading import read_items
    from entailgroup.writing import folder, state
    from entailgroup.writing.summary import growth_summary

    with folder.claimed(given.folder) as target:
        old = state.load(given.folder)
        target.check(old.items.texts)
        remembered = dict(old.history.reading)
        if not any(path.name.lower().endswith((".xlsx", ".xlsx.gz")) for path in given.inputs):
            remembered.pop("sheet", None)
        if all(path.suffix.lower() == ".txt" for path in given.inputs):
            remembered = {"sentences": remembered.get("sentences", False)}
        items = read_items(
            given.inputs, encoding=given.encoding, **remembered | options.reading_options(given)
        )
        name = options.stem_of(given.inputs[0]) + given.inputs[0].suffix
        growth = growing.add(old, items, name=name, jobs=given.jobs, progress=options.progress(given))
        if growth.added:
            target.write(growth.run)
    if not given.quiet:
        print(growth_summary(growth, items.notes))
