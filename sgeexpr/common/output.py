"""What every command prints with: results on standard output, remarks on standard error."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from typing import TextIO

from sgeexpr.common.diagnostics import Diagnostic
from sgeexpr.common.diagnostics.text import printable, render

FINE, FINDING, MISUSE = 0, 1, 2


def add_format(parser: ArgumentParser, *more: str) -> None:
    choices = ("text", "json", *more)
    parser.add_argument("--format", choices=choices, default="text", help="how to print the result")


def show(text: str) -> None:
    print(printable(text))


def show_data(text: str, end: str = "\n") -> None:
    """Print a result that a program may read. Only a terminal has its control characters escaped."""
    sys.stdout.write((printable(text) if sys.stdout.isatty() else text) + end)


def show_lines(lines: Iterable[str]) -> None:
    sys.stdout.writelines(printable(line) + "\n" for line in lines)


def show_json(value: object) -> None:
    import json

    print(json.dumps(value, indent=2, allow_nan=False))


def remark(text: str) -> None:
    sys.stdout.flush()  # so that remarks and results keep their order when they share a file
    print(printable(text), file=sys.stderr)


def show_diagnostics(diagnostics: Iterable[Diagnostic], stream: TextIO | None = None) -> None:
    """On standard error, unless the findings are themselves the result."""
    stream = stream or sys.stderr
    colour = stream.isatty() and not os.environ.get("NO_COLOR")
    sys.stdout.flush()
    for diagnostic in diagnostics:
        print(render(diagnostic, colour), file=stream)
