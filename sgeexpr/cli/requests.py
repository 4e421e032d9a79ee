"""The arguments of the commands that take a request as qsub does."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sgeexpr.request import Request

WORDS = "[qsub options] [SCRIPT [ARGUMENT...]]"


def add_request(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--command",
        choices=("qsub", "qrsh", "qsh", "qlogin"),
        default="qsub",
        help="read the options as this command does (default: qsub)",
    )
    parser.add_argument(
        "--defaults",
        action="append",
        metavar="FILE",
        help="an sge_request file (may be repeated, weakest first); default: those that qsub would read here",
    )
    parser.add_argument(
        "--no-defaults", action="store_const", const=[], dest="defaults", help="read no sge_request file"
    )
    parser.add_argument(
        "--alter",
        metavar="OPTIONS",
        help="change the request as qalter would with these options; quote them as one argument",
    )


def read_request(args: Namespace) -> Request:
    """Raises RequestError for a file that cannot be read. Other problems are the request's diagnostics."""
    from sgeexpr.codes.options import UNREADABLE
    from sgeexpr.errors import RequestError
    from sgeexpr.request import default_files, from_command_line

    defaults = default_files() if args.defaults is None else args.defaults
    request = from_command_line(args.words, command=args.command, defaults=defaults)
    if any(diagnostic.code == UNREADABLE.id for diagnostic in request.diagnostics):
        raise RequestError(*request.diagnostics)
    return request if args.alter is None else request.altered(args.alter)
