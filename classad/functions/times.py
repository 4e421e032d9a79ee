"""Time.

Local times are in the time zone of the machine that evaluates.
"""

from __future__ import annotations

import math
import time
from collections.abc import Callable

from classad.functions.registry import ANY, FIRST_WINS, OWN_RULE, STRICT, STRING, Kind, builtin
from classad.runtime.last_error import fail
from classad.runtime.operators import duration
from classad.runtime.scope import Result, Scope
from classad.runtime.values import describe, to_integer, truncate
from classad.syntax.literals import UNDEFINED, Scalar, from_bytes, to_bytes
from classad.syntax.nodes import Literal, Record
from classad.syntax.times import DAY, AbsTime, RelTime, local_offset

_LONGEST_FORMAT = 1024  # HTCondor's buffer
_SAMPLE = 'absTime("2021-03-04T05:06:07Z")'


def _local(seconds: int) -> AbsTime:
    return AbsTime(seconds, local_offset(seconds))


def _moment(value: Result) -> AbsTime | None:
    if type(value) in (int, float):
        return _local(truncate(value))
    return value if isinstance(value, AbsTime) else None


@builtin("time", rule=OWN_RULE, examples={"time() > 1600000000": "true"}, volatile=True)
def now(*, scope: Scope) -> int:
    """Seconds since 1970. The name `CurrentTime` means the same, unless the ad defines it."""
    return scope.evaluation.clock()


@builtin("currentTime", rule=OWN_RULE, examples={"isAbstime(currentTime())": "true"}, volatile=True)
def current_time(*, scope: Scope) -> AbsTime:
    """Now, as an absolute time."""
    return _local(scope.evaluation.clock())


@builtin("dayTime", rule=OWN_RULE, examples={"dayTime() < relTime(86400)": "true"}, volatile=True)
def day_time(*, scope: Scope) -> RelTime:
    """The time since local midnight."""
    moment = current_time(scope=scope)
    return RelTime((moment.seconds + moment.offset) % DAY)


@builtin("timeZoneOffset", rule=OWN_RULE, examples={"isReltime(timeZoneOffset())": "true"}, volatile=True)
def time_zone_offset(*, scope: Scope) -> RelTime:
    """How far the local time zone is east of UTC."""
    return RelTime(current_time(scope=scope).offset)


@builtin(
    "absTime",
    ANY,
    ANY,
    rule=OWN_RULE,
    examples={"absTime(86400, 3600)": 'absTime("1970-01-02T01:00:00+01:00")'},
    volatile=True,
)
def abs_time(seconds: Result = None, offset: Result = None, *, scope: Scope) -> Result:
    """The absolute time `seconds` after 1970 (by default now), shown `offset` seconds east of UTC.

    `undefined` seconds give `undefined`. A computed string is returned as it is: only a string written
    directly in the call is read as a time.
    """
    if seconds is None:
        return current_time(scope=scope)
    if offset is not None and type(offset) not in (int, float, RelTime):
        return fail(f"{describe(offset)} is not an offset from UTC")
    if seconds is UNDEFINED or isinstance(seconds, str | AbsTime):
        return seconds
    moment = _moment(seconds.seconds if isinstance(seconds, RelTime) else seconds)
    if moment is None:
        return fail(f"{describe(seconds)} is not a time")
    return moment if offset is None else AbsTime(moment.seconds, to_integer(offset) or 0)


@builtin("relTime", ANY, rule=FIRST_WINS, examples={"relTime(90)": 'relTime("1:30")'})
def rel_time(seconds: Result) -> Result:
    """A relative time. Only a string written directly in the call is read as one; others count as 0."""
    if isinstance(seconds, AbsTime | RelTime):
        return RelTime(seconds.seconds)
    if isinstance(seconds, str):
        return RelTime(0)
    return duration(seconds) if type(seconds) in (int, float) else fail(f"{describe(seconds)} is not a time")


@builtin(
    "formatTime",
    ANY,
    STRING,
    rule=STRICT,
    examples={f'formatTime({_SAMPLE}, "%d %b %Y")': '"04 Mar 2021"'},
    volatile=True,
)
def format_time(moment: Result = None, format: str = "%c", *, scope: Scope) -> Result:
    """A time (by default now) as C's `strftime` writes it. It may also be an ad from `splitTime`."""
    try:
        parts = _calendar(scope.evaluation.clock() if moment is None else moment)
        if parts is None or len(format) > _LONGEST_FORMAT:
            return fail("formatTime() needs a time and a short format")
        if format == "%c":  # the same on every platform
            return time.asctime(parts)
        return from_bytes(to_bytes(time.strftime(format, parts)))
    except (OverflowError, OSError, ValueError) as problem:
        return fail(f"formatTime() failed: {problem}")


