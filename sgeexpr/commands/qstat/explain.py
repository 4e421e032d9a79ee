"""`qstat -explain`: why a queue instance is in an alarm, ambiguous or in error."""

from collections.abc import Iterable, Iterator, Mapping

from sgeexpr.cluster import Cluster
from sgeexpr.codes.scheduling import UNDECIDED
from sgeexpr.commands.resources import ResourceView
from sgeexpr.common.diagnostics import Diagnostic
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.matching.alarms import state_of
from sgeexpr.matching.amounts import read_amount
from sgeexpr.model import Instance
from sgeexpr.model.complexes import RELOPS


class Explainer:
    """Gives the reasons that the dump holds. For an alarm that it does not explain, the thresholds tell."""

    def __init__(self, cluster: Cluster, letters: str) -> None:
        self._letters = letters
        self._complexes = cluster.complexes
        self._view = ResourceView(cluster, as_qstat=True)

    def reasons(self, instance: Instance) -> list[str]:
        """The lines for those of an instance's states that were asked about."""
        asked = [letter for letter in "aAcE" if letter in self._letters and letter in instance.state]
        return [reason for letter in asked for reason in self._of_state(instance, letter)]

    def gaps(self, instances: Iterable[Instance]) -> list[Diagnostic]:
        """A note on the states that stay unexplained.

        The real qstat gives no reason either for `c`, or for an alarm that `load_scaling` takes away.
        """
        silent = [each for each in instances if not self._is_explained(each)]
        message = f"the dump does not show the reason for the state of {listing(silent, 3)}"
        return [UNDECIDED(message, None, "add the output of `qstat -explain aAcE`")] if silent else []

    def _is_explained(self, instance: Instance) -> bool:
        letters = set(self._letters) & set(state_of(instance, self._complexes, scaled=True))
        return all(self._of_state(instance, letter) for letter in letters - {"c"})

    def _of_state(self, instance: Instance, letter: str) -> list[str]:
        if shown := [reason for reason in instance.explanations if _letter_of(reason, instance) == letter]:
            return list(dict.fromkeys(shown))  # a missing load value is reported for each kind of alarm
        if letter == "a":
            return list(self._alarms(instance, instance.queue.load_thresholds, "load"))
        if letter == "A":
            return list(self._alarms(instance, instance.queue.suspend_thresholds, "suspend"))
        return []

    def _alarms(self, instance: Instance, thresholds: Mapping[str, str], kind: str) -> Iterator[str]:
        resources = self._view.of_instance(instance)
        for name, threshold in thresholds.items():
            if name not in resources:
                if instance.host.configured:
                    yield f"error: no complex attribute for threshold {name}"
                continue
            complex, source, value = resources[name]
            if isinstance(value, float) and RELOPS[complex.relop](value, read_amount(threshold, complex)):
                is_as_reported = source[1] == "l" and name not in instance.host.load_scaling
                shown = instance.host.load.get(name) if is_as_reported else None
                yield f"alarm {source}:{name}={shown or format(value, '8.3f')} {kind}-threshold={threshold}"


def _letter_of(reason: str, instance: Instance) -> str:
    """The state that a line of `-explain` is about."""
    if "suspend-threshold=" in reason:
        return "A"
    if reason.startswith(("alarm ", "error: no ")):
        return "a" if "a" in instance.state else "A"
    return "c" if "ambiguous" in reason else "E"
