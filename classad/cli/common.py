"""What the commands share: the clock, --config, and options that name one ad."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from typing import TYPE_CHECKING

from classad.errors import ClassAdValueError
from classad.syntax.nodes import Entries
from classad.syntax.times import AbsTime
from sgeexpr.common.output import remark

if TYPE_CHECKING:
    from classad.api.ad import ClassAd
    from classad.config.configuration import Config


def read_config(path: str | None) -> Config | None:
    """The configuration that `--config` names, if any. Its warnings become remarks."""
    if not path:
        return None
    from classad.config.configuration import Config

    config = Config.load(path)
    for warning in config.warnings:
        remark(warning)
    return config


def first_ad(ads: Iterator[ClassAd], path: str) -> Entries:
    """The ad of a file that should hold one."""
    first, second = next(ads, None), next(ads, None)
    if first is None:
        raise ClassAdValueError(f"{path} holds no ad")
    if second is not None:
        remark(f"note: {path} holds several ads; using the first")
    return first.entries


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
