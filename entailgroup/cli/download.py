"""Fetch the models now, for offline use."""

from argparse import ArgumentParser, Namespace

from entailgroup.cli import options
from entailgroup.settings import Settings

EXAMPLES = ["", "--scorer accurate", "--language pt"]


def arguments(parser: ArgumentParser) -> None:
    options.scorer(parser)


def run(given: Namespace) -> None:
    from entailgroup.neural.sources import discard_damaged
    from entailgroup.parallel import Workers
    from entailgroup.pipeline.job import Job
    from entailgroup.reading import Items

    discard_damaged()
    Job.of(Items((), ()), Settings.choose(vars(given)), Workers(progress=options.progress(given)))
    if not given.quiet:
        print(f"The {options.scorer_of(given)} scorer is ready for offline use.")
