"""What a string must be, to be read as a text."""

import re

from entailgroup.errors import EntailgroupError

MAX_ITEM_CHARACTERS = 100_000
MISSING = ("None", "nan", "<NA>", "NaT")  # As Python, numpy and pandas print them.
SURROGATE = re.compile("[\ud800-\udfff]")


def check_text(text: object, where: str) -> None:
    """Refuse what cannot be an item. `where` opens the message: "The hypothesis", "news.txt, line 3"."""
    if not isinstance(text, str):
        if str(text) in MISSING:
            raise EntailgroupError(f"{where} is a missing value ({text}); fill it in or remove it.")
        raise EntailgroupError(
            f"{where} is of type {type(text).__name__}, not a string; convert or remove it."
        )
    if len(text) > MAX_ITEM_CHARACTERS:
        raise EntailgroupError(
            f"{where} has {len(text):,} characters, over the limit of {MAX_ITEM_CHARACTERS:,}; "
            "split it into sentences, as --sentences does."
        )
    check_unicode(text, where)


def check_unicode(text: str, where: str) -> None:
    """Half a character, as left by cutting an emoji in two, can be neither tokenised nor written."""
    if half := SURROGATE.search(text):
        raise EntailgroupError(
            f"{where} has the lone surrogate {half[0]!a}, which is not a character; remove or replace it."
        )
