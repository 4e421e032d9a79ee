"""What the master refuses on any cluster. Unlike syntax, this concerns only the options that hold."""

import re
from collections.abc import Iterator

from sgeexpr import values
from sgeexpr.codes.options import (
    BAD_ARGUMENT,
    BAD_NAME,
    NEEDS_ANOTHER_OPTION,
    NOT_CHECKED,
    STARTS_AT_ZERO,
)
from sgeexpr.common.diagnostics import Diagnostic, Fix, Span, Word
from sgeexpr.request.job import PATH_OPTIONS, JobOptions
from sgeexpr.request.lists import split_paths, split_queues

_LONGEST_NAME = 511
_KEYWORDS = ("NONE", "ALL", "TEMPLATE")
_NOT_IN_NAMES = re.compile(r"[^!-~]|[/:@\\*?]")
_NOT_IN_FREE_NAMES = re.compile(r"[\n\t\r/:@\\*?]")


def problems(job: JobOptions) -> Iterator[Diagnostic]:
    yield from name_problems(job)
    for check in (_reserved_words, _counts, _companions, _paths, _dependencies, _rights):
        yield from check(job)


def name_problems(job: JobOptions, *, is_free: bool = False) -> Iterator[Diagnostic]:
    """What is wrong with the names of the job and its account. `is_free` is `Dialect.has_free_names`."""
    yield from _job_name(job, is_free)
    account = job.argument("-A")
    if account and (fault := _name_fault(account.text, is_free)):
        yield BAD_NAME(f'the account name "{account}" {fault}', account.span)


def _name_fault(name: str, is_free: bool = False) -> str | None:
    if found := (_NOT_IN_FREE_NAMES if is_free else _NOT_IN_NAMES).search(name):
        return "holds a blank" if found[0] == " " else f'holds "{found[0]}"'
    if name.upper() in _KEYWORDS:
        return "is a reserved word"
    return f"is longer than {_LONGEST_NAME} characters" if len(name) > _LONGEST_NAME else None


def _job_name(job: JobOptions, is_free: bool) -> Iterator[Diagnostic]:
    name = job.name
    if name is None:
        return
    fault = (
        "is empty"
        if not name
        else "starts with a digit"
        if name[0] in "0123456789"
        else _name_fault(name, is_free)
    )
    if not fault:
        return
    allowed = re.sub(r"[^A-Za-z0-9_.+-]+", "_", name).strip("_")[:64]
    if not allowed[:1].isalpha() or _name_fault(allowed):
        allowed = f"job_{allowed}".rstrip("_")
    if option := job.last("-N"):
        span = option.args[0].span
        yield BAD_NAME(f'the job name "{name}" {fault}', span, Fix(f'write "{allowed}"', span, allowed))
    else:
        message = f'without -N the job is named "{name}", after its script, and that name {fault}'
        yield BAD_NAME(message, _start_of_script(job), f"add -N {allowed}")


def _start_of_script(job: JobOptions) -> Span:
    return Span(job.source, 0, 0) if job.source else job.operands[0].span


def _reserved_words(job: JobOptions) -> Iterator[Diagnostic]:
    for name in ("-P", "-pe", "-ckpt"):
        option = job.last(name)
        if option and option.args[0].text.upper() in _KEYWORDS:
            message = f'{name} cannot name "{option.args[0]}", which is a reserved word'
            yield BAD_ARGUMENT(message, option.args[0].span, "leave the option out")


def _counts(job: JobOptions) -> Iterator[Diagnostic]:
    if (tasks := job.tasks) and tasks.first == 0:
        shifted = f"1-{tasks.last + 1}" + f":{tasks.step}" * (tasks.step > 1)
        fix = Fix(f"write {shifted}, and take 1 from $SGE_TASK_ID in the script", tasks.word.span, shifted)
        if tasks.word.text.startswith("1-0"):  # a count of 0 was filled in
            fix = Fix("there are no tasks to run, so do not submit the job")
        yield STARTS_AT_ZERO("task numbers start at 1", tasks.word.span, fix)
    if job.pe and job.pe.ranges[0][0] == 0:
        word = job.pe.range_word
        advice = 'write a whole number: "." parts the ends of a range' if "." in word.text else None
        yield STARTS_AT_ZERO(f'"{word}" asks for 0 slots', word.span, advice)
    if (binding := job.argument("-binding")) and re.match(r"(linear|striding):0+(:|\Z)", binding.text):
        yield STARTS_AT_ZERO(f'"{binding}" binds no core', binding.span)


def _companions(job: JobOptions) -> Iterator[Diagnostic]:
    if job.command == "qalter":
        return  # the job, which is not at hand, may have them
    if not job.last("-t"):
        for option in job.all("-tc", "-hold_jid_ad"):
            text = option.args[0].text
            if int(text) if option.name == "-tc" else text.upper() != "NONE":
                yield NEEDS_ANOTHER_OPTION(
                    f"{option.name} is for array jobs", option.span, "add -t FIRST-LAST"
                )
    occasions = job.argument("-c")
    if occasions and occasions.text.strip("n") and not job.argument("-ckpt"):
        yield NEEDS_ANOTHER_OPTION("-c needs a checkpointing environment", occasions.span, "add -ckpt NAME")


def _paths(job: JobOptions) -> Iterator[Diagnostic]:
    for option in job.all(*PATH_OPTIONS):
        hosts = set()
        for host, path in split_paths(option.args[0]):
            name = host and host.text.lower()
            if not path.text and option.name != "-S":
                yield BAD_ARGUMENT(f"a path of {option.name} is empty", option.args[0].span)
            elif name in hosts:
                message = f"{option.name} names two paths for the same host"
                yield BAD_ARGUMENT(message, path.span, "a comma parts paths, so a path can hold none")
            elif host and re.search(r"[^\w.-]", host.text):
                message = f'"{host}" is taken for a host name, since a colon follows it'
                yield BAD_ARGUMENT(message, host.span, 'start the path with ":", or take out the colon')
            hosts.add(name)


def _dependencies(job: JobOptions) -> Iterator[Diagnostic]:
    for option in job.all("-hold_jid", "-hold_jid_ad"):
        for item in split_queues(option.args[0]):
            if re.match(r"[0-9][^.]*\.", item.text):
                yield BAD_ARGUMENT(
                    f'a job cannot wait for the single task "{item}"', item.span, _job_of(item)
                )


def _job_of(task: Word) -> Fix:
    number = task.text.partition(".")[0]
    return Fix(f"write {number} to wait for the whole job", task.span, number)


def _rights(job: JobOptions) -> Iterator[Diagnostic]:
    for option in job.all("-p", "-dl", "-ot", "-ar", "-jsv"):
        text = option.args[0].text
        if option.name == "-p" and int(text) > 0:
            yield NOT_CHECKED("only operators and managers may set a priority above 0", option.span)
        elif option.name == "-dl":
            yield NOT_CHECKED('only members of "deadlineusers" may set a deadline', option.span)
        elif option.name == "-ot":
            yield NOT_CHECKED("only operators and managers may set override tickets", option.span)
        elif option.name == "-ar" and values.parse_number(text, "INT"):
            yield NOT_CHECKED(f"advance reservation {text} must exist and have room for the job", option.span)
        elif option.name == "-jsv":
            yield NOT_CHECKED(f'"{text}" may change or refuse the job', option.span)
