"""Tell a corpus's language, and which models serve it."""

from collections.abc import Sequence


def choose_language(texts: Sequence[str], asked: str | None) -> str:
    return asked or "en"


def model_name(name: str, language: str) -> str:
    """The shipped model that does this job in this language."""
    return name
