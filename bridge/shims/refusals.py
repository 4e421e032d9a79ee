"""Why qsub refuses a job, in Grid Engine's words and with its exit status."""

from collections.abc import Sequence

from bridge.shims.lines import Refusal
from sgeexpr import Cluster, Request, Severity
from sgeexpr.codes import expressions, names, options, scheduling
from sgeexpr.common.diagnostics import Diagnostic, Span, Word
from sgeexpr.model import Type
from sgeexpr.request import Option, ResourceRequest
from sgeexpr.surface import STOCK, canonical_host, split_queues

_UNREAD = "Unable to read script file because of error: "
_MISUSE, _NO_INPUT, _BAD_ARGUMENT, _NO_FILE = 2, 4, 7, 14
_TYPES = {
    Type.BOOL: "boolean",
    Type.DOUBLE: "double",
    Type.INT: "integer",
    Type.MEMORY: "memory",
    Type.TIME: "time",
}
_NO_NUMBER = 'Numerical value invalid!\nThe initial portion of string "{text}" contains no decimal number'
# For an argument that cannot be read, by its option.
_BAD_ARGUMENTS = {
    **dict.fromkeys(
        ("-b", "-j", "-now", "-r", "-R", "-shell", "-sync", "-w"), 'invalid option argument "{option} {text}"'
    ),
    "-a": 'Wrong date/time format "{text}" specified to -a option',
    "-hold_jid": 'Wrong jid_hold list format "{text}" specified to -hold_jid option',
    "-m": 'Wrong mail options list format "{text}" specified to -m option',
    "-N": "argument to -N option must not contain / ",
    "-p": 'invalid priority "{text}".  Must be an integer from -1023 to 1024',
    "-q": 'Wrong queue list format "{text}" specified to -q option',
}
_STRAY = (options.STRAY_WORD.id, options.COMMENT_READ_AS_DIRECTIVE.id)
# By our code. {text} is what the finding points at, and {resource} the full name of its complex.
_REASONS = {
    names.UNKNOWN_RESOURCE.id: 'unknown resource "{text}"',
    names.BAD_VALUE.id: 'attribute "{resource}" is not a {type} value',
    names.MISSING_VALUE.id: 'denied: missing value for resource "{resource}"',
    names.NOT_REQUESTABLE.id: 'resource "{text}" configured as non requestable',
    names.SLOTS_REQUESTED.id: (
        '"job" denied: use parallel environments instead of requesting slots explicitly'
    ),
    names.SOFT_CONSUMABLE.id: 'denied: soft requests on consumables like "{resource}" are not supported',
    names.UNKNOWN_HOST.id: 'can\'t resolve hostname "{text}"',
    names.INSTANCE_AS_RESOURCE.id: "Queue instance names are not allowed in -l resource requests",
    names.UNKNOWN_PE.id: 'job rejected: the requested parallel environment "{text}" does not exist',
    names.UNKNOWN_PROJECT.id: 'job rejected: the requested project "{text}" does not exist',
    names.MASTER_WITHOUT_PE.id: (
        "job rejected: specification of master queue is not allowed for non-parallel jobs"
    ),
    scheduling.NEVER.id: "error: no suitable queues",
}
_UNKNOWN_QUEUE = 'Job was rejected because job requests unknown queue "{text}"'
_ONLY_FOR_ARRAYS = 'Can only specify "-hold_jid_ad" option with an array job (using "-t" option)'
# By our code and the option that the finding is about.
_REASONS_BY_OPTION = {
    (names.NOT_ADMITTED.id, "-P"): 'job rejected: no access to project "{text}" for user "{user}"',
    (names.NOT_ADMITTED.id, "-t"): "job rejected: you tried to submit a job with more than {most} tasks",
    (names.NOT_ADMITTED.id, "-ckpt"): (
        'job rejected: the requested checkpointing environment "{text}" does not exist'
    ),
    (options.STARTS_AT_ZERO.id, "-t"): "job rejected: 0 is an invalid task id",
    (options.STARTS_AT_ZERO.id, "-pe"): '"job" rejected: pe range must be greater than zero',
    (options.NEEDS_ANOTHER_OPTION.id, "-tc"): 'invalid "task concurrency" value in job request',
    (options.NEEDS_ANOTHER_OPTION.id, "-hold_jid_ad"): _ONLY_FOR_ARRAYS,
    (options.BAD_ARGUMENT.id, "-hold_jid"): 'denied: job "{text}" not found',
}


def rejection(reason: str) -> Refusal:
    """The refusal of a job that was read, and that qmaster does not take."""
    return Refusal(f"Unable to run job: {reason}\nExiting.")


