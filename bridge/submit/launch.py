"""The submit commands that start a job. What they cannot spell is left to a line of /bin/sh."""

import re
from collections.abc import Iterable

from bridge.errors import UNWRITABLE, Error
from bridge.submit import quoting
from bridge.submit.command import Command
from bridge.submit.description import Commands
from bridge.submit.environment import Environment
from bridge.submit.folders import Folders, is_folder_here
from bridge.submit.quoting import ShellCode, Text, is_plain, is_plain_value, quoted, spelt
from sgeexpr.common.diagnostics import Source

MAX_ARGUMENT_BYTES = 2**17 - 1  # Linux starts no program with a longer one

_WIDTH = 100
_NO_BYTES = re.compile(r"[\0\ud800-\udc7f\udd00-\udfff]")
_REDIRECTIONS = {"input": "<", "output": ">>", "error": "2>>"}
_SAVED_SCRIPT = '"$_CONDOR_SCRATCH_DIR/job_script"'
# Grid Engine starts a script once, HTCondor on every machine. The job ends when the first machine is done.
_ONLY_ON_FIRST_MACHINE = '{ [ "$_CONDOR_PROCNO" = 0 ] || exec sleep 2147483647; }'


def launch(folders: Folders, command: Command, environment: Environment, is_parallel: bool) -> Commands:
    code = ShellCode()
    code.commands += [_ONLY_ON_FIRST_MACHINE] * is_parallel
    commands = _files(folders, code) | _variables(environment, code)
    program, *arguments = _argv(command, code)
    if any(len(spelt(word).encode("utf-8", "replace")) > MAX_ARGUMENT_BYTES for word in arguments):
        message = f"the job's command is longer than the limit of {MAX_ARGUMENT_BYTES:,} bytes"
        raise Error(UNWRITABLE(message, None, "save it as a script, and name that file"))
    started: Commands = {"executable": spelt(program), "arguments": _list(map(quoted, arguments))}
    return {name: value for name, value in (started | commands).items() if value}


def _files(folders: Folders, code: ShellCode) -> Commands:
    commands: Commands = {}
    working = folders.working
    if working and (quoting.HOST in working or not is_plain_value(working)):
        code.commands.append(f"cd {code.word(working)}")
    elif working == (quoting.HOME,) or (working and is_folder_here(working)):
        commands["initialdir"] = spelt(working)
    elif working:  # condor_submit insists that an initialdir exists already; qsub does not
        commands["MY.Iwd"] = f'"{spelt(working)}"'
    has_moved = bool(working) and not commands
    for name, path in folders.streams.items():
        if is_plain_value(path) and not has_moved:
            commands[name] = spelt(path)
        else:
            code.commands.append(f"exec {_REDIRECTIONS[name]}{code.word(path)}")
    return commands | {"MY.EraseOutputAndErrorOnRestart": "false"}  # Grid Engine appends


def _variables(environment: Environment, code: ShellCode) -> Commands:
    settings = []
    for name, value in environment.values.items():
        if is_plain(value):
            settings.append(f"{name}={quoted(value)}")
        else:
            code.commands.append(f"export {name}={code.word(value)}")
    inherited = environment.inherited
    return {"getenv": "true" if inherited is None else ", ".join(inherited), "environment": _list(settings)}


def _argv(command: Command, code: ShellCode) -> list[Text]:
    interpreter, script, arguments, _ = command
    if isinstance(script, Source):
        code.commands.append(f"printf %s {code.word((script.text,))} >{_SAVED_SCRIPT}")
        words = f"{code.words(interpreter)} {_SAVED_SCRIPT} {code.words(arguments)}"
    else:
        argv = [*interpreter, script, *arguments]
        if not code.commands and all(map(is_plain, argv)):
            program = spelt(argv[0])
            if is_plain_value(argv[0]) and (program.startswith("/") or argv[0] == (quoting.SCRIPT,)):
                return argv
            if "=" not in program and not program.startswith("-"):
                return [("/usr/bin/env",), *argv]
        words = code.words(argv)
    code.commands.append(f"exec {words}".rstrip())
    if found := _NO_BYTES.search("".join(code.commands)):
        raise Error(UNWRITABLE(f"the character U+{ord(found[0]):04X} cannot be passed to a job"))
    return code.argv()


def _list(words: Iterable[str]) -> str:
    """In double quotes, on as many lines as it takes. A line that began with # would be a comment."""
    lines: list[str] = []
    for word in words:
        if lines and len(lines[-1]) + len(word) < _WIDTH - 12 * (len(lines) == 1):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return '"' + " \\\n    ".join(lines) + '"' if lines else ""
