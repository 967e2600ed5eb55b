"""JSON and JSON Lines as a table."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from entailgroup.errors import EntailgroupError
from entailgroup.reading.files import suffix_of
from entailgroup.reading.table import Table, fold
from entailgroup.reading.texts import check_unicode

LINES_SUFFIXES = {".jsonl", ".ndjson"}
JSON_SUFFIXES = {".json", *LINES_SUFFIXES}
OPENING = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*"(\\.|[^"\\\n])*"\s*(,\s*"|\]\s*\Z)')


def looks_like_json(lines: Sequence[str]) -> bool:
    return bool(OPENING.match("".join(lines[:10])))


def parse_json(path: Path, lines: Sequence[str], wanted: set[str]) -> Table:
    """A string is a record with only a text. Records are numbered by line, or by place in their list."""
    values, unit = _values(path, lines), "line"
    first, *others = values.values()
    if not others and (isinstance(first, list) or suffix_of(path) not in LINES_SUFFIXES):
        values, unit = dict(enumerate(_the_list(path, first, wanted), 1)), "record"
    records = {number: _record(value, f"{path}, {unit} {number}", wanted) for number, value in values.items()}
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
            raise EntailgroupError(f"{path} is an empty list; give a file with some text in it.")
        return value if isinstance(value, list) else [value]
    lists = [key for key, inner in value.items() if inner and isinstance(inner, list)]
    # A feed has an id and a title of its own. Any other known field makes the object a record, tags and all.
    fields = {fold(key) for key, inner in value.items() if isinstance(inner, str)} - {"id", "title"}
    if not lists or (fields & wanted and not any(isinstance(value[key][0], dict) for key in lists)):
        return [value]
    if len(lists) > 1:
        raise EntailgroupError(
            f"{path} holds several lists ({', '.join(map(repr, lists[:6]))}); keep just that of the texts."
        )
    return value[lists[0]]


def _record(value: Any, where: str, wanted: set[str]) -> dict[str, str]:
    if value is None or isinstance(value, str):
        value = {"text": value}
    if not isinstance(value, dict):
        raise EntailgroupError(f"{where} is neither a string nor an object; make it one, or remove it.")
    record = {
        # Under its own name, a list or an object would be taken for the text.
        f"{key} (nested)" if isinstance(inner, list | dict) and fold(key) in wanted else key: _cell(inner)
        for key, inner in value.items()
    }
    check_unicode("".join([*record, *record.values()]), where)
    return record


def _cell(value: Any) -> str:
    if value is None or value != value:  # NaN alone differs from itself.
        return ""
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
