"""Every option of the submit commands: its arguments, who takes it, and what a repeat does."""

from typing import NamedTuple

from sgeexpr.request import arguments, ranges
from sgeexpr.request.scanner import Syntax

COMMANDS = ("qsub", "qrsh", "qsh", "qlogin", "qalter", "qresub")
UNIVA, OCS = "Univa/Altair Grid Engine", "Open Cluster Scheduler"


class Entry(NamedTuple):
    syntax: Syntax
    commands: frozenset[str]  # "qrlogin" is qrsh without a command, which takes fewer options
    adds_up: bool = False  # else the last one wins
    fork: str | None = None  # the later Grid Engine that brought it


def _one(what: str, check: arguments.Check | None = None) -> Syntax:
    return Syntax((what,), check)


_FLAG = Syntax()
_YES_OR_NO = _one("y or n", arguments.yes_or_no)
_AMOUNT = _one("a number", arguments.amount)
_NAME = _one("a name")
_VALUE = _one("a value")
_TIME = _one("a date and time", arguments.date_time)
_PATHS = _one("a path", arguments.some_items)
_JOBS = _one("a list of jobs", arguments.some_items)
_QUEUES = _one("a list of queues", arguments.some_items)
_RESOURCES = _one("a list of resources", arguments.resources)
_VARIABLES = _one("a list of variables", arguments.variables)
_BINDING = Syntax(("a binding strategy",), arguments.binding, optional=("env", "pe", "set").__contains__)
_PE = Syntax(("a parallel environment", "a number of slots"), lambda pe: ranges.slot_ranges(pe.args[1]))
_TASKS = Syntax(("a task range",), lambda tasks: ranges.task_range(tasks.args[0]))
_HOLDS = _one("the kinds of hold", arguments.matching("[nusoUSO]+", "letters of n, u, s, o, U, S and O"))
_JSV = _one("a script", arguments.matching("(script:)?[^:]+", "[script:][user@]path"))
_SCOPE = _one("a scope", arguments.matching("global|master|slave", "global, master or slave"))
_LIST_EDIT = Syntax(("a list's name", "a key", "a value"))

_QSUB = frozenset({"qsub"})
_BATCH = _QSUB | {"qalter"}
_INTERACTIVE = frozenset({"qrsh", "qrlogin", "qsh", "qlogin"})
_SUBMIT = _QSUB | _INTERACTIVE
_MOST = _SUBMIT | {"qalter"}
_WITH_COMMAND = _BATCH | {"qrsh"}
_WITH_ENVIRONMENT = _WITH_COMMAND | {"qsh"}

