"""What the commands that print findings share: their options, the files that they read, and their output."""

import os
import sys
import textwrap
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import NamedTuple, TextIO

from sgeexpr.common.diagnostics import Code, Diagnostic, Severity
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.common.output import FINDING, FINE, add_format, remark, show_diagnostics, show_json, show_lines


class Linter(NamedTuple):
    """A program whose result is a list of findings, with the catalogue of their codes."""

    name: str
    version: str
    catalogue: Callable[[], Mapping[str, Code]]

    def add_options(self, parser: ArgumentParser) -> None:
        """Add `--ignore` and `--format`."""
        parser.add_argument(
            "--ignore",
            type=self._codes,
            action="extend",
            default=[],
            metavar="CODES",
            help="do not report these codes; separate them with commas",
        )
        add_format(parser, "sarif")

    def _codes(self, text: str) -> list[str]:
        codes = text.upper().replace(",", " ").split()
        if unknown := [code for code in codes if code not in self.catalogue()]:
            raise ArgumentTypeError(f"there is no code {listing(unknown)}")
        return codes

    def report(
        self,
        findings: Iterable[Diagnostic],
        args: Namespace,
        subject: str,
        *,
        file: str = ".",
        stream: TextIO | None = None,
    ) -> int:
        """Print the findings that `--ignore` leaves, as `--format` asks, and return the exit status.

        `subject` ends the summary, as in "2 warnings in 3 files". SARIF needs a place for every finding,
        so one that has none is put at the start of `file`. Text goes to `stream`, or to standard output.
        """
        found = [finding for finding in findings if finding.code not in args.ignore]
        if args.format == "sarif":
            from sgeexpr.common.diagnostics import sarif

            show_json(sarif.log(found, self.catalogue(), self.name, self.version, file))
        elif args.format == "json":
            show_json([finding.to_dict() for finding in found])
        else:
            show_diagnostics(found, stream or sys.stdout)
            remark(_summary(found, subject))
        return FINDING if any(finding.severity is not Severity.NOTE for finding in found) else FINE


def _summary(found: Sequence[Diagnostic], subject: str) -> str:
    counts = Counter(finding.severity for finding in found)
    kinds = listing(counted(counts[severity], severity) for severity in Severity if counts[severity])
    fixable = sum(1 for finding in found if finding.fix and finding.fix.safe)
    return f"{kinds or 'no findings'} in {subject}" + (f"; --fix mends {fixable}" if fixable else "")


def explain_code(code: Code, as_json: bool) -> None:
    """Print a code's entry in the catalogue, with its examples."""
    if as_json:
        show_json(asdict(code))
        return
    explanation = textwrap.wrap(code.explanation, 79, break_long_words=False, break_on_hyphens=False)
    show_lines([f"{code.id} ({code.severity}): {code.title}", "", *explanation])
    where = " on the example cluster" if code.on_cluster else ""
    for label, script in ((f"This draws it{where}:", code.firing), ("This does not:", code.quiet)):
        if script:
            lines = (line if len(line) < 100 else f"{line[:72]}..." for line in script.splitlines())
            show_lines(["", label, *(f"  {line}" for line in lines)])


def named_files(paths: Iterable[str], on_error: Callable[[OSError], None]) -> dict[str, bool]:
    """Each file once: True for one that `paths` names, and False for one that lies in a folder there."""
    files: dict[str, bool] = {}
    for path in paths:
        if os.path.isdir(path):
            files |= {file: files.get(file, False) for file in files_under(path, on_error)}
        else:
            files[os.path.normpath(path)] = True
    return files


def files_under(folder: str, on_error: Callable[[OSError], None]) -> Iterator[str]:
    """The files of a folder, in name order. Hidden folders and links to folders are passed over."""
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (os.path.normpath(os.path.join(parent, name)) for name in sorted(names))
