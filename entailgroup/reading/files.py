"""Paths to bytes, and bytes to lines."""

import gzip
import io
import sys
import zlib
from contextlib import nullcontext
from pathlib import Path
from typing import IO

from charset_normalizer import from_bytes

from entailgroup.errors import EntailgroupError

MAX_FILE_BYTES = 1_000_000_000
STANDARD_INPUT = Path("-")
GZIP_MAGIC = b"\x1f\x8b"
SAVE_AS_TEXT = "save its sentences as plain text (one a line), CSV, JSON or xlsx"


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
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise EntailgroupError(f"{path} is a damaged gzip file; fetch or pack it again.") from None
    except OSError as error:
        raise unreadable(path, error) from None
    return data


def _read_limited(path: Path, stream: IO[bytes] | gzip.GzipFile) -> bytes:
    data = io.BytesIO()
    while block := stream.read(1 << 20):
        data.write(block)
        check_size(path, data.tell())
    return data.getvalue()


def unreadable(path: Path, error: OSError) -> EntailgroupError:
    return EntailgroupError(
        f"Cannot read {error.filename or path} ({error.strerror}); check the path and its permissions."
    )


def check_size(path: Path, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise EntailgroupError(f"{path} is over the limit of 1 GB unpacked; split it into smaller files.")


def split_lines(path: Path, data: bytes, encoding: str | None = None) -> list[str]:
    """The lines with their ends. Only LF, CRLF and CR end a line: `str.splitlines` would cut at more."""
    if data.startswith(b"%PDF-"):
        raise EntailgroupError(f"{path} is a PDF file; {SAVE_AS_TEXT}.")
    text = _decode(data, path, encoding).removeprefix("\ufeff")
    if "\0" in text:
        raise EntailgroupError(
            f"{path} is not text, as it has NUL bytes; {SAVE_AS_TEXT}, or name its --encoding."
        )
    return io.StringIO(text, newline="").readlines()


def _decode(data: bytes, path: Path, encoding: str | None) -> str:
    if encoding is None:
        # Left to choose among all code pages, the library often takes Windows-1252 for another.
        match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
        if match is None:
            raise EntailgroupError(
                f"{path} is not text in UTF-8, UTF-16 or Windows-1252; "
                f"{SAVE_AS_TEXT}, or name its --encoding."
            )
        return str(match)
    try:
        return data.decode(encoding)
    except LookupError:
        raise EntailgroupError(
            f"Unknown encoding {encoding!r}; use a name such as utf-8 or cp1251."
        ) from None
    except UnicodeError:
        raise EntailgroupError(f"{path} is not valid {encoding}; name another with --encoding.") from None