ENTRIES = {
    "-@": Entry(_one("a file"), _MOST, adds_up=True),
    "-a": Entry(_TIME, _BATCH),
    "-A": Entry(_NAME, _MOST),
    "-ac": Entry(_VARIABLES, _MOST, adds_up=True),
    "-ar": Entry(_AMOUNT, _MOST),
    "-b": Entry(_YES_OR_NO, _QSUB | {"qrsh"}),
    "-binding": Entry(_BINDING, _MOST),
    "-c": Entry(_one("the occasions", arguments.checkpoint_occasions), _BATCH),
    "-C": Entry(_one("a prefix"), _QSUB | {"qrsh"}),
    "-ckpt": Entry(_NAME, _BATCH),
    "-clear": Entry(_FLAG, _SUBMIT),
    "-cwd": Entry(_FLAG, _WITH_ENVIRONMENT),
    "-dc": Entry(_VARIABLES, _MOST, adds_up=True),
    "-display": Entry(_one("a display"), frozenset({"qsh", "qrsh"})),
    "-dl": Entry(_TIME, _BATCH),
    "-e": Entry(_PATHS, _MOST, adds_up=True),
    "-h": Entry(_FLAG, _WITH_COMMAND | {"qresub"}),
    "-hard": Entry(_FLAG, _MOST),
    "-help": Entry(_FLAG, _MOST | {"qresub"}),
    "-hold_jid": Entry(_JOBS, _WITH_COMMAND, adds_up=True),
    "-hold_jid_ad": Entry(_JOBS, _WITH_COMMAND, adds_up=True),
    "-i": Entry(_PATHS, _BATCH, adds_up=True),
    "-inherit": Entry(_FLAG, frozenset({"qrsh"})),
    "-j": Entry(_YES_OR_NO, _MOST),
    "-js": Entry(_AMOUNT, _MOST),
    "-jsv": Entry(_JSV, _SUBMIT, adds_up=True),
    "-l": Entry(_RESOURCES, _MOST, adds_up=True),
    "-m": Entry(_one("the mail events", arguments.mail_events), _MOST, adds_up=True),
    "-M": Entry(_one("a list of addresses", arguments.some_items), _MOST, adds_up=True),
    "-masterq": Entry(_QUEUES, _MOST, adds_up=True),
    "-N": Entry(_one("a name", arguments.job_name), _MOST),
    "-noshell": Entry(_FLAG, _INTERACTIVE),
    "-nostdin": Entry(_FLAG, frozenset({"qrsh", "qrlogin"})),
    "-notify": Entry(_FLAG, _WITH_COMMAND),
    "-now": Entry(_YES_OR_NO, _SUBMIT),
    "-o": Entry(_PATHS, _MOST, adds_up=True),
    "-ot": Entry(_AMOUNT, frozenset({"qalter"})),
    "-p": Entry(_one("a priority", arguments.whole_number(-1023, 1024)), _MOST),
    "-P": Entry(_one("a project"), _MOST),
    "-pe": Entry(_PE, _MOST),
    "-pty": Entry(_YES_OR_NO, _SUBMIT),
    "-q": Entry(_QUEUES, _MOST, adds_up=True),
    "-r": Entry(_YES_OR_NO, _BATCH),
    "-R": Entry(_YES_OR_NO, _MOST),
    "-S": Entry(_PATHS, _BATCH | {"qsh"}, adds_up=True),
    "-sc": Entry(_VARIABLES, _MOST, adds_up=True),
    "-shell": Entry(_YES_OR_NO, _QSUB),
    "-soft": Entry(_FLAG, _MOST),
    "-sync": Entry(_YES_OR_NO, _QSUB),
    "-t": Entry(_TASKS, _BATCH | {"qresub"}),
    "-tc": Entry(_one("a number", arguments.whole_number(0, 2**31 - 1)), _BATCH),
    "-terse": Entry(_FLAG, _QSUB),
    "-u": Entry(_one("a list of users", arguments.some_items), _BATCH),
    "-v": Entry(_VARIABLES, _WITH_ENVIRONMENT, adds_up=True),
    "-V": Entry(_FLAG, _WITH_ENVIRONMENT),
    "-verbose": Entry(_FLAG, _INTERACTIVE),
    "-verify": Entry(_FLAG, _MOST),
    "-w": Entry(_one("a letter", arguments.matching("[ewnpv]", "one of e, w, n, p and v")), _MOST),
    "-wd": Entry(_one("a folder"), _WITH_ENVIRONMENT),
    "-adds": Entry(_LIST_EDIT, _MOST, adds_up=True, fork=UNIVA),
    "-mods": Entry(_LIST_EDIT, _MOST, adds_up=True, fork=UNIVA),
    "-clearp": Entry(_one("a parameter's name"), _MOST, adds_up=True, fork=UNIVA),
    "-clears": Entry(Syntax(("a list's name", "a key")), _MOST, adds_up=True, fork=UNIVA),
    "-masterl": Entry(_RESOURCES, _MOST, adds_up=True, fork=UNIVA),
    "-scope": Entry(_SCOPE, _MOST, fork=OCS),
    **dict.fromkeys(("-par", "-when"), Entry(_VALUE, _MOST, fork=f"{UNIVA} and {OCS}")),
    **dict.fromkeys(
        ("-bgio", "-jc", "-mbind", "-petask", "-rou", "-si", "-umask", "-xd", "-xdv"),
        Entry(_VALUE, _MOST, fork=UNIVA),
    ),
    **dict.fromkeys(
        ("-rdi", "-suspend_remote", "-tcon", "-xd_run_as_image_user"), Entry(_YES_OR_NO, _MOST, fork=UNIVA)
    ),
    **dict.fromkeys(
        (
            "-bamount",
            "-bfilter",
            "-binstance",
            "-bsort",
            "-bstart",
            "-bstop",
            "-bstrategy",
            "-btype",
            "-bunit",
        ),
        Entry(_VALUE, _MOST, fork=OCS),
    ),
    "-dept": Entry(_NAME, _MOST, fork=OCS),
}

# A command is scanned with the options of all, so that one of another is not misread.
SUBMIT_SYNTAX = {name: entry.syntax for name, entry in ENTRIES.items()}
ALTER_SYNTAX = SUBMIT_SYNTAX | {"-h": _HOLDS}
