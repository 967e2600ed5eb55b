"""Look-ups in the tables of places and of common words that bin/build-names.py derives."""

import gzip
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

PLACES = Path(__file__).parents[2] / "data" / "places.tsv.gz"
COMMON_WORDS = PLACES.with_name("common-words.txt.gz")


class Place(NamedTuple):
    name: str  # One for all its spellings and its demonym.
    regions: list[str]  # Those that it lies in. Namesakes pool theirs.


def find(name: str) -> Place | None:
    if not (row := places().get(folded(name))):
        return None
    canonical, *regions = row.split("\t")
    return Place(canonical, regions)


@lru_cache(maxsize=100_000)
def folded(name: str) -> str:
    """Without letter case, accents or full stops."""
    plain = name.lower().replace(".", "").replace("-", " ")
    if plain.isascii():
        return plain
    letters = unicodedata.normalize("NFD", plain)
    return unicodedata.normalize(
        "NFC", "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
    )


def is_common(word: str) -> bool:
    """Whether English usually writes this word, given in lower case, without a capital."""
    return word in _common_words()


@cache
def places() -> dict[str, str]:
    return dict(line.split("\t", 1) for line in gzip.decompress(PLACES.read_bytes()).decode().splitlines())


@cache
def _common_words() -> set[str]:
    return set(gzip.decompress(COMMON_WORDS.read_bytes()).decode().split())
