"""The variables that Grid Engine gives a job."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bridge.account import Entry, outcomes
from bridge.installation import SHIMS
from bridge.placement.result import Placement
from bridge.submit import quoting
from bridge.submit.command import PASSED_PATH
from bridge.submit.description import Commands
from bridge.submit.folders import Folders, job_name
from bridge.submit.ledger import Caller, Ledger
from bridge.submit.quoting import Macro, Text, joined
from bridge.trees import literals
from bridge.trees.logic import call, compare, target
from classad.syntax.nodes import Attribute, Literal
from sgeexpr.common.diagnostics import Source, Span
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.model import Instance
from sgeexpr.request import Option, Request
from sgeexpr.surface import STANDARD_INPUT, split_variables

_PATH = "/usr/local/bin:/bin:/usr/bin"
_OF_THE_OWNER = ("HOME", "USER", "LOGNAME", "SHELL")
_OF_THE_PROCESS = ("TMP", "TMPDIR", "PWD")
_QUEUE_NAME = re.compile(r"[\w.+-]+", re.ASCII)
_OF_TASKS = ("ID", "FIRST", "LAST", "STEPSIZE")
_LEFT_OUT = 'the job does without shell functions and values with a line feed or ";", which getenv leaves out'
SHELL_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_UNSET = re.compile(
    r"\$\{?(ARC|SGE_(?:ARCH|BINARY_PATH|BINDING|CELL|CKPT_\w+|GPU|HGR_\w+|JOB_SPOOL_DIR|O_MAIL|O_TZ|ROOT))\b"
)
# Under -V, a job that submits another must not pass on what describes its own slot.
_OF_THE_SLOT = re.compile(
    r"_CONDOR_(ANCESTOR_\d+|BIN|CHIRP_CONFIG|JOB_\w+|MACHINE_AD|NPROCS|PROCNO|SCRATCH_DIR|SLOT\w*|Assigned\w+)"
    r"|\w+_(NUM|MAX)_THREADS|OMP_THREAD_LIMIT|CUBACORES|GOMAXPROCS|PYTHON_CPU_COUNT|TF_LOOP_PARALLEL_ITERATIONS"
    r"|(APPTAINER|SINGULARITY)_CACHEDIR|(CUDA|NVIDIA)_VISIBLE_DEVICES|GPU_DEVICE_ORDINAL|TEMP"
    r"|PE|PE_HOSTFILE|SGE_GPU|SGE_HGR_gpu"
)
_OF_GPUS = {
    "SGE_GPU": '"$CUDA_VISIBLE_DEVICES"',
    "SGE_HGR_gpu": '"`echo "$CUDA_VISIBLE_DEVICES" | command -p tr , " "`"',
}
_HOSTFILE = 'export PE_HOSTFILE="$_CONDOR_SCRATCH_DIR/.pe_hostfile"'
_MACHINES = """`command -p sed '/^AllRemoteHosts /!d;s/[^"]*"//;s/[^,]*@//g;y/,"/  /' "$_CONDOR_JOB_AD"`"""
_CALL = re.compile(r"(?:^|[;&|(`])[ \t]*(q(?:sub|rsh|stat|alter|del|acct|resub|hold|rls|mod))(?=[ \t]|$)")
_CODE_LINE = re.compile(r"^[ \t]*+[^#\n].*", re.MULTILINE)


class Environment(NamedTuple):
    """The variables of a job, by where their values come from."""

    values: dict[str, Text]
    inherited: list[str] | None  # the names of those that come from the submitter; None for all
    computed: list[str]  # shell commands that set those which only the running job can know


def environment_of(ledger: Ledger, placement: Placement, folders: Folders, shell: Text | None) -> Environment:
    """Work out the variables that describe the job, and carry out -v and -V."""
    request, caller = ledger.request, ledger.caller
    fixed = _fixed(request, placement, folders, shell)
    values: dict[str, Text] = {} if request.last("-V") else {"PATH": (_PATH,)}
    for option in request.all("-V"):
        ledger.note(option, outcomes.COMMAND, "getenv = *")
        ledger.note(option, outcomes.INHERITED, _LEFT_OUT)
    for option in request.all("-v"):
        _assign(ledger, option, values, taken={*fixed, *_OF_THE_OWNER, *_OF_THE_PROCESS})
    names, computed = inherited(request), _host_file(ledger, placement)
    of_gpus = _OF_GPUS if "gpus" in placement.requests else {}
    computed += (f"export {name}={value}" for name, value in of_gpus.items())
    if caller:
        values = {name: joined(value) for name, value in _passed_on(caller, names).items()} | values
        computed += [f'export {PASSED_PATH}="$PATH"'] * (values.get("PATH") != (_PATH,))
        computed.append(caller.path_command)
    if request.source:
        has_shims = bool(caller and caller.has_shims)
        ledger.entries += _unmet_needs(request.source, {*values, *of_gpus, *(names or ())}, has_shims)
    return Environment(fixed | {name: values[name] for name in values if name not in fixed}, names, computed)


def attributes_of(request: Request, eligible: Sequence[Instance]) -> Commands:
    """The attributes of the job from which some of its variables take their values when it is matched."""
    named = (each.word.text.partition("@")[0] for each in request.queues if each.hard)
    queues = (*(each.queue.name for each in eligible[:1]), *filter(_QUEUE_NAME.fullmatch, named), "all.q")
    chosen = target("SgeChosenQueue")
    return {
        "MY.SgeSubmitHost": call("regexps", Literal("([^#@]*)#"), Attribute("GlobalJobId"), Literal(r"\1")),
        "MY.SgeQueueName": call("ifThenElse", call("isString", chosen), chosen, literals.text(queues[0])),
        "MY.SgeRestarted": call("int", compare(Attribute("NumJobStarts"), ">", Literal(0))),
    }


def _host_file(ledger: Ledger, placement: Placement) -> list[str]:
    """Shell commands that write $PE_HOSTFILE, with a line for each machine of a parallel job."""
    source = ledger.request.source
    is_unread = source and "PE_HOSTFILE" not in source.text and placement.machine_count == 1
    if placement.pe is None or (is_unread and not ledger.caller):  # a submit file is plainer without it
        return []
    hosts = _MACHINES if placement.machine_count > 1 else "$HOSTNAME"
    line = f"$host {placement.slots // placement.machine_count} $QUEUE@$host UNDEFINED"
    return [_HOSTFILE, f'(for host in {hosts}; do echo "{line}"; done) >"$PE_HOSTFILE"']


def _passed_on(caller: Caller, names: list[str] | None) -> dict[str, str]:
    variables = caller.variables
    if names is None:
        is_job = "_CONDOR_SCRATCH_DIR" in variables
        names = [name for name in variables if not (is_job and _OF_THE_SLOT.fullmatch(name))]
    passed = {name: variables[name] for name in names if name in variables and name not in _OF_THE_PROCESS}
    return {**passed, **caller.settings}


def _assign(ledger: Ledger, option: Option, values: dict[str, Text], taken: set[str]) -> None:
    """Carry out one -v. Grid Engine lets it change none of the variables that are `taken`."""
    items = [item.text.partition("=") for item in split_variables(option.args[0])]
    given = []
    for name, equals, value in items:
        if not equals:
            values.pop(name, None)
        elif SHELL_NAME.fullmatch(name) and name not in taken:
            values[name] = joined(value)
            given.append(name)
    if odd := [f'"{name}"' for name, _, _ in items if not SHELL_NAME.fullmatch(name)]:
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
    return list(dict.fromkeys((*_OF_THE_OWNER, *filter(SHELL_NAME.fullmatch, items))))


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
        "QUEUE": quoting.QUEUE,
        "RESTARTED": quoting.RESTARTED,
        "HOSTNAME": quoting.HOST,
        "SHELL": shell,
        "ENVIRONMENT": "BATCH",
        "SGE_ACCOUNT": account.text if account else "sge",
        "SGE_O_WORKDIR": folders.submitted,
        "SGE_O_HOME": quoting.HOME,
        "SGE_O_HOST": quoting.SUBMIT_HOST,
        "SGE_O_LOGNAME": quoting.USER,
        "SGE_O_PATH": quoting.SUBMIT_PATH,
        "SGE_O_SHELL": quoting.SUBMIT_SHELL,
        "SGE_CWD_PATH": folders.working or folders.submitted,
        "SGE_STDIN_PATH": folders.absolute(streams["input"]) if "input" in streams else "/dev/null",
        "SGE_STDOUT_PATH": folders.absolute(streams["output"]),
        "SGE_STDERR_PATH": folders.absolute(streams["error"]),
    }
    return {name: joined(value) for name, value in values.items() if value is not None}


def _unmet_needs(script: Source, given: set[str], has_shims: bool) -> Iterator[Entry]:
    """Report the script's first use of each variable and command that only Grid Engine provides."""
    seen = {*given, *(SHIMS if has_shims else ())}
    for line in _CODE_LINE.finditer(script.text):
        for found in (*_UNSET.finditer(line[0]), *_CALL.finditer(line[0])):
            name = found[1]
            if name in seen:
                continue
            seen.add(name)
            span = Span(script, line.start() + found.start(1), line.start() + found.end(1))
            if found.re is _CALL:
                advice = "; submit it with the qsub of `sge2condor shims`" * (name in SHIMS)
                reason = f"the script calls this command of Grid Engine{advice}"
                yield outcomes.CALLS_GRID_ENGINE(name, reason, span)
            elif not re.search(rf"\b{name}=", script.text):
                yield outcomes.NO_VARIABLE(
                    f"${name}", "the script reads it, and HTCondor does not set it", span
                )
