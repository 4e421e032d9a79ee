"""The scheduler's own reasons, from the `scheduling info` lines of `qstat -j`, grouped."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from sgeexpr.causes.answer import Cause, Reason
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.errors import Error
from sgeexpr.model.jobs import ON_AN_EMPTY_CLUSTER
from sgeexpr.request import Request
from sgeexpr.wildcard import matches

_PLACE = re.compile(r'(?:queue instance|cluster queue|queue|host) "?([^"\s]+)"?')
# What a line says, the cause that it points to, and how it reads after the places. The first wins.
# "is/are" stands for the verb after one place, and after several.
_KINDS = (
    (r'exceeds limit .*in rule "?([^"]+)', Cause.QUOTA, r"is/are over the quota \1"),
    (r"exceed(?:ing)? limit", Cause.QUOTA, "is/are over a quota"),
    (
        r"due to a reservation|runtime of .* too long|calendar will disable",
        Cause.RESERVATION,
        "is/are reserved or closed before the job would end",
    ),
    (r"because it is full", Cause.FULL, "is/are full"),
    (r"offers only .c:slots=", Cause.FULL, "has/have no free slot"),
    (
        r"default request it offers only .c:([^=]+)=",
        Cause.FULL,
        r"has/have too little \1 for the default request",
    ),
    (r"offers only .[cl]:(?!arch=|num_proc=|\w+_total=)([^=]+)=", Cause.FULL, r"has/have too little \1 left"),
    (r"exclusive resource", Cause.FULL, "is/are in use by another job"),
    (r"because it is (disabled|suspended)", Cause.OUT_OF_SERVICE, r"is/are \1"),
    (
        r"because it is temporarily not available",
        Cause.OUT_OF_SERVICE,
        "is/are temporarily not available, as when a host is down",
    ),
    (r"is overloaded: no (?:complex attribute|value)", Cause.OUT_OF_SERVICE, "reports/report no load"),
    (r"is overloaded|suspend alarm", Cause.OUT_OF_SERVICE, "is/are overloaded"),
    (r"offers only ..:([^=]+)=", Cause.NEVER, r"does/do not offer the \1 that it asks for"),
    (r"unknown resource \((.*)\)", Cause.NEVER, r"does/do not offer \1"),
    (r"'forced' resource \"([^\"]+)", Cause.NEVER, r"takes/take only jobs that ask for -l \1"),
    (
        r"has no permission|no access to|not allowed to run|project",
        Cause.NEVER,
        "is/are closed to its user or project",
    ),
    (r'PE "([^"]+)" is not in', Cause.NEVER, r"does/do not offer the parallel environment \1"),
    (r'is not of (type \w+|parallel type)|has "0" slots', Cause.NEVER, "is/are not for this kind of job"),
)
# Lines that follow from the others, or that are about queues which the job did not ask for.
_BESIDE_THE_POINT = re.compile(
    r"hard queue list|not reserved by|All queues dropped|Collecting of scheduler|^verification:|hold state"
)
_OF_EVERY_JOB = re.compile(r"^queue instance .* (?:dropped because|is in suspend alarm)")
_TOO_FEW_SLOTS = re.compile(r'in PE "([^"]+)" because it only offers (\d{1,10}) slots')
# These are said of a queue or host before the job's own requests are tried there.
_FULL_FOR_ANY_JOB = ("is/are full", "for the default request")
_ORDER = (Cause.RESERVATION, Cause.FULL, Cause.QUOTA, _FULL_FOR_ANY_JOB, Cause.OUT_OF_SERVICE, Cause.NEVER)
_VERIFY = ("qalter", "-w", "v")  # which changes nothing


def from_scheduling_info(lines: Sequence[str], request: Request | None) -> Reason | None:
    """The reason that the lines give, or None if none is about the queues that the job asks for.

    The cause is that of the queues which come closest to taking the job.
    """
    if ON_AN_EMPTY_CLUSTER in lines:
        return _refusal(lines)
    cause, clauses, others = _grouped(lines, request)
    too_few = next(filter(None, map(_TOO_FEW_SLOTS.search, lines)), None)
    rest = [f"The scheduler {'also ' * bool(clauses or too_few)}says: {line}" for line in others]
    if too_few:
        shortage = f"the parallel environment {too_few[1]} only offers {counted(int(too_few[2]), 'slot')}"
        are_all_dropped = any(line.startswith("All queues dropped") for line in lines)
        if cause in (Cause.OUT_OF_SERVICE, Cause.NEVER, Cause.UNKNOWN) and not are_all_dropped:
            both = 'Its slots may be busy. But if `qalter -w v` says "no suitable queues", it can never run.'
            return Reason(Cause.UNKNOWN, [shortage, both, *_also(clauses), *rest], on_job=[_VERIFY])
        rest.insert(0, f"So {shortage}. `qalter -w v` tells whether an idle cluster would offer enough.")
    if not clauses:
        return Reason(Cause.UNKNOWN, rest) if rest else None
    # A quota is named even if it binds only queues that the job did not ask for, and a paste may be cut.
    is_sure = cause is not Cause.NEVER and not too_few and not (cause is Cause.QUOTA and len(clauses) > 1)
    if all(map(_OF_EVERY_JOB.match, lines)):
        is_sure = False
        rest.append("Every job is told that. If other queues suit this one, it only waits for its turn.")
    elif "too little" in clauses[0]:
        is_sure = False
        rest.append("If no host has more than that even when idle, the job can never run.")
    together = 2 if len(clauses) == 2 else 1
    lead = f"{'' if is_sure else 'likely, as '}the scheduler says that {', and '.join(clauses[:together])}"
    return Reason(cause, [lead, *_also(clauses[together:]), *rest])


def _grouped(lines: Sequence[str], request: Request | None) -> tuple[Cause, list[str], list[str]]:
    """The cause; a clause for each kind of line, the closest first; and the lines of no known kind."""
    groups: dict[tuple[Cause, str], dict[str, None]] = defaultdict(dict)
    others: dict[str, None] = {}
    if request and request.pe and any(each.hard for each in request.queues):
        # A parallel job is told of every host in exclusive use, even outside the queues that it asks for.
        lines = [line for line in lines if "exclusive resource" not in line]
    for line in lines:
        place = found[1] if (found := _PLACE.search(line)) else ""
        if _BESIDE_THE_POINT.search(line) or (_OF_EVERY_JOB.match(line) and not _is_wanted(place, request)):
            continue
        if kind := _kind(line):
            groups[kind][place] = None
        elif not _TOO_FEW_SLOTS.search(line):
            others[line] = None
    ordered = sorted(groups, key=_closeness)
    clauses = [_clause(kind[1], [*groups[kind]]) for kind in ordered]
    return ordered[0][0] if ordered else Cause.UNKNOWN, clauses, [*others]


def _also(clauses: Sequence[str]) -> list[str]:
    return [f"Also, {each}." for each in clauses]


def _refusal(lines: Sequence[str]) -> Reason:
    """What `-w v` said. It sees no changing load value, so it refuses some jobs that do run."""
    reasons = list(dict.fromkeys(line for line in lines if not _BESIDE_THE_POINT.search(line)))
    reasons.sort(key=lambda line: "offers" not in line)  # an amount says more than a queue that is closed
    cause = Cause.UNKNOWN if any("unknown resource" in line for line in reasons) else Cause.NEVER
    lead = "`-w v` finds no suitable queue, even on an empty cluster"
    return Reason(cause, [lead, *(f"It says: {line}" for line in reasons[:3])])


def _kind(line: str) -> tuple[Cause, str] | None:
    for pattern, cause, predicate in _KINDS:
        if found := re.search(pattern, line):
            return cause, found.expand(predicate)
    return None


def _closeness(kind: tuple[Cause, str]) -> int:
    """Rank a kind of line by how late the scheduler tests it, and so how nearly the job fitted."""
    return _ORDER.index(_FULL_FOR_ANY_JOB if kind[1].endswith(_FULL_FOR_ANY_JOB) else kind[0])


def _clause(predicate: str, places: list[str]) -> str:
    names = [place for place in places if place]
    verb, _, rest = predicate.partition(" ")
    predicate = f"{verb.split('/')[len(names) > 1]} {rest}"
    if not names:
        return f"the {'job' if 'quota' in predicate else 'cluster'} {predicate}"
    return f"{listing(names, 3)} {predicate}"


def _is_wanted(instance: str, request: Request | None) -> bool:
    """Whether a job's -q list may name an instance. A host group in it gets the benefit of the doubt."""
    queue, _, host = instance.partition("@")
    items = [each.word.text.partition("@") for each in request.queues if each.hard] if request else []
    with suppress(Error):
        places = [where for name, _, where in items if matches(name, queue)]
        return not items or any(each[:1] in "@" or matches(each, host, "HOST", True) for each in places)
    return True
