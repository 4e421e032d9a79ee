"""The submit commands that start a job.

A submit file names the program directly where it can, and leaves the rest to one line of /bin/sh. A job
that `qsub` submits gets a whole launcher script instead, which the schedd keeps until the job has ended.
"""

import re
import shlex
from collections.abc import Iterable

from bridge.errors import UNWRITABLE, Error
from bridge.submit import quoting
from bridge.submit.command import Command
from bridge.submit.description import Commands
from bridge.submit.environment import SHELL_NAME, Environment
from bridge.submit.folders import Folders, is_folder_here
from bridge.submit.quoting import ShellCode, Text, is_plain, is_plain_value, quoted, spelt
from sgeexpr.common.diagnostics import Source

MAX_ARGUMENT_BYTES = 2**17 - 1  # Linux starts no program with a longer one

LAUNCHER = ".launcher"
# Any exit status could be the job's own, so a launcher that fails kills itself with an unused signal.
NO_STREAM_SIGNAL, NO_SHELL_SIGNAL, NO_FOLDER_SIGNAL = LAUNCHER_SIGNALS = 60, 61, 62

_WIDTH = 100
_NO_BYTES = re.compile(r"[\0\ud800-\udc7f\udd00-\udfff]")
_REDIRECTIONS = {"input": "<", "output": ">>", "error": "2>>"}
_SAVED_SCRIPT = '"$_CONDOR_SCRATCH_DIR/.job_script"'
# Grid Engine starts a script once, HTCondor on every machine. The job ends when the first machine is done.
_ONLY_ON_FIRST_MACHINE = '{ [ "$_CONDOR_PROCNO" = 0 ] || exec sleep 2147483647; }'
# HTCondor starts a job with SIGPIPE ignored, unlike Grid Engine. No shell can undo that, but GNU's env can.
_FIND_RESETTER = (
    "_sge2condor_reset='/usr/bin/env --default-signal'\n"
    "$_sge2condor_reset >/dev/null 2>&1 || _sge2condor_reset="
)
# HTCondor signals the first process alone, and Grid Engine the process group, which that process leads.
_PASS_SIGNAL_ON = (
    "{{ trap 'told=1; trap \"\" USR2; kill -USR2 -$$' USR2; exec 3<&0; {} <&3 3<&- & "
    'while told=; wait $!; status=$?; [ "$told" ]; do :; done; exit $status; }}'
)


def launch(folders: Folders, command: Command, environment: Environment, is_parallel: bool) -> Commands:
    """The submit commands that start the job, in a file that needs no other but the script."""
    code = ShellCode()
    code.commands += [_ONLY_ON_FIRST_MACHINE] * is_parallel
    commands = _files(folders, code) | _variables(environment, code)
    program, *arguments = _argv(command, code)
    if any(len(spelt(word).encode("utf-8", "replace")) > MAX_ARGUMENT_BYTES for word in arguments):
        message = f"the job's command is longer than the limit of {MAX_ARGUMENT_BYTES:,} bytes"
        raise Error(UNWRITABLE(message, None, "save it as a script, and name that file"))
    started: Commands = {"executable": spelt(program), "arguments": _list(map(quoted, arguments))}
    commands |= {"should_transfer_files": "NO", "transfer_executable": "false"}
    return {name: value for name, value in (started | commands).items() if value}


def launch_from_spool(
    folders: Folders, command: Command, environment: Environment, is_parallel: bool, code: ShellCode
) -> tuple[Commands, str]:
    """The submit commands, and the launcher that holds a copy of the script and all the job's variables."""
    streams = " ".join(_REDIRECTIONS[name] + code.word(path) for name, path in folders.streams.items())
    code.commands += [
        "#!/bin/sh",
        *[_ONLY_ON_FIRST_MACHINE] * is_parallel,
        f"cd -P {code.word(folders.working or folders.submitted)} || kill -{NO_FOLDER_SIGNAL} $$",
        f"command exec {streams} || kill -{NO_STREAM_SIGNAL} $$",
    ]
    odd: list[Text] = []  # bash exports a function under a name that only env can set
    for name, value in environment.values.items():
        if SHELL_NAME.fullmatch(name):
            code.commands.append(f"command export {name}={code.word(value)} 2>/dev/null")
        else:
            odd.append(quoting.joined(f"{name}=", value))
    code.commands += environment.computed
    if isinstance(command.script, Source):
        code.commands.append(f"export JOB_SCRIPT={_SAVED_SCRIPT}")
    if command.shell and command.shell in command.interpreter:
        code.commands.append(
            f"command -v {code.word(command.shell)} >/dev/null || kill -{NO_SHELL_SIGNAL} $$"
        )
    if odd:
        command = command._replace(interpreter=[("/usr/bin/env",), ("--",), *odd, *command.interpreter])
    program = (*command.interpreter, command.script)[0]
    suits_env = isinstance(program, Source) or _is_no_option_of_env(program)
    code.commands.append(_FIND_RESETTER)
    _start(command, code, "$_sge2condor_reset " * suits_env)
    commands: Commands = {
        "executable": LAUNCHER,
        "arguments": _list(map(quoted, code.macros)),
        "copy_to_spool": "true",
        "initialdir": "/",
        # Only the launcher is transferred. Under a plain YES, condor_submit sets no FileSystemDomain.
        "should_transfer_files": "IF_NEEDED",
        "MY.ShouldTransferFiles": '"YES"',
        "transfer_output_files": '""',
    }
    return commands, "\n".join(code.commands) + "\n"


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
    code.commands += environment.computed
    # Unlike `true`, a list of names or patterns is also taken where SUBMIT_ALLOW_GETENV is false.
    return {"getenv": ", ".join(environment.inherited or "*"), "environment": _list(settings)}


def _argv(command: Command, code: ShellCode) -> list[Text]:
    if not (code.commands or command.is_notified or isinstance(command.script, Source)):
        argv = [*command.interpreter, command.script, *command.arguments]
        if all(map(is_plain, argv)):
            if is_plain_value(argv[0]) and (spelt(argv[0]).startswith("/") or argv[0] == (quoting.SCRIPT,)):
                return argv
            if _is_no_option_of_env(argv[0]):
                return [("/usr/bin/env",), *argv]
    _start(command, code)
    return code.argv()


def _is_no_option_of_env(program: Text) -> bool:
    return "=" not in spelt(program) and not spelt(program).startswith("-")


def _start(command: Command, code: ShellCode, prefix: str = "") -> None:
    """Add the shell commands that save a script which has no file, and then start the job."""
    if isinstance(command.script, Source):
        script = _SAVED_SCRIPT
        code.commands.append(f"printf %s {shlex.quote(command.script.text)} >{script}")
        code.commands.append(f"command -p chmod u+x {script}")
    else:
        script = code.word(command.script)
    words = f"{prefix}{code.words(command.interpreter)} {script} {code.words(command.arguments)}".strip()
    code.commands.append(_PASS_SIGNAL_ON.format(words) if command.is_notified else f"exec {words}")
    if found := _NO_BYTES.search("".join(code.commands)):
        raise Error(UNWRITABLE(f"the character U+{ord(found[0]):04X} cannot be passed to a job"))


def _list(words: Iterable[str]) -> str:
    """The value of `arguments` or `environment`: the words in double quotes, wrapped over lines."""
    lines: list[str] = []
    for word in words:
        if lines and len(lines[-1]) + len(word) < _WIDTH - 12 * (len(lines) == 1):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return '"' + " \\\n    ".join(lines) + '"' if lines else ""
