"""A job submission verifier: Grid Engine sends a job's parameters line by line, and takes a verdict."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from sgeexpr.checking import Report, Verdict, check
from sgeexpr.cluster import Cluster
from sgeexpr.common.diagnostics import Severity
from sgeexpr.common.diagnostics.text import printable
from sgeexpr.errors import Error
from sgeexpr.request import Request

MAX_REPLY_CHARACTERS = 1500

Parameters = Mapping[str, str]

_SCOPES = {"": "global", "global_": "global", "master_": "master", "slave_": "slave"}
_PLAIN = {"masterq": "-masterq", "masterl": "-masterl", "P": "-P", "ckpt": "-ckpt"}


def converse(
    lines: Iterable[str], cluster: Callable[[], Cluster | None], *, reject: bool = True
) -> Iterator[str]:
    """The replies to Grid Engine's lines, for any number of jobs. Without `reject` it only warns."""
    parameters: dict[str, str] = {}
    for line in lines:
        command, _, rest = line.rstrip("\r\n").partition(" ")
        if command == "START":
            parameters = {}
            yield "STARTED"
        elif command == "PARAM":
            name, _, value = rest.partition(" ")
            parameters[name] = value
        elif command == "BEGIN":
            yield from map(_one_line, _answer(parameters, cluster, reject))
        elif command == "QUIT":
            return


def _answer(parameters: Parameters, cluster: Callable[[], Cluster | None], reject: bool) -> Iterator[str]:
    try:
        reason = why_hopeless(parameters, cluster())
    except Exception as error:  # whatever goes wrong with us, the site must go on taking jobs
        trouble = error.diagnostics[0] if isinstance(error, Error) else f"{type(error).__name__}: {error}"
        yield f"LOG WARNING sgeexpr could not check this job: {trouble}"
        reason = None
    if reason and reject:
        yield f"RESULT STATE REJECT {reason}"
        return
    if reason:
        yield f"LOG WARNING {reason}"
    yield "RESULT STATE ACCEPT"


def why_hopeless(parameters: Parameters, cluster: Cluster | None) -> str | None:
    """A verifier is not told of -now, so a job is hopeless only if it is so either way."""
    request = Request.parse(list(_words(parameters)))
    usual, other = ("n", "y") if parameters.get("CLIENT", "qsub") in ("qsub", "drmaa", "qmon") else ("y", "n")
    groups = [parameters["GROUP"]] if "GROUP" in parameters else []

    def judged(now: str, explain: bool) -> Report:
        timed = request.with_options(["-now", now])
        return check(timed, cluster, user=parameters.get("USER"), groups=groups, explain=explain)

    if any(judged(now, False).verdict not in (Verdict.REJECTED, Verdict.NEVER) for now in (usual, other)):
        return None
    errors = [each for each in judged(usual, True).diagnostics if each.severity is Severity.ERROR]
    return " ".join(f"{each.message}{f'; {each.fix}' if each.fix else ''} [{each.code}]" for each in errors)


def _words(parameters: Parameters) -> Iterator[str]:
    """The qsub options that decide where a job can run. Open Cluster Scheduler puts a scope before a list."""
    for prefix, scope in _SCOPES.items():
        for option in ("l", "q"):
            for hardness in ("hard", "soft"):
                if value := parameters.get(f"{prefix}{option}_{hardness}"):
                    yield from ("-scope", scope) if prefix else ()
                    yield from (f"-{hardness}", f"-{option}", value)
    for name, option in _PLAIN.items():
        if value := parameters.get(name):
            yield from (option, value)
    if name := parameters.get("pe_name", ""):
        fewest = parameters.get("pe_min", "1")
        most = parameters.get("pe_max", fewest)
        yield from ("-pe", name, fewest if fewest == most else f"{fewest}-{most}")


def _one_line(reply: str) -> str:
    text = printable(" ".join(reply.split()))
    return text if len(text) <= MAX_REPLY_CHARACTERS else text[:MAX_REPLY_CHARACTERS] + "..."
