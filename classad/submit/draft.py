"""A job ad in the making, with the submit commands that it is made from."""

from __future__ import annotations

import enum
import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from classad.macros import functions
from classad.macros.lines import Line
from classad.macros.table import Macros, expression
from classad.syntax.literals import Scalar
from classad.syntax.nodes import Entries, Entry, Literal, Node, put, without_parens

KIB, MIB = 1 << 10, 1 << 20

SIZE = re.compile(r"(?ai)([+-]?(?:\d{1,15}(?:\.\d{0,15})?|\.\d{1,15}))\s*(?:([KMGT])B?)?")


class Universe(enum.IntEnum):
    VANILLA = 5
    SCHEDULER = 7
    GRID = 9
    JAVA = 10
    PARALLEL = 11
    LOCAL = 12
    VM = 13

    @property
    def runs_on_a_slot(self) -> bool:
        return self in (Universe.VANILLA, Universe.JAVA, Universe.PARALLEL, Universe.VM)


class Draft:
    """One job's attributes. `commands` are the submit file's macros, and `config` the machine's."""

    def __init__(self, commands: Macros, config: Macros, queue: Line, metronome: bool) -> None:
        self.commands = commands
        self.config = config
        self.queue = queue  # where an error goes that belongs to no one command
        self.metronome = metronome  # its run specifications name no executable
        self.entries: Entries = {}
        self.universe = Universe.VANILLA
        self.runtime: str | None = None  # "docker" or "container"; `+WantDocker` does not set it
        self.read: set[str] = set()  # the attributes that the current step has looked at
        self.written: Entries = {}  # and those that it has set

    @property
    def is_matched_by_htcondor(self) -> bool:
        """A grid job is not, unless it goes to another HTCondor pool."""
        return self.universe is not Universe.GRID or str(self.value("GridResource")).startswith("condor ")

    def command(self, *names: str) -> Line | None:
        """The value of the first of these commands that has one."""
        return _first(self.commands, names)

    def given(self, table: Mapping[str, str]) -> list[tuple[str, str]]:
        """The commands of the table, each with its attribute, that the file sets under either name."""
        defined = self.commands.defined
        return [
            (command, name)
            for command, name in table.items()
            if command in defined or name.lower() in defined
        ]

    def text(self, *names: str) -> str | None:
        value = self.command(*names)
        return value.text if value else None

    def setting(self, *names: str) -> Line | None:
        """The value of the first of these macros of the configuration that has one."""
        return _first(self.config, names)

    def switch(self, *names: str) -> bool | None:
        value = self.command(*names)
        if value is None:
            return None
        number = functions.number(value.text)
        if number is None:
            raise value.error(f'{names[0]} must be true or false, not "{value.text[:60]}"')
        return number != 0

    def integer(self, *names: str) -> int | None:
        value = self.command(*names)
        if value is None:
            return None
        number = functions.number(value.text)
        if number is None:
            raise value.error(f'{names[0]} must be an integer, not "{value.text[:60]}"')
        return int(number)

    def __contains__(self, name: str) -> bool:
        return name.lower() in self.entries

    def node(self, name: str) -> Node | None:
        self.read.add(key := name.lower())
        entry = self.entries.get(key)
        return entry.node if entry else None

    def value(self, name: str) -> Scalar | None:
        """An attribute's value, if it is there and is a literal."""
        node = self.node(name)
        node = node and without_parens(node)
        return node.value if isinstance(node, Literal) else None

    def integer_value(self, name: str) -> int | None:
        value = self.value(name)
        return value if isinstance(value, int) else None

    def put(self, entry: Entry) -> None:
        put(self.entries, entry)
        self.written[entry.key] = self.entries[entry.key]

    def set(self, **values: Scalar | None) -> None:
        """Set attributes to literals. `None` sets nothing."""
        for name, value in values.items():
            if value is not None:
                self.put(_literal_entry(name, value))

    def set_expression(self, name: str, value: Line | None) -> None:
        if value:
            self.put(_parsed_entry(name, value))

    def set_size(self, name: str, value: Line | None, unit: int) -> None:
        """A number with perhaps `K`, `M`, `G` or `T`, rounded up to `unit` bytes; or else an expression."""
        size = value and SIZE.fullmatch(value.text)
        if size:
            scale = KIB ** ("KMGT".index(size[2].upper()) + 1) if size[2] else unit
            size_in_bytes = int(Fraction(size[1]) * scale)
            self.set(**{name: int(Fraction(size_in_bytes + unit - 1, unit))})
        else:
            self.set_expression(name, value)


def _first(macros: Macros, names: tuple[str, ...]) -> Line | None:
    for name in names:
        value = macros.get(name)
        if value and value.text.strip():
            return value._replace(text=value.text.strip())
    return None


# The jobs of one file differ in few attributes, and share the rest.
@lru_cache(maxsize=256, typed=True)
def _literal_entry(name: str, value: Scalar) -> Entry:
    return Entry(name, Literal(value))


@lru_cache(maxsize=256)
def _parsed_entry(name: str, value: Line) -> Entry:
    return Entry(name, expression(name, value))
