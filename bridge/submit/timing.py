"""When a job starts, ends and runs again, and who is told."""

import re
import time
from itertools import takewhile

from bridge.account import outcomes
from bridge.submit.description import Commands
from bridge.submit.launch import LAUNCHER_SIGNALS
from bridge.submit.ledger import Ledger
from bridge.trees.logic import all_of, any_of, call, compare, negation
from classad.syntax.nodes import Attribute, List, Literal, Node
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.model import Configuration
from sgeexpr.surface import split_queues

MOST_IDLE_TASKS = 1000  # of a larger array, the rest are made as these start

_IDLE, _RUNNING = 1, 2  # values of JobStatus
_AGAIN_STATUS, ERROR_STATUS = 99, 100
_BY_SIGNAL = Attribute("ExitBySignal")
_FORBIDDEN = re.compile(r"FORBID_(RESCHEDULE|APPERROR)(?!=(?:FALSE|0))")
_NOTICE = 60  # seconds from the warning to the end, in a stock queue
_TEN_YEARS = 10 * 365 * 86400
_OCCASIONS = {"b": "starts", "s": "is suspended", "a": "is deleted by hand or runs again"}


def schedule(ledger: Ledger, run_time: int | None) -> Commands:
    """The submit commands that say when the job may start, and when it is stopped."""
    commands = _start(ledger)
    return commands | _end(ledger, run_time, "deferral_time" in commands)


def _start(ledger: Ledger) -> Commands:
    request = ledger.request
    commands: Commands = {}
    if priority := request.last("-p"):
        commands["priority"] = str(number := int(priority.args[0].text))
        if number:
            ledger.note(priority, outcomes.PRIORITY, "HTCondor ranks by it only among the owner's own jobs")
        ledger.note_all("-p", outcomes.USUAL, "the usual priority")
    if (option := request.last("-a")) and (moment := request.start_time) is not None:
        if moment <= time.time():
            ledger.note(option, outcomes.VOID, "that time has passed")
        else:  # without a window, a job that finds no slot at that very second is put on hold
            commands |= {"deferral_time": str(int(moment)), "deferral_window": str(_TEN_YEARS)}
            ledger.note(option, outcomes.COMMAND, "deferral_time")
            ledger.note(
                option, outcomes.TIME_ZONE, time.strftime("%Y-%m-%d %H:%M:%S %Z", time.localtime(moment))
            )
    commands |= _throttle(ledger)
    if hold := request.last("-h"):
        commands["hold"] = "true"
        if commands.keys() & {"max_materialize", "max_idle"}:
            reason = "tasks join the queue in turns, each on hold: repeat condor_release, or leave -h out"
            ledger.note(hold, outcomes.HELD_IN_TURNS, reason)
        ledger.note_all("-h", outcomes.COMMAND, "held until condor_release")
    return commands


def _throttle(ledger: Ledger) -> Commands:
    tasks, limit = ledger.request.tasks, ledger.request.argument("-tc")
    most, size = int(limit.text) if limit else 0, tasks.size if tasks else 1
    if 0 < most < size:
        ledger.note_all("-tc", outcomes.COMMAND, "max_materialize")
        return {"max_materialize": str(most)}
    ledger.note_all("-tc", outcomes.VOID, "it holds no task back")
    return {"max_idle": str(MOST_IDLE_TASKS)} if size > MOST_IDLE_TASKS and not ledger.caller else {}


