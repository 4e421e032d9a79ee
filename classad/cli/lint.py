"""Find mistakes in submit files, configuration and ads.

In a folder, only the files that are HTCondor's by name and content are read. The comment
`# classad: ignore[CAD106]` on a line of its own switches a finding off for the next statement, and
`# classad: ignore-file[CAD106]` for the whole file. The exit status is 1 if there is an error or a warning.
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from classad import __version__
from classad.cli.common import read_config
from classad.errors import ClassAdParseError
from classad.linter.codes import catalogue
from classad.linter.run import is_for_htcondor, lint_file, slots_from
from sgeexpr.common.diagnostics import Diagnostic
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.common.linting import Linter, explain_code, named_files
from sgeexpr.common.output import FINE, MISUSE, remark

EXAMPLE = """
classad lint job.sub
condor_status -long | classad lint job.sub --slots -
classad lint /etc/condor/config.d --format sarif
"""

_LINTER = Linter("classad", __version__, catalogue)


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="FILE", help='a file, a folder, or "-" for standard input')
    add("--slots", metavar="FILE", help="check jobs against these slot ads, or a machine's configuration")
    add(
        "--config",
        metavar="FILE",
        help="accept the submit commands and templates that this configuration adds",
    )
    add("--htcondor-only", action="store_true", help="skip each FILE that is not one of HTCondor's")
    add("--explain", metavar="CODE", type=str.upper, help="say what a code such as CAD106 means, and stop")
    _LINTER.add_options(parser)


def run(args: Namespace) -> int:
    if args.explain:
        if args.explain not in catalogue():
            args.parser.error(f"there is no code {args.explain}")
        explain_code(catalogue()[args.explain], args.format == "json")
        return FINE
    if not args.paths:
        args.parser.error("name a file or a folder")
    if [*args.paths, args.slots, args.config].count("-") > 1:
        args.parser.error("only one file can be standard input")
    slots, config = slots_from(args.slots), read_config(args.config)
    failures: list[Exception] = []
    found: dict[Diagnostic, None] = {}  # a file that several include is reported once
    count = 0
    for path, named in named_files(args.paths, failures.append).items():
        try:
            if (named and not args.htcondor_only) or is_for_htcondor(path):
                found |= dict.fromkeys(lint_file(path, slots, config))
                count += 1
        except (OSError, ClassAdParseError) as error:
            failures.append(error)
    for failure in failures:
        remark(
            f"classad: {failure.filename}: {failure.strerror}"
            if isinstance(failure, OSError)
            else f"classad: {failure}"
        )
    status = _LINTER.report(found, args, counted(count, "file"))
    return MISUSE if failures else status
