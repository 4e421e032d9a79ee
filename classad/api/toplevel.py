"""The module-level functions, other than those that read ads."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NoReturn, TypeVar

from classad.api.ad import ClassAd, ExprTree, built, is_expression, to_python
from classad.api.building import checked_name, node_from
from classad.errors import ClassAdOSError, ClassAdTypeError, ClassAdValueError
from classad.functions.registry import BUILTINS, USER_FUNCTIONS
from classad.runtime import last_error
from classad.runtime.scope import ListValue, Plan, Result, Scope
from classad.syntax import nodes, unparse
from classad.syntax.layout import lay_out
from classad.syntax.literals import fold_case
from classad.syntax.parser import parse

F = TypeVar("F", bound=Callable[..., Any])

_LANGUAGE_VERSION = "25.14.1"


def Attribute(name: str) -> ExprTree:
    """An expression that refers to the attribute `name`."""
    return built(nodes.Attribute(checked_name(name)))


def Function(name: str, *args: object) -> ExprTree:
    """An expression that calls the function `name`."""
    return built(nodes.Call(checked_name(name), tuple(map(node_from, args))))


def Literal(obj: object) -> ExprTree:
    """A constant expression for a Python value. An expression is evaluated first."""
    return built(node_from(ExprTree(obj).simplify() if is_expression(obj) else obj))


def pretty(tree: ExprTree | ClassAd | str, width: int = 100) -> str:
    """An expression or an ad in new syntax, broken over lines of up to `width` to show its structure.

    >>> print(pretty(ExprTree('Memory > 1024 && (Site == "north" || Site == "south")'), width=40))
    Memory > 1024
    && (Site == "north" || Site == "south")
    """
    return lay_out(parse(tree) if isinstance(tree, str) else node_from(tree), width)


def quote(input: str) -> str:
    """The text as a string literal of new syntax."""
    if not isinstance(input, str):
        raise ClassAdTypeError("only a str can be quoted")
    return unparse.quote(input)


def unquote(input: str) -> str:
    """The text that a string literal of new syntax stands for."""
    match parse(input):
        case nodes.Literal(str(text)):
            return text
    raise ClassAdValueError("the text is not a string literal")


def lastError() -> str:
    """The reason for the latest `error` that an evaluation in this thread gave."""
    return last_error.reason()


def version() -> str:
    """The release of HTCondor whose language this is. The package's own version is `__version__`."""
    return _LANGUAGE_VERSION


def register(function: F, name: str | None = None) -> F:
    """Make a Python function callable from expressions, as `name` or else under its own name.

    It is given its arguments' values, and the calling ad too if it takes a `state` argument. What it returns
    is evaluated in that ad. An exception that it raises reaches the caller of `eval`.
    """
    name = name or function.__name__
    if fold_case(name) in BUILTINS:
        raise ClassAdValueError(f"{name}() is built in")
    wants_state = _takes_state(function)

    def call(arguments: Sequence[Plan], scope: Scope) -> Result:
        given = [_evaluated(argument.code(scope)) for argument in arguments]
        state = {"state": ClassAd.from_entries(dict(scope.entries))} if wants_state else {}
        result = node_from(function(*given, **state))
        return scope.evaluation.compile(result).run(scope)

    USER_FUNCTIONS[fold_case(name)] = call
    return function


def registerLibrary(path: str) -> NoReturn:
    """Raise `ClassAdOSError`: a library of functions needs HTCondor's C++ classes. Use `register` instead."""
    raise ClassAdOSError(f"cannot load {path}: write the functions in Python and pass them to register()")


def _evaluated(value: Result) -> Any:
    return [_evaluated(item) for item in value] if isinstance(value, ListValue) else to_python(value)


def _takes_state(function: Callable[..., Any]) -> bool:
    import inspect

    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # some of Python's built-in functions have no signature
        return False
    return any(
        parameter.name == "state" or parameter.kind is parameter.VAR_KEYWORD for parameter in parameters
    )
