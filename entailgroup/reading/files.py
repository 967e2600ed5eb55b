"""Paths to bytes, bytes to lines, and what a string must be to count as a text."""

import codecs
import gzip
import io
import logging
import re
import sys
import zlib
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import IO

from entailgroup.errors import EntailgroupError

MAX_FILE_BYTES = 1_000_000_000
MAX_LINES = 20_000_000
MAX_LINE_BYTES = 50_000_000
BLOCK = 1 << 20
STANDARD_INPUT = Path("-")
GZIP_MAGIC = b"\x1f\x8b"
SAVE_AS_TEXT = "save its sentences as plain text (one a line), CSV, JSON or xlsx"
WITHOUT_LINES = re.compile(
    rb"(\xef\xbb\xbf)?\s*[\[{<]|PK\x03\x04|PAR1|\x1f\x8b"
)  # JSON, XML and packed files.
LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
GARBLED = re.compile("[À-ÿ]{5}|Ã[¡-¿]|â€")  # As other scripts, and UTF-8, look in Windows-1252.
USUAL_ENCODINGS = ("utf-8", "cp1252")

Encoding = str | Sequence[str] | None  # One, some to try in turn, or the usual ones.

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # We refuse what it warns of.
MAX_ITEM_CHARACTERS, MAX_ARTICLE_CHARACTERS = 100_000, 1_000_000
MISSING = ("None", "nan", "<NA>", "NaT")  # As Python, numpy and pandas print them.
SURROGATE = re.compile("[\ud800-\udfff]")


def suffix_of(path: Path) -> str:
    """The suffix that names the format: `.csv` for `News.CSV.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_bytes(path: Path) -> bytes:
    """A file, a pipe or standard input, read once and unpacked."""
    try:
        if path != STANDARD_INPUT:
            check_size(path, path.stat().st_size)
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as stream:
            data = _read_limited(path, stream)
        if data.startswith(GZIP_MAGIC):
            data = _read_limited(path, gzip.GzipFile(fileobj=io.BytesIO(data)))
    except FileNotFoundError:
        raise EntailgroupError(f"{path} does not exist; check the name and the current folder.") from None
    except IsADirectoryError:
        raise EntailgroupError(f"{path} is a folder; name a file in it.") from None
    except gzip.BadGzipFile, EOFError, zlib.error:
        raise EntailgroupError(f"{path} is a damaged gzip file; fetch or pack it again.") from None
    except OSError as error:
        raise unreadable(path, error) from None
    return data


def _read_limited(path: Path, stream: IO[bytes] | gzip.GzipFile) -> bytes:
    data, lines, line_start = io.BytesIO(), 0, 0
    block = stream.read(BLOCK)
    has_lines = not WITHOUT_LINES.match(block)
    while block:
        data.write(block)
        check_size(path, data.tell())
        if line_ends := block.count(b"\n") or block.count(b"\r"):
            lines, line_start = lines + line_ends, data.tell()
        if lines > MAX_LINES:
            raise EntailgroupError(f"{path} is over the limit of {MAX_LINES:,} lines; split the file.")
        if has_lines and data.tell() - line_start > MAX_LINE_BYTES:
            raise EntailgroupError(f"{path} has a line over the limit of 50 MB; {SAVE_AS_TEXT}.")
        block = stream.read(BLOCK)
    return data.getvalue()


def unreadable(path: Path, error: OSError) -> EntailgroupError:
    return EntailgroupError(
        f"Cannot read {error.filename or path} ({error.strerror}); check the path and its permissions."
    )


def check_size(path: Path, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise EntailgroupError(f"{path} is over the limit of 1 GB unpacked; split it into smaller files.")


def split_lines(path: Path, data: bytes, encoding: Encoding = None) -> list[str]:
    """The lines with their ends. Only LF, CRLF and CR end a line: `str.splitlines` would cut at more."""
    if data.startswith(b"%PDF-"):
        raise EntailgroupError(f"{path} is a PDF file; {SAVE_AS_TEXT}.")
    text = _decode(data, path, encoding)
    if "\0" in text:
        raise EntailgroupError(
            f"{path} is not text, as it has NUL bytes; {SAVE_AS_TEXT}, or name its --encoding."
        )
    return LINE.findall(text)


def _decode(data: bytes, path: Path, encoding: Encoding) -> str:
    """A byte-order mark decides, and otherwise the first of the encodings in which the data is valid."""
    from bs4.dammit import EncodingDetector, UnicodeDammit

    content, marked = EncodingDetector.strip_byte_order_mark(data)
    named = marked or encoding or USUAL_ENCODINGS
    names = [named] if isinstance(named, str) else named
    try:
        allowed = [codecs.lookup(name).name for name in names]
    except LookupError:
        raise EntailgroupError(
            f"Unknown encoding {names[-1]!r}; use a name such as utf-8 or cp1251."
        ) from None
    if not content:
        return ""
    decoded = UnicodeDammit(content, allowed)
    text, used = decoded.unicode_markup or "", decoded.original_encoding
    is_garbled = not encoding and used == "cp1252" and GARBLED.search(text)
    # Where none fits, the library guesses another.
    if decoded.contains_replacement_characters or used not in allowed or is_garbled:
        raise EntailgroupError(
            f"{path} is not text in {' or '.join(names)}; name its --encoding, or {SAVE_AS_TEXT}."
        )
    return text


def check_text(text: object, where: str, limit: int | None = None) -> None:
    """Refuse what cannot be an item. `where` opens the message: "The hypothesis", "news.txt, line 3"."""
    if not isinstance(text, str):
        if str(text) in MISSING:
            raise EntailgroupError(f"{where} is a missing value ({text}); fill it in or remove it.")
        raise EntailgroupError(
            f"{where} is of type {type(text).__name__}, not a string; convert or remove it."
        )
    limit = limit or MAX_ITEM_CHARACTERS
    if len(text) > limit:
        raise EntailgroupError(
            f"{where} has {len(text):,} characters, over the limit of {limit:,}; "
            "split it into sentences, as --sentences does."
        )
    check_unicode(text, where)


def check_unicode(text: str, where: str) -> None:
    """Half a character, as left by cutting an emoji in two, can be neither tokenised nor written."""
    if half := SURROGATE.search(text):
        raise EntailgroupError(
            f"{where} has the lone surrogate {half[0]!a}, which is not a character; remove or replace it."
        )
