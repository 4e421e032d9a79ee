"""Checks of the text of single submit commands. Most find what was written as if for a shell."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from classad.linter import attributes, codes
from classad.linter.places import Places, did_you_mean
from classad.macros.table import Macro
from sgeexpr.common.diagnostics import Code, Diagnostic, Fix

SHELL_VARIABLES = re.compile(r"HOME|USER|PWD|PATH|HOSTNAME|LOGNAME|TMPDIR")
"""The environment variables that every shell has."""

_PATHS = ("executable", "input", "output", "error", "log", "initialdir", "transfer_input_files")
_VARIABLE = re.compile(r"(?<![$\\])\$(?:\{(\w+)\}|(\w++)(?!\())|(?<![^\s,])~(?=/)")


class _Mistake(NamedTuple):
    """A way of writing these commands that goes wrong. The first group of `pattern` is the part at fault."""

    commands: tuple[str, ...]
    pattern: str
    code: Code
    message: str
    advice: str


_MISTAKES = (
    _Mistake(
        ("arguments",),
        r"^(?![\"']?-l?c\s|.*\b(?:ba)?sh\s+-l?c\s|.*').*?(?<!\S)(2>&1|[2&]?>>?|<|\||&&)(?!\S)",
        codes.SHELL_SYNTAX,
        "no shell reads this line, so the program gets this as an argument",
        'name the files with "input", "output" and "error", or put the command in a script',
    ),
    _Mistake(
        ("transfer_input_files", "transfer_output_files"),
        r"(?:^|[\s,])((?![\w+]+://)[^\s,*]*+\*[^\s,]*+)",
        codes.SHELL_SYNTAX,
        "HTCondor expands no wildcard here, and looks for a file of this very name",
        "list the files, or name their folder",
    ),
    _Mistake(
        ("transfer_input_files", "transfer_output_files"),
        r"(?:^|[\s,])([\w./-]+\.\w+[ \t]+[\w./-]+\.\w+)(?![^\s,])",
        codes.MISREAD,
        "only a comma separates files, so this is the name of one file",
        "put a comma between them",
    ),
    _Mistake(
        ("executable",),
        r"^(?:\S+\.(?:sh|py|pl)|(?:\S*/)?(?:python[\d.]*|bash|Rscript))\s+([^\s#].*)",
        codes.MISREAD,
        "this is taken as part of the executable's name",
        'give it as "arguments"',
    ),
    _Mistake(
        (*_PATHS, "arguments"),
        r"(?<!\$)(\$\(\w++)[^)]*$",
        codes.UNDEFINED_MACRO,
        "this macro has no closing parenthesis, so it is not expanded",
        'add ")" after its name',
    ),
    _Mistake(
        ("input", "output", "error", "log"),
        r'^("[^"]*")$',
        codes.MISREAD,
        "the quotes become part of the file's name",
        "remove the quotes",
    ),
    _Mistake(
        ("environment",),
        r"""^"[^']*?(;[A-Z_]\w*=)""",
        codes.MISREAD,
        "inside double quotes only a blank separates variables, so this is more of the value before it",
        'write a blank in place of ";"',
    ),
    _Mistake(
        ("environment",),
        r"""^\w+=[^\s"';]*[ \t]+([A-Z_]\w*=)""",
        codes.MISREAD,
        'without double quotes only ";" separates variables, so this is more of the value before it',
        "put the whole value in double quotes",
    ),
)


def common_mistakes(assignment: Macro, places: Places) -> Iterator[Diagnostic]:
    name, value = assignment
    text = re.split(r"\s#", value.text)[0]  # what was meant as a comment has a finding of its own
    for mistake in _MISTAKES:
        if name.lower() in mistake.commands and (found := re.search(mistake.pattern, text)):
            span = places.find(found[1], value, text[: found.start(1)]) or places.value(value)
            yield mistake.code(mistake.message, span, mistake.advice)


def shell_variables(assignment: Macro, places: Places, queued: Collection[str]) -> Iterator[Diagnostic]:
    """Report `$NAME` and `~`. `queued` has the lower-case names of the macros that `queue` statements set."""
    name, value = assignment
    for found in _VARIABLE.finditer(value.text) if name.lower() in (*_PATHS, "arguments") else ():
        variable = found[1] or found[2] or "HOME"
        if variable.lower() in {"process", "cluster", "procid", "clusterid", *queued}:
            meant = f"$({variable})"
        elif SHELL_VARIABLES.fullmatch(variable) and name.lower() in _PATHS:
            meant = f"$ENV({variable})"
        else:
            continue
        span = places.find(found[0], value, value.text[: found.start()])
        message = f"no shell reads this line, so {found[0]} stays as it is"
        yield codes.SHELL_SYNTAX(message, span, Fix(f"write {meant}", span, meant))


def gpu_properties(assignment: Macro, places: Places) -> Iterator[Diagnostic]:
    """Report misspellings in `require_gpus`, which is evaluated in the ad of each GPU."""
    name, value = assignment
    if name.lower() != "require_gpus":
        return
    for word in re.findall(r'"[^"]*"|\$\w*\([^)]*|(\w+)', value.text):
        meant = attributes.misspelt(word, attributes.GPU)
        if meant and word.lower() not in map(str.lower, attributes.GPU):
            span = places.find(word, value)
            message = f"{word} is not a usual property of a GPU, so it is probably undefined"
            yield codes.MISSPELT_ATTRIBUTE(message, span, did_you_mean(span, meant))
