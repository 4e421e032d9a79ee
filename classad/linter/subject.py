"""An expression that is being checked, with what is known of the ads around it."""

from __future__ import annotations

import enum
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from classad.analysis.clauses import Reference, references
from classad.api.ad import ClassAd
from classad.evaluation.evaluate import evaluate_attribute
from classad.linter import attributes
from classad.linter.attributes import JOB, SLOT, Kind
from classad.runtime.scope import Result
from classad.syntax import nodes
from classad.syntax.literals import UNDEFINED, fold_case
from classad.syntax.nodes import PRECEDENCE, Entries, Node, without_parens
from sgeexpr.common.diagnostics import Code, Diagnostic, Fix, Span

COMPARISONS = frozenset(
    op for op, level in PRECEDENCE.items() if level in (PRECEDENCE["=="], PRECEDENCE["<"])
)
IDENTITIES = ("=?=", "=!=")

UNKNOWN = "1987654"
"""The value of a macro that cannot be known. It reads as a number, a size or a part of a name."""

_GIVE_STRINGS = ("strcat", "string", "substr", "tolower", "toupper", "join")
_IN_OTHER_SCOPES = ("countmatches", "evalineachcontext", "unparse", "unresolved")


class Role(enum.Enum):
    """What HTCondor uses an expression for."""

    MATCH = "a condition on the other ad, such as Requirements or START"
    RANK = "a number, or a slot's policy, which also sees the other ad"
    POLICY = "a condition that sees only the job"
    AMOUNT = "a number that a job asks for"
    VALUE = "any other attribute"


class Problem(NamedTuple):
    """A finding about a node, before the node's place is known."""

    node: Node
    code: Code
    message: str
    advice: str | None = None
    replacement: str | None = None

    def placed(self, span: Span | None, around: Span) -> Diagnostic:
        """The finding at the node's own `span` or, if that is not known, at the text `around` it."""
        edit = (span, self.replacement) if span and self.replacement else ()
        return self.code(self.message, span or around, Fix(self.advice, *edit) if self.advice else None)


class Slots:
    """What a pool's slots have and offer."""

    def __init__(self, ads: Iterable[ClassAd]) -> None:
        self._ads = [ad.entries for ad in ads]
        self._values: dict[str, list[Result]] = {}

    def __len__(self) -> int:
        return len(self._ads)

    @cached_property
    def names(self) -> dict[str, str]:
        """Every attribute that some slot has, by its lower-case name."""
        entries = {}
        for ad in self._ads:
            entries.update(ad)
        return {key: entry.name for key, entry in entries.items()}

    def lacking(self, key: str) -> int:
        return sum(key not in ad for ad in self._ads)

    def values(self, key: str) -> list[Result]:
        """The different values of an attribute. A slot's whole size stands for what is left of a resource."""
        if key not in self._values:
            whole = "totalslot" + key
            found = (evaluate_attribute(whole if whole in ad else key, ad) for ad in self._ads if key in ad)
            plain = (value if isinstance(value, str | int | float) else UNDEFINED for value in found)
            self._values[key] = list(dict.fromkeys(plain))
        return self._values[key]

    def kind_of(self, key: str) -> Kind | None:
        values = self.values(key)
        if all(isinstance(value, str) for value in values):
            return "string"
        return "number" if all(isinstance(value, int | float) for value in values) else None


