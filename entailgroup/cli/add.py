"""Add new sentences or articles to a finished run."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from entailgroup.cli import options

EXAMPLES = ["news.groups tuesday.csv"]
COLUMNS = {"text_column", "id_column", "title_column", "body_column"}


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="the run's folder")
    options.inputs(parser)
    options.reading(parser)


def run(given: Namespace) -> None:
    from entailgroup.api import add_files
    from entailgroup.cli.summary import growth_summary
    from entailgroup.parallel import Workers
    from entailgroup.reading.inputs import read_each
    from entailgroup.reading.items import ARTICLES, ROWS
    from entailgroup.report import report_page
    from entailgroup.store import folder, state

    with folder.claimed(given.folder, otherwise="") as target:
        old = state.load(given.folder)
        target.check(old.items, old.corrections)
        reading = _fitting(old.history.reading, given.inputs) | options.reading_options(given)
        reading.setdefault("sentences", old.items.kind == ROWS)
        if not reading["sentences"]:
            reading.setdefault("articles", old.items.kind == ARTICLES)
        is_named = any(getattr(given, name) for name in COLUMNS)
        files, notes = read_each(
            given.inputs, language=old.settings.language, needs_columns=is_named, **reading
        )
        growth = add_files(old, dict(files), Workers(**options.machines(given)))
        if growth.added:
            target.write(growth.run, report_page(growth.run))
    if not given.quiet:
        print(growth_summary(growth, notes))


def _fitting(remembered: dict[str, Any], inputs: list[Path]) -> dict[str, Any]:
    """The options that make sense for these files."""
    from entailgroup.reading.feeds import FEED_SUFFIXES
    from entailgroup.reading.files import suffix_of
    from entailgroup.reading.formats import files_in
    from entailgroup.reading.workbook import WORKBOOK_SUFFIXES

    suffixes = {suffix_of(file) for path in inputs for file in files_in(path)[0]}
    unfit = set(COLUMNS) if suffixes <= {".txt", ".xml", *FEED_SUFFIXES} else set()
    unfit |= set() if suffixes & WORKBOOK_SUFFIXES else {"sheet"}
    fitting = {name: value for name, value in remembered.items() if name not in unfit}
    if "encoding" in fitting:  # Another day's file may be in UTF-8 after all.
        fitting["encoding"] = ("utf-8", fitting["encoding"])
    return fitting
