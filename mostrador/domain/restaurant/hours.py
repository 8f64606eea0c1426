"""Opening hours, on the wall clock: a shift belongs to the day on which it starts."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import BeforeValidator

from mostrador.domain.base import Model

Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
WEEK: tuple[Weekday, ...] = get_args(Weekday)
DAY = timedelta(days=1)


class Shift(NamedTuple):
    opens: time
    closes: time
    """At or before `opens`, it is on the next day."""


def time_of_day(written: object) -> time:
    match = re.fullmatch(r"([01]?\d|2[0-4])(?::([0-5]\d))?(?::00)?", str(written).strip())
    if match is None:
        raise ValueError('write times on the 24-hour clock, as in "13:00-01:30"')
    return time(int(match[1]) % 24, int(match[2] or 0))


def _shifts(written: object) -> list[Shift]:
    text = ",".join(map(str, written)) if isinstance(written, list) else str(written)
    if text.strip().lower() in ("", "closed", "cerrado"):
        return []
    ends = [re.split(r"[-–]| a | to ", shift) for shift in text.split(",")]
    if any(len(pair) != 2 for pair in ends):
        raise ValueError('write "09:00-18:00", "09:00-14:00, 18:00-01:00" or "closed"')
    return sorted(Shift(*map(time_of_day, pair)) for pair in ends)


def _holiday(written: object) -> str:
    text = str(written)
    try:
        date.fromisoformat(f"2000-{text}" if len(text) == len("12-25") else text)
    except ValueError:
        raise ValueError('write "12-25" (month and day) for every year, or "2027-03-15"') from None
    return text


Shifts = Annotated[list[Shift], BeforeValidator(_shifts, json_schema_input_type=str | list[str])]


class Hours(Model):
    week: dict[Weekday, Shifts]
    """A day that is left out is closed."""
    holidays: dict[Annotated[str, BeforeValidator(_holiday)], Shifts] = {}
    takeaway_around_the_clock: bool = False
    """The hours are the dining room's, and the kitchen takes orders at any time."""

    def usual(self, day: date) -> list[Shift]:
        return self.week.get(WEEK[day.weekday()], [])

    def on(self, day: date) -> list[Shift]:
        yearly = self.holidays.get(f"{day:%m-%d}", self.usual(day))
        return self.holidays.get(day.isoformat(), yearly)

    def is_open(self, now: datetime) -> bool:
        opens = self._next_shift_opens(now)
        return opens is not None and opens <= now

    def takes_orders(self, now: datetime) -> bool:
        return self.takeaway_around_the_clock or self.is_open(now)

    def reopens(self, now: datetime) -> datetime | None:
        """None while it is open, or if it stays closed for a year."""
        return None if self.is_open(now) else self._next_shift_opens(now)

    def _next_shift_opens(self, now: datetime) -> datetime | None:
        return next((opens for opens, closes in self._from_yesterday(now) if now < closes), None)

    def _from_yesterday(self, now: datetime) -> Iterator[tuple[datetime, datetime]]:
        for day in (now.date() + ahead * DAY for ahead in range(-1, 367)):
            for opens, closes in self.on(day):
                last_day = day + DAY if closes <= opens else day
                yield (
                    datetime.combine(day, opens, now.tzinfo),
                    datetime.combine(last_day, closes, now.tzinfo),
                )


def coming(day: str, today: date) -> date:
    """The date of "today", "tomorrow" or the next such weekday, today included."""
    if day in WEEK:
        return today + (WEEK.index(day) - today.weekday()) % 7 * DAY
    return today + DAY if day == "tomorrow" else today
