"""When a calendar closes its queues and opens them again, by the rules of calendar_conf(5)."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from sgeexpr.model import Calendar

_DAY = 86400
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_STATES = ("on", "off", "suspended")
_TIMES = re.compile(r"[\d:]+-[\d:,-]+")

Ranges = Sequence[tuple[int, int]]  # a range that ends before it starts wraps round


class _Entry(NamedTuple):
    days: Ranges  # ordinals of dates, or weekdays; both ends count, and none means every day
    seconds: Ranges  # of the day; the end does not count, and none means all day
    is_open: bool

    def covers(self, day: int, second: int) -> bool:
        days = [(first, last + 1) for first, last in self.days]
        return _within(day, days) and _within(second, self.seconds)


def next_change(calendar: Calendar, now: float, *, to_open: bool) -> float | None:
    """When the calendar next opens its queues, or closes them. None if never, or if it already has.

    A calendar that cannot be read changes nothing, since the queues' states are known without it.
    """
    try:
        year, week = _entries(calendar.year, weekly=False), _entries(calendar.week, weekly=True)
    except ValueError:
        return None

    def is_open(moment: datetime) -> bool:
        """The year's entries come before the week's, and among those that apply `on` wins."""
        second = moment.hour * 3600 + moment.minute * 60 + moment.second
        for entries, day in ((year, moment.toordinal()), (week, moment.weekday())):
            if states := [entry.is_open for entry in entries if entry.covers(day, second)]:
                return any(states)
        return True

    start = datetime.fromtimestamp(now)
    if is_open(start) == to_open:
        return None
    changes = (each for each in _boundaries(year, week, start.date()) if each > start)
    return next((each.timestamp() for each in changes if is_open(each) == to_open), None)


def _boundaries(year: Sequence[_Entry], week: Sequence[_Entry], today: date) -> Iterator[datetime]:
    """The moments at which the state may change, in order. Between two dated entries, every week is alike."""
    dates = {today.toordinal(), *(day for entry in year for days in entry.days for day in days)}
    seconds = {0, *(second % _DAY for entry in (*year, *week) for each in entry.seconds for second in each)}
    for day in sorted({day + ahead for day in dates if day >= today.toordinal() for ahead in range(9)}):
        midnight = datetime.combine(date.fromordinal(min(day, date.max.toordinal())), time())
        yield from (midnight + timedelta(seconds=second) for second in sorted(seconds))


def _within(value: int, ranges: Ranges) -> bool:
    return not ranges or any(
        start <= value < end if start < end else not end <= value < start for start, end in ranges
    )


def _entries(text: str, *, weekly: bool) -> list[_Entry]:
    """Read `days=times=state ...`, in which each part may be left out. Raises ValueError."""
    entries = []
    for entry in re.sub(r"\s*([,=-])\s*", r"\1", text.lower()).split():
        if entry == "none":
            continue
        days: Ranges = ()
        seconds: Ranges = ()
        parts = entry.split("=")
        state = parts.pop() if parts[-1] in _STATES else "off"
        for part in parts:
            ranges = [item.split("-") for item in part.split(",")]
            if _TIMES.fullmatch(part):
                seconds = [(_second(ends[0]), _second(ends[-1])) for ends in ranges]
            else:
                read = _WEEKDAYS.index if weekly else _ordinal
                days = [(read(ends[0]), read(ends[-1])) for ends in ranges]
        entries.append(_Entry(days, seconds, state == "on"))
    return entries


def _second(text: str) -> int:
    return sum(int(field) * unit for field, unit in zip(text.split(":"), (3600, 60, 1), strict=False))


def _ordinal(text: str) -> int:
    day, month, year = text.split(".")
    return date(int(year), _MONTHS.index(month) + 1 if month in _MONTHS else int(month), int(day)).toordinal()
