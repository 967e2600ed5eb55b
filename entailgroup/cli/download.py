"""Fetch the models now, for offline use."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from entailgroup.cli import options

EXAMPLES = ["", "--scorer accurate", "--language pt"]


def arguments(parser: ArgumentParser) -> None:
    options.scorer(parser)


def run(given: Namespace) -> None:
    from entailgroup.analysis.languages import choose_language
    from entailgroup.linking.linker import Linker
    from entailgroup.scoring.scorers import Scorer

    language = choose_language([], given.language)
    Scorer.load(options.scorer_of(given), options.progress(given), language)
    Linker.load(None, language, options.progress(given))
    if not given.quiet:
        print(f"The {options.scorer_of(given)} scorer is ready for offline use.")
