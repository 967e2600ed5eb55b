"""Look-ups in the table that bin/build-wordnet.py derives from WordNet 3.0."""

import gzip
from functools import cache
from pathlib import Path

TABLE = Path(__file__).parents[1] / "data" / "wordnet.tsv.gz"


def synonyms(lemma: str) -> list[str]:
    """The lemma itself, and the words that share one of its common senses."""
    return [lemma, *_column(lemma, 0)]


def implied(lemma: str) -> list[str]:
    """Words one step away that follow from the lemma: "poodle" gives "dog", and "kill" gives "die"."""
    return _column(lemma, 1)


def antonyms(lemma: str) -> list[str]:
    return _column(lemma, 2)


def _column(lemma: str, column: int) -> list[str]:
    return _rows().get(lemma, "\t\t").split("\t")[column].split()


@cache
def _rows() -> dict[str, str]:
    lines = gzip.decompress(TABLE.read_bytes()).decode().splitlines()
    return dict(line.split("\t", 1) for line in lines)
