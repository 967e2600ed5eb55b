"""A sheet of an Excel workbook as a table."""

import io
import warnings
from datetime import date, time
from pathlib import Path
from zipfile import ZipFile

from entailgroup.errors import EntailgroupError
from entailgroup.reading.files import check_size
from entailgroup.reading.table import Table, fold, possible_headers

WORKBOOK_SUFFIXES = {".xlsx", ".xlsm"}
ZIP_MAGIC = b"PK\x03\x04"


def parse_workbook(path: Path, data: bytes, wanted: set[str], sheet: str | None) -> Table:
    """The sheet named, else the only one with anything in it, else the only one with a known heading."""
    tables = {name: _table(path, rows, wanted) for name, rows in _sheets(path, data, sheet).items()}
    filled = {name: table for name, table in tables.items() if table.names}
    headed = {name: table for name, table in filled.items() if wanted.intersection(map(fold, table.names))}
    if not filled:
        raise EntailgroupError(f"{path} is empty; give a sheet with some text in it.")
    if len(likely := headed or filled) > 1:
        raise EntailgroupError(
            f"{path}: sheets {', '.join(map(repr, likely))} could each be the one meant; "
            "choose one with --sheet, or save it alone."
        )
    return next(iter(likely.values()))


def _sheets(path: Path, data: bytes, chosen: str | None) -> dict[str, list[list[str]]]:
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    try:
        check_size(path, sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()))
        with warnings.catch_warnings(action="ignore"):  # They are about styles and the like.
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            sheets = {}
            for sheet in book.worksheets:
                if sheet.title.casefold() == chosen.casefold() if chosen else sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # Some writers state too small a size, which would drop rows.
                    sheets[sheet.title] = [[unescape(_cell(value)) for value in row] for row in sheet.values]
    except EntailgroupError:
        raise
    except Exception:  # openpyxl lets through whatever its parsers raise.
        raise EntailgroupError(
            f"{path} is not a readable xlsx workbook; save it again as xlsx or CSV, without a password."
        ) from None
    if chosen and not sheets:
        names = ", ".join(map(repr, book.sheetnames))
        raise EntailgroupError(f"{path} has no sheet {chosen!r}; choose from {names}.")
    return sheets


def _cell(value: object) -> str:
    if isinstance(value, date | time):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.15g}"  # The digits that Excel shows.
    return "" if value is None else str(value)


def _table(path: Path, rows: list[list[str]], wanted: set[str]) -> Table:
    top = next((index for index, cells in enumerate(rows) if any(map(str.strip, cells))), None)
    if top is None:
        return Table(path, (), (), ())
    top += max(possible_headers(rows[top:], wanted), key=lambda header: header[1])[0]
    used = sorted({column for cells in rows[top:] for column, cell in enumerate(cells) if cell.strip()})
    headings, *body = (
        [cells[column] if column < len(cells) else "" for column in used] for cells in rows[top:]
    )
    return Table.of_rows(path, headings, dict(enumerate(body, top + 2)), "row")
