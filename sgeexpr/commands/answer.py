"""What an offline command is asked, and what it gives back."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sgeexpr.codes.options import UNKNOWN_OPTION
from sgeexpr.common.diagnostics import Diagnostic, Severity, Word
from sgeexpr.errors import RequestError
from sgeexpr.matching.filters import read_options
from sgeexpr.matching.missing_facts import lacking
from sgeexpr.model import Configuration, Fact
from sgeexpr.request import Option
from sgeexpr.request.lists import split_queues
from sgeexpr.request.scanner import Syntax
from sgeexpr.request.words import command_line

Row = dict[str, object]


class Answer(NamedTuple):
    """One result in two forms, of which a caller takes one. Either may be made as it is read."""

    lines: Iterable[str]
    rows: Iterable[Row]
    # Whole once the result has been read. With an error among them, the real command would exit with 1.
    diagnostics: list[Diagnostic]
    remarks: Sequence[str] = ()


class Grammar(NamedTuple):
    """A command's options."""

    options: Mapping[str, Syntax]
    unsupported: str = ""  # those of the real command that sgeexpr lacks, between blanks

    def read(self, args: Iterable[str]) -> list[Option]:
        """Raises RequestError."""
        args = list(args)
        for word in command_line(args):
            if word.text in self.unsupported.split():
                advice = "use --format json" if word.text == "-xml" else f"it takes {' '.join(self.options)}"
                raise RequestError(UNKNOWN_OPTION(f"{word} is not supported offline", word.span, advice))
        return read_options(args, self.options)


def is_argument(text: str) -> bool:
    return not text.startswith("-")


def items(options: Iterable[Option], name: str) -> list[Word]:
    """Of all the lists that follow an option."""
    return [
        item for each in options if each.name == name for word in each.args for item in split_queues(word)
    ]


def passed_over(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """With warnings in place of errors, for faults past which the real command goes on."""
    return [
        replace(each, severity=Severity.WARNING) if each.severity is Severity.ERROR else each
        for each in diagnostics
    ]


def gaps(configuration: Configuration, subject: str, *needed: Fact) -> list[Diagnostic]:
    """A warning, if what is printed of a subject rests on facts that the dump lacks."""
    missing = configuration.missing.intersection(needed)
    return [lacking(subject, missing, Severity.WARNING)] if missing else []
