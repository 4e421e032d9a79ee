"""Print the values that a wildcard expression matches, as grep prints lines.

The exit status is 0 if any value matches, 1 if none does, and 2 for a syntax error.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from sgeexpr.cli.expressions import add_comparison, comparison, expression_word, input_lines
from sgeexpr.common.output import FINDING, FINE, add_format, remark, show, show_diagnostics, show_json
from sgeexpr.wildcard import Expression, findings

EXAMPLE = """
sgeexpr match 'lx*&!*arm*' lx-amd64 lx-arm64 sol-sparc64
qconf -sel | sgeexpr match --ignore-fqdn 'node0[1-4]|gpu*'
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "expression", metavar="EXPR", help="a wildcard expression, in quotes: patterns joined by ! & | ( )"
    )
    parser.add_argument(
        "values",
        nargs="*",
        default=["-"],
        metavar="VALUE",
        help="a value to test; with none, or -, each line of standard input is tested",
    )
    add_comparison(parser)
    add_format(parser)


def run(args: Namespace) -> int:
    type, naming = comparison(args)
    word = expression_word(args.parser, args.expression)
    matches = Expression.parse(word).matcher(type, naming)
    found = findings(word, type, naming)
    if args.format == "json":
        results = [{"value": value, "matches": matches(value)} for value in _values(args)]
        diagnostics = [finding.to_dict() for finding in found]
        show_json({"expression": word.text, "type": type, "values": results, "diagnostics": diagnostics})
        return FINE if any(result["matches"] for result in results) else FINDING
    show_diagnostics(found)
    status = FINDING
    for value in filter(matches, _values(args)):
        show(value)
        status = FINE
    return status


def _values(args: Namespace) -> Iterator[str]:
    for value in args.values:
        if value != "-":
            yield value
        elif first := next(lines := input_lines(args.parser), None):
            yield first
            yield from lines
        else:
            remark("sgeexpr match: standard input holds no values")
