"""A column of dates, as day numbers and times of day."""

import math
import re
from collections.abc import Sequence
from datetime import date, datetime
from functools import lru_cache

from entailgroup.errors import EntailgroupError
from entailgroup.reading.items import Items
from entailgroup.reading.table import fold

YEAR_FIRST = re.compile(r"\D*([12]\d{3})(?:[./-](\d\d?)[./-](\d\d?)|(\d\d)(\d\d)(?:\d{6})?)(?!\d)")
TIME_FIRST = r"\D*(?:\d\d?(?::\d\d)+\D+)?"
YEAR_LAST = re.compile(TIME_FIRST + r"(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|(?<!-)\d\d)(?!\d)")
DOTTED_TIME = re.compile(r"(?<=\d{4}\D)(\D*\d\d?)\.(\d\d)(?:\.\d\d)?")
# Seconds since 1970, up to 2033, and then any milli-, micro- or nanoseconds.
UNIX_TIME = re.compile(r"(1\d{9}|[3-9]\d{8})(?:\d{3}){0,3}(?:[.,]\d+)?")
EXCEL_SERIAL = re.compile(r"([1-7]\d{4})(?:[.,]\d+)?")
UNIX_EPOCH, EXCEL_EPOCH = date(1970, 1, 1).toordinal(), date(1899, 12, 30).toordinal()
CLOCK = re.compile(
    r"(?:(?<![\d:+-])(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?"
    r"|^\d{8}T?(?P<packed>\d{6}))"
    r" ?(?P<half>[ap](?=\.?m))?(?:\.?m\.?)? ?(?:GMT|UTC)?(?:(?P<zone>[+-]\d\d):?(?P<zone_minute>\d\d)?)?",
    re.IGNORECASE,
)
UNKNOWN = {"", "-", "na", "n/a", "#n/a", "nan", "nat", "none", "null", "unknown"}
MONTH_NAME = re.compile(r"(?i)(?<![a-z])(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)")
AS_IN_FEEDS = re.compile(r"(?:\w{3}, )?\d\d? \w{3} \d{4}(?= \d\d:)")  # Without the time, many are alike.
# A date that comes out differently under these two defaults lacks its day, month or year.
DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 3)


def read_days(items: Items, column: str) -> list[int | None]:
    """None stands for a date that is left blank."""
    if (cells := items.column([{fold(column)}])) is None:
        raise items.lacks("date", column)
    day_first = _is_day_first(cells, column)
    days = {cell: _day(cell.strip(), day_first) for cell in set(cells) if cell.strip().lower() not in UNKNOWN}
    for item, cell in zip(items.ids, cells, strict=True):
        if days.get(cell) == 0:
            raise EntailgroupError(
                f"Item {item} has {cell!r} in {column!r}, not a full date; write it as 2024-03-05."
            )
    if not days:
        raise EntailgroupError(f"The column {column!r} holds no date; choose another with --date-column.")
    return [days.get(cell) for cell in cells]


def time_of_day(cell: str) -> float:
    """As a share of the day as written, in UTC if it gives an offset. NaN if there is none."""
    if found := UNIX_TIME.fullmatch(cell):
        return int(found[1]) % 86_400 / 86_400
    if EXCEL_SERIAL.fullmatch(cell):
        return float(cell.replace(",", ".")) % 1 or math.nan
    if not (found := CLOCK.search(cell)):
        return math.nan
    parts = re.findall("..", found["packed"] or "") or found.group("hour", "minute", "second")
    hour, minute, second = (int(part or 0) for part in parts)
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"].lower() == "p")
    elif not (hour or minute or second):  # Spreadsheets add midnight to a bare date.
        return math.nan
    zone = found["zone"] or "+0"
    offset = 60 * int(zone) + int(zone[0] + (found["zone_minute"] or "0"))
    return (60 * hour + minute - offset + second / 60) / 1440


def _is_day_first(cells: Sequence[str], column: str) -> bool:
    found = [match for match in map(YEAR_LAST.match, cells) if match and int(match[1]) != int(match[3])]
    month_first = any(int(match[3]) > 12 for match in found)
    # Dots mean day first, unless other dotted dates rule that out.
    dots_differ = any(match[2] == "." and int(match[3]) > 12 for match in found)
    day_first = any(int(match[1]) > 12 or (match[2] == "." and not dots_differ) for match in found)
    if found and day_first == month_first:
        raise EntailgroupError(
            f"Dates such as {found[0].string!r} in {column!r} may have the day or the month first; "
            "write them year first, in the form YYYY-MM-DD."
        )
    return day_first


def _day(cell: str, day_first: bool) -> int:
    """The calendar day as written, whatever the time and zone, or 0."""
    try:
        if match := YEAR_FIRST.match(cell):
            return date(*map(int, filter(None, match.groups()))).toordinal()
        if match := UNIX_TIME.fullmatch(cell):
            return UNIX_EPOCH + int(match[1]) // 86_400
        if match := EXCEL_SERIAL.fullmatch(cell):
            return EXCEL_EPOCH + int(match[1])
        if match := YEAR_LAST.match(cell):
            day, month = match.group(1, 3) if day_first else match.group(3, 1)
            year = "%Y" if len(match[4]) == 4 else "%y"
            return datetime.strptime(f"{day} {month} {match[4]}", f"%d %m {year}").toordinal()
        if MONTH_NAME.search(cell):
            return _named_day(
                found[0] if (found := AS_IN_FEEDS.match(cell)) else DOTTED_TIME.sub(r"\1:\2", cell)
            )
    except ValueError, OverflowError:
        pass
    return 0


@lru_cache(maxsize=10_000)
def _named_day(cell: str) -> int:
    """dateutil gets only named months: given bare numbers, it tries other orders until one fits."""
    from dateutil.parser import parse

    first, second = (parse(cell, default=default, ignoretz=True).toordinal() for default in DEFAULTS)
    return first if first == second else 0
