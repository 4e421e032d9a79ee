"""Moments, as each fork prints them, in seconds since 1970 or as the model writes them."""

import re
import time
from contextlib import suppress

_YEAR_5138 = 1e11
_FORMATS = ("%Y-%m-%d %H:%M:%S.%f", "%Y-%m-%d %H:%M:%S", "%m/%d/%Y %H:%M:%S.%f", "%m/%d/%Y %H:%M:%S")
_CTIME = r"\w{3} +(\w{3}) +(\d+) +([\d:]+) +(\d{4})"  # in English, whatever our locale
_MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec"


def seconds(stamp: float) -> float:
    """Univa counts milliseconds, and Open Cluster Scheduler microseconds. The size tells which.

    Raises ValueError.
    """
    for unit in (1, 1e3, 1e6):
        if 0 <= stamp / unit < _YEAR_5138:
            return stamp / unit
    raise ValueError(f"{stamp:g} is no time")


def local_time(text: str) -> float:
    """The commands print local time, and do not say of where: it is taken to be ours. Raises ValueError."""
    from datetime import datetime  # few dumps need it

    if found := re.fullmatch(_CTIME, text):
        text = f"{found[4]}-{_MONTHS.find(found[1]) // 3 + 1}-{found[2]} {found[3]}"
    text = text.replace("T", " ")
    for pattern in _FORMATS:
        with suppress(ValueError, OverflowError, OSError):
            return seconds(max(0.0, datetime.strptime(text, pattern).timestamp()))
    raise ValueError(f'"{text[:40]}" is no time')


def iso_time(text: str) -> str:
    """A printed time, or the number that XML gives for it, as `2026-03-31T23:59:00`. Empty if it is none."""
    if text:
        with suppress(ValueError, OverflowError, OSError):
            if moment := seconds(float(text)) if text.isdecimal() else local_time(text):
                return time.strftime("%Y-%m-%dT%H:%M:%S", time.localtime(moment))
    return ""
