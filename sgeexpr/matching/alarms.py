"""The alarm states of an instance whose host scales its load values.

The scheduler tests thresholds on the scaled values. qselect, `qstat -g c` and `qhost -q` test them on the
reported ones, and `qstat -f`, from which a dump has its states, shows an alarm if either test gives one.
"""

from collections.abc import Mapping

from sgeexpr.matching.amounts import read_amount
from sgeexpr.model import Complexes, Host, Instance
from sgeexpr.model.complexes import RELOPS


def state_of(instance: Instance, complexes: Complexes, *, scaled: bool) -> str:
    host, queue, state = instance.host, instance.queue, instance.state
    if not host.load_scaling:
        return state
    alarms = ""
    for letter, thresholds in (("a", queue.load_thresholds), ("A", queue.suspend_thresholds)):
        is_raised = _is_raised(thresholds, host, complexes, scaled)
        alarms += letter * (letter in state if is_raised is None else is_raised)
    return alarms + state.replace("a", "").replace("A", "")


def _is_raised(thresholds: Mapping[str, str], host: Host, complexes: Complexes, scaled: bool) -> bool | None:
    """None where the listing is to be believed: scaling plays no part, or more than load values does."""
    if host.load_scaling.keys().isdisjoint(thresholds):
        return None
    answers: list[bool | None] = []
    for name, threshold in thresholds.items():
        complex = complexes.get(name)
        if complex and complex.relop[0] in "<>" and name in host.load and name not in host.values:
            factor = read_amount(host.load_scaling.get(name, "1"), complex) if scaled else 1
            load = read_amount(host.load[name], complex) * factor
            answers.append(RELOPS[complex.relop](load, read_amount(threshold, complex)))
        else:
            answers.append(None)
    return any(answers) or (None if None in answers else False)