def _calendar(value: Result) -> time.struct_time | None:
    if isinstance(value, Scope):
        fields = [value.select(name) for name in ("year", "month", "day", "hours", "minutes", "seconds")]
        numbers = [to_integer(field) for field in fields]
        date = [number or default for number, default in zip(numbers, (1900, 1, 1, 0, 0, 0), strict=True)]
        value = AbsTime.parse("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z".format(*date))
    if isinstance(value, AbsTime):
        return value.wall_clock()
    return time.localtime(truncate(value)) if type(value) in (int, float) else None


@builtin("interval", Kind("a number", to_integer), rule=STRICT, examples={"interval(93784)": '"1+02:03:04"'})
def interval(seconds: int) -> str:
    """Seconds as `days+hours:minutes:seconds`, without the leading parts that are zero."""
    return ("-" if seconds < 0 else "") + str(RelTime(abs(seconds))).removeprefix("0")


@builtin("splitTime", ANY, rule=FIRST_WINS, examples={f"splitTime({_SAMPLE}).Month": "3"})
def split_time(value: Result, *, scope: Scope) -> Result:
    """An ad of the parts of a time: `Type`, `Hours`, `Minutes`, `Seconds`, and either `Days` or `Year`,
    `Month`, `Day` and `Offset`.
    """
    if isinstance(value, RelTime):
        fields = _duration_fields(value.seconds)
    elif moment := _moment(value):
        names = ("Year", "Month", "Day", "Hours", "Minutes", "Seconds")
        fields = {"Type": "AbsoluteTime", "Offset": moment.offset}
        fields |= dict(zip(names, moment.wall_clock(), strict=False))
    else:
        return fail(f"{describe(value)} is not a time")
    return Scope(
        Record.of((name, Literal(field)) for name, field in fields.items()).entries, scope.evaluation
    )


def _duration_fields(seconds: float) -> dict[str, Scalar]:
    whole = int(abs(seconds))
    parts = {
        "Days": whole // DAY,
        "Hours": whole // 3600 % 24,
        "Minutes": whole // 60 % 60,
        "Seconds": abs(seconds) % 60,
    }
    if seconds < 0:  # only the first part that is not zero carries the sign
        leading = next(name for name, part in parts.items() if part)
        parts[leading] = -parts[leading]
    return {"Type": "RelativeTime", **parts}


def _declare_part(
    name: str,
    meaning: str,
    example: int,
    of_date: Callable[[time.struct_time], int] | None,
    unit: int = 0,
    cycle: float = math.inf,
) -> None:
    def part(value: Result) -> Result:
        if isinstance(value, AbsTime) and of_date:
            return of_date(value.wall_clock())
        if isinstance(value, RelTime) and unit:
            return int(math.fmod(int(value.seconds / unit), cycle))
        return fail(f"{name}() does not apply to {describe(value)}")

    part.__doc__ = meaning
    sample = _SAMPLE if of_date else "relTime(200000)"
    builtin(name, ANY, rule=STRICT, examples={f"{name}({sample})": str(example)})(part)


_declare_part("getYear", "The year of an absolute time.", 2021, lambda date: date.tm_year)
_declare_part("getMonth", "The month of an absolute time, from 1.", 3, lambda date: date.tm_mon)
_declare_part("getDayOfYear", "The day of the year, from 0.", 62, lambda date: date.tm_yday - 1)
_declare_part("getDayOfMonth", "The day of the month, from 1.", 4, lambda date: date.tm_mday)
_declare_part("getDayOfWeek", "The day of the week; Sunday is 0.", 4, lambda date: (date.tm_wday + 1) % 7)
_declare_part("getDays", "The whole days of a relative time.", 2, None, DAY)
_declare_part("getHours", "The hours of either kind of time.", 5, lambda date: date.tm_hour, 3600, 24)
_declare_part("getMinutes", "The minutes of either kind of time.", 6, lambda date: date.tm_min, 60, 60)
_declare_part("getSeconds", "The seconds of either kind of time.", 7, lambda date: date.tm_sec, 1, 60)
