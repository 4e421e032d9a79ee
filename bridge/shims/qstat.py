"""qstat: the jobs in HTCondor's queue."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from bridge.shims.lines import Line, Refusal, items, matches, read_words, unsupported_option
from bridge.shims.schedd import Schedd
from bridge.shims.tasks import (
    AFTER_JOBS,
    AFTER_TASKS,
    BRIEF,
    DEPENDENT,
    FULL,
    START_TIME,
    Task,
    by_job,
    job_number,
    task_list,
)
from sgeexpr.commands import job_list

if TYPE_CHECKING:
    from bridge.shims.details import Element

_OPTIONS: dict[str, bool | None] = {
    **dict.fromkeys(("-u", "-s", "-q", "-g", "-explain"), True),
    **dict.fromkeys(("-r", "-xml", "-ne", "-ncb", "-f", "-ext", "-urg", "-pri"), False),
    "-j": None,
}
_LISTS = ("-j", "-q", "-u")  # these take several words, and add up when they are repeated
_UNSUPPORTED = "-F -l -pe -qs -t -U"
_ONLY_IN_XML = ("-ext", "-urg", "-pri")  # their columns hold tickets, which XML can simply leave out
_SCHEMAS = "http://arc.liv.ac.uk/repos/darcs/sge/source/dist/util/resources/schemas/qstat"
_STATES: dict[str, Callable[[Task], bool]] = {
    "hu": lambda task: task.has_user_hold,
    "hj": lambda task: task.flag(DEPENDENT) and AFTER_JOBS in task.ad,
    "hd": lambda task: task.flag(DEPENDENT) and AFTER_TASKS in task.ad,
    "ha": lambda task: task.number_of(START_TIME) > time.time(),
    **dict.fromkeys(("ho", "hs"), lambda task: False),
    "h": lambda task: any(_STATES[state](task) for state in ("hu", "hj", "hd", "ha")),
    "p": lambda task: task.state.endswith("qw"),
    "r": lambda task: task.state.endswith("r"),
    "s": lambda task: task.state.endswith("s"),
    "z": lambda task: task.state == "z",
    "a": lambda task: task.state != "z",
}


def qstat(words: Sequence[str], schedd: Schedd) -> Iterator[Line]:
    """List jobs, or with -j describe some."""
    options: dict[str, list[str]] = {}
    latest = ""
    for name, argument in read_words(words, _OPTIONS, _UNSUPPORTED):
        if not name and (latest not in _LISTS or argument.startswith("-")):
            raise Refusal(f'invalid option argument "{argument}"')
        latest = name or latest
        options[latest] = (options.get(latest, []) if latest in _LISTS else []) + items(argument)
    is_xml = "-xml" in options
    if "-j" in options:  # the real one then passes over the options that shape a list
        return map(Line, _described(options["-j"], schedd, is_xml))
    refused = [
        name for name in options if name in ("-f", "-explain") or (name in _ONLY_IN_XML and not is_xml)
    ]
    refused += (f"-g {grouping}" for grouping in options.get("-g", ()) if grouping != "d")
    if refused:
        raise unsupported_option(refused[0])
    users = [schedd.user if user == "$user" else user for user in options.get("-u") or [schedd.user]]
    attributes = FULL if options.keys() & {"-r", "-q"} else BRIEF
    states, everyone = "".join(options.get("-s", "a")), users != [schedd.user]
    tests = [_state_test(states), _queue_test(options.get("-q", ()))]
    zombies = schedd.zombies(everyone=everyone, attributes=attributes) if "z" in states else []
    queue = schedd.tasks(everyone=everyone, attributes=attributes)
    shown = [
        task
        for task in (*queue, *zombies)
        if any(matches(user, task.owner) for user in users) and all(test(task) for test in tests)
    ]
    rows = _rows(shown, is_grouped="-g" not in options)
    queued = {task.job for task in queue} if "-r" in options else None
    return map(Line, _xml_list(rows, queued) if is_xml else _list(rows, queued))


def _state_test(letters: str) -> Callable[[Task], bool]:
    states = re.findall("|".join(_STATES), letters)
    if "".join(states) != letters:
        raise Refusal("ERROR! wrong argument to -s option")
    return lambda task: any(_STATES[state](task) for state in states)


def _queue_test(wanted: Sequence[str]) -> Callable[[Task], bool]:
    """A job passes if it asked for one of these items, runs in such a queue, or may yet do so."""
    if not wanted:
        return lambda task: True
    from sgeexpr.wildcard import matches as fits

    def test(task: Task) -> bool:
        asked = [each.word.text for each in task.request.queues if each.hard]
        places = (asked or [""]) if task.is_pending else [task.instance]
        return any(item in asked or may_be(item, place) for item in wanted for place in places)

    def may_be(item: str, place: str) -> bool:
        (queues, _, hosts), (queue, _, host) = item.partition("@"), place.partition("@")
        is_open = not hosts or hosts.startswith("@") or not host  # a pool has no host groups
        names = (host, host.partition(".")[0])
        return not place or (fits(queues, queue) and (is_open or any(fits(hosts, name) for name in names)))

    return test


def _rows(tasks: Sequence[Task], is_grouped: bool) -> list[list[Task]]:
    """Each running task has a row. After those, the pending tasks of a job share one for each state."""
    pending: dict[object, list[Task]] = {}
    for task in tasks:
        if task.is_pending:
            pending.setdefault((task.job, task.state) if is_grouped else task.id, []).append(task)
    return [[task] for task in tasks if not task.is_pending] + list(pending.values())


def _cells(row: Sequence[Task]) -> job_list.Row:
    task = row[0]
    moment = task.number_of("QDate" if task.is_pending else "JobCurrentStartDate") or task.number_of("QDate")
    return job_list.Row(
        id=str(task.job),
        priority=0.0 if task.state.endswith(("hqw", "z")) else 0.5,  # HTCondor ranks users, and not jobs
        name=task.name,
        owner=task.owner,
        state=task.state,
        time=time.strftime("%Y-%m-%dT%H:%M:%S", time.localtime(moment)),
        queue="" if task.is_pending else task.instance,
        slots=task.slots,
        tasks=task_list(row) if task.array else "",
    )


def _list(rows: Sequence[Sequence[Task]], queued: set[int] | None) -> Iterator[str]:
    cells = list(map(_cells, rows))
    width = job_list.name_width(job_list.wanted_width(), (each.queue for each in cells if each.queue))
    yield from job_list.heading(width) if rows else ()
    for row, each in zip(rows, cells, strict=True):
        yield job_list.line(each, width)
        if queued is not None:
            from bridge.shims.details import request_lines

            yield from request_lines(row[0], queued)


def _xml_list(rows: Sequence[Sequence[Task]], queued: set[int] | None) -> Iterator[str]:
    def element(row: Sequence[Task]) -> Element:
        cells, is_pending = _cells(row), row[0].is_pending
        kind = "zombie" if cells.state == "z" else "pending" if is_pending else "running"
        fields: list[Element] = [
            ("JB_job_number", cells.id),
            ("JAT_prio", f"{cells.priority:.5f}"),
            ("JB_name", cells.name),
            ("JB_owner", cells.owner),
            ("state", cells.state),
            ("JB_submission_time" if is_pending else "JAT_start_time", cells.time),
            ("queue_name", cells.queue),
            ("slots", cells.slots),
            *[("tasks", cells.tasks)] * bool(cells.tasks),
        ]
        if queued is not None:
            from bridge.shims.details import request_elements

            fields += request_elements(row[0], queued)
        return f'job_list state="{kind}"', fields

    running, pending = ([element(row) for row in rows if row[0].is_pending == flag] for flag in (False, True))
    return _document(
        (f'job_info  xmlns:xsd="{_SCHEMAS}/qstat.xsd"', [("queue_info", running), ("job_info", pending)])
    )


def _described(wanted: Sequence[str], schedd: Schedd, is_xml: bool) -> Iterator[str]:
    if not wanted:
        yield from ("scheduling info:            There are no messages available", "")
        return
    numbers = [number for number in map(job_number, wanted) if number is not None]
    if len(numbers) < len(wanted):
        queued = by_job(schedd.tasks(everyone=True))
        numbers = [job for job, tasks in queued.items() if any(map(tasks[0].is_named, wanted))]
    jobs = list(by_job(schedd.tasks(numbers, attributes=FULL)).values())
    if not jobs and is_xml:
        yield from _document(("unknown_jobs ", [("ST_name", word) for word in wanted]), indent="    ")
        return
    if not jobs:
        raise Refusal(f"Following jobs do not exist: \n{', '.join(wanted)}")
    from bridge.shims import details

    awaited = {job for tasks in jobs for job in tasks[0].predecessors}
    related = {task.job: task for task in (*schedd.tasks(awaited), *schedd.dependents())}
    if is_xml:
        root = f'detailed_job_info  xmlns:xsd="{_SCHEMAS}/detailed_job_info.xsd"'
        yield from _document((root, [("djob_info", [details.job_element(tasks, related) for tasks in jobs])]))
    else:
        yield from (line for tasks in jobs for line in details.of_job(tasks, related))


def _document(root: Element, indent: str = "  ") -> Iterator[str]:
    from html import escape

    def lines(element: Element, margin: str) -> Iterator[str]:
        opening, content = element
        closing = f"</{opening.split()[0]}>"
        if not isinstance(content, list):
            yield f"{margin}<{opening}>{escape(str(content))}{closing}"
            return
        yield f"{margin}<{opening}>"
        yield from (line for child in content for line in lines(child, margin + indent))
        yield margin + closing

    yield "<?xml version='1.0'?>"
    yield from lines(root, "")
