"""The record of what became of each option, and the reasons for those that no submit command stands for."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import NamedTuple

from bridge.account import Entry, Outcome, outcomes
from bridge.placement.result import PLACING_OPTIONS
from sgeexpr.request import Option, Request
from sgeexpr.surface import ENTRIES

_READ = {
    **dict.fromkeys(("-hard", "-soft", "-scope"), "it applies to the requests after it"),
    **dict.fromkeys(("-adds", "-mods", "-clearp", "-clears"), "the list was edited"),
    "-C": "it marks the script's directives",
    "-clear": "the options before it were dropped",
}
_LOST = {
    **dict.fromkeys(("-ac", "-dc", "-sc"), "a job has no context; set attributes with MY.NAME = VALUE"),
    **dict.fromkeys(
        ("-adds", "-mods", "-clearp", "-clears"), "only lists of resources and queues are edited"
    ),
    **dict.fromkeys(("-c", "-ckpt"), "there are no checkpointing environments; see checkpoint_exit_code"),
    **dict.fromkeys(("-js", "-ot", "-dept"), "HTCondor shares a pool by user priority and group quota"),
    **dict.fromkeys(("-ar", "-R"), "HTCondor makes no reservations; an admin can drain hosts for large jobs"),
    **dict.fromkeys(
        ("-display", "-inherit", "-nostdin", "-pty", "-verbose", "-bgio", "-si", "-suspend_remote"),
        "a batch job has no terminal; see condor_submit -interactive",
    ),
    **dict.fromkeys(
        ("-binding", "-mbind", "-bamount", "-bfilter", "-binstance", "-bsort", "-bstart", "-bstop"),
        "a job cannot choose its cores; an admin can set ASSIGN_CPU_AFFINITY",
    ),
    **dict.fromkeys(("-bstrategy", "-btype", "-bunit"), "a job cannot choose its cores"),
    **dict.fromkeys(("-xd", "-xdv", "-xd_run_as_image_user"), "no container is started; see container_image"),
    "-dl": "a job's priority does not grow towards a deadline",
    "-help": "it submits no job",
    "-jc": "the job class's settings are not known",
    "-jsv": "the verifier is not run; see JOB_TRANSFORM_NAMES and SUBMIT_REQUIREMENT_NAMES",
    "-now": "the job waits if it cannot start at once",
    "-petask": "all the machines of a job have the same Requirements",
    "-rdi": "there is no dispatch information; use condor_q -better-analyze",
    "-rou": "HTCondor has its own reports of usage",
    "-sync": "condor_submit returns at once; add `log = FILE` and run condor_wait FILE",
    "-tcon": "tasks start one by one, as slots come free",
    "-u": "it names the jobs of users, for qalter",
    "-umask": "the job gets HTCondor's umask",
    "-verify": "the job will be submitted; use condor_submit -dry-run",
    "-w": "HTCondor queues a job that matches nothing; use `sgeexpr check` or condor_q -better-analyze",
    "-when": "it says when qalter takes effect",
}
_OFF = ("n", "no", "0")
_CAN_BE_OFF = (
    "-ar",
    "-c",
    "-js",
    "-now",
    "-ot",
    "-pty",
    "-R",
    "-rdi",
    "-suspend_remote",
    "-sync",
    "-tcon",
    "-w",
)


class Caller(NamedTuple):
    """The user who runs our `qsub`. The job is submitted at once, so their environment is already known."""

    variables: Mapping[str, str]  # the caller's environment, with HOME, USER, LOGNAME and SHELL
    # What a job needs to call qsub in its turn: variables, and a shell command that puts qsub on the PATH.
    settings: Mapping[str, str]
    path_command: str
    has_shims: bool  # false if they were not found, so that only HTCondor's commands are put on the PATH


class Ledger:
    """Collects the account of a request's options while its submit description is being made."""

    def __init__(self, request: Request, caller: Caller | None = None) -> None:
        self.request = request
        self.caller = caller
        self.entries: list[Entry] = []
        self._settled: set[int] = set()

    def note(self, option: Option, outcome: Outcome, reason: str) -> None:
        """Record what became of one option."""
        self._settled.add(id(option))
        self.entries.append(outcome(spelling(option), reason, option.span))

    def note_all(self, name: str, outcome: Outcome, reason: str) -> None:
        """Record the same for every option of this name that has no entry yet."""
        for option in self.unsettled(name):
            self.note(option, outcome, reason)

    def unsettled(self, *names: str) -> list[Option]:
        """The options with these names that have no entry yet."""
        return [option for option in self.request.all(*names) if id(option) not in self._settled]


def spelling(option: Option) -> str:
    """The option and its arguments, as the user wrote them."""
    return " ".join((option.name, *(word.text for word in option.args)))


def settle(ledger: Ledger, request: Request) -> None:
    """Give an entry to each option that has none yet. Most of these are dropped."""
    ledger.note_all("-terse", outcomes.READ, "it concerns what qsub prints; condor_submit has -terse too")
    for option in ledger.unsettled(*(name for name in ENTRIES if name not in PLACING_OPTIONS)):
        if option.name in _CAN_BE_OFF and option.args[0].text.lower() in _OFF:
            ledger.note(option, outcomes.USUAL, "it asks for nothing")
        elif option.name == "-C":
            ledger.note(option, outcomes.READ, _READ["-C"])
        else:
            reason = _LOST.get(option.name, "HTCondor has nothing like it")
            ledger.note(option, outcomes.NO_COUNTERPART, reason)
    _settle_written(ledger, request)
    for found in request.read_problems:
        if found.span and found.span.text.startswith("-@"):
            ledger.entries.append(outcomes.NOT_READ(found.span.text, found.message, found.span))


def _settle_written(ledger: Ledger, request: Request) -> None:
    """Account for the options that were written but later cleared, overridden or used up in reading."""
    held = sorted((option.span.file, option.span.start) for option in request.options)
    for option in request.written:
        span = option.span
        if bisect_left(held, (span.file, span.start)) != bisect_left(held, (span.file, span.end)):
            continue
        if option.name in _READ:
            ledger.entries.append(outcomes.READ(spelling(option), _READ[option.name], span))
        else:
            ledger.entries.append(outcomes.VOID(spelling(option), "it is empty, cleared or overridden", span))
