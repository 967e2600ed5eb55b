"""Look-ups in the tables that bin/build-wordnet.py derives from WordNet 3.0."""

import gzip
from functools import cache, lru_cache
from pathlib import Path

TABLE = Path(__file__).parents[2] / "data" / "wordnet.tsv.gz"
EVERYDAY = TABLE.with_name("everyday-stems.txt")


def synonyms(lemma: str) -> list[str]:
    """The lemma itself, and the words that share one of its common senses."""
    return [lemma, *_column(lemma, 0)]


@lru_cache(maxsize=50_000)
def related(lemma: str) -> list[str]:
    """The synonyms, and what follows in one step: "poodle" gives "dog", and "kill" gives "die"."""
    return synonyms(lemma) + _column(lemma, 1)


@lru_cache(maxsize=50_000)
def antonyms(lemma: str) -> list[str]:
    return _column(lemma, 2)


def is_everyday(stem: str) -> bool:
    """Whether a lower-case word with this stem occurs in WordNet's sense-tagged texts."""
    return stem in _everyday()


@cache
def _everyday() -> set[str]:
    return set(EVERYDAY.read_text(encoding="utf-8").split())


def _column(lemma: str, column: int) -> list[str]:
    return _rows().get(lemma, "\t\t").split("\t")[column].split()


@cache
def _rows() -> dict[str, str]:
    lines = gzip.decompress(TABLE.read_bytes()).decode().splitlines()
    return dict(line.split("\t", 1) for line in lines)