def check_read(request: Request) -> None:
    """Raise `Refusal` if qsub could not read the options or the script."""
    found = next((each for each in request.read_problems if each.severity is Severity.ERROR), None)
    if found is None:
        return
    text = found.span.text if found.span else ""
    lead = "qsub: " if found.span and found.span.file == "<command line>" else _UNREAD
    if found.code == options.UNKNOWN_OPTION.id:
        raise Refusal(f'{lead}invalid option argument "{text}"', _MISUSE)
    if found.code == options.MISSING_ARGUMENT.id:
        raise Refusal(f"{lead}{text.split()[0]} option must have argument", _MISUSE)
    if found.code == options.UNREADABLE.id and request.source and not request.source.text:
        if request.script == "-":
            raise Refusal(f"{_UNREAD}no input read from stdin", _NO_INPUT)
        raise rejection("job rejected: no script in your request")
    if found.code == options.UNREADABLE.id and text == request.script:
        raise Refusal(f"{_UNREAD}error opening {text}: {found.message.rpartition(': ')[2]}", _NO_FILE)
    place = f"{found.span}: " if found.span and lead == _UNREAD else ""
    if found.code in _STRAY:  # Grid Engine's words alone would not tell what to mend
        raise Refusal(f"qsub: Unknown option \n{place}{found.message}", _MISUSE)
    status = _BAD_ARGUMENT if found.code == options.BAD_ARGUMENT.id else _MISUSE
    raise Refusal(lead + (_bad_argument(found) or place + found.message), status)


def _bad_argument(found: Diagnostic) -> str | None:
    """qsub's message for a bad argument. The request lacks its option, so that is found in the text."""
    span = found.span
    if span is None or found.code not in (options.BAD_ARGUMENT.id, options.BAD_NAME.id):
        return None
    before = ["", "", *span.source.text[: span.start].rstrip("'\"").split()]
    option, text = "-pe" if before[-2] == "-pe" else before[-1], span.text.strip("'\"")
    is_no_number = option in ("-t", "-pe") and text[:1] not in "-0123456789"
    template = _NO_NUMBER if is_no_number else _BAD_ARGUMENTS.get(option)
    return template and template.format(option=option, text=text)


def check_array_dependency(own: range | None, awaited: range | None) -> None:
    """Raise `Refusal` unless -hold_jid_ad can pair the tasks of two jobs."""
    if own is None or awaited is None:
        raise rejection(_ONLY_FOR_ARRAYS)
    if (own.start, own.stop) != (awaited.start, awaited.stop):
        raise rejection(
            "This array job must have the same range of sub-tasks as the dependent array job "
            "specified with -hold_jid_ad"
        )


def explained(errors: Sequence[Diagnostic], request: Request, cluster: Cluster | None, user: str) -> Refusal:
    """The refusal for the errors of a translation. Where Grid Engine's words are not known, ours are used."""
    return rejection("\n".join(dict.fromkeys(_reason(each, request, cluster, user) for each in errors)))


def _reason(found: Diagnostic, request: Request, cluster: Cluster | None, user: str) -> str:
    option = next((each for each in request.options if _holds(each, found.span)), None)
    resource = next((each for each in request.resources if _holds(each, found.span)), None)
    name = resource.name.text if resource else ""
    complex = (cluster.complexes if cluster else STOCK).get(name)
    text = found.span.text if found.span else ""
    if option and option.name in ("-q", "-masterq") and found.code != names.MASTER_WITHOUT_PE.id:
        text = next((each.text for each in split_queues(option.args[0]) if _holds(each, found.span)), text)
        queue, at, host = text.partition("@")
        full_name = cluster and host and canonical_host(host, cluster)
        return _UNKNOWN_QUEUE.format(text=f"{queue}{at}{full_name or host}")
    if found.code == expressions.SYNTAX_ERROR.id and found.span and resource and (value := resource.value):
        position = found.span.end - value.span.start
        return f'Parse error on position {position} of the expression "{value.text[:100]}".\n{found.message}'
    if found.code == options.BAD_NAME.id and (request.name or "")[:1].isdigit():
        return f'denied: "{request.name}" is not a valid object name (cannot start with a digit)'
    if found.code == names.UNBOOKABLE_AMOUNT.id and complex:
        fault = (
            "consumable but has a negative value"
            if text[:1] == "-"
            else "not a value that can be set to infinity"
        )
        return f'attribute "{complex.name}" is {fault}'
    template = _REASONS_BY_OPTION.get((found.code, option.name if option else "")) or _REASONS.get(found.code)
    if template is None or (found.code == names.BAD_VALUE.id and not (complex and complex.type in _TYPES)):
        return found.message
    return template.format(
        text=text,
        user=user,
        resource=complex.name if complex else name,
        type=complex and _TYPES.get(complex.type),
        most=cluster and cluster.settings.get("max_aj_tasks"),
    )


def _holds(part: Option | ResourceRequest | Word, span: Span | None) -> bool:
    whole = part.span
    return span is not None and whole.file == span.file and whole.start <= span.start <= span.end <= whole.end