def _end(ledger: Ledger, run_time: int | None, is_deferred: bool) -> Commands:
    request, removals = ledger.request, []
    commands: Commands = {}
    if run_time is not None:
        # A deferred job counts as started while it waits in its slot.
        started = Attribute("JobCurrentStartDate")
        began = call("max", List((started, Attribute("DeferralTime")))) if is_deferred else started
        is_over = compare(compare(call("time"), "-", began), ">", Literal(run_time))
        removals.append(all_of((_test("JobStatus", "==", _RUNNING), is_over)))
    if request.flag("-r") is False:
        # A job that has exited, with the status 99 or 100, may run again all the same.
        was_cut_short = compare(Attribute("NumJobStarts"), ">", Attribute("NumJobCompletions"))
        removals.append(all_of((_test("JobStatus", "==", _IDLE), was_cut_short)))
        ledger.note_all("-r", outcomes.COMMAND, "a job that loses its host is removed")
    ledger.note_all("-r", outcomes.USUAL, "a job that loses its host starts again")
    if removals:
        commands["periodic_remove"] = any_of(removals)
    if notify := request.last("-notify"):
        commands |= {"kill_sig": "SIGUSR2", "job_max_vacate_time": str(_NOTICE)}
        reason = "SIGUSR2 comes before the end, but no SIGUSR1 before a suspension"
        ledger.note(notify, outcomes.SIGNAL, reason)
    else:
        commands["remove_kill_sig"] = "SIGKILL"
    return commands


def exit_policy(cluster: Configuration | None, is_launched: bool) -> Commands:
    """The submit commands by which the exit status 99 runs a job again, and 100 holds it."""
    forbidden = _FORBIDDEN.findall(cluster.settings.get("qmaster_params", "").upper()) if cluster else []
    commands: Commands = {}
    errors = [] if "APPERROR" in forbidden else [_exited_with(ERROR_STATUS)]
    if is_launched:
        signals = List(tuple(map(Literal, LAUNCHER_SIGNALS)))
        errors.append(all_of((_BY_SIGNAL, call("member", Attribute("ExitSignal"), signals))))
    if errors:
        commands["on_exit_hold"] = any_of(errors)
    if "RESCHEDULE" not in forbidden:
        commands["on_exit_remove"] = negation(_exited_with(_AGAIN_STATUS))
    return commands


def _exited_with(status: int) -> Node:
    """After a signal, ExitCode may still be that of an earlier run."""
    return all_of((negation(_BY_SIGNAL), _test("ExitCode", "=?=", status)))


def _test(attribute: str, operator: str, value: int) -> Node:
    return compare(Attribute(attribute), operator, Literal(value))


def notification(ledger: Ledger) -> Commands:
    """Carry out -m. The letters add up, and an option with "n" clears its own and those before it."""
    written = ledger.request.all("-m")
    if not written:
        return {}
    options = list(takewhile(lambda option: "n" not in option.args[0].text, reversed(written)))
    letters = "".join(option.args[0].text for option in options)
    for option in options:
        if missed := [event for letter, event in _OCCASIONS.items() if letter in option.args[0].text]:
            ledger.note(option, outcomes.MAIL, f"no mail is sent when the job {' or '.join(missed)}")
    if "a" in letters and "e" not in letters:
        # `notification = Error` would mail on any failing status, and not at the time limit.
        ledger.note_all("-m", outcomes.COMMAND, "JobNotification")
        is_aborted = any_of((call("isUndefined", Attribute("ExitCode")), _exited_with(ERROR_STATUS)))
        return {"MY.JobNotification": call("int", is_aborted)}  # 1 is Always, and 0 is Never
    when = "Always" if "a" in letters else "Complete" if "e" in letters else "Never"
    ledger.note_all("-m", outcomes.COMMAND, f"notification = {when}")
    return {"notification": when}


def recipients(ledger: Ledger) -> str:
    """The addresses of all the -M options, between commas."""
    everyone: list[str] = []
    for option in ledger.request.all("-M"):
        addresses = [address.text for address in split_queues(option.args[0])]
        if all(address.isprintable() for address in addresses):
            ledger.note(option, outcomes.COMMAND, f"mail goes to {listing(addresses)}")
            everyone += addresses
        else:
            ledger.note(option, outcomes.NO_COUNTERPART, "an address cannot hold a control character")
    return ",".join(dict.fromkeys(everyone))
