"""Evaluate expressions, as classad_eval does.

The arguments take effect from left to right. An assignment (`a = 2`, `a = 2; b = 3` or `[a = 2]`) changes
the ad that expressions are evaluated in, and that ad is printed before the next value. `-` reads more
arguments from standard input, one to a line.
"""

from __future__ import annotations

import math
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from classad import limits
from classad.cli.common import add_now, bare_words, first_ad
from classad.errors import ClassAdParseError
from classad.evaluation.evaluate import evaluate
from classad.runtime import last_error
from classad.runtime.scope import Result, Scope
from classad.runtime.trace import describe_step
from classad.runtime.values import to_node, type_name
from classad.syntax import lexer, nodes
from classad.syntax.literals import ERROR, Value
from classad.syntax.nodes import Entries, Node
from classad.syntax.parser import parse, parse_assignments
from classad.syntax.unparse import unparse
from sgeexpr.common.files import input_lines
from sgeexpr.common.output import FINE, add_format, remark, show_data, show_json

EXAMPLE = """
classad eval -quiet 'Memory = 2048' 'Memory / 1024 >= 2'
classad eval -quiet -my-file job.ad -target-file slot.ad --trace Requirements
"""

_FILE_OPTIONS = ("-my-file", "-file", "-target-file")
_OWN_WITH_VALUE = ("--now", "--seed", "--format")

Step = tuple[str, str]
"""An option and its value, or `""` and an expression or assignment."""


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] EXPRESSION|ASSIGNMENT..."
    parser.add_argument("-my-file", "-file", metavar="FILE", help="take MY from this file, in any format")
    parser.add_argument("-target-file", metavar="FILE", help="take TARGET from this file")
    parser.add_argument("-quiet", action="store_true", help="from here on, print only values")
    parser.add_argument("--trace", "-debug", action="store_true", help="show each step on standard error")
    add_now(parser)
    parser.add_argument("--seed", type=int, metavar="N", help="make random() repeatable")
    add_format(parser)


def split(words: list[str]) -> tuple[list[str], list[Step]]:
    """Order matters among these options, and an expression may start with a dash."""
    own: list[str] = []
    steps: list[Step] = []
    remaining = iter(words)
    for word in remaining:
        option, _, value = word.partition("=")
        if word == "--":
            steps += [("", rest) for rest in remaining]
        elif option in _FILE_OPTIONS and (value := value or next(remaining, "")):
            steps.append((option, value))
        elif word == "-quiet":
            steps.append((word, ""))
        elif word in _OWN_WITH_VALUE:
            own += word, next(remaining, "")
        elif word in ("-h", "-help", "-debug", *_FILE_OPTIONS) or re.match("--[a-z]", word):
            own.append(word)
        else:
            steps.append(("", word))
    return own, steps


def run(args: Namespace) -> int:
    if all(option for option, _ in args.scanned):
        args.parser.error("give an expression to evaluate")
    session = _Session(args)
    for option, word in args.scanned:
        if option == "-quiet":
            session.quiet = True
        elif option == "-target-file":
            session.target = _ad_in(word)
        elif option:
            session.my, session.changed = _ad_in(word), True
        else:
            for tree in _trees_from_stdin() if word == "-" else [_tree(word)]:
                session.take(tree)
    if args.format == "json":
        show_json(session.records)
    return FINE


class _Session:
    def __init__(self, args: Namespace) -> None:
        self.args = args
        self.my: Entries = {}
        self.target: Entries | None = None
        self.quiet = self.changed = False
        self.records: list[dict[str, object]] = []
        self.rng = None
        if args.seed is not None:
            from random import Random

            self.rng = Random(args.seed)

    def take(self, tree: Node) -> None:
        if isinstance(tree, nodes.Record):
            for entry in tree.entries.values():
                nodes.put(self.my, entry)
            self.changed = True
            return
        if self.changed and not self.quiet and self.args.format == "text":
            show_data(unparse(nodes.Record(self.my)))
        self.changed = False
        last_error.forget()
        trace = _show_step if self.args.trace else None
        value = evaluate(tree, self.my, self.target, self.args.now, self.rng, trace)
        if self.args.format == "json":
            self.records.append(_record(tree, value))
            return
        show_data(unparse(to_node(value)))
        if value is ERROR and last_error.reason():
            remark(f"note: {last_error.reason()}")
        for note in bare_words(tree, self.my, self.target) if isinstance(value, Value | Scope) else ():
            remark(f"note: {note}")


def _show_step(node: Node, value: Result, depth: int) -> None:
    remark(describe_step(node, value, depth))


def _record(tree: Node, value: Result) -> dict[str, object]:
    fits_json = type(value) in (bool, int, str) or (type(value) is float and math.isfinite(value))
    return {
        "expression": unparse(tree).strip(),
        "type": type_name(value),
        "value": value if fits_json else None,
        "printed": unparse(to_node(value)),
        "reason": (last_error.reason() or None) if value is ERROR else None,
    }


def _tree(text: str) -> Node:
    return parse_assignments(text) if lexer.tokenize(text, old=False)[1:2] == ["="] else parse(text)


def _trees_from_stdin() -> Iterator[Node]:
    for number, line in enumerate(input_lines(), 1):
        try:
            if line := line.rstrip():
                yield _tree(line)
        except ClassAdParseError as problem:
            raise problem.within("standard input", number) from None


def _ad_in(path: str) -> Entries:
    from classad.loading import open_pasted

    try:
        return first_ad(open_pasted(path, remark), path)
    except ClassAdParseError as problem:
        return _bare_assignments(path, problem)


def _bare_assignments(path: str, problem: ClassAdParseError) -> Entries:
    """classad_eval also takes a file of `a = 1; b = 2`, which is none of the formats."""
    try:
        with open(path, encoding="utf-8-sig", errors="surrogateescape") as file:
            return parse_assignments(file.read(limits.MAX_EXPRESSION_LENGTH + 1)).entries
    except (ClassAdParseError, OSError):
        raise problem from None
