"""The reference page of ClassAd functions, from their declarations."""

import inspect
import sys
from collections.abc import Iterator

from classad.functions.registry import ANY, BUILTINS, Function

INTRODUCTION = """\
# ClassAd functions

Names ignore case. An unknown function, a wrong number of arguments and an argument of the wrong type all
give `error`. Parameters in square brackets may be left off. To add a function of your own, see
[the Python interface](classad-python.md).
"""
FAMILIES = [
    "kinds",
    "numbers",
    "lists",
    "strings",
    "string_lists",
    "patterns",
    "versions",
    "times",
    "control",
    "jobs",
]


def markdown() -> str:
    families: dict[str, list[Function]] = {f"classad.functions.{name}": [] for name in FAMILIES}
    for function in BUILTINS.values():
        families[function.implementation.__module__].append(function)
    blocks = [INTRODUCTION]
    for module, functions in families.items():
        summary, _, details = inspect.getdoc(sys.modules[module]).partition("\n\n")
        blocks += [f"## {summary.partition(':')[0].partition('.')[0]}", details]
        for function in functions:
            blocks += _entry(function)
    return "\n\n".join(filter(None, blocks)) + "\n"


def _entry(function: Function) -> Iterator[str]:
    parameters = inspect.signature(function.implementation).parameters.values()
    parameters = [parameter for parameter in parameters if parameter.kind is not parameter.KEYWORD_ONLY]
    yield f"### {function.name}"
    yield f"`{function.name}({', '.join(map(_spell, parameters))})`"
    yield f"{inspect.getdoc(function.implementation)}\n{function.rule.description}"
    kinds = ((parameter.name, function.kind_at(position)) for position, parameter in enumerate(parameters))
    takes = "; ".join(f"`{name}` is {kind.name}" for name, kind in kinds if kind is not ANY)
    yield takes and f"{takes}."
    yield "```text\n" + "".join(f"{call}  ->  {value}\n" for call, value in function.examples.items()) + "```"


def _spell(parameter: inspect.Parameter) -> str:
    if parameter.kind is parameter.VAR_POSITIONAL:
        return f"{parameter.name}..."
    return parameter.name if parameter.default is parameter.empty else f"[{parameter.name}]"
