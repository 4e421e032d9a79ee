"""What the commands share: the clock, --config, options that name one ad, and a note on missing quotes."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from typing import TYPE_CHECKING

from classad.errors import ClassAdValueError
from classad.evaluation.evaluate import evaluate
from classad.syntax.literals import fold_case
from classad.syntax.nodes import Attribute, Chain, Entries, Literal, Node, Select, walk
from classad.syntax.times import AbsTime
from sgeexpr.common.diagnostics.text import one_line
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


def bare_words(tree: Node, my: Entries, target: Entries | None = None) -> list[str]:
    """A note for each word that was probably meant as text, in the expression or an attribute that it names.

    Such a word names no attribute that is set, and is all of an attribute's value or is compared with a
    string.
    """
    known = (target or {}) | my
    names = {*known, "currenttime"}

    def stray(node: Node) -> str | None:
        return node.name if isinstance(node, Attribute) and fold_case(node.name) not in names else None

    notes = {}
    for node in walk(tree):
        if isinstance(node, Attribute | Select) and (entry := known.get(fold_case(node.name))):
            if word := stray(entry.node):
                notes[word] = f'write {entry.name} = "{word}"'
        elif isinstance(node, Chain) and node.operators in (("==",), ("!=",), ("=?=",), ("=!=",)):
            for side, other in (node.operands, node.operands[::-1]):
                is_text = not isinstance(other, Literal) and isinstance(evaluate(other, my, target), str)
                if is_text and (word := stray(side)):
                    notes[word] = f'write "{word}"'
    return [
        one_line(f"bare or in single quotes, {word} names an attribute: for the text, {advice}")
        for word, advice in notes.items()
    ]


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
