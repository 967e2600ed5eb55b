"""JSON, JSON Lines and Parquet as tables."""

import io
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from entailgroup.errors import EmptyFileError, EntailgroupError
from entailgroup.reading.files import MAX_LINES, MISSING, check_size, check_unicode, suffix_of
from entailgroup.reading.table import Table, fold

LINES_SUFFIXES = {".jsonl", ".ndjson"}
JSON_SUFFIXES = {".json", *LINES_SUFFIXES}
SIDE_LISTS = {"tags", "keywords", "categories", "authors", "links", "errors"}  # Never the list of the texts.
DEEPEST = 8  # Objects further down stay JSON.
OPENING = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*"(\\.|[^"\\\n])*"\s*(,\s*"|\]\s*\Z)')
PARQUET_MAGIC = b"PAR1"


def looks_like_json(lines: Sequence[str]) -> bool:
    return bool(OPENING.match("".join(line[:100_000] for line in lines[:10])))


def parse_json(path: Path, lines: Sequence[str], wanted: set[str]) -> Table:
    """A string is a record with only a text. Records are numbered by line, or by place in their list."""
    values, unit = _values(path, lines), "line"
    first, *others = values.values()
    if not others and (isinstance(first, list) or suffix_of(path) not in LINES_SUFFIXES):
        values, unit = dict(enumerate(_the_list(path, first, wanted), 1)), "record"
    records = {
        number: record_cells(value, f"{path}, {unit} {number}", wanted) for number, value in values.items()
    }
    return Table.of_records(path, records, unit)


def _values(path: Path, lines: Sequence[str]) -> dict[int, Any]:
    filled = {number: line for number, line in enumerate(lines, 1) if line.strip()}
    number, values = 0, {}
    try:
        try:
            return {min(filled): json.loads("".join(lines))}
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
        for number, line in filled.items():
            values[number] = json.loads(line)
    except (ValueError, RecursionError) as error:
        line_number, cause = number or getattr(error, "lineno", 1), getattr(error, "msg", "too deep or long")
        raise EntailgroupError(
            f"{path}, line {line_number} is not valid JSON ({cause}); mend it: JSON allows no comments "
            "or trailing commas."
        ) from None
    return values


def _the_list(path: Path, value: Any, wanted: set[str]) -> list[Any]:
    if not isinstance(value, dict):
        if value == []:
            raise EmptyFileError(f"{path} is an empty list; give a file with some text in it.")
        return value if isinstance(value, list) else [value]
    lists = {
        name: inner
        for name, inner in flattened(value).items()
        if inner and isinstance(inner, list) and fold(name.rpartition(".")[2]) not in SIDE_LISTS
    }
    headed = {name: inner for name, inner in lists.items() if _has_text(inner[0], wanted)}
    # A reply has an id, a title or a message of its own. Any other known field makes the object a record.
    fields = {fold(key) for key, inner in value.items() if isinstance(inner, str)} - {
        "id",
        "title",
        "message",
    }
    if not lists or (fields & wanted and not headed):
        return [value]
    if len(likely := headed or lists) > 1:
        raise EntailgroupError(
            f"{path} holds several lists ({', '.join(map(repr, list(likely)[:6]))}); "
            "keep just that of the texts."
        )
    return next(iter(likely.values()))


def _has_text(record: Any, wanted: set[str]) -> bool:
    paths = flattened(record) if isinstance(record, dict) else {}
    return any(fold(name) in wanted - {"id"} for path in paths for name in (path, *path.split(".")))


def flattened(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """What nested objects hold, by paths such as `headline.main`."""
    flat: dict[str, Any] = {}
    for key, inner in record.items():
        is_object = isinstance(inner, dict) and inner and prefix.count(".") < DEEPEST
        flat |= flattened(inner, f"{prefix}{key}.") if is_object else {f"{prefix}{key}": inner}
    return flat


def record_cells(value: Any, where: str, wanted: set[str]) -> dict[str, str]:
    if value is None or isinstance(value, str):
        value = {"text": value}
    if not isinstance(value, dict):
        raise EntailgroupError(f"{where} is neither a string nor an object; make it one, or remove it.")
    record = {
        # Under its own name, a list would be taken for the text.
        f"{key} (nested)" if isinstance(inner, list | dict) and fold(key) in wanted else key: _cell(inner)
        for key, inner in flattened(value).items()
    }
    check_unicode("".join([*record, *record.values()]), where)
    return record


def _cell(value: Any) -> str:
    if value is None or value != value:  # NaN alone differs from itself.
        return ""
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)


def frame_table(frame: Any) -> Table:
    """Of pandas or Polars. Rows are numbered from 1, whatever the frame's index."""
    rows = frame.iter_rows() if hasattr(frame, "iter_rows") else frame.itertuples(index=False)
    names, where = list(map(str, frame.columns)), "the data frame"
    records = {
        number: record_cells(dict(zip(names, map(_plain, row), strict=True)), f"{where}, row {number}", set())
        for number, row in enumerate(rows, 1)
    }
    if not records:
        raise EntailgroupError("The data frame has no rows; pass one with some text in it.")
    return Table.of_records(Path(where), records, "row")


def _plain(value: Any) -> Any:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, dict):
        return {str(key): _plain(inner) for key, inner in value.items()}
    return None if not isinstance(value, str | list) and str(value) in MISSING else value


def parse_parquet(path: Path, data: bytes, wanted: set[str]) -> Table:
    """Rows are numbered from 1, and read as JSON's objects are."""
    from arro3.io import read_parquet

    damaged = EntailgroupError(f"{path} is not a whole Parquet file; fetch or write it again.")
    if not (data.startswith(PARQUET_MAGIC) and data.endswith(PARQUET_MAGIC)):
        raise damaged
    records: dict[int, dict[str, str]] = {}
    size = 0
    try:
        for batch in read_parquet(io.BytesIO(data)):
            size += batch.nbytes
            check_size(path, size)
            if len(records) > MAX_LINES:
                raise EntailgroupError(f"{path} is over the limit of {MAX_LINES:,} rows; split the file.")
            for values in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                number, row = len(records) + 1, dict(zip(batch.column_names, values, strict=True))
                records[number] = record_cells(row, f"{path}, row {number}", wanted)
    except EntailgroupError, KeyboardInterrupt, MemoryError:
        raise
    except BaseException:  # The library reports some damage as a panic, which is no Exception.
        raise damaged from None
    return Table.of_records(path, records, "row")
