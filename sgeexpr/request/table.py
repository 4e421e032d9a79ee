"""Every option of the submit commands: its arguments, who takes it, and what a repeat does."""

from typing import NamedTuple

from sgeexpr.model.dialect import BINDING_OPTIONS, DIALECTS, OCS, SGE, UGE, Dialect
from sgeexpr.request import arguments, ranges
from sgeexpr.request.scanner import Syntax

COMMANDS = ("qsub", "qrsh", "qsh", "qlogin", "qalter", "qresub")


class OptionSpec(NamedTuple):
    syntax: Syntax
    commands: frozenset[str]  # "qrlogin" is qrsh without a command, which takes fewer options
    adds_up: bool = False  # else the last one wins
    dialects: tuple[Dialect, ...] = DIALECTS  # those that have it
    advice: str | None = None  # for a dialect that does not

    def is_in(self, dialect: Dialect) -> bool:
        return dialect in self.dialects

    @property
    def fork(self) -> str | None:
        """The later Grid Engines that brought the option, or None if Son of Grid Engine has it."""
        return None if self.is_in(SGE) else " and ".join(dialect.title for dialect in self.dialects)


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
_SCOPE = _one("a scope", arguments.matching("(?i)global|master|slave", "global, master or slave"))
_LIST_EDIT = Syntax(("a list's name", "a key", "a value"))

_QSUB = frozenset({"qsub"})
_BATCH = _QSUB | {"qalter"}
_INTERACTIVE = frozenset({"qrsh", "qrlogin", "qsh", "qlogin"})
_SUBMIT = _QSUB | _INTERACTIVE
_MOST = _SUBMIT | {"qalter"}
_WITH_COMMAND = _BATCH | {"qrsh"}
_WITH_ENVIRONMENT = _WITH_COMMAND | {"qsh"}

