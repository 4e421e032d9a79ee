"""The syntax of arguments, as far as qsub checks it while reading. Each check raises RequestError."""

import calendar
import re
import time
from collections.abc import Callable
from typing import NoReturn

from sgeexpr import values
from sgeexpr.codes.options import BAD_ARGUMENT, BAD_NAME
from sgeexpr.common.diagnostics import Fix, Word
from sgeexpr.errors import RequestError
from sgeexpr.request.lists import split_variables
from sgeexpr.request.scanner import Option

Check = Callable[[Option], None]

_SYNONYMS = {"oe": "y", "eo": "y", "true": "y", "1": "y", "false": "n", "0": "n"}
_SLURM_MAIL = {"ALL": "bea", "BEGIN": "b", "END": "e", "FAIL": "a", "NONE": "n"}
_DATE = re.compile(r"(\d\d)?(\d\d)?(\d\d)(\d\d)(\d\d)(\d\d)(?:\.(\d\d)?)?", re.ASCII)
_CORE = r"\d+,\d+"
_BINDING = re.compile(
    rf"linear(?::(?:slots|\d+)?(?::{_CORE})?)?|striding:(?:slots|\d+):\d+(?::{_CORE})?|explicit(?::{_CORE})+"
    r"|(?:linear|striding|explicit)_\w+:\S+|(?:un)?balanced?_\w+:\S+",  # Univa's further strategies
    re.ASCII,
)


def refuse(message: str, word: Word, advice: Fix | str | None = None) -> NoReturn:
    if "$" in word.text or "`" in word.text:
        advice = "qsub expands no variable here: give the option on the command line, where the shell does"
    raise RequestError(BAD_ARGUMENT(message, word.span, advice))


def _wrong_form(option: Option, form: str, meant: str | None = None) -> NoReturn:
    word = option.args[-1]
    fix = Fix(f'did you mean "{meant}"?', word.span, meant) if meant else None
    refuse(f'{option.name} takes {form}, not "{word}"', word, fix)


def matching(pattern: str, form: str) -> Check:
    def check(option: Option) -> None:
        if not re.fullmatch(pattern, option.args[-1].text, re.DOTALL):
            _wrong_form(option, form)

    return check


def whole_number(lowest: int, highest: int) -> Check:
    def check(option: Option) -> None:
        text = option.args[0].text
        if not re.fullmatch(r"[ \t]*[+-]?[0-9]{1,18}", text) or not lowest <= int(text) <= highest:
            _wrong_form(option, f"a whole number from {lowest} to {highest}")

    return check


def yes_or_no(option: Option) -> None:
    text = option.args[0].text.lower()
    if text not in ("y", "yes", "n", "no"):
        _wrong_form(option, "y or n", _SYNONYMS.get(text))


def amount(option: Option) -> None:
    """These go through the parser of resource values, so `1K` will do."""
    if not _is_amount(option.args[0].text, "INT"):
        _wrong_form(option, "a number that is not negative")


def _is_amount(text: str, type: str) -> bool:
    try:
        return values.parse_number(text, type) >= 0
    except values.BadValue:
        return False


def some_items(option: Option) -> None:
    if not option.args[0].text.strip(","):
        refuse(f"the list of {option.name} is empty", option.args[0], "fill it in, or leave the option out")


def resources(option: Option) -> None:
    word = option.args[0]
    if found := re.search(r"(?<![^, ])=[^, ]*", word.text):
        refuse(f'"{found[0]}" has no resource name', word.slice(*found.span()), 'put no blank before "="')


def variables(option: Option) -> None:
    some_items(option)
    for item in split_variables(option.args[0]):
        if item.text.startswith("="):
            refuse(f'"{item}" has no variable name', item)


def job_name(option: Option) -> None:
    """The other rules for names apply only to the one that wins."""
    word = option.args[0]
    if "/" in word.text:
        fix = Fix('write "_" instead', word.span, word.span.text.replace("/", "_"))
        raise RequestError(BAD_NAME(f'the job name "{word}" holds "/"', word.span, fix))


def mail_events(option: Option) -> None:
    text = option.args[0].text
    if not re.fullmatch("[beasn]+", text):
        letters = "".join(_SLURM_MAIL.get(event, event) for event in text.split(","))
        _wrong_form(
            option, "letters of b, e, a, s and n", letters if re.fullmatch("[beasn]+", letters) else None
        )


def date_time(option: Option) -> None:
    if parse_date(option.args[0].text) is None:
        _wrong_form(option, "a time as [[CC]YY]MMDDhhmm[.SS]")


def parse_date(text: str, now: float | None = None) -> float | None:
    """Read `[[CC]YY]MMDDhhmm[.SS]`, in local time, as seconds since 1970. Returns None for any other text.

    Without a year it is in the year of `now`. A year of two digits is from 1970 to 2069.
    """
    if not (found := _DATE.fullmatch(text)):
        return None
    digits = "".join(filter(None, found.groups()[:2]))
    year = int(digits or time.localtime(now).tm_year)
    if len(digits) == 2:
        year += 2000 if year < 70 else 1900
    month, day, hour, minute, second = (int(field or 0) for field in found.groups()[2:])
    if year < 1970 or not (1 <= month <= 12 and 1 <= day <= 31 and hour < 24 and max(minute, second) < 60):
        return None
    fields = (year, month, day, hour, minute, second, 0, 0, -1)
    try:
        return time.mktime(fields)
    except OverflowError:  # some systems have no local time before 1970 or after 3000
        return calendar.timegm(fields)


def checkpoint_occasions(option: Option) -> None:
    text = option.args[0].text
    if not re.fullmatch("[nsmxr]+", text) and not _is_amount(text, "TIME"):
        _wrong_form(option, "letters of n, s, m, x and r, or an interval")


def binding(option: Option) -> None:
    text = option.args[-1].text
    if not _BINDING.fullmatch(text):
        _wrong_form(option, "linear[:N[:S,C]], striding:N:STEP[:S,C] or explicit:S,C[:S,C...]")
    cores = text.split(":")[1:]
    if text.startswith("explicit:") and len(set(cores)) < len(cores):
        refuse(f'"{text}" names a core twice', option.args[-1])
