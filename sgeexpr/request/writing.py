"""Writing a request: Python values as qsub's words, and options as the `#$` lines of a script."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import timedelta
from typing import NoReturn

from sgeexpr.codes.options import UNWRITABLE_VALUE
from sgeexpr.errors import RequestError
from sgeexpr.request.scanner import Option
from sgeexpr.values import format_number

Value = str | int | float | bool | timedelta
Slots = int | str | tuple[int, int]
Tasks = str | range | tuple[int, int] | tuple[int, int, int]

_NAMES = {
    " ": "a blank",
    "\t": "a tab",
    "\n": "a newline",
    "\r": "a carriage return",
    "\0": "a NUL character",
}


def resource_list(resources: Mapping[str, Value]) -> str:
    """Return the argument of `-l`. Nothing can quote a comma or a blank there, so they are refused."""
    items = []
    for name, value in resources.items():
        text = value_text(value)
        _refuse(r"[,=\s\0]|^$", name, "the name of a resource")
        _refuse(r"[,\s\0]|^$", text, f"the value of {name}")
        items.append(f"{name}={text}")
    return ",".join(items)


def value_text(value: Value) -> str:
    """Return a Python value as Grid Engine spells it."""
    if isinstance(value, bool):
        return format_number(value, "BOOL")
    if isinstance(value, timedelta):
        return format_number(math.ceil(value.total_seconds()), "TIME")
    if not isinstance(value, str) and not hasattr(value, "__float__"):
        raise TypeError(f"a resource's value is a text, a number or a timedelta, not {value!r}")
    return str(value)


def queue_list(queues: str | Iterable[str]) -> str:
    """Return the argument of `-q`."""
    names = [queues] if isinstance(queues, str) else list(queues)
    for name in names:
        _refuse(r"[,\n\r\0]|^$", name, "a queue")
    return ",".join(names)


def range_text(numbers: Slots | Tasks) -> str:
    """Return the slots of `-pe` or the tasks of `-t`. Both ends of a tuple count."""
    if isinstance(numbers, range):
        if not numbers:
            raise ValueError(f"{numbers} holds no task")
        numbers = (min(numbers), max(numbers), abs(numbers.step))
    if not isinstance(numbers, tuple | list):
        return str(numbers)
    first, last, *step = numbers
    return ":".join([f"{first}-{last}", *(str(each) for each in step if each != 1)])


def directives(options: Sequence[Option]) -> Iterator[str]:
    """Yield a `#$` line for each option. One line takes one quoted word, and only at its end."""
    for option in options:
        words = [option.name, *(arg.text for arg in option.args)]
        for word in words:
            _refuse(r"""[#'"\n\r\0]""", word, f"a #$ line for {option.name}")
        for word in words[:-1]:
            _refuse(r"\s|^$", word, f"a #$ line for {option.name}")
        if re.search(r"\s|^$", words[-1]):
            words[-1] = f'"{words[-1]}"'
        scope = ["-scope", option.scope] if option.scope != "global" and _takes_scope(option) else []
        soft = ["-soft"] if not option.hard and _takes_scope(option) else []
        yield " ".join(["#$", *scope, *soft, *words])


def _takes_scope(option: Option) -> bool:
    return option.name in ("-l", "-q", "-par")


def _refuse(pattern: str, text: str, place: str) -> None:
    if found := re.search(pattern, text):
        character = found[0]
        unwritable(
            f"{place} cannot hold {_NAMES.get(character, repr(character))}: {text!r}"
            if text
            else f"{place} cannot be empty"
        )


def unwritable(message: str) -> NoReturn:
    raise RequestError(UNWRITABLE_VALUE(message))
