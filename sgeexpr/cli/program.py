"""A command with subcommands: dispatch, help, completion, and an end without a traceback.

A subcommand's module has a docstring, an `EXAMPLE`, `configure(parser)` and `run(args) -> int`. If it
sets `WORDS` (their usage text), every argument but its own `--options` reaches it untouched in
`args.words`, since argparse would misread scheduler options.
"""

import argparse
import gc
import io
import os
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from sgeexpr.cli.output import MISUSE, remark, show_diagnostics
from sgeexpr.errors import Error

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

    def main(self, argv: Sequence[str] | None = None) -> int:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        try:
            status = self._dispatch(list(sys.argv[1:] if argv is None else argv))
            sys.stdout.flush()
        except Error as error:
            show_diagnostics(error.diagnostics)
            return MISUSE
        except KeyboardInterrupt:
            return _INTERRUPTED
        except BrokenPipeError:
            _abandon_stdout()
            return _PIPE_CLOSED
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            remark(f"{self.name}: {place}{error.strerror or error}")
            _abandon_stdout()
            return MISUSE
        return status

    def _dispatch(self, argv: list[str]) -> int:
        if not argv or argv[0] not in self.commands:
            return self._run_own(argv)
        name, *rest = argv
        module = import_module(f"{self.package}.{name}")
        parser = argparse.ArgumentParser(prog=f"{self.name} {name}", allow_abbrev=False, add_help=False)
        _configure(parser, module)
        own, words = _separate(parser, rest) if hasattr(module, "WORDS") else (rest, [])
        args = parser.parse_intermixed_args(own, argparse.Namespace(words=words, parser=parser))
        return int(module.run(args))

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
        completion = subparsers.add_parser("completion", help="print a script for shell completion")
        completion.add_argument("shell", choices=("bash", "zsh", "tcsh"))
        _set_example(completion, f'eval "$({self.name} completion bash)"')
        shell = parser.parse_args(argv or ["--help"]).shell

        import shtab

        for name, subparser in parsers.items():
            _configure(subparser, import_module(f"{self.package}.{name}"))
        print(shtab.complete(parser, shell))
        return 0


def _configure(parser: argparse.ArgumentParser, module: ModuleType) -> None:
    parser.description = module.__doc__
    _set_example(parser, module.EXAMPLE)
    takes_words = hasattr(module, "WORDS")
    flags = ("--help", "-help") if takes_words else ("-h", "--help")  # -h is a scheduler option
    parser.add_argument(*flags, action="help", help="show this text")
    if takes_words:
        parser.usage = f"%(prog)s [--options] {module.WORDS}"
    module.configure(parser)


def _set_example(parser: argparse.ArgumentParser, example: str) -> None:
    # Left to find the width itself, argparse loads shutil and the compressors at every start.
    parser.formatter_class = partial(argparse.RawDescriptionHelpFormatter, width=_HELP_WIDTH)
    parser.epilog = "example:\n" + "\n".join(f"  {line}" for line in example.strip().splitlines())


def _separate(parser: argparse.ArgumentParser, argv: list[str]) -> tuple[list[str], list[str]]:
    """Our own options, and the other words. `--` ends our options."""
    own: list[str] = []
    words: list[str] = []
    remaining = iter(argv)
    for word in remaining:
        action = parser._option_string_actions.get(word.partition("=")[0])
        if word == "--":
            words.extend(remaining)
        elif action is None:
            words.append(word)
        elif action.nargs == 0 or "=" in word:
            own.append(word)
        else:
            value = next(remaining, None)
            own.append(word if value is None else f"{word}={value}")
    return own, words


def _abandon_stdout() -> None:
    """Keep the interpreter's last flush from failing again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
