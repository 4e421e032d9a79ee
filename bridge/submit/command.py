"""The program that Grid Engine would start, and its arguments."""

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from bridge.account import outcomes
from bridge.submit.folders import Folders, expanded, host_neutral_path
from bridge.submit.ledger import Ledger
from bridge.submit.quoting import SCRIPT, Text, joined, literal
from sgeexpr.common.diagnostics import Source, Span
from sgeexpr.model import Configuration, Instance
from sgeexpr.surface import STANDARD_INPUT

BOURNE_SHELL = "/bin/sh"

# The PATH that -V or -v gave, kept for after the profile, since that of Debian and Ubuntu replaces it.
PASSED_PATH = "SGE2CONDOR_PATH"

_RESTORE_PATH = f'case $PATH in *"${{{PASSED_PATH}-}}"*) ;; *) PATH=${PASSED_PATH}:$PATH ;; esac'
_LOGIN_SHELLS = "sh,bash,ksh,csh,tcsh"  # of a stock configuration
_C_SHELLS = ("csh", "tcsh")  # take -l only as their sole argument, so bash's exec makes them login shells
_SHELL_OPTION = re.compile(r"[-+]\S+")
_LOGIN_OPTION = re.compile(r"-[A-Za-z]*l[A-Za-z]*|--login")
_ASKS_IF_SOURCED = re.compile(r"\(\s*return\b")  # as in `(return 0 2>/dev/null) || main`
_SHEBANG = re.compile(r"#![ \t]*([^ \t\r\n]+)[ \t]*([^\r\n]*)")


class Shells(NamedTuple):
    """What the queues in which the job could run say about starting it, as far as they agree."""

    shell: str | None = None
    reads_shebang: bool | None = None
    login_shells: tuple[str, ...] = tuple(_LOGIN_SHELLS.split(","))
    after_profile: str = ""  # shell commands that mend what a login shell's profile may have undone
    may_source: bool = True  # whether the script behaves the same when the login shell sources it

    @classmethod
    def of(cls, cluster: Configuration | None, instances: Iterable[Instance]) -> "Shells":
        """Read the settings of these queue instances, or of all if none is given."""
        if cluster is None:
            return cls()
        queues = [instance.queue.fields for instance in instances or cluster.instances]
        shells, modes = ({fields.get(name) for fields in queues} for name in ("shell", "shell_start_mode"))
        mode = modes.pop() if len(modes) == 1 else None
        return cls(
            shells.pop() if len(shells) == 1 else None,
            None if mode is None else mode == "unix_behavior",
            tuple(re.split(r"[, ]+", cluster.settings.get("login_shells", _LOGIN_SHELLS))),
        )


class Command(NamedTuple):
    """The command line of a job."""

    interpreter: list[Text]  # with its options; none for a program that is started directly
    script: Text | Source  # a Source is a script that has no file
    arguments: list[Text]
    shell: Text | None  # $SHELL, if the request or the queues name one
    is_notified: bool = False  # whether all its processes are warned with SIGUSR2 before they are killed


def command_of(ledger: Ledger, folders: Folders, shells: Shells) -> Command:
    """Choose the job's program by -b, -shell, -S, the script's first line and the queues' settings."""
    if ledger.caller:
        source = ledger.request.source
        shells = shells._replace(
            after_profile=f"{_RESTORE_PATH}; {ledger.caller.path_command}; ",
            may_source=not (source and _ASKS_IF_SOURCED.search(source.text)),
        )
    return _command(ledger, folders, shells)._replace(is_notified=bool(ledger.request.last("-notify")))


def _command(ledger: Ledger, folders: Folders, shells: Shells) -> Command:
    request = ledger.request
    asked = host_neutral_path(ledger, "-S")
    named = expanded(asked, request) if asked else joined(shells.shell or "") or None
    shell = named or (BOURNE_SHELL,)
    arguments: list[Text] = [joined(argument) for argument in request.script_args]
    binary = request.flag("-b")
    is_binary = request.script is not None and (request.command == "qrsh" if binary is None else binary)
    ledger.note_all("-b", outcomes.COMMAND, "a command is run" if is_binary else "a script is run")
    if is_binary and request.script is not None:
        if request.flag("-shell") is False or request.last("-noshell"):
            ledger.note_all("-S", outcomes.VOID, "no shell is started; it only sets $SHELL")
            for name in ("-shell", "-noshell"):
                ledger.note_all(name, outcomes.COMMAND, "the command is started without a shell")
            return Command([], joined(request.script), arguments, named)
        for name in ("-S", "-shell"):
            ledger.note_all(name, outcomes.COMMAND, "a shell reads the command and its arguments as one line")
        line = " ".join((request.script, *request.script_args))
        login = _as_login(shell, shells._replace(after_profile=""))
        line = shells.after_profile * (login[-1] == ("-l",)) + line
        return Command([*login, ("-c",)], joined(line), [], named)
    for name in ("-shell", "-noshell"):
        ledger.note_all(name, outcomes.VOID, "it concerns only a command under -b y")
    if shells.reads_shebang:
        ledger.note_all("-S", outcomes.VOID, "under unix_behavior it only sets $SHELL")
    ledger.note_all("-S", outcomes.COMMAND, "it reads the script")
    is_chosen = asked and not shells.reads_shebang
    interpreter = _as_login(shell, shells) if is_chosen else _interpreter(ledger, shells)
    return Command(interpreter, _script(ledger, folders), arguments, named)


