"""Put a wildcard expression into words, or say what a finding's code means.

An expression comes with a value that matches, one that does not, and its likely mistakes; the exit status
is 1 if there is a warning. With no argument, all codes are listed.
"""

import re
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from itertools import islice

from sgeexpr.cli.expressions import add_comparison, comparison, expression_word, input_lines
from sgeexpr.codes import catalogue
from sgeexpr.common.diagnostics import Severity, Word
from sgeexpr.common.linting import explain_code
from sgeexpr.common.output import FINDING, FINE, add_format, show, show_diagnostics, show_json, show_lines
from sgeexpr.wildcard import Expression, HostNaming, findings
from sgeexpr.wildcard.analysis import analyse
from sgeexpr.wildcard.descriptions import describe

EXAMPLE = """
sgeexpr explain '!(lx*|sol*)&*64*'
sgeexpr explain --ignore-fqdn '*.chem.example.edu'
sgeexpr explain SGE011
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "subject",
        nargs="?",
        metavar="EXPR|CODE",
        help="an expression, a code, or - for a line of standard input",
    )
    add_comparison(parser)
    add_format(parser)


def run(args: Namespace) -> int:
    subject = _only_line(args.parser) if args.subject == "-" else args.subject
    as_json = args.format == "json"
    if subject is None:
        _list_codes(as_json)
    elif not re.fullmatch(r"SGE[0-9]+", subject, re.IGNORECASE):
        return _explain_expression(expression_word(args.parser, subject), *comparison(args), as_json)
    elif code := catalogue().get(subject.upper()):
        explain_code(code, as_json)
    else:
        args.parser.error(f"there is no code {subject}; `sgeexpr explain` lists them all")
    return FINE


def _only_line(parser: ArgumentParser) -> str:
    lines = list(islice(input_lines(parser), 2))
    if len(lines) != 1:
        parser.error("expected one expression or code on standard input")
    return lines[0]


def _explain_expression(word: Word, type: str, naming: HostNaming, as_json: bool) -> int:
    expression = Expression.parse(word)
    meaning = f"Matches a value that {describe(expression.normalised(type, naming))}."
    analysis, found = analyse(expression, type, naming), findings(word, type, naming)
    if as_json:
        show_json(
            {
                "expression": word.text,
                "type": type,
                "meaning": meaning,
                "matching": analysis.matching,
                "not_matching": analysis.failing,
                "complete": analysis.complete,
                "diagnostics": [finding.to_dict() for finding in found],
            }
        )
    else:
        show_lines([meaning, *_treatment(type, naming)])
        for label, value in (("matches:", analysis.matching), ("does not match:", analysis.failing)):
            absent = "(no value)" if analysis.complete else "(no value found)"
            show(f"  {label:15} {absent if value is None else value}")
        if not analysis.complete:
            show("The expression is too complex to be analysed in full.")
        show_diagnostics(found, sys.stdout)
    return FINDING if any(finding.severity is not Severity.NOTE for finding in found) else FINE


def _treatment(type: str, naming: HostNaming) -> list[str]:
    """What happens to a value before it is compared."""
    if naming.ignore_fqdn:
        return ["Case is ignored, and a name is cut at its first dot."]
    if naming.default_domain:
        return [f'Case is ignored, and a name with no dot gets ".{naming.default_domain}".']
    return ["Case is ignored."] if type in ("CSTRING", "HOST") else []


def _list_codes(as_json: bool) -> None:
    codes = catalogue().values()
    if as_json:
        show_json([asdict(code) for code in codes])
    else:
        show_lines(f"{code.id}  {code.severity:7}  {code.title}" for code in codes)
