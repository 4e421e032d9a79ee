"""Find mistakes in job scripts and sge_request files. No cluster is needed.

The comment `# sgeexpr: ignore[SGE401]` switches a finding off on its line or,
standing alone, on the next; `# sgeexpr: ignore-file[SGE401]` in the whole file.
Notes do not affect the exit status.
"""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from sgeexpr import __version__
from sgeexpr.cli.common import add_cluster, add_user, optional_cluster
from sgeexpr.codes import catalogue
from sgeexpr.common.diagnostics import Diagnostic, Source
from sgeexpr.common.diagnostics.text import printable
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.common.files import standard_input, write_atomically
from sgeexpr.common.linting import Linter, named_files
from sgeexpr.common.output import FINDING, FINE, MISUSE, remark, show_diagnostics
from sgeexpr.errors import RequestError
from sgeexpr.lint import discovery, lint_request
from sgeexpr.lint.run import fixed
from sgeexpr.request import Request
from sgeexpr.request.reading import STDIN, encoded, read_file, read_stream

LINTER = Linter("sgeexpr", __version__, catalogue)
EXAMPLE = """
sgeexpr lint job.sh pipelines/
sgeexpr lint --diff job.sh
sgeexpr lint --cluster example --format sarif .
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="a script, a folder, or - for standard input"
    )
    change = parser.add_mutually_exclusive_group()
    change.add_argument(
        "--fix", action="store_true", help="make the safe fixes; standard input goes to output"
    )
    change.add_argument("--diff", action="store_true", help="print what --fix would change, and nothing else")
    parser.add_argument("--jobs-only", action="store_true", help="skip named files that have no directive")
    LINTER.add_options(parser)
    add_cluster(parser)
    add_user(parser)


def run(args: Namespace) -> int:
    if args.format != "text" and (args.diff or (args.fix and "-" in args.paths)):
        args.parser.error(f"--format {args.format} needs standard output, which the changed text takes")
    linter = _Run(args)
    found = [diagnostic for source in linter.sources() for diagnostic in linter.treat(source)]
    if args.diff:
        status = FINDING if linter.changed else FINE
    else:
        stream = sys.stderr if args.fix and "-" in args.paths else sys.stdout
        status = LINTER.report(found, args, counted(linter.files, "file"), stream=stream)
    return MISUSE if linter.failed else status


class _Run:
    """One run over many files. A file that cannot be read or written does not stop it."""

    def __init__(self, args: Namespace) -> None:
        self._args = args
        self._cluster = optional_cluster(args)
        self.files = 0
        self.changed = self.failed = False

    def sources(self) -> Iterator[Source]:
        for path, named in named_files(self._args.paths, self._fail).items():
            whatever_it_holds = named and not (self._args.jobs_only and os.path.exists(path))
            try:
                if path == "-":
                    yield read_stream(standard_input(), STDIN)
                elif whatever_it_holds or discovery.is_for_grid_engine(path):
                    yield read_file(path)
            except (OSError, RequestError) as error:
                self._fail(error)

    def treat(self, source: Source) -> list[Diagnostic]:
        """The findings that remain."""
        self.files += 1
        if self._args.fix or self._args.diff:
            mended = fixed(source, self._findings)
            self.changed |= mended != source
            if self._args.diff:
                _write_out(_diff(source, mended))
            elif self._save(source, mended):
                source = mended
        return self._findings(source)

    def _save(self, source: Source, mended: Source) -> bool:
        if source.name == STDIN:
            _write_out(mended.text)
        elif mended != source:
            try:
                write_atomically(Path(source.name), encoded(mended.text))
            except OSError as error:
                self._fail(error)
                return False
            remark(f"fixed {source.name}")
        return True

    def _findings(self, source: Source) -> list[Diagnostic]:
        if discovery.is_request_file(source.name):
            request = Request.from_defaults(source)
        else:
            request = Request.from_text(source.text, name="-" if source.name == STDIN else source.name)
        found = self._on_cluster(request) if self._cluster else lint_request(request)
        return [diagnostic for diagnostic in found if diagnostic.code not in self._args.ignore]

    def _on_cluster(self, request: Request) -> Sequence[Diagnostic]:
        from sgeexpr.checking import check

        return check(request, self._cluster, user=self._args.user, groups=self._args.groups).diagnostics

    def _fail(self, error: OSError | RequestError) -> None:
        self.failed = True
        if isinstance(error, OSError):
            remark(f"sgeexpr: {error.filename}: {error.strerror}")
        else:
            show_diagnostics(error.diagnostics)


def _diff(old: Source, new: Source) -> str:
    import re
    from difflib import unified_diff

    before, after = (re.findall(r".*\n|.+", source.text) for source in (old, new))
    lines = unified_diff(before, after, old.name, new.name)
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )


def _write_out(text: str) -> None:
    """Byte for byte, unless a person is reading."""
    if sys.stdout.isatty():
        sys.stdout.write(printable(text))
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(encoded(text))
