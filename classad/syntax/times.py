"""Absolute and relative times, and the text that stands for them."""

from __future__ import annotations

import re
import time

DAY = 86400
_DAYS_IN_400_YEARS = 146097
_DAYS_BEFORE_1970 = 719468  # counted from 0000-03-01, so that a leap day ends its year

_ZONE = r"(?:[zZ]|([+-])(\d\d):?(\d\d))\Z"
_DATE = r"\D*(\d{4})" + r"(?:\D*(\d\d))?" * 5 + r"\D*"
_NUMBER = r"\s*(\d{1,18}(?:\.\d*)?)\s*"
_DURATION = (
    rf"\s*(-?)(?:{_NUMBER}[+dD])?(?:(?:{_NUMBER}[:hH])??{_NUMBER}[:mM]|{_NUMBER}[hH])?(?:{_NUMBER}[sS]?)?\s*"
)


class AbsTime:
    """A moment, as seconds since 1970 in UTC, and the offset east of UTC that it is shown in."""

    __slots__ = ("offset", "seconds")

    def __init__(self, seconds: int, offset: int = 0) -> None:
        self.seconds = seconds
        self.offset = offset

    @classmethod
    def parse(cls, text: str) -> AbsTime | None:
        """Read `2021-03-04T05:06:07+02:00`. Any separators will do, and later parts may be left off."""
        text = text.rstrip()
        zone = re.search(_ZONE, text, re.ASCII)
        date = re.fullmatch(_DATE, text[: zone.start()] if zone else text, re.ASCII)
        if not date:
            return None
        year, month = int(date[1]), int(date[2] or 1)
        day, hours, minutes, seconds = (int(part or 0) for part in date.groups()[2:])
        wall_clock = _days_since_1970(year, month, day) * DAY + hours * 3600 + minutes * 60 + seconds
        if not zone:
            offset = local_offset(wall_clock - local_offset(wall_clock))
        elif zone[1]:
            offset = int(zone[1] + zone[2]) * 3600 + int(zone[1] + zone[3]) * 60
        else:
            offset = 0
        return cls(wall_clock - offset, offset)

    def wall_clock(self) -> time.struct_time:
        """The calendar date and time of day at this time's own offset."""
        cycles, seconds = divmod(self.seconds + self.offset, _DAYS_IN_400_YEARS * DAY)
        parts = time.gmtime(seconds)  # the calendar repeats, and every platform can do 1970 to 2369
        return time.struct_time((parts.tm_year + 400 * cycles, *parts[1:]))

    def __str__(self) -> str:
        hours, minutes = divmod(abs(self.offset) // 60, 60)
        zone = f"{'+' if self.offset > 0 else '-'}{hours:02}:{minutes:02}"
        return "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}".format(*self.wall_clock()) + zone

    def __repr__(self) -> str:
        return f"AbsTime({self.seconds}, {self.offset})"

    def __eq__(self, other: object) -> bool:
        return type(other) is AbsTime and (self.seconds, self.offset) == (other.seconds, other.offset)

    def __hash__(self) -> int:
        return hash((self.seconds, self.offset))

    def __reduce__(self) -> tuple[type, tuple[int, int]]:
        return AbsTime, (self.seconds, self.offset)


class RelTime:
    """A length of time in seconds."""

    __slots__ = ("seconds",)

    def __init__(self, seconds: float) -> None:
        self.seconds = float(seconds)

    @classmethod
    def parse(cls, text: str) -> RelTime | None:
        """Read `1+02:03:04.5` or `1d2h3m4.5s`. Any part may be left off."""
        found = re.fullmatch(_DURATION, " ".join(text.split()), re.ASCII)
        if not found:
            return None
        days, hours, minutes, only_hours, seconds = (float(part or 0) for part in found.groups()[1:])
        total = days * DAY + (hours + only_hours) * 3600 + minutes * 60 + seconds
        return cls(-total if found[1] else total)

    def __str__(self) -> str:
        whole, milliseconds = divmod(round(abs(self.seconds) * 1000), 1000)
        days, hours, minutes = whole // DAY, whole // 3600 % 24, whole // 60 % 60
        text = f"{whole % 60:02}" + (f".{milliseconds:03}" if milliseconds else "")
        if whole >= 60:
            text = f"{minutes:02}:{text}"
        if whole >= 3600:
            text = f"{hours:02}:{text}"
        return ("-" if self.seconds < 0 else "") + (f"{days}+" if days else "") + text

    def __repr__(self) -> str:
        return f"RelTime({self.seconds})"

    def __eq__(self, other: object) -> bool:
        return type(other) is RelTime and self.seconds == other.seconds

    def __hash__(self) -> int:
        return hash(self.seconds)

    def __reduce__(self) -> tuple[type, tuple[float]]:
        return RelTime, (self.seconds,)


def local_offset(seconds: int) -> int:
    """How far this machine's time zone is east of UTC at a moment."""
    try:
        return time.localtime(seconds).tm_gmtoff
    except (OverflowError, OSError, ValueError):  # beyond the platform's calendar
        return -time.timezone


def _days_since_1970(year: int, month: int, day: int) -> int:
    """Months and days that are out of range carry over, as in C's `mktime`."""
    year, month = divmod(year * 12 + month - 3, 12)
    leap_days = year // 4 - year // 100 + year // 400
    return year * 365 + leap_days + (153 * month + 2) // 5 + day - 1 - _DAYS_BEFORE_1970
