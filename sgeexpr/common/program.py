"""A command with subcommands: dispatch, help, completion, and an end without a traceback.

A subcommand's module has a docstring, an `EXAMPLE`, `configure(parser)` and `run(args) -> int`. If it
sets `WORDS` (their usage text), every argument but its own `--options` reaches it untouched in
`args.words`, since argparse would misread scheduler options. If it has `split(words)`, that returns the
words for argparse and whatever it made of the others, which reaches `run` as `args.scanned`.
"""

import argparse
import gc
import io
import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from sgeexpr.common.output import MISUSE, remark, show_diagnostics

_INTERRUPTED, _PIPE_CLOSED = 130, 141
_HELP_WIDTH = 100
_OBJECTS_BETWEEN_COLLECTIONS = 200_000  # by default, a fifth of loading a big dump goes to the collector


class Program(NamedTuple):
    name: str
    version: str
    description: str
    example: str
    package: str
    commands: Mapping[str, str]
    error: type[Exception]  # the root of the exceptions that mean bad input
    homes: Mapping[str, str] = {}  # for a subcommand that is an object in a shared module, that module's name

    def main(self, argv: Sequence[str] | None = None) -> int:
        _prepare_streams()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        try:
            status = self._dispatch(list(sys.argv[1:] if argv is None else argv))
            sys.stdout.flush()
        except KeyboardInterrupt:
            return _INTERRUPTED
        except BrokenPipeError:
            _abandon_stdout()
            return _PIPE_CLOSED
        except (self.error, OSError) as error:
            _abandon_stdout()
            with suppress(OSError):
                self._report(error)
            return MISUSE
        return status

    def _report(self, error: Exception) -> None:
        if diagnostics := getattr(error, "diagnostics", None):
            show_diagnostics(diagnostics)
        elif isinstance(error, OSError) and error.strerror:
            remark(f"{self.name}: {f'{error.filename}: ' if error.filename else ''}{error.strerror}")
        else:
            remark(f"{self.name}: {error}")

    def _load(self, name: str) -> ModuleType:
        module = import_module(f"{self.package}.{self.homes.get(name, name)}")
        return getattr(module, name) if name in self.homes else module

    def _dispatch(self, argv: list[str]) -> int:
        if not argv or argv[0] not in self.commands:
            return self._run_own(argv)
        name, *rest = argv
        module = self._load(name)
        parser = argparse.ArgumentParser(prog=f"{self.name} {name}", allow_abbrev=False, add_help=False)
        _configure(parser, module)
        own, words = _separate(parser, rest, keep_unknown=not hasattr(module, "WORDS"))
        own, scanned = module.split(own) if hasattr(module, "split") else (own, None)
        given = argparse.Namespace(words=words, scanned=scanned, parser=parser)
        return int(module.run(parser.parse_intermixed_args(own, given)))

    def _run_own(self, argv: list[str]) -> int:
        """--help, --version and `completion`."""
        parser = argparse.ArgumentParser(self.name, description=self.description)
        _set_example(parser, self.example)
        parser.add_argument("--version", action="version", version=f"{self.name} {self.version}")
        subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
        parsers = {
            name: subparsers.add_parser(name, help=summary, add_help=False)
            for name, summary in self.commands.items()
        }
        completion = subparsers.add_parser(
            "completion",
            help="print a script for shell completion",
            description="Print a script that lets a shell complete the commands and their options.",
        )
        completion.add_argument("shell", choices=("bash", "zsh", "tcsh"))
        _set_example(completion, f'eval "$({self.name} completion bash)"')
        shell = parser.parse_args(argv or ["--help"]).shell

        import shtab

        for name, subparser in parsers.items():
            _configure(subparser, self._load(name))
        print(shtab.complete(parser, shell))
        return 0


def _configure(parser: argparse.ArgumentParser, module: ModuleType) -> None:
    parser.description = module.__doc__
    _set_example(parser, module.EXAMPLE)
    takes_words = hasattr(module, "WORDS")
    flags = ("--help", "-help") if takes_words else ("-h", "--help", "-help")  # qsub has -h
    parser.add_argument(*flags, action="help", help="show this text")
    if takes_words:
        parser.usage = f"%(prog)s [--options] {module.WORDS}"
    module.configure(parser)


def _set_example(parser: argparse.ArgumentParser, example: str) -> None:
    # Left to find the width itself, argparse loads shutil and the compressors at every start.
    parser.formatter_class = partial(argparse.RawDescriptionHelpFormatter, width=_HELP_WIDTH)
    parser.epilog = "example:\n" + "\n".join(f"  {line}" for line in example.strip().splitlines())


def _separate(
    parser: argparse.ArgumentParser, argv: list[str], keep_unknown: bool
) -> tuple[list[str], list[str]]:
    """The words for argparse, and the others. `--` ends our options.

    `-constraint -Cpus<0` becomes `-constraint=-Cpus<0`, since argparse would see two options.
    """
    own: list[str] = []
    words = own if keep_unknown else []
    remaining = iter(argv)
    for word in remaining:
        action = parser._option_string_actions.get(word.partition("=")[0])
        if word == "--":
            words += [word] * keep_unknown + list(remaining)
        elif action is None:
            words.append(word)
        elif action.nargs is not None or "=" in word or (value := next(remaining, None)) is None:
            own.append(word)
        else:
            own += [f"{word}={value}"] if value.startswith("-") and value != "-" else [word, value]
    return own, [] if keep_unknown else words


def _prepare_streams() -> None:
    """Files and pipes get UTF-8, with stray bytes as they came. A terminal gets what it can show."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed by the caller, as a daemon may do
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8", errors="replace"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            if name == "stdout" and not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors="surrogateescape")
            else:
                stream.reconfigure(errors="backslashreplace")


def _abandon_stdout() -> None:
    """Keep the interpreter's last flush from failing again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
