"""Dates as shops and spreadsheets write them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cache
from typing import Literal, Self
from zoneinfo import ZoneInfo

from babel import Locale
from babel.dates import get_month_names

from mostrador.domain.business import Business
from mostrador.domain.text import fold
from mostrador.importing.mapping import DateOrder
from mostrador.importing.wording import Refused, shown

MAX_LENGTH = 60
YEARS = range(1990, 2100)
SPREADSHEET_EPOCH = date(1899, 12, 30)

TIME = r"(?:(?:,? |T| - | a las | at )\d\d?:\d\d.*)?"
YEAR_LAST = re.compile(rf"(\d\d?)[-/.](\d\d?)[-/.](\d{{4}}|\d\d){TIME}")
YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.](\d\d?)[-/.](\d\d?){TIME}|(\d{{4}})(\d\d)(\d\d)")
WITH_OFFSET = re.compile(r"(\d{4}-\d\d-\d\d[T ][\d:.]+) ?(Z|UTC|[+-]\d\d(?::?\d\d)?)")
SERIAL = re.compile(r"(\d{5})(?:[.,]\d+)?")
WEEKDAY, MONTH, DAY = r"(?:[a-z]+\.?,? )?", r"(?P<month>[a-z]+)\.?", r"(?P<day>\d\d?)(?:[a-z]{2})?"
GAP = r"(?: del? |, |[-/ ])"
IN_WORDS = [
    re.compile(rf"{WEEKDAY}{first}{GAP}{second}{GAP}(?P<year>\d{{4}}|\d\d){TIME}")
    for first, second in ((DAY, MONTH), (MONTH, DAY))
]


@dataclass(frozen=True)
class Dates:
    """How one file writes them."""

    order: DateOrder
    settled_by: Literal["by_mapping", "by_file", "by_locale"]
    time_zone: ZoneInfo

    @classmethod
    def of(cls, cells: Iterable[str], business: Business, given: DateOrder | None) -> Self:
        if given:
            return cls(given, "by_mapping", business.time_zone)
        proofs: dict[DateOrder, str] = {}
        for match in filter(None, map(YEAR_LAST.fullmatch, cells)):
            first, second = int(match[1]), int(match[2])
            if 0 < min(first, second) <= 12 < max(first, second) <= 31:
                proofs.setdefault("day_first" if first > 12 else "month_first", shown(match[0]))
        if len(proofs) > 1:
            raise Refused("dates_both_ways", **{str(key): cell for key, cell in proofs.items()})
        if proofs:
            return cls(next(iter(proofs)), "by_file", business.time_zone)
        return cls(
            _usual_order(business.locale(business.language)), "by_locale", business.time_zone
        )

    def read(self, cell: str) -> date:
        try:
            day = self._read(cell) if len(cell) <= MAX_LENGTH else None
        except (ValueError, OverflowError):
            day = None
        if day is None or day.year not in YEARS:
            raise Refused("bad_date")
        return day

    def _read(self, cell: str) -> date | None:
        if match := WITH_OFFSET.fullmatch(cell):
            moment = datetime.fromisoformat(match[1] + match[2].replace("UTC", "Z"))
            return moment.astimezone(self.time_zone).date()
        if match := YEAR_FIRST.fullmatch(cell):
            return date(*map(int, filter(None, match.groups())))
        if match := YEAR_LAST.fullmatch(cell):
            day, month = match.group(1, 2) if self.order == "day_first" else match.group(2, 1)
            return date(_year(match[3]), int(month), int(day))
        if match := SERIAL.fullmatch(cell):
            return SPREADSHEET_EPOCH + timedelta(days=int(match[1]))
        for pattern in IN_WORDS:
            if (match := pattern.fullmatch(fold(cell))) and match["month"] in _months():
                return date(_year(match["year"]), _months()[match["month"]], int(match["day"]))
        return None


def reads_two_ways(cell: str) -> bool:
    match = YEAR_LAST.fullmatch(cell)
    return bool(match and 12 >= int(match[1]) != int(match[2]) <= 12)


def _year(digits: str) -> int:
    return int(digits) + (2000 if len(digits) == 2 else 0)


def _usual_order(locale: Locale) -> DateOrder:
    # Plain English is American, but few countries without a locale of their own write that way.
    if not locale.territory:
        return "day_first"
    pattern = locale.date_formats["short"].pattern
    return "day_first" if pattern.index("d") < pattern.index("M") else "month_first"


@cache
def _months() -> dict[str, int]:
    return {"setiembre": 9, "set": 9} | {
        spelling: number
        for language in ("es", "en")
        for number, name in get_month_names("wide", locale=language).items()
        for spelling in (fold(name), fold(name)[:3], fold(name)[:4])
    }
