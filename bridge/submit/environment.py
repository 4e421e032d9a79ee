"""The variables that Grid Engine gives a job."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bridge.account import Entry, outcomes
from bridge.placement.result import Placement
from bridge.submit import quoting
from bridge.submit.folders import Folders, job_name
from bridge.submit.ledger import Ledger
from bridge.submit.quoting import Macro, Text, joined
from sgeexpr.common.diagnostics import Source, Span
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.request import Option, Request
from sgeexpr.surface import STANDARD_INPUT, split_variables

_PATH = "/usr/local/bin:/bin:/usr/bin"
_OF_THE_OWNER = ("HOME", "USER", "LOGNAME", "SHELL")
_OF_TASKS = ("ID", "FIRST", "LAST", "STEPSIZE")
_LEFT_OUT = 'the job does without shell functions and values with a line feed or ";", which getenv leaves out'
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_UNSET = re.compile(
    r"\$\{?(PE_HOSTFILE|QUEUE|ARC|RESTARTED|SGE_(?:ARCH|BINARY_PATH|BINDING|CELL|CKPT_\w+|HGR_\w+|JOB_SPOOL_DIR"
    r"|O_MAIL|O_TZ|ROOT))\b"
)
_CALL = re.compile(r"(?:^|[;&|(`])[ \t]*(q(?:sub|rsh|stat|alter|del|acct|resub|hold|rls|mod))(?=[ \t]|$)")
_CODE_LINE = re.compile(r"^[ \t]*+[^#\n].*", re.MULTILINE)


class Environment(NamedTuple):
    values: dict[str, Text]
    inherited: list[str] | None


def environment_of(ledger: Ledger, placement: Placement, folders: Folders, shell: Text | None) -> Environment:
    request = ledger.request
    fixed = _fixed(request, placement, folders, shell)
    values: dict[str, Text] = {} if request.last("-V") else {"PATH": (_PATH,)}
    for option in request.all("-V"):
        ledger.note(option, outcomes.COMMAND, "getenv = true")
        ledger.note(option, outcomes.INHERITED, _LEFT_OUT)
    for option in request.all("-v"):
        _assign(ledger, option, values, taken={*fixed, *_OF_THE_OWNER, "TMP", "TMPDIR"})
    if request.source:
        ledger.entries += _unmet_needs(request.source, {*values, *(inherited(request) or ())})
    return Environment(fixed | values, inherited(request))


def _assign(ledger: Ledger, option: Option, values: dict[str, Text], taken: set[str]) -> None:
    """Carry out one -v. Grid Engine lets it change none of the variables that are `taken`."""
    items = [item.text.partition("=") for item in split_variables(option.args[0])]
    given = []
    for name, equals, value in items:
        if not equals:
            values.pop(name, None)
        elif _NAME.fullmatch(name) and name not in taken:
            values[name] = joined(value)
            given.append(name)
    if odd := [f'"{name}"' for name, _, _ in items if not _NAME.fullmatch(name)]:
        ledger.note(option, outcomes.NO_VARIABLE, f"a shell takes no such name as {listing(odd)}")
    elif void := [name for name, _, _ in items if name in taken]:
        ledger.note(option, outcomes.VOID, f"Grid Engine too sets {listing(void)} by itself")
    else:
        ledger.note(option, outcomes.COMMAND, "in the job's environment")
    if given and ledger.request.last("-V"):
        reason = f"the submitter has no {listing(given)}; under -V, Grid Engine would pass that value instead"
        ledger.note(option, outcomes.INHERITED, reason)


def inherited(request: Request) -> list[str] | None:
    """The names of the variables that come from the submitter; None for all."""
    if request.last("-V"):
        return None
    items = (item.text for option in request.all("-v") for item in split_variables(option.args[0]))
    return list(dict.fromkeys((*_OF_THE_OWNER, *filter(_NAME.fullmatch, items))))


def _fixed(request: Request, placement: Placement, folders: Folders, shell: Text | None) -> dict[str, Text]:
    account, streams, tasks = request.argument("-A"), folders.streams, request.tasks
    numbers: list[str | Macro] = [quoting.TASK_ID, *map(str, tasks[:3])] if tasks else ["undefined"] * 4
    values: dict[str, str | Macro | Text | None] = {
        "JOB_ID": quoting.JOB_ID,
        "JOB_NAME": job_name(request),
        "REQUEST": job_name(request),
        "REQNAME": job_name(request),
        "JOB_SCRIPT": request.script if request.script != STANDARD_INPUT else None,
        **{f"SGE_TASK_{name}": number for name, number in zip(_OF_TASKS, numbers, strict=True)},
        "NSLOTS": str(placement.slots),
        "NHOSTS": str(placement.machine_count),
        "NQUEUES": str(placement.machine_count),
        "PE": placement.pe,
        "HOSTNAME": quoting.HOST,
        "SHELL": shell,
        "ENVIRONMENT": "BATCH",
        "SGE_ACCOUNT": account.text if account else "sge",
        "SGE_O_WORKDIR": folders.submitted,
        "SGE_O_HOME": quoting.HOME,
        "SGE_O_HOST": quoting.SUBMIT_HOST,
        "SGE_O_LOGNAME": quoting.USER,
        "SGE_O_PATH": Macro("$ENV(PATH)"),
        "SGE_O_SHELL": Macro("$ENV(SHELL)"),
        "SGE_CWD_PATH": folders.working or folders.submitted,
        "SGE_STDIN_PATH": folders.absolute(streams["input"]) if "input" in streams else "/dev/null",
        "SGE_STDOUT_PATH": folders.absolute(streams["output"]),
        "SGE_STDERR_PATH": folders.absolute(streams["error"]),
    }
    return {name: joined(value) for name, value in values.items() if value is not None}


def _unmet_needs(script: Source, given: set[str]) -> Iterator[Entry]:
    """The first use of each variable and command that only Grid Engine provides."""
    seen = set(given)
    for line in _CODE_LINE.finditer(script.text):
        for found in (*_UNSET.finditer(line[0]), *_CALL.finditer(line[0])):
            name = found[1]
            if name in seen:
                continue
            seen.add(name)
            span = Span(script, line.start() + found.start(1), line.start() + found.end(1))
            if found.re is _CALL:
                yield outcomes.CALLS_GRID_ENGINE(name, "the script calls this command of Grid Engine", span)
            elif not re.search(rf"\b{name}=", script.text):
                yield outcomes.NO_VARIABLE(
                    f"${name}", "the script reads it, and HTCondor does not set it", span
                )
