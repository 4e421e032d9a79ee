"""The macro functions: `$ENV(HOME)`, `$INT(Size,%04d)`, `$Fnx(Input)` and the rest."""

from __future__ import annotations

import math
import os
import random
import re
from collections.abc import Callable, Mapping
from typing import Protocol

from classad.errors import ClassAdParseError
from classad.evaluation.evaluate import evaluate
from classad.runtime.values import to_node
from classad.syntax.nodes import Literal, Node
from classad.syntax.parser import parse
from classad.syntax.unparse import unparse

_PATH_FUNCTION = re.compile(r"F[pdnxqabfwuPDNXQABFWU]*")
_FORMAT = re.compile(r"((?:[^%]|%%)*+%[-+ #0]*+\d{0,3}(?:\.\d{0,3})?)l{0,2}([a-zA-Z])((?:[^%]|%%)*+)")
_NUMBER = re.compile(r"(?a)[+-]?(\d++(\.\d*+)?|\.\d++)([eE][+-]?\d++)?")
_TRUTHS = dict.fromkeys(["true", "t", "yes"], True) | dict.fromkeys(["false", "f", "no"], False)


class BadArguments(Exception):
    """The caller adds the function's name and the line."""


class Context(Protocol):
    environment: Mapping[str, str]

    def lookup(self, name: str) -> str | None: ...


def exists(function: str) -> bool:
    return function in _FUNCTIONS or is_path_function(function)


def is_path_function(function: str) -> bool:
    return _PATH_FUNCTION.fullmatch(function) is not None


def call(function: str, body: str, context: Context) -> str:
    if function in _FUNCTIONS:
        return _FUNCTIONS[function](body, context)
    return path_part(function[1:], _argument(body, context))


def constant(text: str) -> Node | None:
    """The value of an expression that stands outside any ad, or `None` if it is not an expression."""
    try:
        return to_node(evaluate(parse(text, old=True), {}))
    except ClassAdParseError:
        return None


def number(text: str) -> int | float | None:
    if re.fullmatch(r"\s*[+-]?[0-9]{1,18}\s*", text):  # unlike an expression, it may start with 0
        return int(text)
    match constant(text):
        case Literal(int(value) | float(value)) if math.isfinite(value):
            return value
    return None


def truth(text: str) -> bool | None:
    """What a word or a number means as a switch, if it is one."""
    return float(text) != 0 if _NUMBER.fullmatch(text) else _TRUTHS.get(text.lower())


def path_part(options: str, path: str) -> str:
    """`p` folder, `d` its last name, `n` file name, `x` extension, `b` bare, `q` quoted, `f` absolute."""
    options = options.lower()
    path = path.removeprefix('"').removesuffix('"') if path.startswith('"') else path
    if "f" in options:
        path = os.path.abspath(path)
    if "w" in options or "u" in options:
        path = path.replace("/", "\\") if "w" in options else path.replace("\\", "/")
    cut = path.rfind("\\" if "w" in options else "/") + 1
    folder, (stem, extension) = path[:cut], os.path.splitext(path[cut:])
    if "d" in options:
        folder = "".join(re.findall(r"[^/\\]*+[/\\]|[^/\\]++", folder)[-options.count("d") :])
    elif "p" not in options:
        folder = ""
    if folder and "x" in options:  # a folder and an extension make no sense without the name between
        options += "n"
    if "b" in options and "n" not in options:
        folder, extension = folder[:-1], extension[1:]
    if set(options) & set("pdnx"):
        path = folder + stem * ("n" in options) + extension * ("x" in options)
    mark = "" if "q" not in options else "'" if "a" in options else '"'
    return mark + path + mark


def _argument(text: str, context: Context) -> str:
    """An argument is the name of a macro if there is one, and otherwise stands for itself."""
    value = context.lookup(text)
    return text if value is None else value


def _number(text: str, context: Context) -> int | float:
    value = number(_argument(text, context))
    if value is None:
        raise BadArguments(f'"{_argument(text, context)[:60]}" does not evaluate to a number')
    return value


def _printf(format: str, conversions: str, value: int | float | str) -> str:
    found = _FORMAT.fullmatch(format)
    if not found or found[2] not in conversions:
        raise BadArguments(f"the format needs one of {', '.join('%' + letter for letter in conversions)}")
    if isinstance(value, int) and found[2] in "uoxX":
        value %= 2 ** (64 if "l" in format[found.end(1) : found.start(2)] else 32)
    return "".join(found.groups()) % value


def _environment(body: str, context: Context) -> str:
    name, colon, default = body.partition(":")
    return context.environment.get(name, default if colon else "UNDEFINED")


def _integer(body: str, context: Context) -> str:
    text, _, format = body.partition(",")
    return _printf(format or "%d", "diuoxX", int(_number(text, context)))


def _real(body: str, context: Context) -> str:
    text, _, format = body.partition(",")
    return _printf(format or "%.16G", "eEfFgG", float(_number(text, context)))


def _string(body: str, context: Context) -> str:
    text, _, format = body.partition(",")
    text = _argument(text, context)
    match constant(text):
        case Literal(str(value)):
            text = value
    return _printf(format or "%s", "s", text)


def _evaluated(body: str, context: Context) -> str:
    match constant(_argument(body, context)):
        case None:
            return ""
        case Literal(str(text)):
            return text
        case value:
            return unparse(value)


def _substring(body: str, context: Context) -> str:
    name, *bounds = body.split(",")
    if len(bounds) not in (1, 2):
        raise BadArguments("expected a macro's name, a start and perhaps a length")
    start, *length = (int(_number(bound.strip(), context)) for bound in bounds)
    rest = (context.lookup(name) or "")[start:]
    return rest[: length[0]] if length else rest


def _choices(text: str, context: Context) -> list[str]:
    """The items of a list, or of the macro that a single item names."""
    listed = text if "," in text else _argument(text.strip(), context)
    return [item.strip() for item in listed.split(",") if item.strip()]


def _choice(body: str, context: Context) -> str:
    text, _, listed = body.partition(",")
    index, choices = int(_number(text.strip(), context)), _choices(listed, context)
    if "," not in listed and context.lookup(listed.strip()) is None:
        raise BadArguments("expected a list, or the name of a macro that holds one")
    if not 0 <= index < len(choices):
        raise BadArguments(f"there is no choice number {index}")
    return choices[index]


def _random_choice(body: str, context: Context) -> str:
    choices = _choices(body, context)
    if not choices:
        raise BadArguments("there is nothing to choose from")
    return random.choice(choices)


def _random_integer(body: str, context: Context) -> str:
    match [int(_number(bound.strip(), context)) for bound in body.split(",")]:
        case [low, high] if low <= high:
            return str(random.randint(low, high))
        case [low, high, step] if low <= high and step > 0:
            return str(random.randrange(low, high + 1, step))
    raise BadArguments("expected the least value, the greatest and perhaps a step")


def _base_name(body: str, context: Context) -> str:
    text, _, suffix = body.partition(",")
    return path_part("nx", _argument(text, context)).removesuffix(suffix)


def _folder_name(body: str, context: Context) -> str:
    return path_part("p", _argument(body, context))


_FUNCTIONS: dict[str, Callable[[str, Context], str]] = {
    "ENV": _environment,
    "INT": _integer,
    "REAL": _real,
    "STRING": _string,
    "EVAL": _evaluated,
    "SUBSTR": _substring,
    "CHOICE": _choice,
    "RANDOM_CHOICE": _random_choice,
    "RANDOM_INTEGER": _random_integer,
    "BASENAME": _base_name,
    "DIRNAME": _folder_name,
}
