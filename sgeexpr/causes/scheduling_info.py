"""The scheduler's own reasons, from the `scheduling info` lines of `qstat -j`, grouped."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from sgeexpr.causes.answer import Cause, Reason
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.errors import Error
from sgeexpr.model.jobs import ON_AN_EMPTY_CLUSTER
from sgeexpr.request import Request
from sgeexpr.wildcard import matches

_PLACE = re.compile(r'(?:queue instance|cluster queue|queue|host) "?([^"\s]+)"?')
# What a line says, the cause that it points to, and how it reads after "the queue instance". The first wins.
_KINDS = (
    (r'exceeds limit .*in rule "?([^"]+)', Cause.QUOTA, r"is over the quota \1"),
    (
        r"due to a reservation|runtime of .* too long",
        Cause.RESERVATION,
        "is reserved or closed before the job would end",
    ),
    (r"because it is full", Cause.FULL, "is full"),
    (r"offers only .[cl]:(?!arch=|num_proc=|\w+_total=)([^=]+)=", Cause.FULL, r"has too little \1 left"),
    (r"exclusive resource", Cause.FULL, "is in use by another job"),
    (r"because it is (disabled|suspended|temporarily not available)", Cause.OUT_OF_SERVICE, r"is \1"),
    (r"is overloaded: no (?:complex attribute|value)", Cause.OUT_OF_SERVICE, "reports no load"),
    (r"is overloaded|suspend alarm", Cause.OUT_OF_SERVICE, "is overloaded"),
    (r"offers only ..:([^=]+)=", Cause.NEVER, r"does not offer the \1 that it asks for"),
    (r"unknown resource \((.*)\)", Cause.NEVER, r"does not offer \1"),
    (r"'forced' resource \"([^\"]+)", Cause.NEVER, r"takes only jobs that ask for -l \1"),
    (
        r"has no permission|no access to|not allowed to run|project",
        Cause.NEVER,
        "is closed to its user or project",
    ),
    (r'PE "([^"]+)" is not in', Cause.NEVER, r"does not offer the parallel environment \1"),
    (r'is not of (type \w+|parallel type)|has "0" slots', Cause.NEVER, "is not for this kind of job"),
)
# Lines that follow from the others, or that are about queues which the job did not ask for.
_BESIDE_THE_POINT = re.compile(
    r"hard queue list|not reserved by|All queues dropped|Collecting of scheduler|^verification:|hold state"
)
_ORDER = (Cause.RESERVATION, Cause.FULL, Cause.QUOTA, "is full", Cause.OUT_OF_SERVICE, Cause.NEVER)


def from_scheduling_info(lines: Iterable[str], request: Request | None) -> Reason | None:
    """None if no line says anything about the queues that the job asks for.

    The cause is that of the queues which come closest to taking the job.
    """
    groups: dict[tuple[Cause, str], dict[str, None]] = defaultdict(dict)
    others: dict[str, None] = {}
    lines = list(lines)
    if ON_AN_EMPTY_CLUSTER in lines:
        reasons = dict.fromkeys(line for line in lines if not _BESIDE_THE_POINT.search(line))
        lead = "`-w v` finds no suitable queue, even on an empty cluster"
        # That test sees no changing load value, so it refuses some jobs that do run.
        cause = Cause.UNKNOWN if any("unknown resource" in line for line in reasons) else Cause.NEVER
        return Reason(cause, [lead, *(f"It says: {line}" for line in [*reasons][:3])])
    for line in lines:
        place = found[1] if (found := _PLACE.search(line)) else ""
        if _BESIDE_THE_POINT.search(line) or ("dropped because" in line and not _is_wanted(place, request)):
            continue
        if kind := _kind(line):
            groups[kind][place] = None
        else:
            others[line] = None
    rest = [f"The scheduler {'also ' * bool(groups)}says: {line}" for line in others]
    if not groups:
        return Reason(Cause.UNKNOWN, rest) if rest else None
    ordered = sorted(groups, key=_closeness)
    cause, (first, *more) = ordered[0][0], [_clause(kind[1], [*groups[kind]]) for kind in ordered]
    # A quota is named even if it binds only queues that the job did not ask for, and a paste may be cut.
    is_sure = cause is not Cause.NEVER and not (cause is Cause.QUOTA and more)
    lead = f"{'' if is_sure else 'likely, as '}the scheduler says that {first}"
    if len(more) == 1:
        return Reason(cause, [f"{lead}, and {more[0]}", *rest])
    return Reason(cause, [lead, *(f"Also, {each}." for each in more), *rest])


def _kind(line: str) -> tuple[Cause, str] | None:
    for pattern, cause, predicate in _KINDS:
        if found := re.search(pattern, line):
            return cause, found.expand(predicate)
    return None


def _closeness(kind: tuple[Cause, str]) -> int:
    """The scheduler drops full instances first, then tests quotas, and only then looks at what is left."""
    return _ORDER.index(kind[1] if kind[1] in _ORDER else kind[0])


def _clause(predicate: str, places: list[str]) -> str:
    names = [place for place in places if place]
    if not names:
        return f"the {'job' if 'quota' in predicate else 'cluster'} {predicate}"
    if len(names) == 1:
        return f"{names[0]} {predicate}"
    noun = "queue instance" if all("@" in name for name in names) else "place"
    return f"each of {counted(len(names), noun)} {predicate} ({listing(names, 3)})"


def _is_wanted(instance: str, request: Request | None) -> bool:
    """Every job is told of all the instances that were dropped. Host groups get the benefit of the doubt."""
    queue, _, host = instance.partition("@")
    items = [each.word.text.partition("@") for each in request.queues if each.hard] if request else []
    with suppress(Error):
        places = [where for name, _, where in items if matches(name, queue)]
        return not items or any(each[:1] in "@" or matches(each, host, "HOST", True) for each in places)
    return True
