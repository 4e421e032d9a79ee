"""The numbers of a record."""

import math

_YEAR_5138 = 1e11


def real(text: str | float) -> float:
    """Raises ValueError for anything that sums or JSON could not take."""
    try:
        number = float(text)
    except (ValueError, TypeError, OverflowError):
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f'"{str(text)[:40]}" is no number')
    return number


def whole(text: str | float) -> int:
    return int(real(text))


def seconds(stamp: float) -> float:
    """Univa counts milliseconds, and Open Cluster Scheduler microseconds. The size tells which."""
    for unit in (1, 1e3, 1e6):
        if 0 <= stamp / unit < _YEAR_5138:
            return stamp / unit
    raise ValueError(f"{stamp:g} is no time")
