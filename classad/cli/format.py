"""Lay out a long expression over several lines, to show its structure.

EXPR is in old syntax, as in a configuration or in the output of condor_status -long, and may be a whole line
such as "Start = ...". With --my-file, the parts that need only that ad are evaluated first, which leaves
what depends on the other ad.
"""

from __future__ import annotations

import re
from argparse import ArgumentParser, Namespace

from classad.cli.common import first_ad
from classad.config.configuration import Config
from classad.errors import ClassAdValueError
from classad.evaluation.flatten import flatten
from classad.formats.source import read_text, source_name
from classad.loading import open_ads
from classad.macros.statements import whole
from classad.syntax.layout import lay_out
from classad.syntax.nodes import Attribute, Node
from classad.syntax.parser import parse
from sgeexpr.common.output import FINE, remark, show_data

EXAMPLE = """
condor_config_val START | classad format -
classad format START --my-file slot.ad
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("expression", metavar="EXPR", help='"-" is standard input')
    parser.add_argument(
        "--my-file", "-my-file", metavar="FILE", help="take MY from this ad, submit file or configuration"
    )
    parser.add_argument("--width", type=int, default=100, metavar="N", help="the longest line (default: 100)")


def run(args: Namespace) -> int:
    if args.expression == args.my_file == "-":
        args.parser.error("only one of the expression and the ad can be standard input")
    text = whole(read_text("-"), "<stdin>") if args.expression == "-" else args.expression
    name = re.match(r"\s*([\w.+]+)\s*=(?![=?!])\s*", text)
    text = re.sub(r"\\\n", "\n", text[name.end() if name else 0 :]).rstrip()
    tree = parse(text, old=True)
    if args.my_file:
        kind, ads = open_ads(args.my_file, None, metronome=False, warn=remark)
        ad = first_ad(ads, args.my_file)
        if isinstance(tree, Attribute) and tree.name.lower() not in ad:
            tree = _setting(tree.name, args.my_file, kind == "config")
        tree = flatten(tree, ad)
    show_data(lay_out(tree, args.width, old=True))
    return FINE


def _setting(name: str, path: str, is_config: bool) -> Node:
    """A configuration also holds expressions that its slots do not advertise, such as `PREEMPT`."""
    value = Config.load(path).get(name) if is_config and path != "-" else None
    if value is None:
        raise ClassAdValueError(f"{source_name(path)} does not define {name}")
    return parse(value, old=True)
