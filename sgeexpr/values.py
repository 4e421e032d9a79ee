"""Numbers as Grid Engine reads them. INT, DOUBLE, MEMORY, TIME and BOOL share one parser."""

import math
import re
import sys
from datetime import timedelta

from sgeexpr.codes.names import BAD_VALUE
from sgeexpr.common.diagnostics import Fix, Word
from sgeexpr.errors import RequestError

INFINITY = sys.float_info.max  # what the word means; `inf` is greater still

_WORDS = {"true": 1.0, "false": 0.0, "infinity": INFINITY}
_UNITS = {"T": 2**40, "G": 2**30, "M": 2**20, "K": 2**10, "t": 10**12, "g": 10**9, "m": 10**6, "k": 10**3}
_LARGEST_TIME_FIELD = 2**31 - 1
_C_SPACE = " \t\n\v\f\r"
_C_INTEGER = re.compile(r"0[xX][0-9a-fA-F]+|0[0-7]*")
_C_DOUBLE = re.compile(
    r"""\s*(?:
        (?P<hex>[+-]?0x(?:[0-9a-f]+\.?[0-9a-f]*|\.[0-9a-f]+)(?:p[+-]?\d+)?)
        | (?P<decimal>[+-]?(?:(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|inf(?:inity)?))
        | [+-]?nan(?:\(\w*\))?
    )""",
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)


class BadValue(ValueError):
    """A text that is no number. `suggestion` is a valid text that the author may have meant."""

    def __init__(self, reason: str, suggestion: str | None = None) -> None:
        super().__init__(reason, suggestion)
        self.reason = reason
        self.suggestion = suggestion

    def fix(self, word: Word) -> Fix | None:
        """Return the edit that puts the suggestion, if there is one, in place of the word."""
        return Fix(f"write {self.suggestion}", word.span, self.suggestion) if self.suggestion else None

    def __str__(self) -> str:
        return self.reason


def parse_number(text: str, type: str) -> float:
    """The number that `text` requests of a complex of this type."""
    try:
        number = _number(text, type)
    except BadValue as error:
        raise BadValue(error.reason, _suggestion(text, type)) from None
    return round(number, 0) if type == "TIME" else number


def parse_size(size: str | float) -> int:
    """Return the bytes of a size as Grid Engine reads it. Raises `RequestError` for any other text.

    K, M, G and T are powers of 1024, and k, m, g and t are powers of 1000.

    >>> parse_size("4G"), parse_size("4g")
    (4294967296, 4000000000)
    """
    return _whole_amount(size, "MEMORY", "size")


def parse_time(time: str | float | timedelta) -> int:
    """Return the seconds of a time as Grid Engine reads it. Raises `RequestError` for any other text.

    A time is a number of seconds, or hours:minutes:seconds.

    >>> parse_time("1:30:00")
    5400
    """
    return _whole_amount(time.total_seconds() if isinstance(time, timedelta) else time, "TIME", "time")


def _whole_amount(amount: str | float, type: str, noun: str) -> int:
    word = Word.of(str(amount), f"<{noun}>")
    try:
        number = parse_number(word.text, type)
        if not 0 <= number < INFINITY or word.text.lower() in _WORDS:
            raise BadValue("expected a finite amount that is not negative")
    except BadValue as bad:
        raise RequestError(
            BAD_VALUE(f'"{word}" is not a {noun}: {bad.reason}', word.span, bad.fix(word))
        ) from None
    return math.ceil(number)


