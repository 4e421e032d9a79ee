"""Judging each job that Grid Engine sends, and accepting it if that fails or takes too long."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from functools import partial
from itertools import product
from threading import Thread
from typing import TYPE_CHECKING, TypeVar

from sgeexpr.common.diagnostics import Severity
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.errors import Error
from sgeexpr.jsv.protocol import Answer

if TYPE_CHECKING:
    from sgeexpr.cluster import Cluster

    _Dump = Future[Cluster | None]

DEADLINE_SECONDS = 4.0  # Grid Engine gives up on a verifier after ten, and refuses the job
MAX_AGE_HOURS = 24.0
RELOAD_SECONDS = 300  # the master keeps one verifier running, while the dump is renewed

Parameters = Mapping[str, str]
T = TypeVar("T")

# Open Cluster Scheduler sends some lists under two names, which must count once.
_LISTS = {
    ("global", "-l", "-hard"): ("global_l_hard", "l_hard"),
    ("global", "-l", "-soft"): ("global_l_soft", "l_soft"),
    ("global", "-q", "-hard"): ("global_q_hard", "q_hard"),
    ("global", "-q", "-soft"): ("global_q_soft", "q_soft"),
    ("master", "-l", "-hard"): ("master_l_hard",),
    ("master", "-q", "-hard"): ("master_q_hard",),
    ("slave", "-l", "-hard"): ("slave_l_hard",),
    ("slave", "-q", "-hard"): ("slave_q_hard",),
}


class Verifier:
    """Judges jobs against a dump, which it reads in the background and again every few minutes."""

    def __init__(
        self,
        load: Callable[[], Cluster | None],
        *,
        warn_only: bool = False,
        deadline: float = DEADLINE_SECONDS,
        max_age_hours: float = MAX_AGE_HOURS,
    ) -> None:
        self._load, self._warn_only, self._deadline, self._max_age = load, warn_only, deadline, max_age_hours
        self._loaded_at = time.monotonic()
        self._dump = self._next_dump = _in_background(load)
        self._overdue: Future[Answer] | None = None

    def __call__(self, parameters: Parameters) -> Answer:
        """Return the answer for one job. This never raises, and takes no longer than the deadline."""
        # A reservation has resources of its own, and may be newer than the dump.
        if parameters.get("ar", "0") != "0":
            return Answer()
        if self._overdue and not self._overdue.done():
            return _unchecked("it is still busy with the dump or an earlier job")
        self._renew_dump()
        answer = _in_background(partial(self._answer, parameters, self._dump, self._next_dump))
        try:
            error = answer.exception(self._deadline)
        except TimeoutError:
            self._overdue = answer
            return _unchecked(f"it found no answer within {self._deadline:g} seconds")
        if error is None:
            return answer.result()
        return _unchecked(
            error.diagnostics[0] if isinstance(error, Error) else f"{type(error).__name__}: {error}"
        )

    def _renew_dump(self) -> None:
        if self._next_dump.done():
            self._dump = self._next_dump
            if time.monotonic() - self._loaded_at > RELOAD_SECONDS:
                self._loaded_at, self._next_dump = time.monotonic(), _in_background(self._load)

    def _answer(self, parameters: Parameters, dump: _Dump, next_dump: _Dump) -> Answer:
        """A job that is fine by the last dump need not wait for the next. Only the newest may refuse it."""
        cluster = (next_dump if dump.exception() else dump).result()
        reason = why_hopeless(parameters, cluster)
        if reason and next_dump.result() is not cluster:
            cluster = next_dump.result()
            reason = why_hopeless(parameters, cluster)
        if not reason:
            return Answer()
        if cluster is None or cluster.taken is None:
            hours = 0.0
        else:
            hours = max(0.0, time.time() - cluster.taken) / 3600
            reason += f" (judged on a dump that is {_age(hours)} old)"
        return Answer(warning=reason) if self._warn_only or hours > self._max_age else Answer(refusal=reason)


def _in_background(work: Callable[[], T]) -> Future[T]:
    """An executor would keep the process from ending while a dump on a dead file server is being read."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:  # whatever goes wrong with us, the site must go on taking jobs
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future


def _unchecked(cause: object) -> Answer:
    return Answer(warning=f"sgeexpr could not check this job: {cause}")


def _age(hours: float) -> str:
    if hours < 2:
        return counted(int(hours * 60), "minute")
    return counted(int(hours), "hour") if hours < 48 else counted(int(hours / 24), "day")


def why_hopeless(parameters: Parameters, cluster: Cluster | None) -> str | None:
    """Return why the job can never run, or None if it may."""
    from sgeexpr.checking import can_run, check
    from sgeexpr.request import Request

    words = list(_words(parameters))
    if any("\n" in word for word in words):  # then the lines after it may have been misread too
        return None
    request = Request.parse(words)
    user, groups = parameters.get("USER"), [parameters["GROUP"]] if "GROUP" in parameters else []
    variants = [request.with_options(options) for options in _unsent_options(parameters, cluster)]
    if any(can_run(each, cluster, user=user, groups=groups) for each in variants):
        return None
    found = check(variants[0], cluster, user=user, groups=groups).diagnostics
    errors = [each for each in found if each.severity is Severity.ERROR]
    return " ".join(f"{each.message}{f'; {each.fix}' if each.fix else ''} [{each.code}]" for each in errors)


def _unsent_options(parameters: Parameters, cluster: Cluster | None) -> Iterator[list[str]]:
    """A verifier is not told of -now or -par, so it tries each. The likeliest options come first."""
    is_batch = parameters.get("CLIENT", "qsub") in ("qsub", "drmaa", "qmon")
    may_have_rule = "pe_name" in parameters and cluster is not None and cluster.dialect.has_scopes
    rules = [[], ["-scope", "global", "-par", "$fill_up"]] if may_have_rule else [[]]
    for rule, now in product(rules, "ny" if is_batch else "yn"):
        yield ["-now", now, *rule]


def _words(parameters: Parameters) -> Iterator[str]:
    """The qsub options that decide where a job can run."""
    for (scope, option, hardness), names in _LISTS.items():
        if value := next(filter(None, map(parameters.get, names)), None):
            yield from ("-scope", scope) if scope != "global" else ()
            yield from (hardness, option, value)
    for name in ("masterq", "masterl", "P", "ckpt"):
        if (value := parameters.get(name)) and not (name == "masterq" and "master_q_hard" in parameters):
            yield from (f"-{name}", value)
    if name := parameters.get("pe_name", ""):
        fewest = parameters.get("pe_min", "1")
        most = parameters.get("pe_max", fewest)
        yield from ("-pe", name, fewest if fewest == most else f"{fewest}-{most}")
