"""The account of a request's options, while its submit file is being written."""

from bridge.account import Entry, Outcome
from sgeexpr.request import Option, Request

Commands = dict[str, str]  # of a submit file, as they are to be written


class Ledger:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.entries: list[Entry] = []
        self._settled: set[int] = set()

    def note(self, option: Option, outcome: Outcome, reason: str) -> None:
        self._settled.add(id(option))
        self.entries.append(outcome(spelling(option), reason, option.span))

    def note_all(self, name: str, outcome: Outcome, reason: str) -> None:
        for option in self.unsettled(name):
            self.note(option, outcome, reason)

    def unsettled(self, *names: str) -> list[Option]:
        return [option for option in self.request.all(*names) if id(option) not in self._settled]


def spelling(option: Option) -> str:
    return " ".join((option.name, *(word.text for word in option.args)))
