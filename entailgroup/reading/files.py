"""A file's bytes to its lines."""

import io
from pathlib import Path

from charset_normalizer import from_bytes

from entailgroup.errors import EntailgroupError

MAX_FILE_BYTES = 1_000_000_000
OTHER_FORMATS = {
    *(".json", ".jsonl", ".ndjson", ".xml", ".html", ".htm", ".rtf", ".pdf", ".doc", ".docx"),
    *(".xls", ".xlsx", ".ods", ".parquet", ".gz", ".bz2", ".xz", ".zip"),
}
SAVE_AS_TEXT = "save its sentences as plain text (one a line), CSV or TSV"


def read_lines(path: Path, encoding: str | None = None, *, allow_empty: bool = False) -> list[str]:
    """The lines with their ends. Only LF, CRLF and CR end a line: `str.splitlines` would cut at more."""
    data = _read_bytes(path)
    text = _decode(data, path, encoding).removeprefix("\ufeff")
    if text.startswith("%PDF-"):
        raise EntailgroupError(f"{path} is a PDF file; {SAVE_AS_TEXT}.")
    if "\0" in text:
        raise EntailgroupError(
            f"{path} is not text, as it has NUL bytes; {SAVE_AS_TEXT}, or name its --encoding."
        )
    if not allow_empty and not text.strip():
        raise EntailgroupError(f"{path} is empty; give a file with some text in it.")
    return io.StringIO(text, newline="").readlines()


def _read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise EntailgroupError(f"{path} is a folder; name the files in it, such as {path / '*.txt'}.")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise EntailgroupError(f"{path} is over the limit of 1 GB a file; split it into smaller files.")
        if path.suffix.lower() in OTHER_FORMATS:
            raise EntailgroupError(f"{path}: {path.suffix} files are not supported; {SAVE_AS_TEXT}.")
        return path.read_bytes()
    except FileNotFoundError:
        raise EntailgroupError(f"{path} does not exist; check the name and the current folder.") from None
    except OSError as error:
        raise EntailgroupError(
            f"Cannot read {path} ({error.strerror}); check the path and its permissions."
        ) from None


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