def format_number(number: float, type: str) -> str:
    """A short text that parses back to `number`."""
    if number == INFINITY:
        return "INFINITY"
    if type == "BOOL" and number in (0, 1):
        return "true" if number else "false"
    if type == "TIME" and 0 <= number < 3600 * _LARGEST_TIME_FIELD and number == int(number):
        minutes, seconds = divmod(int(number), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    spellings = []
    if type == "MEMORY":
        for unit, factor in _UNITS.items():
            if abs(number) >= factor and round(number / factor, 3) * factor == number:
                spellings.append(_plain(round(number / factor, 3)) + unit)
    return min([*spellings, _plain(number)], key=len)


def _plain(number: float) -> str:
    return repr(float(number)).removesuffix(".0")


def _number(text: str, type: str) -> float:
    if (word := _WORDS.get(text.lower())) is not None:
        return word
    if ":" in text:
        return _time(text)
    number, rest = _integer(text) if text.startswith("0") and "." not in text else _double(text)
    if rest == text:
        expected = {"BOOL": "true or false", "TIME": "seconds or hours:minutes:seconds"}
        raise BadValue(f"expected {expected.get(type, 'a number')}")
    unit = rest.replace(",", "/").partition("/")[0]  # whatever follows a comma or a slash is ignored
    if unit and unit not in _UNITS:
        raise BadValue(_why_not_a_unit(text, unit, type))
    return number * _UNITS.get(unit, 1)


def _why_not_a_unit(text: str, unit: str, type: str) -> str:
    if text[0] == "0" and unit[0] in "89":
        return "a number that starts with 0 is octal, and has no digit 8 or 9"
    if type == "TIME":
        return "a time is seconds or hours:minutes:seconds"
    return "a unit is one letter, such as M or G for powers of 1024, or m or g for powers of 1000"


def _time(text: str) -> float:
    fields = [_double(field) for field in text.split(":", 3)]
    if len(fields) != 3:
        raise BadValue("a time has exactly two colons: hours:minutes:seconds")
    (hours, after_hours), (minutes, after_minutes), (seconds, after_seconds) = fields
    if after_hours or after_minutes or after_seconds.strip(_C_SPACE):
        raise BadValue("each field of hours:minutes:seconds is a plain number")
    if hours > _LARGEST_TIME_FIELD or minutes > _LARGEST_TIME_FIELD:
        raise BadValue(f"hours and minutes go up to {_LARGEST_TIME_FIELD}")
    return 3600 * hours + 60 * minutes + seconds


def _integer(text: str) -> tuple[float, str]:
    """C's strtol of octal or hexadecimal digits, kept to 32 bits, and the text after them."""
    found = _C_INTEGER.match(text)
    digits = found[0] if found else "0"
    number = min(int(digits, 16 if "x" in digits.lower() else 8), 2**63 - 1)
    return float(number % 2**32), text[len(digits) :]


def _double(text: str) -> tuple[float, str]:
    """C's strtod: the number at the start of `text` (0 if there is none), and the text after it."""
    found = _C_DOUBLE.match(text)
    if not found:
        return 0.0, text
    try:
        number = float.fromhex(found["hex"]) if found["hex"] else float(found["decimal"] or "nan")
    except OverflowError:
        number = -math.inf if found["hex"].startswith("-") else math.inf
    return number, text[found.end() :]


_SYNONYMS = {
    **dict.fromkeys(("y", "yes", "on", "t"), "true"),
    **dict.fromkeys(("n", "no", "off", "f"), "false"),
    **dict.fromkeys(("unlimited", "infinite"), "INFINITY"),
}
_SECONDS = {"w": 604800, "d": 86400, "h": 3600, "m": 60, "s": 1}
_AMOUNT = r"(\d{1,15}(?:\.\d{1,15})?)"
_DURATION = _AMOUNT + r"(?=([wdhms]))(?:weeks?|days?|hours?|hrs?|minutes?|mins?|seconds?|secs?|[wdhms])"


def _suggestion(text: str, type: str) -> str | None:
    """What a text in another scheduler's notation, or in everyday notation, comes to."""
    text = re.sub(r"""[\s'"_]""", "", text).lower()
    if synonym := _SYNONYMS.get(text):
        return synonym if (synonym == "INFINITY") != (type == "BOOL") else None
    if type == "TIME" and (seconds := _duration(text)) is not None:
        return format_number(round(seconds), type)
    if found := re.fullmatch(_AMOUNT + r"(?:([kmgtp])(?:i|i?b|i?bytes?|igs?|egs?)?|b|bytes?)?", text):
        amount, unit = float(found[1]), (found[2] or "").upper()
        return f"{_plain(amount * 1024)}T" if unit == "P" else _plain(amount) + unit
    return None


def _duration(text: str) -> float | None:
    """Seconds of `1h30m`, `1:30`, `2-12:00:00` or `2:12:00:00`."""
    if re.fullmatch(f"(?:{_DURATION})+", text):
        return sum(float(amount) * _SECONDS[unit] for amount, unit in re.findall(_DURATION, text))
    if re.fullmatch(r"\d{1,9}:\d{1,9}", text):
        text = f"0-{text}"
    if re.fullmatch(r"\d{1,9}[-:]\d{1,9}(?::\d{1,9}){0,2}", text):
        fields = zip(re.split("[-:]", text), "dhms", strict=False)
        return sum(int(field) * _SECONDS[unit] for field, unit in fields)
    return None
