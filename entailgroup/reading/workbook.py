"""A sheet of an Excel workbook as a table."""

import io
from datetime import date, time
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from entailgroup.errors import EmptyFileError, EntailgroupError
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
        raise EmptyFileError(f"{path} is empty; give a sheet with some text in it.")
    if len(likely := headed or filled) > 1:
        raise EntailgroupError(
            f"{path}: sheets {', '.join(map(repr, likely))} could each be the one meant; "
            "choose one with --sheet, or save it alone."
        )
    return next(iter(likely.values()))


def _sheets(path: Path, data: bytes, chosen: str | None) -> dict[str, list[list[str]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        check_size(path, sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        if chosen:
            names = [sheet.name for sheet in sheets if sheet.name.casefold() == chosen.casefold()]
        else:
            names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        values = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False, preserve_errors=True
            )
            for name in names
        }
    except (BadZipFile, CalamineError) as error:
        raise EntailgroupError(
            f"{path} is not a readable xlsx workbook ({error}); "
            "save it again as xlsx or CSV, without a password."
        ) from None
    if chosen and not names:
        listing = ", ".join(map(repr, book.sheet_names))
        raise EntailgroupError(f"{path} has no sheet {chosen!r}; choose from {listing}.")
    return {name: [list(map(_cell, row)) for row in rows] for name, rows in values.items()}


def _cell(value: object) -> str:
    if isinstance(value, date | time):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.15g}"  # The digits that Excel shows.
    return str(getattr(value, "value", value))  # An error, such as #N/A, has its text there.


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
