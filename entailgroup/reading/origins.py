"""When each item was published, by which outlet, and at which address."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from math import isnan
from typing import Self

import numpy as np

from entailgroup.errors import EntailgroupError
from entailgroup.reading.dates import read_days, time_of_day
from entailgroup.reading.items import Items
from entailgroup.reading.table import DATE_NAMES, LINK_NAMES, OUTLET_NAMES, Names, fold
from entailgroup.settings import Settings

HOST = re.compile(r"https?://(?:www\.)?([^/:?#@\s]+)", re.IGNORECASE)


@dataclass(frozen=True)
class Origins:
    """What is unknown is NaN or ""."""

    days: np.ndarray  # The calendar day as written, as its ordinal.
    moments: np.ndarray  # The same with its fraction, in UTC where a zone is given.
    outlets: Sequence[str]
    links: Sequence[str]
    unread: tuple[str, ...] = ()  # Why a column of dates was left out.

    @classmethod
    def of(cls, items: Items, settings: Settings) -> Self:
        """A column that the user named must be there and readable. One known by its name may be left out."""
        links = _cells(items, LINK_NAMES, settings.link_column, "link")
        outlets = _cells(items, OUTLET_NAMES, settings.outlet_column, "outlet")
        outlets = [
            ("" if _is_own_line(outlet, item) else outlet) or _host(link)
            for item, outlet, link in zip(items.ids, outlets, links, strict=True)
        ]
        days, moments = np.full((2, len(items.ids)), np.nan)
        unread = []
        columns = (
            [settings.date_column] if settings.date_column else items.headings(DATE_NAMES) * settings.dates
        )
        if not columns and settings.window is not None:
            raise EntailgroupError("--window needs dates; name their column with --date-column.")
        filled = [column for column in columns if any(_cells(items, [], column, "date"))]
        for column in filled or columns:  # Joined files may each have their own.
            if not (unknown := np.isnan(days)).any():
                break
            try:
                days[unknown] = np.array(read_days(items, column), float)[unknown]
            except EntailgroupError as error:
                if settings.date_column or settings.window is not None:
                    raise
                unread.append(str(error))
            moments[unknown] = (days + [time_of_day(cell) for cell in _cells(items, [], column, "date")])[
                unknown
            ]
        return cls(days, moments, outlets, links, tuple(unread))

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(f"Left the dates out. {cause}" for cause in self.unread)

    def date(self, item: int) -> str:
        return "" if isnan(day := self.days[item]) else date.fromordinal(int(day)).isoformat()

    def in_order(self, items: Iterable[int]) -> list[int]:
        """The dated ones, earliest first. On its day, an item with no time comes last."""
        times = self._times
        return sorted((item for item in items if not isnan(times[item])), key=times.__getitem__)

    @cached_property
    def _times(self) -> list[float]:
        return np.where(np.isnan(self.moments), self.days + 0.9999, self.moments).tolist()

    def span(self, items: Sequence[int]) -> tuple[str, str]:
        """Their first and last date."""
        dated = sorted(filter(None, map(self.date, items))) or [""]
        return dated[0], dated[-1]

    def is_before(self, one: int, other: int) -> bool:
        """False where that is not known."""
        has_times = not np.isnan(self.moments[[one, other]]).any()
        times = self.moments if has_times else self.days
        return bool(times[one] < times[other])

    def outlets_of(self, items: Iterable[int]) -> tuple[str, ...]:
        named = {self.outlets[item].casefold(): self.outlets[item] for item in items if self.outlets[item]}
        return tuple(named.values())


def parts_of(items: Items, settings: Settings) -> list[str]:
    """Each item's value in the `by` column. In a column of dates, that is its day."""
    cells = _cells(items, [], settings.by, "--by")
    if settings.by and any(
        fold(settings.by) in names for names in [*DATE_NAMES, {fold(settings.date_column or "")}]
    ):
        with suppress(EntailgroupError):
            return list(map(str, read_days(items, settings.by)))
    return [cell.casefold() for cell in cells]


def _cells(items: Items, usual: Names, chosen: str | None, noun: str) -> list[str]:
    """Of each row, the first that is filled among the columns with those names."""
    headings = items.headings([{fold(chosen)}] if chosen else usual)
    if chosen and not headings:
        raise items.lacks(noun, chosen)
    return [cell.strip() for cell in items.first_filled(headings)]


def _host(link: str) -> str:
    return found[1].lower() if (found := HOST.match(link)) else ""


def _is_own_line(source: str, item: str) -> bool:
    """The `source` of a sentence that was split from prose is its file and line."""
    return "." in item and source.endswith(f":{item.rpartition(':')[2].rpartition('.')[0]}")