def _script(ledger: Ledger, folders: Folders) -> Text | Source:
    request = ledger.request
    if request.source and (ledger.caller or request.script == STANDARD_INPUT):
        return request.source
    if request.script in (None, STANDARD_INPUT):
        reason = "none is given: submit with `condor_submit script=/PATH/OF/SCRIPT FILE`"
        ledger.entries.append(outcomes.NO_SCRIPT("the script", reason))
        return (SCRIPT,)
    assert request.script is not None
    if folders.working is None:
        return (request.script if "/" in request.script else f"./{request.script}",)
    return (os.path.abspath(request.script),)


def _interpreter(ledger: Ledger, shells: Shells) -> list[Text]:
    """The interpreter of a script, where -S does not choose one."""
    source, shell = ledger.request.source, shells.shell or BOURNE_SHELL
    shebang = _SHEBANG.match(source.text) if source else None
    span = Span(source, *shebang.span()) if source and shebang else None

    def assume(reason: str) -> None:
        ledger.entries.append(outcomes.SHELL(shebang[0] if shebang else "the script", reason, span))

    # /bin/sh is bash at some sites and dash at others, so there the script's own word is the better guide.
    if shells.reads_shebang is False and shells.shell and (shell != BOURNE_SHELL or not shebang):
        if shebang and shebang[1] != shell:
            assume(f"the queues ignore this line, so {shell} reads the script; -S chooses another")
        return _as_login((shell,), shells)
    if source is None:
        if ledger.request.script is not None:
            assume("it was not read, so it must be executable; -S names a shell for it")
        return []
    if shebang is None:
        if shells.reads_shebang:  # the system's choice, whatever the queue's shell
            return [(BOURNE_SHELL,)]
        if shells.shell is None:
            assume(f"it names no shell, so {shell} reads it; -S chooses another")
        return _as_login((shell,), shells)
    program, option = shebang[1], shebang[2].strip()
    if shells.reads_shebang is None:
        assume("this line is followed, as under unix_behavior; -S chooses another shell")
    elif not shells.reads_shebang and program != shell:
        assume(f"this line is followed, though the queues would use {shell}; -S {shell} does that")
    return _of_shebang(program, option if option.strip("-") else "", shells)


def _of_shebang(program: str, option: str, shells: Shells) -> list[Text]:
    as_written: list[Text] = [(program,), (option,)] if option else [(program,)]
    name = os.path.basename(program)
    if shells.reads_shebang and not (name in shells.login_shells and _LOGIN_OPTION.fullmatch(option)):
        return as_written
    if name == "env" and option in shells.login_shells and option not in _C_SHELLS:
        return _past_profile([*as_written, ("-l",)], shells)
    if name not in shells.login_shells:
        return as_written
    # No shell takes "-e -u" as one word, so such a script ran where the line is ignored.
    if shells.reads_shebang is False or (option and not _SHELL_OPTION.fullmatch(option)):
        return _as_login((program,), shells)
    if name in _C_SHELLS:
        return as_written
    if _LOGIN_OPTION.fullmatch(option):
        return _past_profile(as_written, shells)
    if not option:
        return _as_login((program,), shells)
    # Options such as -e and -u are for the script. The profile would fail under them.
    return [(program,), ("-l",), ("-c",), (shells.after_profile + 'exec "$0" "$@"',), *as_written]


def _as_login(shell: Text, shells: Shells) -> list[Text]:
    """Start a shell as a login shell if Grid Engine would. The profile is where scripts get `module` from."""
    name = os.path.basename(literal(shell) or "")
    if name not in shells.login_shells:
        return [shell]
    if name in _C_SHELLS:
        return [("/bin/bash",), ("-c",), ('exec -l "$0" "$@"',), shell]
    return _past_profile([shell, ("-l",)], shells)


def _past_profile(login_shell: list[Text], shells: Shells) -> list[Text]:
    """Run `after_profile` and then source the script, which keeps the functions that the profile defined."""
    if not shells.after_profile:
        return login_shell
    if not shells.may_source:
        return [*login_shell, ("-c",), (shells.after_profile + 'exec "$0" "$@"',), *login_shell[:-1]]
    return [*login_shell, ("-c",), (shells.after_profile + '. "$0"',)]
