"""What the commands share: results on standard output, remarks on standard error, the clock, and --config."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, ArgumentTypeError
from typing import TYPE_CHECKING

from classad.errors import printable
from classad.syntax.times import AbsTime

if TYPE_CHECKING:
    from classad.config.configuration import Config

FINE, FINDING, MISUSE = 0, 1, 2


def show(text: str, end: str = "\n") -> None:
    """Print a result. Only a terminal has its control characters escaped: a file must get the data."""
    sys.stdout.write((printable(text, keep="\n\t") if sys.stdout.isatty() else text) + end)


def show_json(value: object) -> None:
    import json

    show(json.dumps(value, indent=2, allow_nan=False))


def remark(text: str) -> None:
    sys.stdout.flush()  # so that remarks and results keep their order when they share a file
    print(printable(text, keep="\n"), file=sys.stderr)


def read_config(path: str | None) -> Config | None:
    """The configuration that `--config` names, if any. Its warnings become remarks."""
    if not path:
        return None
    from classad.config.configuration import Config

    config = Config.load(path)
    for warning in config.warnings:
        remark(warning)
    return config


def add_now(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--now",
        type=_moment,
        metavar="TIME",
        help="what the clock reads: seconds since 1970, or a date such as 2025-03-04T05:06:07Z",
    )


def _moment(text: str) -> int:
    if text.isascii() and text.isdigit() and len(text) < 18:
        return int(text)
    moment = AbsTime.parse(text)
    if moment is None:
        raise ArgumentTypeError(f"{text!r} is neither seconds since 1970 nor a date")
    return moment.seconds
