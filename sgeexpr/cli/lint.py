"""Find mistakes in job scripts, in scripts that write or submit jobs, and in sge_request files.

No cluster is needed, but with --cluster the site's own names are checked too. The comment
`# sgeexpr: ignore[SGE401]` switches a finding off on its own line or, if it stands alone, on
the next line. `# sgeexpr: ignore-file[SGE401]` switches it off in the whole file. The exit status
is 1 if there is an error or a warning; notes do not count.
"""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterator
from pathlib import Path
from shlex import quote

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
from sgeexpr.lint.paths import missing_folders
from sgeexpr.lint.run import fixed, lint_source, options_given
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
        "paths", nargs="+", metavar="PATH", help="a script, a folder to search, or - for standard input"
    )
    change = parser.add_mutually_exclusive_group()
    change.add_argument(
        "--fix", action="store_true", help="make the safe fixes in place; with -, print the fixed script"
    )
    change.add_argument("--diff", action="store_true", help="print what --fix would change, and nothing else")
    parser.add_argument(
        "--jobs-only", action="store_true", help="skip named files that have no directive or qsub line"
    )
    parser.add_argument(
        "--folders",
        action=BooleanOptionalAction,
        default=bool(os.environ.get("SGE_ROOT")),
        help="look for the folders of -wd, -o and -e on this host (default: only if $SGE_ROOT is set)",
    )
    LINTER.add_options(parser)
    add_cluster(parser)
    add_user(parser)


def run(args: Namespace) -> int:
    if args.format != "text" and (args.diff or (args.fix and "-" in args.paths)):
        args.parser.error(f"--format {args.format} needs standard output, which the changed text takes")
    linter = _Run(args)
    found = dict.fromkeys(finding for source in linter.sources for finding in linter.treat(source))
    if args.diff:
        status = FINDING if linter.changed else FINE
    elif linter.failed and not linter.sources and args.format == "text":
        status = MISUSE  # "no findings" would be false comfort
    else:
        stream = sys.stderr if args.fix and "-" in args.paths else sys.stdout
        names = [source.name for source in linter.sources]
        files = counted(len(names), "file") if names else "0 files: none has a #$ directive or a qsub line"
        status = LINTER.report(found, args, files, file=names[0] if names else ".", stream=stream)
    return MISUSE if linter.failed else status


class _Run:
    """One run over many files. A file that cannot be read or written does not stop it."""

    def __init__(self, args: Namespace) -> None:
        self._args = args
        self._cluster = optional_cluster(args)
        self.changed = self.failed = False
        self.sources = list(self._read())
        self._given = options_given(self.sources)

    def _read(self) -> Iterator[Source]:
        paths = [path for path in self._args.paths if self._args.jobs_only or not self._refuse_dump(path)]
        for path, named in named_files(paths, self._fail).items():
            whatever_it_holds = named and not (self._args.jobs_only and os.path.exists(path))
            try:
                if path == "-":
                    yield read_stream(standard_input(), STDIN)
                elif whatever_it_holds or discovery.has_jobs(path):
                    yield read_file(path)
            except (OSError, RequestError) as error:
                self._fail(error)

    def _refuse_dump(self, path: str) -> bool:
        """Say so if a path holds a cluster's configuration and no job, and return whether it does."""
        if not discovery.is_dump(path):
            return False
        self.failed = True
        remark(f"sgeexpr: {path} describes a cluster, and has no job script to lint")
        remark(f"To find the mistakes in that cluster's configuration, run: sgeexpr doctor {quote(path)}")
        return True

    def treat(self, source: Source) -> list[Diagnostic]:
        """Fix a file if that was asked for, and return the findings that remain."""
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
                self.failed = True
                remark(f"sgeexpr: {source.name} was not fixed: {error.strerror}; --diff prints the change")
                return False
            remark(f"fixed {source.name}")
        return True

    def _findings(self, source: Source) -> list[Diagnostic]:
        given = self._given.get(os.path.basename(source.name), ())
        return [
            each for each in lint_source(source, self._judge, given) if each.code not in self._args.ignore
        ]

    def _judge(self, request: Request) -> Iterator[Diagnostic]:
        if self._cluster:
            from sgeexpr.checking import check

            yield from check(
                request, self._cluster, user=self._args.user, groups=self._args.groups
            ).diagnostics
        else:
            yield from lint_request(request, dialect=self._args.dialect)
        # A script that writes or submits a job may well make its folders first.
        if self._args.folders and request.source and request.source.name != STDIN:
            yield from missing_folders(request)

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
    """Print a script byte for byte, but keep its control characters from a terminal."""
    if sys.stdout.isatty():
        sys.stdout.write(printable(text))
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(encoded(text))
