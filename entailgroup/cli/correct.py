"""Part or join items of a finished run, or rename its groups, for good."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from entailgroup.cli import options
from entailgroup.settings import LEVELS

EXAMPLES = [
    "news.groups --apart 12 40 --together 7 9",
    'news.groups --rename 3 "Leeds warehouse fire"',
    "news.groups --from ~/Downloads/corrections.csv",
]


def arguments(parser: ArgumentParser) -> None:
    def pairs(option: str, names: tuple[str, str], purpose: str) -> None:
        parser.add_argument(option, metavar=names, nargs=2, action="append", default=[], help=purpose)

    parser.add_argument(
        "folder", metavar="DIR", type=Path, help="the run's folder; edits to its corrections.csv count"
    )
    pairs("--apart", ("ID", "ID"), "two items that do not belong together")
    pairs("--together", ("ID", "ID"), "two items that do")
    pairs("--rename", ("GROUP", "NAME"), "a group's id or name, and its new name")
    parser.add_argument("--level", choices=LEVELS, help="where these hold (default: the run's own)")
    parser.add_argument(
        "--from", dest="file", metavar="FILE", type=Path, help="further ones, as the report saves them"
    )
    options.jobs(parser)


def run(given: Namespace) -> None:
    from entailgroup import api
    from entailgroup.cli.summary import correction_summary
    from entailgroup.grouping.growth import compared
    from entailgroup.report import report_page
    from entailgroup.store import folder, state

    with folder.claimed(given.folder, otherwise="") as target:
        old = state.load(given.folder)
        target.check(old.items, old.corrections)
        new = api.correct(
            old,
            apart=given.apart,
            together=given.together,
            rename=dict(given.rename),
            level=given.level,
            file=given.file,
            jobs=given.jobs,
            progress=options.progress(given),
        )
        target.write(new, report_page(new))
    if not given.quiet:
        print(correction_summary(compared(old, new)))