ENTRIES = {
    "-@": OptionSpec(_one("a file"), _MOST, adds_up=True),
    "-a": OptionSpec(_TIME, _BATCH),
    "-A": OptionSpec(_NAME, _MOST),
    "-ac": OptionSpec(_VARIABLES, _MOST, adds_up=True),
    "-ar": OptionSpec(_AMOUNT, _MOST),
    "-b": OptionSpec(_YES_OR_NO, _QSUB | {"qrsh"}),
    "-binding": OptionSpec(
        _BINDING, _MOST, dialects=(SGE, UGE), advice="its successors are -bunit and -bamount"
    ),
    "-c": OptionSpec(_one("the occasions", arguments.checkpoint_occasions), _BATCH),
    "-C": OptionSpec(_one("a prefix"), _QSUB | {"qrsh"}),
    "-ckpt": OptionSpec(_NAME, _BATCH),
    "-clear": OptionSpec(_FLAG, _SUBMIT),
    "-cwd": OptionSpec(_FLAG, _WITH_ENVIRONMENT),
    "-dc": OptionSpec(_VARIABLES, _MOST, adds_up=True),
    "-display": OptionSpec(_one("a display"), frozenset({"qsh", "qrsh"})),
    "-dl": OptionSpec(_TIME, _BATCH),
    "-e": OptionSpec(_PATHS, _MOST, adds_up=True),
    "-h": OptionSpec(_FLAG, _WITH_COMMAND | {"qresub"}),
    "-hard": OptionSpec(_FLAG, _MOST),
    "-help": OptionSpec(_FLAG, _MOST | {"qresub"}),
    "-hold_jid": OptionSpec(_JOBS, _WITH_COMMAND, adds_up=True),
    "-hold_jid_ad": OptionSpec(_JOBS, _WITH_COMMAND, adds_up=True),
    "-i": OptionSpec(_PATHS, _BATCH, adds_up=True),
    "-inherit": OptionSpec(_FLAG, frozenset({"qrsh"})),
    "-j": OptionSpec(_YES_OR_NO, _MOST),
    "-js": OptionSpec(_AMOUNT, _MOST),
    "-jsv": OptionSpec(_JSV, _SUBMIT, adds_up=True),
    "-l": OptionSpec(_RESOURCES, _MOST, adds_up=True),
    "-m": OptionSpec(_one("the mail events", arguments.mail_events), _MOST, adds_up=True),
    "-M": OptionSpec(_one("a list of addresses", arguments.some_items), _MOST, adds_up=True),
    "-masterq": OptionSpec(_QUEUES, _MOST, adds_up=True),
    "-N": OptionSpec(_one("a name", arguments.job_name), _MOST),
    "-noshell": OptionSpec(_FLAG, _INTERACTIVE),
    "-nostdin": OptionSpec(_FLAG, frozenset({"qrsh", "qrlogin"})),
    "-notify": OptionSpec(_FLAG, _WITH_COMMAND),
    "-now": OptionSpec(_YES_OR_NO, _SUBMIT),
    "-o": OptionSpec(_PATHS, _MOST, adds_up=True),
    "-ot": OptionSpec(_AMOUNT, frozenset({"qalter"})),
    "-p": OptionSpec(_one("a priority", arguments.whole_number(-1023, 1024)), _MOST),
    "-P": OptionSpec(_one("a project"), _MOST),
    "-pe": OptionSpec(_PE, _MOST),
    "-pty": OptionSpec(_YES_OR_NO, _SUBMIT),
    "-q": OptionSpec(_QUEUES, _MOST, adds_up=True),
    "-r": OptionSpec(_YES_OR_NO, _BATCH),
    "-R": OptionSpec(_YES_OR_NO, _MOST),
    "-S": OptionSpec(_PATHS, _BATCH | {"qsh"}, adds_up=True),
    "-sc": OptionSpec(_VARIABLES, _MOST, adds_up=True),
    "-shell": OptionSpec(_YES_OR_NO, _QSUB),
    "-soft": OptionSpec(_FLAG, _MOST),
    "-sync": OptionSpec(_YES_OR_NO, _QSUB),
    "-t": OptionSpec(_TASKS, _BATCH | {"qresub"}),
    "-tc": OptionSpec(_one("a number", arguments.whole_number(0, 2**31 - 1)), _BATCH),
    "-terse": OptionSpec(_FLAG, _QSUB),
    "-u": OptionSpec(_one("a list of users", arguments.some_items), _BATCH),
    "-v": OptionSpec(_VARIABLES, _WITH_ENVIRONMENT, adds_up=True),
    "-V": OptionSpec(_FLAG, _WITH_ENVIRONMENT),
    "-verbose": OptionSpec(_FLAG, _INTERACTIVE),
    "-verify": OptionSpec(_FLAG, _MOST),
    "-w": OptionSpec(_one("a letter", arguments.matching("[ewnpv]", "one of e, w, n, p and v")), _MOST),
    "-wd": OptionSpec(_one("a folder"), _WITH_ENVIRONMENT),
    "-adds": OptionSpec(_LIST_EDIT, _MOST, adds_up=True, dialects=(UGE,)),
    "-mods": OptionSpec(_LIST_EDIT, _MOST, adds_up=True, dialects=(UGE,)),
    "-clearp": OptionSpec(_one("a parameter's name"), _MOST, adds_up=True, dialects=(UGE,)),
    "-clears": OptionSpec(Syntax(("a list's name", "a key")), _MOST, adds_up=True, dialects=(UGE,)),
    "-masterl": OptionSpec(_RESOURCES, _MOST, adds_up=True, dialects=(UGE,)),
    "-scope": OptionSpec(_SCOPE, _MOST, dialects=(OCS,)),
    "-par": OptionSpec(_VALUE, _MOST, dialects=(UGE, OCS)),
    "-when": OptionSpec(_VALUE, frozenset({"qalter"}), dialects=(UGE, OCS)),
    **dict.fromkeys(
        ("-bgio", "-jc", "-mbind", "-petask", "-rou", "-si", "-umask", "-xd", "-xdv"),
        OptionSpec(_VALUE, _MOST, dialects=(UGE,)),
    ),
    **dict.fromkeys(
        ("-rdi", "-tcon", "-xd_run_as_image_user"),
        OptionSpec(_YES_OR_NO, _MOST, dialects=(UGE,)),
    ),
    **dict.fromkeys(BINDING_OPTIONS, OptionSpec(_VALUE, _MOST, dialects=(OCS,))),
    "-btype": OptionSpec(
        _one("a type", arguments.matching("host|slot", "host or slot")), _MOST, dialects=(OCS,)
    ),
    "-suspend_remote": OptionSpec(_YES_OR_NO, _MOST, dialects=(UGE,)),
    "-dept": OptionSpec(_NAME, _MOST, dialects=(OCS,)),
}

# A command is scanned with the options of all, so that one of another is not misread.
SUBMIT_SYNTAX = {name: entry.syntax for name, entry in ENTRIES.items()}
ALTER_SYNTAX = SUBMIT_SYNTAX | {"-h": _HOLDS}