@dataclass
class Subject:
    """An expression, with the attributes of its own ad in `own`."""

    name: str  # of the command, setting or attribute, as the user wrote it
    tree: Node
    role: Role
    own: Entries
    in_job: bool = True
    text: str = ""
    slots: Slots | None = None
    is_whole: bool = False  # whether `own`, with the usual attributes, is all that the ad can have
    macros: Collection[str] = ()  # in lower case

    @property
    def key(self) -> str:
        """The name in the form that a command and its attribute share, such as `requestmemory`."""
        return fold_case(self.name).replace("_", "").removeprefix("my.")

    def sides(self, reference: Reference) -> tuple[bool, bool]:
        """Whether the name is looked for in the job, and whether in the slot."""
        prefix = fold_case(reference.prefix)
        own, other = prefix in ("", "my", "self"), prefix in ("", "target", "other")
        other = other and self.role is not Role.POLICY
        return (own, other) if self.in_job else (other, own)

    def is_own(self, reference: Reference) -> bool:
        return reference.holder(self.own, {}) is self.own

    def is_in_slots(self, reference: Reference) -> bool:
        """Whether the name is looked for in the slot, and one of the pool's slots has it."""
        return self.slots is not None and self.sides(reference)[1] and reference.key in self.slots.names

    def standard(self, reference: Reference) -> attributes.Standard | None:
        in_job, in_slot = self.sides(reference)
        return (JOB.get(reference.key) if in_job else None) or (SLOT.get(reference.key) if in_slot else None)

    def is_known(self, reference: Reference) -> bool:
        """Whether some ad in reach is known to have the attribute."""
        made_up = attributes.MADE_UP_LATER.fullmatch(reference.key)
        return bool(
            self.is_own(reference) or self.standard(reference) or self.is_in_slots(reference) or made_up
        )

    def spelt_like(self, reference: Reference) -> str | None:
        """The known attribute of which this name is a misspelling."""
        in_job, in_slot = self.sides(reference)
        names = [entry.name for entry in self.own.values() if entry.node is not self.tree]
        if self.in_job and in_slot:  # a slot may list the `Projects` of which a job names one `Project`
            names = [name for name in names if fold_case(name) + "s" != reference.key]
        names += self.slots.names.values() if in_slot and self.slots else ()
        names += (each.name for table in [JOB] * in_job + [SLOT] * in_slot for each in table.values())
        return attributes.misspelt(reference.name, [*names, "CurrentTime"])

    def kind_of(self, node: Node) -> Kind | None:
        """Whether the node gives a string or a number, if that is known."""
        node = without_parens(node)
        if reference := Reference.of(node):
            if self.is_own(reference):
                value = self.own[reference.key].node
                return self.kind_of(value) if isinstance(value, nodes.Literal) else None
            if self.slots and self.is_in_slots(reference):
                return self.slots.kind_of(reference.key)
            standard = self.standard(reference)
            return standard.kind if standard else None
        match node:
            case nodes.Literal(str()):
                return "string"
            case nodes.Literal(int(number) | float(number)):
                return None if UNKNOWN in str(number) else "number"
            case nodes.Call(name) if fold_case(name) in (*_GIVE_STRINGS, "time"):
                return "number" if fold_case(name) == "time" else "string"
            case nodes.Chain() | nodes.Unary():
                return "number"
        return None

    def parts(self) -> Iterator[Node]:
        """The nodes that are evaluated between the two ads, parents first."""
        pending = [self.tree]
        while pending:
            node = pending.pop()
            yield node
            elsewhere = isinstance(node, nodes.Call) and fold_case(node.name) in _IN_OTHER_SCOPES
            if not (elsewhere or isinstance(node, nodes.Record) or (Reference.of(node) and _is_name(node))):
                pending += reversed(node.children())

    def names(self) -> Iterator[tuple[Node, Reference]]:
        return ((node, found) for node in self.parts() if _is_name(node) and (found := Reference.of(node)))

    @cached_property
    def guarded(self) -> set[str]:
        """The attributes that may safely be missing, as they stand in `=?=`, `?:` or `isUndefined()`."""
        tested: list[Node] = []
        for node in self.parts():
            match node:
                case nodes.Chain((operator,), operands) if operator in IDENTITIES:
                    tested += operands
                case nodes.Elvis(value):
                    tested.append(value)
                case nodes.Call(name, arguments) if fold_case(name).startswith("is"):
                    tested += arguments
        return {reference.key for node in tested for reference in references(node)}


def _is_name(node: Node) -> bool:
    return isinstance(node, nodes.Attribute | nodes.Select)


def comparison(node: Node) -> tuple[Node, str, Node] | None:
    """The two sides and the operator, if the node is one comparison."""
    match node:
        case nodes.Chain((operator,), (left, right)) if operator in COMPARISONS:
            return without_parens(left), operator, without_parens(right)
    return None


def constant_test(node: Node) -> tuple[Reference, nodes.Literal] | None:
    """The attribute and the constant, if the node compares one with the other."""
    if sides := comparison(node):
        for name, constant in (sides[::2], sides[::-2]):
            if (reference := Reference.of(name)) and isinstance(constant, nodes.Literal):
                return reference, constant
    return None
