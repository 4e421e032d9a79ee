"""A timeline: what happens to a job from outside, one line for each event.

10:00  start
10:05  CheckfileLastModifiedTime = time()
+90m   exit 1
"""

from __future__ import annotations

import re
from datetime import datetime, time, timedelta
from typing import NamedTuple

from classad.errors import ClassAdParseError
from classad.formats.long import parse_line
from classad.macros.lines import Line, logical_lines
from classad.syntax.nodes import Entry

_UNITS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}
_LATEST = 32_000_000_000  # what every platform's calendar can show
_LINE = re.compile(r"(?s)(\d{4}-\d\d-\d\d[ T]\d\S*+|\S++)\s*(.*)")
_EVENT = re.compile(r"(?a)(start|evict|hold|release|remove)|(exit|signal)\s+(\d{1,3})")


class Step(NamedTuple):
    time: int
    action: str  # one of the events, or "set"
    argument: Entry | int | None
    line: Line


def duration(text: str) -> int:
    """The seconds in `90`, `15m` or `1h30m`."""
    if not re.fullmatch(r"(?a)(\d{1,9}[smhd]){1,4}|\d{1,9}", text):
        raise ValueError(f'expected a duration such as 90s, 15m or 1h30m, found "{text[:40]}"')
    return sum(int(count) * _UNITS[unit] for count, unit in re.findall(r"(\d+)(\D?)", text))


def moment(text: str, after: int) -> int:
    """The time meant by `10:15` (the next such), `+15m`, an ISO date and time, or seconds since 1970."""
    try:
        if text.startswith("+"):
            seconds = after + duration(text[1:])
        elif text.isdecimal():
            seconds = int(text)
        elif re.match(r"\d\d?:", text):
            earliest = datetime.fromtimestamp(after)
            when = datetime.combine(earliest, time(*map(int, text.split(":")[:4])))  # type: ignore[arg-type]
            seconds = int((when + timedelta(days=when < earliest)).timestamp())
        else:
            seconds = int(datetime.fromisoformat(text).timestamp())
    except (ValueError, OverflowError, OSError):
        seconds = -1
    if not 0 <= seconds <= _LATEST:
        raise ValueError(f'expected a time such as 10:15, +15m or 2026-03-01T10:15, found "{text[:40]}"')
    return seconds


def midnight(seconds: int) -> int:
    return int(datetime.combine(datetime.fromtimestamp(seconds), time()).timestamp())


def parse_timeline(text: str, now: int, source: str | None = None) -> list[Step]:
    """Each time counts from the line before; the first counts from `now`, or is a time of that day."""
    steps: list[Step] = []
    for line in logical_lines(text, source):
        found = _LINE.fullmatch(line.text)
        if found is None:
            raise line.error("expected a time and an event")
        try:
            origin = steps[-1].time if steps else now if found[1].startswith("+") else midnight(now)
            when = moment(found[1], origin)
        except ValueError as error:
            raise line.error(str(error)) from None
        if steps and when < steps[-1].time:
            raise line.error("this is earlier than the line before")
        steps.append(Step(when, *_event(found[2], line), line))
    return steps


def _event(text: str, line: Line) -> tuple[str, Entry | int | None]:
    if event := _EVENT.fullmatch(text.partition("#")[0].strip()):
        return (event[1], None) if event[1] else (event[2], int(event[3]))
    if not re.match(r"\w+\s*=", text):
        raise line.error("expected start, exit N, signal N, evict, hold, release, remove or Name = value")
    try:
        return "set", parse_line(text)
    except ClassAdParseError as error:
        raise error.within(line.source, line.number or 1, line.text.removesuffix(text)) from None
