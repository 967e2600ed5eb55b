"""Fetch the models now, for offline use."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from entailgroup.cli import options
from entailgroup.settings import Settings

EXAMPLES = ["", "--scorer accurate", "--language pt"]


def arguments(parser: ArgumentParser) -> None:
    options.scorer(parser)


def run(given: Namespace) -> None:
    from entailgroup.analysis.languages import choose_language
    from entailgroup.linking.linker import Linker
    from entailgroup.neural.store import discard_damaged
    from entailgroup.parallel import Workers
    from entailgroup.scoring.scorers import load_scorer

    discard_damaged()
    language, workers = choose_language([], given.language), Workers(progress=options.progress(given))
    load_scorer(Settings.choose(scorer=given.scorer, nli_model=given.nli_model, language=language), workers)
    Linker.load(None, language, workers)
    if not given.quiet:
        print(f"The {options.scorer_of(given)} scorer is ready for offline use.")
