"""Make job after job from one submit file, repeating only the steps whose result can differ."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from classad.macros.lines import Line
from classad.submit.draft import Draft, Universe
from classad.syntax.nodes import Entries

Step = Callable[[Draft], None]
"""Sets some attributes of a job. It depends on nothing but the macros and the draft."""


class _Result(NamedTuple):
    macros_read: set[str]
    attributes_read: set[str]
    written: Entries
    universe: Universe
    runtime: str | None

    @property
    def outline(self) -> object:
        """What any later step may depend on, without having read a value."""
        return [entry.name for entry in self.written.values()], self.universe, self.runtime


class Steps:
    """The steps that make a job, with what each read and wrote for the job before."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self._steps = steps
        self._results: list[_Result] = []
        self._defined: list[str] = []
        self._values: dict[str, Line] = {}
        self._random: set[str] = set()

    def apply(self, job: Draft) -> None:
        """Take each step, or copy its last result if nothing that it read has changed."""
        macros, attributes = self._changed_macros(job), set(job.entries)
        earlier, self._results = iter(self._results), []
        for step in self._steps:
            last = result = next(earlier, None)
            if (
                result
                and result.macros_read.isdisjoint(macros)
                and result.attributes_read.isdisjoint(attributes)
            ):
                job.entries |= result.written
                job.universe, job.runtime = result.universe, result.runtime
            else:
                result = _taken(step, job)
                if last and last.outline == result.outline:
                    attributes.update(
                        key for key, entry in result.written.items() if entry is not last.written[key]
                    )
                else:
                    earlier = iter(())
            self._results.append(result)

    def _changed_macros(self, job: Draft) -> set[str]:
        """The macros that differ from the last job's, and those that may draw a random number."""
        defined = job.commands.defined
        names = [macro.name for macro in defined.values()]
        if names != self._defined:  # steps also ask which commands there are
            self._defined, self._results = names, []
        if not self._values:
            settings = job.config.defined.items()
            self._random = {key.removeprefix("submit.") for key, macro in settings if _is_random(macro.value)}
        values = job.commands.defaults | {key: macro.value for key, macro in defined.items()}
        changed = {key for key, value in values.items() if value != self._values.get(key)}
        self._random.update(key for key in changed if _is_random(values[key]))
        self._values = values
        return changed | self._random


def _taken(step: Step, job: Draft) -> _Result:
    job.commands.asked = job.config.asked = set()
    job.read, job.written = set(), {}
    step(job)
    return _Result(job.commands.asked, job.read, job.written, job.universe, job.runtime)


def _is_random(value: Line) -> bool:
    return "random" in value.text.lower()
