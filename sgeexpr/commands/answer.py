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
    """A command's result, as lines of text and as rows for JSON.

    A caller reads only one of the two, since they may share a stream of records.
    """

    lines: Iterable[str]
    rows: Iterable[Row]
    # Whole once the result has been read. With an error among them, the real command would exit with 1.
    diagnostics: list[Diagnostic]
    remarks: Sequence[str] = ()


class Grammar(NamedTuple):
    """The options that a command takes."""

    options: Mapping[str, Syntax]
    unsupported: str = ""  # those of the real command that sgeexpr lacks, between blanks

    def read(self, args: Iterable[str]) -> list[Option]:
        """Read a command line. Raises RequestError for a mistake, or an option that is not supported."""
        args = list(args)
        for word in command_line(args):
            if word.text in self.unsupported.split():
                advice = "use --format json" if word.text == "-xml" else f"it takes {' '.join(self.options)}"
                raise RequestError(UNKNOWN_OPTION(f"{word} is not supported offline", word.span, advice))
        return read_options(args, self.options)


def is_argument(text: str) -> bool:
    """Whether a word is an option's argument, and not the next option."""
    return not text.startswith("-")


def items(options: Iterable[Option], name: str) -> list[Word]:
    """The items of all the lists that follow an option of this name."""
    return [
        item for each in options if each.name == name for word in each.args for item in split_queues(word)
    ]


def passed_over(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Turn errors into warnings, for the faults past which the real command goes on."""
    return [
        replace(each, severity=Severity.WARNING) if each.severity is Severity.ERROR else each
        for each in diagnostics
    ]


def gaps(configuration: Configuration, subject: str, *needed: Fact) -> list[Diagnostic]:
    """Warn that a subject cannot be shown in full, if the dump lacks one of the needed facts."""
    missing = configuration.missing.intersection(needed)
    return [lacking(subject, missing, Severity.WARNING)] if missing else []
