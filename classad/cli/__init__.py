"""The `classad` command: dispatch, help, completion, and an end without a traceback.

A subcommand is a module here with a docstring, an `EXAMPLE`, `configure(parser)` and `run(args) -> int`.
If argparse cannot express its options, it also has `split(words)`, which returns the words for argparse
and whatever it made of the others; that reaches `run` as `args.scanned`.
"""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from types import ModuleType

from classad import __version__
from classad.cli.common import MISUSE, remark, show
from classad.errors import ClassAdException

COMMANDS = {
    "eval": "evaluate expressions, as classad_eval does",
    "query": "list the ads that meet a constraint, as condor_status and condor_q do",
    "match": "list the slots that match a job",
    "analyze": "say why a job matches no slot, and what would change that",
    "convert": "write ads in another format",
    "policy": "work out what a configuration's or a job's policy does",
}
_INTERRUPTED, _PIPE_CLOSED = 130, 141


class _Help(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, width=100)  # asking the terminal would import shutil on every start


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    _prepare_streams()
    try:
        status = _run(words[0], words[1:]) if words and words[0] in COMMANDS else _run_own(words)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _flush_or_abandon_stdout()
        return _PIPE_CLOSED
    except (ClassAdException, OSError) as problem:
        _flush_or_abandon_stdout()
        with suppress(OSError):
            remark(f"classad: {_describe(problem)}")
        return MISUSE
    return status


def _run(name: str, words: list[str]) -> int:
    module = import_module(f"{__name__}.{name}")
    parser = argparse.ArgumentParser(
        f"classad {name}", formatter_class=_Help, allow_abbrev=False, add_help=False
    )
    _configure(parser, module)
    words = _attach_values(parser, words)
    words, scanned = module.split(words) if hasattr(module, "split") else (words, None)
    return int(
        module.run(parser.parse_intermixed_args(words, argparse.Namespace(scanned=scanned, parser=parser)))
    )


def _run_own(words: list[str]) -> int:
    """--help, --version and `completion`."""
    parser = argparse.ArgumentParser("classad", description="Evaluate, query and match HTCondor's ClassAds.")
    _set_example(parser, "classad eval -quiet 'Memory = 2048' 'Memory / 1024 >= 2'")
    parser.add_argument("--version", action="version", version=f"classad {__version__}")
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    parsers = {
        name: subparsers.add_parser(name, help=text, add_help=False) for name, text in COMMANDS.items()
    }
    completion = subparsers.add_parser("completion", help="print a script for shell completion")
    completion.add_argument("shell", choices=("bash", "zsh", "tcsh"))
    _set_example(completion, 'eval "$(classad completion bash)"')
    shell = parser.parse_args(words or ["--help"]).shell

    import shtab

    for name, subparser in parsers.items():
        _configure(subparser, import_module(f"{__name__}.{name}"))
    show(shtab.complete(parser, shell))
    return 0


def _configure(parser: argparse.ArgumentParser, module: ModuleType) -> None:
    parser.description = module.__doc__
    parser.add_argument("-h", "--help", "-help", action="help", help="show this text")
    if hasattr(module, "EXAMPLE"):
        _set_example(parser, module.EXAMPLE)
    module.configure(parser)


def _set_example(parser: argparse.ArgumentParser, example: str) -> None:
    parser.formatter_class = _Help
    parser.epilog = "example:\n" + "\n".join(f"  {line}" for line in example.strip().splitlines())


def _attach_values(parser: argparse.ArgumentParser, words: list[str]) -> list[str]:
    """`-constraint -Cpus<0` becomes `-constraint=-Cpus<0`, since argparse would see two options."""
    attached: list[str] = []
    awaits_value = False
    for word in words:
        if awaits_value and word.startswith("-") and word != "-":
            attached[-1] += f"={word}"
        else:
            attached.append(word)
        action = parser._option_string_actions.get(word)
        awaits_value = not awaits_value and action is not None and action.nargs is None
    return attached


def _prepare_streams() -> None:
    """Files and pipes get UTF-8, with stray bytes as they came. A terminal gets what it can show."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller, as a daemon may do
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            if stream is sys.stdout and not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors="surrogateescape")
            else:
                stream.reconfigure(errors="backslashreplace")


def _describe(problem: Exception) -> str:
    if isinstance(problem, OSError) and problem.strerror:
        return f"{problem.filename}: {problem.strerror}" if problem.filename else problem.strerror
    return str(problem)


def _flush_or_abandon_stdout() -> None:
    """Keep the interpreter's last flush from failing again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
