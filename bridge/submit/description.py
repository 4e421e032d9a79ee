"""A submit description as a structure, and the file that is printed from it."""

from collections.abc import Mapping
from typing import NamedTuple

from bridge.account import Entry
from bridge.submit.quoting import comment
from classad.surface import unparse
from classad.syntax.nodes import Node
from sgeexpr.request import TaskRange

# By submit command: a ClassAd expression, or text that is already spelt for a submit file.
Commands = dict[str, str | Node]


class SubmitDescription(NamedTuple):
    """What condor_submit is told about one job or one array."""

    comments: tuple[str, ...]
    sections: Mapping[str, Commands]  # by the title under which they are printed
    tasks: TaskRange | None
    account: tuple[Entry, ...]  # of the options that the placement does not speak for
    launcher: str | None = None  # the text of the executable, if it is to be written beside the file

    @property
    def commands(self) -> dict[str, str]:
        """Every submit command with its value, as `htcondor2.Submit` takes them."""
        return {name: value for section in self._sections.values() for name, value in section.items()}

    @property
    def job_count(self) -> int:
        """How many jobs are queued."""
        return self.tasks.size if self.tasks else 1

    @property
    def text(self) -> str:
        """The submit file."""
        blocks = [list(map(comment, self.comments))]
        for title, commands in self._sections.items():
            blocks.append([comment(title), *(f"{name} = {value}" for name, value in commands.items())])
        if not self.tasks:
            blocks.append([])
        blocks[-1].append(f"queue {self.job_count}" if self.tasks else "queue")
        return "\n\n".join(map("\n".join, blocks)) + "\n"

    @property
    def _sections(self) -> dict[str, dict[str, str]]:
        sections = {
            title: {name: _spelt(value) for name, value in commands.items()}
            for title, commands in self.sections.items()
            if commands
        }
        if self.tasks:
            sections["Its tasks"] = {"task_id": f"{self.tasks.first} + $(Process) * {self.tasks.step}"}
        return sections


def _spelt(value: str | Node) -> str:
    return value if isinstance(value, str) else unparse(value, old=True)
