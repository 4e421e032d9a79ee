"""The complex list: as given, or else the stock one and what the values in the dump suggest."""

import re
from collections.abc import Collection, Iterator, Mapping

from sgeexpr.codes.dumps import BAD_FIELD
from sgeexpr.model import Complex, Complexes, Consumable, Fact, Kind, Relop, Requestable, Type
from sgeexpr.model.stock import STOCK
from sgeexpr.readers import fields
from sgeexpr.readers.assembly.status import Status, resources
from sgeexpr.readers.dump import Dump, QconfObject
from sgeexpr.values import BadValue, parse_number

_NUMBER = r"-?\d+(?:\.\d*)?"
_TRUTH = {"true", "false"}
# The first shape that all the values have gives the type.
_SHAPES = {
    Type.INT: r"-?(?:0|[1-9]\d*)",
    Type.DOUBLE: r"-?(?:0|[1-9]\d*|\d+\.\d*)",
    Type.MEMORY: rf"{_NUMBER}[kmgt]|0|[1-9]\d*|\d+\.\d*|infinity",
    Type.TIME: r"\d+:\d+:\d+|0|[1-9]\d*|infinity",
}

_EXCLUSIVE = ("exclusive", "excl")  # the manual's names; no value tells an EXCL complex from another

_SPELT_OUT = {"Y": "YES", "TRUE": "YES", "N": "NO", "FALSE": "NO", "F": "FORCED", "J": "JOB", "H": "HOST"}


def build_complexes(dump: Dump, status: Status) -> Complexes:
    """Make the complex list. If the dump's is not whole, stock and inferred entries fill it."""
    given = {}
    for name, record in dump.objects[Kind.COMPLEX].items():
        try:
            given[name] = _complex(name, record)
        except ValueError as error:
            dump.report(BAD_FIELD(f'complex "{name}" is left out: {error}', record.span), Fact.COMPLEXES)
    if dump.has_all_complexes and Fact.COMPLEXES not in dump.damaged:
        return Complexes(given.values())
    shortcuts = {entry.shortcut for entry in given.values()}
    assumed = {name: entry for name, entry in _inferred(dump, status).items() if name not in shortcuts}
    inferred = [name for name in assumed if name not in given and not STOCK.get(name)]
    return Complexes(sorted((assumed | given).values()), inferred)


def _complex(name: str, record: QconfObject) -> Complex:
    def choice(column: str, allowed: tuple[str, ...]) -> str:
        text = record.fields.get(column, "")
        if (value := _SPELT_OUT.get(text.upper(), text.upper())) not in allowed:
            raise ValueError(f'its {column} is "{text}", not one of {" ".join(allowed)}')
        return value

    entry = Complex(
        name,
        record.fields.get("shortcut", name),
        Type(choice("type", tuple(Type))),
        Relop(choice("relop", tuple(Relop))),
        Requestable(choice("requestable", tuple(Requestable))),
        Consumable(choice("consumable", tuple(Consumable))),
        record.fields.get("default", "NONE"),
        record.fields.get("urgency", "0"),
    )
    if entry.is_consumable and entry.type.is_text:
        raise ValueError(f"a {entry.type} cannot be consumable")
    if entry.is_consumable and not fields.is_none(entry.default):
        parse_number(entry.default, entry.type)
    return entry


def _inferred(dump: Dump, status: Status) -> dict[str, Complex]:
    values: dict[str, set[str]] = {}
    consumables = set()
    for name, value in _configured_values(dump):
        values.setdefault(name, set()).add(value)
    lines = {line for text in status.all_texts() for line in text.split("\n")}
    for code, name, value in resources("\n".join(lines)):
        values.setdefault(name, set()).add(value)
        if code[1] == "c":
            consumables.add(name)
    entries = {name: infer_complex(name, seen) for name, seen in values.items() if not STOCK.get(name)}
    entries |= {entry.name: entry for entry in STOCK}
    for name in consumables & entries.keys():
        if not entries[name].type.is_text:
            entries[name] = entries[name]._replace(consumable=Consumable.PER_SLOT)
    for name in entries.keys() & _EXCLUSIVE:
        entries[name] = Complex(
            name, name, Type.BOOL, Relop.EXCL, consumable=Consumable.PER_SLOT, default="0"
        )
    return entries


def _configured_values(dump: Dump) -> Iterator[tuple[str, str]]:
    for record in dump.objects[Kind.HOST].values():
        yield from fields.assignments(record.fields.get("complex_values", "")).items()
        yield from fields.comma_assignments(record.fields.get("load_values", "")).items()
    for record in (*dump.objects[Kind.QUEUE].values(), *dump.objects[Kind.INSTANCE].values()):
        default, overrides = fields.overrides(record.fields.get("complex_values", ""))
        for text in (default, *overrides.values()):
            yield from fields.assignments(text).items()


def infer_complex(name: str, values: Collection[str]) -> Complex:
    """Guess the definition of a complex from the values that hosts and queues give it."""
    words = {value.lower() for value in values}
    if words & _TRUTH and all(word in _TRUTH or re.fullmatch(r"[01](\.0*)?", word) for word in words):
        return Complex(name, name, Type.BOOL, default="0")  # listings show it as a number
    for type, shape in _SHAPES.items():
        if all(re.fullmatch(shape, value, re.IGNORECASE | re.ASCII) for value in values):
            return Complex(name, name, type, Relop.LE, default="0")
    return Complex(name, name, Type.RESTRING)


class ValueChecker:
    """Checks that configured values fit the types of their complexes."""

    def __init__(self, complexes: Complexes, dump: Dump) -> None:
        self.complexes = complexes
        self._dump = dump
        self._sound: set[tuple[str, str]] = set()  # most hosts repeat the values of the others

    def checked(self, values: Mapping[str, str], owner: QconfObject) -> dict[str, str]:
        """Return the values by full name. Those that do not fit are reported and left out."""
        if self._sound.issuperset(values.items()):
            return dict(values)
        offers = {}
        for spelling, text in values.items():
            entry = self.complexes.get(spelling)
            name = entry.name if entry else spelling
            try:
                if entry and not entry.type.is_text and (name, text) not in self._sound:
                    parse_number(text, entry.type)
            except BadValue as error:
                self._dump.report(BAD_FIELD(f"{spelling}={text} is left out: {error.reason}", owner.span))
            else:
                self._sound.add((name, text))
                offers[name] = text
        return offers

    def integer(self, owner: QconfObject, key: str, text: str) -> int:
        """Read a whole number. Anything else is reported, and counts as 0."""
        if fields.is_count(text.removeprefix("-")):
            return int(text)
        self._dump.report(BAD_FIELD(f'{key} is "{text}", not a whole number; 0 is assumed', owner.span))
        return 0
