"""Checks of the text of single submit commands. Most find what was written as if for a shell."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from classad.linter import attributes, codes
from classad.linter.places import Places
from classad.macros.table import Macro
from sgeexpr.common.diagnostics import Code, Diagnostic, Fix

OF_THE_SHELL = re.compile(r"HOME|USER|PWD|PATH|HOSTNAME|LOGNAME|TMPDIR")
"""The environment variables that every shell has."""

_PATHS = ("executable", "input", "output", "error", "log", "initialdir", "transfer_input_files")
_VARIABLE = re.compile(r"(?<![$\\])\$(?:\{(\w+)\}|(\w++)(?!\())|(?<![^\s,])~(?=/)")


class _Habit(NamedTuple):
    """A way of writing these commands that goes wrong. The first group of `pattern` is the part at fault."""

    commands: tuple[str, ...]
    pattern: str
    code: Code
    message: str
    advice: str


_HABITS = (
    _Habit(
        ("arguments",),
        r"^(?![\"']?-l?c\s|.*\b(?:ba)?sh\s+-l?c\s|.*').*?(?<!\S)(2>&1|[2&]?>>?|<|\||&&)(?!\S)",
        codes.SHELL_SYNTAX,
        "no shell reads this line, so the program gets this as an argument",
        'name the files with "input", "output" and "error", or put the command in a script',
    ),
    _Habit(
        ("transfer_input_files", "transfer_output_files"),
        r"(?:^|[\s,])((?![\w+]+://)[^\s,*]*+\*[^\s,]*+)",
        codes.SHELL_SYNTAX,
        "HTCondor expands no wildcard here, and looks for a file of this very name",
        "list the files, or name their folder",
    ),
    _Habit(
        ("transfer_input_files", "transfer_output_files"),
        r"(?:^|[\s,])([\w./-]+\.\w+[ \t]+[\w./-]+\.\w+)(?![^\s,])",
        codes.MISREAD,
        "only a comma separates files, so this is the name of one file",
        "put a comma between them",
    ),
    _Habit(
        ("executable",),
        r"^(?:\S+\.(?:sh|py|pl)|(?:\S*/)?(?:python[\d.]*|bash|Rscript))\s+([^\s#].*)",
        codes.MISREAD,
        "this is taken as part of the executable's name",
        'give it as "arguments"',
    ),
    _Habit(
        ("input", "output", "error", "log"),
        r'^("[^"]*")$',
        codes.MISREAD,
        "the quotes become part of the file's name",
        "remove the quotes",
    ),
    _Habit(
        ("environment",),
        r"""^"[^']*?(;[A-Z_]\w*=)""",
        codes.MISREAD,
        "inside double quotes only a blank separates variables, so this is more of the value before it",
        'write a blank in place of ";"',
    ),
    _Habit(
        ("environment",),
        r"""^\w+=[^\s"';]*[ \t]+([A-Z_]\w*=)""",
        codes.MISREAD,
        'without double quotes only ";" separates variables, so this is more of the value before it',
        "put the whole value in double quotes",
    ),
)


def habits(assignment: Macro, places: Places) -> Iterator[Diagnostic]:
    name, value = assignment
    text = re.split(r"\s#", value.text)[0]  # what was meant as a comment has a finding of its own
    for habit in _HABITS:
        if name.lower() in habit.commands and (found := re.search(habit.pattern, text)):
            span = places.find(found[1], value, text[: found.start(1)]) or places.value(value)
            yield habit.code(habit.message, span, habit.advice)


def shell_variables(assignment: Macro, places: Places, queued: Collection[str]) -> Iterator[Diagnostic]:
    """`queued` holds the lower-case names of the macros that the queue statements set."""
    name, value = assignment
    for found in _VARIABLE.finditer(value.text) if name.lower() in (*_PATHS, "arguments") else ():
        variable = found[1] or found[2] or "HOME"
        if variable.lower() in {"process", "cluster", "procid", "clusterid", *queued}:
            meant = f"$({variable})"
        elif OF_THE_SHELL.fullmatch(variable) and name.lower() in _PATHS:
            meant = f"$ENV({variable})"
        else:
            continue
        span = places.find(found[0], value, value.text[: found.start()])
        message = f"no shell reads this line, so {found[0]} stays as it is"
        yield codes.SHELL_SYNTAX(message, span, Fix(f"write {meant}", span, meant))


def gpu_properties(assignment: Macro, places: Places) -> Iterator[Diagnostic]:
    """`require_gpus` is evaluated in the ad of each GPU, which has names of its own."""
    name, value = assignment
    for word in (
        re.findall(r'"[^"]*"|\$\w*\([^)]*|(\w+)', value.text) if name.lower() == "require_gpus" else ()
    ):
        meant = attributes.misspelt(word, attributes.GPU)
        if meant and word.lower() not in map(str.lower, attributes.GPU):
            span = places.find(word, value)
            message = f"{word} is not a usual property of a GPU, so it is probably undefined"
            yield codes.MISSPELT_ATTRIBUTE(message, span, Fix(f'did you mean "{meant}"?', span, meant))
