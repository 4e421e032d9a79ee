"""What `match` and `explain` share: how an expression is compared, and lines from standard input."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from sgeexpr.common import files
from sgeexpr.common.diagnostics import Word
from sgeexpr.wildcard import HostNaming
from sgeexpr.wildcard.expression import TYPES

MAX_LINE_LENGTH = 65_536


def add_comparison(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--type",
        type=str.upper,
        choices=TYPES,
        help="the type of the complex; CSTRING and HOST ignore case "
        "(default: STRING, or HOST with --ignore-fqdn or --default-domain)",
    )
    parser.add_argument(
        "--ignore-fqdn", action="store_true", help="cut host names and patterns at the first dot"
    )
    parser.add_argument(
        "--default-domain",
        metavar="DOMAIN",
        help="append this domain to host names and patterns that have no dot",
    )


def comparison(args: Namespace) -> tuple[str, HostNaming]:
    about_hosts = args.ignore_fqdn or args.default_domain
    if about_hosts and args.type not in (None, "HOST"):
        args.parser.error("--ignore-fqdn and --default-domain apply only to --type HOST")
    type = args.type or ("HOST" if about_hosts else "STRING")
    return type, HostNaming(args.ignore_fqdn, args.default_domain)


def expression_word(parser: ArgumentParser, text: str) -> Word:
    if not text:
        parser.error("the expression is empty")
    return Word.of(text, "<expression>")


def input_lines(parser: ArgumentParser) -> Iterator[str]:
    """The lines of standard input that are not blank, without the blanks around them."""
    for number, line in enumerate(files.input_lines(MAX_LINE_LENGTH + 1), 1):
        if len(line) > MAX_LINE_LENGTH:
            parser.error(f"line {number} of standard input is longer than {MAX_LINE_LENGTH} characters")
        if "\0" in line:
            parser.error(f"line {number} of standard input holds a NUL byte; give it as UTF-8 text")
        if line := line.strip(" \t\n\ufeff"):
            yield line
