"""qmod and `qconf -cq`: the queue instances that they would touch. Nothing is changed."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sgeexpr.cluster import Cluster
from sgeexpr.codes.names import UNKNOWN_QUEUE
from sgeexpr.codes.options import BAD_ARGUMENT
from sgeexpr.commands.answer import Answer, Grammar, Row, gaps, is_argument
from sgeexpr.common.diagnostics import Diagnostic, Severity, Word, did_you_mean
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.errors import RequestError
from sgeexpr.matching.filters import Filter
from sgeexpr.matching.selection import select_instances
from sgeexpr.model import Fact, Instance
from sgeexpr.request import Option
from sgeexpr.request.lists import split_queues
from sgeexpr.request.scanner import Syntax


class Action(NamedTuple):
    """What one of qmod's options does to a queue instance."""

    verb: str
    letter: str = ""  # the state that it sets or clears; none if it acts on the jobs alone
    sets: bool = False
    affects_jobs: bool = False


_ACTIONS = {
    "-d": Action("disable", "d", sets=True),
    "-e": Action("enable", "d"),
    "-cq": Action("clear", "E"),
    "-sq": Action("suspend", "s", sets=True, affects_jobs=True),
    "-usq": Action("unsuspend", "s", affects_jobs=True),
    "-rq": Action("reschedule", affects_jobs=True),
}
_JOBS_OR_QUEUES = {"-c": "-cq", "-s": "-sq", "-us": "-usq", "-r": "-rq"}
_ORDER = ("-f", "-c", "-cq", "-d", "-r", "-rq", "-e", "-s", "-sq", "-us", "-usq")  # however they are given
CLEAN = Action("clean", affects_jobs=True)

GRAMMAR = Grammar(
    dict.fromkeys(_ORDER, Syntax(("a list of queues",))) | {"-f": Syntax()},
    "-cj -rj -sj -usj",
)


class Touch(NamedTuple):
    """One action on one queue instance, with whether it changes anything."""

    action: Action
    instance: Instance
    changes: bool | None  # None if the dump does not show the state
    jobs: tuple[str, ...]  # those that run there, if the action bears on them


def with_lists_joined(args: Iterable[str]) -> list[str]:
    """Join the words that follow an option, since qmod takes `-d a b` for `-d a,b`."""
    words: list[str] = []
    for word in args:
        if words and is_argument(word) and is_argument(words[-1]):
            words[-1] += f",{word}"
        else:
            words.append(word)
    return words


def answer(options: Sequence[Option], cluster: Cluster) -> Answer:
    """List the queue instances that the options would act on."""
    steps = []
    for option in sorted(options, key=lambda option: _ORDER.index(option.name)):
        for word in (item for arg in option.args for item in split_queues(arg)):
            if option.name in _JOBS_OR_QUEUES and word.text[0].isdecimal():
                raise RequestError(
                    BAD_ARGUMENT(f'"{word}" names a job; only queues are supported offline', word.span)
                )
            steps.append((_ACTIONS[_JOBS_OR_QUEUES.get(option.name, option.name)], word))
    return rehearse(steps, cluster)


def rehearse(steps: Iterable[tuple[Action, Word]], cluster: Cluster) -> Answer:
    """List the queue instances that these actions would touch, applying them in order."""
    diagnostics: list[Diagnostic] = []
    named = [(action, each) for action, word in steps for each in instances_named(word, cluster, diagnostics)]
    touches = list(_touches(named, cluster))
    if touches:
        diagnostics += gaps(cluster, "which of them would change", Fact.STATES)
    names = dict.fromkeys(str(touch.instance) for touch in touches)
    return Answer(names, map(_row, touches), diagnostics, list(_remarks(touches)))


def instances_named(word: Word, cluster: Cluster, diagnostics: list[Diagnostic]) -> list[Instance]:
    """The queue instances that one item of a list names. If there are none, an error is added."""
    found, remarks = select_instances(cluster.index, Filter.of([Option("-q", (word,), word.span)], cluster))
    diagnostics += remarks
    if not found and not any(each.severity is Severity.ERROR for each in remarks):
        advice = did_you_mean(word, {instance.queue.name for instance in cluster.instances})
        diagnostics.append(UNKNOWN_QUEUE(f'"{word}" names no queue instance', word.span, advice))
    return found


def _touches(named: list[tuple[Action, Instance]], cluster: Cluster) -> Iterator[Touch]:
    running: dict[str, list[str]] = {}
    for job in cluster.jobs:
        for name in job.slots:
            running.setdefault(name, []).append(f"{job.id}.{job.tasks}" if job.tasks else job.id)
    states: dict[tuple[Instance, str], bool] = {}  # as the options so far have left them
    last: dict[Instance, Action] = {}
    for action, instance in named:
        if last.get(instance) == action:
            continue
        last[instance] = action
        jobs = tuple(running.get(str(instance), ())) if action.affects_jobs else ()
        key = (instance, action.letter)
        is_known = Fact.STATES not in cluster.missing or key in states
        if action.letter:
            changes = states.get(key, action.letter in instance.state) != action.sets
            states[key] = action.sets
        else:
            changes = bool(jobs or instance.slots_used)
        yield Touch(action, instance, changes if is_known else None, jobs)


def _row(touch: Touch) -> Row:
    action, instance, changes, jobs = touch
    return {
        "action": action.verb,
        "name": str(instance),
        "qname": instance.queue.name,
        "hostname": instance.host.name,
        "changes": changes,
        "jobs": list(jobs),
    }


def _remarks(touches: list[Touch]) -> Iterator[str]:
    for action in dict.fromkeys(touch.action for touch in touches):
        own = [touch for touch in touches if touch.action == action]
        text = f"would {action.verb} {counted(len(own), 'queue instance')}"
        if jobs := dict.fromkeys(job for touch in own for job in touch.jobs):
            text += f", with {counted(len(jobs), 'running job')} ({listing(jobs)})"
        if same := [touch.instance for touch in own if touch.changes is False]:
            text += f"; no change for {listing(same, 3)}"
        yield text
