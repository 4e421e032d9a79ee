"""The numbers of a record."""

import math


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
