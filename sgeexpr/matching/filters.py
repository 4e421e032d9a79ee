"""The options with which qselect, qstat, qhost and qacct narrow what they list."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from sgeexpr.codes import names as codes
from sgeexpr.codes.options import BAD_ARGUMENT
from sgeexpr.common.diagnostics import Diagnostic, Word
from sgeexpr.conditions import QueuePattern, ResourceCondition
from sgeexpr.conditions.demands import unknown_environment
from sgeexpr.conditions.resources import find_complex, interpret, look_up_host
from sgeexpr.errors import Error, ExpressionError, RequestError
from sgeexpr.model import Configuration, Fact, Type
from sgeexpr.request import Option, ResourceRequest
from sgeexpr.request.lists import split_queues, split_resources
from sgeexpr.request.scanner import Syntax, scan
from sgeexpr.request.words import command_line
from sgeexpr.wildcard import Expression
from sgeexpr.wildcard.parser import is_plain

STATE_LETTERS = "acdosuACDES"
QSELECT = {
    "-l": Syntax(("a list of resources",)),
    "-q": Syntax(("a list of queues",)),
    "-pe": Syntax(("a list of parallel environments",)),
    "-U": Syntax(("a list of users",)),
    "-qs": Syntax(("queue states",)),
}
QHOST = {"-l": QSELECT["-l"], "-h": Syntax(("a list of hosts",))}


def read_options(args: str | Iterable[str], table: Mapping[str, Syntax]) -> list[Option]:
    """The options of a command that takes nothing else. Raises `RequestError`."""
    options, operands, diagnostics = scan(command_line(args), table)
    advice = f"the options are {', '.join(table)}"
    diagnostics += [BAD_ARGUMENT(f'"{word}" belongs to no option', word.span, advice) for word in operands]
    if diagnostics:
        raise RequestError(*diagnostics)
    return options


@dataclass
class Filter:
    """These commands go on past some faults. So does a filter, but it keeps an error for each."""

    resources: list[ResourceCondition] = field(default_factory=list)
    queues: list[QueuePattern] | None = None
    pes: list[str] | None = None
    users: list[str] = field(default_factory=list)  # and Unix groups behind an @
    states: str | None = None
    hosts: list[str] | None = None
    failed: bool = False  # by a fault after which the real command lists nothing
    diagnostics: list[Diagnostic] = field(default_factory=list)

    @classmethod
    def of(cls, options: Sequence[Option], configuration: Configuration) -> Filter:
        """Make a filter from -l, -q, -pe, -U, -qs and -h. Other options are left to the caller."""

        def items(name: str) -> list[Word] | None:
            given = [option.args[0] for option in options if option.name == name]
            return [item for word in given for item in split_queues(word)] if given else None

        self = cls()
        self._read_resources([option.args[0] for option in options if option.name == "-l"], configuration)
        self.users = [word.text for word in items("-U") or ()]
        if (words := items("-q")) is not None:
            self._read_queues(words, configuration)
        if (words := items("-pe")) is not None:
            self._read_pes(words, configuration)
        if (words := items("-h")) is not None:
            self._read_hosts(words, configuration)
        if (words := items("-qs")) is not None:
            self._read_states(words)
        return self

    def _fail(self, *diagnostics: Diagnostic) -> None:
        self.failed = True
        self.diagnostics += diagnostics

    def _read_resources(self, lists: list[Word], configuration: Configuration) -> None:
        last: dict[str, ResourceRequest] = {}  # by spelling: a name and its shortcut must both hold
        for word in lists:
            requests = split_resources(word)
            if not requests:
                self._fail(BAD_ARGUMENT("the list of resources is empty", word.span))
            elif nameless := [request for request in requests if not request.name.text]:
                message = "an item has no name, so this whole -l is ignored"
                self.diagnostics.append(BAD_ARGUMENT(message, nameless[0].span, "put no blank around ="))
            else:
                last.update((request.name.text, request) for request in requests)
        for request in last.values():
            self._read_resource(request, configuration)

    def _read_resource(self, request: ResourceRequest, configuration: Configuration) -> None:
        complex = find_complex(request.name, configuration)
        is_empty = request.value is not None and not request.value.text
        if is_empty and complex and complex.type.is_text and complex.type is not Type.HOST:
            self.resources.append(ResourceCondition(complex, Expression.parse(""), request))
            return
        try:
            self.resources.append(interpret(request, configuration, configuration.dialect, self.diagnostics))
        except Error as error:
            if complex is None or not isinstance(error, ExpressionError):
                self._fail(*error.diagnostics)
                return
            # An expression that does not parse matches nothing, which is what a `!=` complex asks for.
            self.diagnostics += error.diagnostics
            self.resources.append(ResourceCondition(complex, Expression.parse("!*"), request))

    def _read_queues(self, words: list[Word], configuration: Configuration) -> None:
        self.queues = []
        for word in words:
            try:
                self.queues.append(QueuePattern.parse(word, configuration))
            except Error as error:
                self.diagnostics += error.diagnostics

    def _read_pes(self, words: list[Word], configuration: Configuration) -> None:
        unchecked = Fact.PES in configuration.missing
        self.pes = [word.text for word in words if unchecked or word.text in configuration.pes]
        if not self.pes:
            self._fail(*(unknown_environment(word, configuration) for word in words))

    def _read_hosts(self, words: list[Word], configuration: Configuration) -> None:
        try:
            self.hosts = [self._host(word, configuration) for word in words]
        except Error as error:
            self._fail(*error.diagnostics)

    def _host(self, word: Word, configuration: Configuration) -> str:
        if is_plain(word.text):
            return look_up_host(word, configuration, self.diagnostics)
        self.diagnostics.append(codes.UNVERIFIED_HOST("-h takes host names, not patterns", word.span))
        return word.text

    def _read_states(self, words: list[Word]) -> None:
        self.states = "".join(word.text for word in words)
        for word in words:
            if unknown := word.text.strip(STATE_LETTERS):
                advice = f"the states are {' '.join(STATE_LETTERS)}"
                self._fail(codes.UNKNOWN_STATE(f'unknown queue state "{unknown[0]}"', word.span, advice))
