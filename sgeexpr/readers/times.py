"""Moments, as each fork prints them, in seconds since 1970. Both functions raise ValueError."""

import re
from contextlib import suppress

_YEAR_5138 = 1e11
_FORMATS = ("%Y-%m-%d %H:%M:%S.%f", "%Y-%m-%d %H:%M:%S", "%m/%d/%Y %H:%M:%S.%f", "%m/%d/%Y %H:%M:%S")
_CTIME = r"\w{3} +(\w{3}) +(\d+) +([\d:]+) +(\d{4})"  # in English, whatever our locale
_MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec"


def seconds(stamp: float) -> float:
    """Univa counts milliseconds, and Open Cluster Scheduler microseconds. The size tells which."""
    for unit in (1, 1e3, 1e6):
        if 0 <= stamp / unit < _YEAR_5138:
            return stamp / unit
    raise ValueError(f"{stamp:g} is no time")


def local_time(text: str) -> float:
    """The commands print local time, and do not say of where: it is taken to be ours."""
    from datetime import datetime  # few dumps need it

    if found := re.fullmatch(_CTIME, text):
        text = f"{found[4]}-{_MONTHS.find(found[1]) // 3 + 1}-{found[2]} {found[3]}"
    for pattern in _FORMATS:
        with suppress(ValueError, OverflowError, OSError):
            return seconds(max(0.0, datetime.strptime(text, pattern).timestamp()))
    raise ValueError(f'"{text[:40]}" is no time')
