"""Why a clause is `undefined` or `error`, and the slip that may be behind it."""

from __future__ import annotations

import difflib
from collections.abc import Iterator, Sequence
from functools import cached_property

from classad.analysis.clauses import Reference, references, text, value_text
from classad.api.ad import ClassAd
from classad.evaluation.evaluate import evaluate, evaluate_attribute
from classad.runtime import last_error
from classad.runtime.operators import truth
from classad.syntax import nodes
from classad.syntax.literals import ERROR, UNDEFINED, fold_case
from classad.syntax.nodes import Entries, Node, without_parens

_EQUALITIES = ("==", "!=", "=?=", "=!=")
_MOST_HINTS = 3
_LONGEST_COMPARED = 100


class Hints:
    """Explains clauses between one job and the slots of a pool."""

    def __init__(self, job: Entries, slots: Sequence[ClassAd], now: int) -> None:
        self._job, self._slots, self._now = job, slots, now

    def about(self, clause: Node, slot: Entries, in_job: bool) -> tuple[str, ...]:
        """For a clause of the job, or else of the slot, that is not true between these two."""
        my, target = (self._job, slot) if in_job else (slot, self._job)
        hints: dict[str, None] = {}
        for hint in self._about(clause, my, target):
            hints[hint] = None
            if len(hints) == _MOST_HINTS:
                break
        return tuple(hints)

    def _about(self, clause: Node, my: Entries, target: Entries) -> Iterator[str]:
        last_error.forget()
        value = evaluate(clause, my, target, self._now)
        if isinstance(value, str):
            quoted = isinstance(without_parens(clause), nodes.Literal)
            advice = "remove the quotes around it" if quoted else "compare it with something"
            yield f"{value_text(value)} is a string, which is neither true nor false: {advice}"
        elif truth(value) is ERROR:
            yield f"this is an error: {last_error.reason() or 'it reads an attribute that is error'}"
        elif word := self._unquoted(clause, my, target):
            yield _needs_quotes(word)
        else:
            yield from self._missing(clause, my, target)

    def _unquoted(self, clause: Node, my: Entries, target: Entries) -> str | None:
        """The `LINUX` of `OpSys == LINUX`: compared with a string, and the name of nothing."""
        match without_parens(clause):
            case nodes.Chain((operator,), (left, right)) if operator in _EQUALITIES:
                for word, other in ((right, left), (left, right)):
                    if isinstance(without_parens(other), nodes.Literal):  # nobody compares two constants
                        continue
                    value = evaluate(other, my, target, self._now)
                    if isinstance(value, str) and self._is_stray(word, value):
                        return word.name if isinstance(word, nodes.Attribute) else text(word).replace(" ", "")
        return None

    def _is_stray(self, word: Node, compared_with: str) -> bool:
        named = list(references(word))
        if not named or any(
            name.prefix or name.key in self._names or name.key in self._job for name in named
        ):
            return False
        if any(isinstance(node, nodes.Call) for node in nodes.walk(word)):
            return False
        spelt_alike = named[0].key == fold_case(compared_with)
        return spelt_alike or not self._close_name(named[0].key, self._names | _names_in(self._job))

    def _missing(self, clause: Node, my: Entries, target: Entries) -> Iterator[str]:
        """Follow each reference that is undefined to the attribute that no ad supplies."""
        pending = [(clause, my, target, "")]
        followed = set()
        for tree, own, other, inside in pending:
            for reference in references(tree):
                holder = reference.holder(own, other)
                if holder is None:
                    yield self._absent(reference, own, other, inside, whole=Reference.of(tree) is not None)
                elif (id(holder), reference.key) not in followed:
                    followed.add((id(holder), reference.key))
                    opposite, entry = other if holder is own else own, holder[reference.key]
                    if evaluate_attribute(entry.key, holder, opposite, self._now) is UNDEFINED:
                        pending.append((entry.node, holder, opposite, entry.name))
                        if isinstance(entry.node, nodes.Literal):
                            yield f"{entry.name} is set to undefined in {self._side(holder)}"

    def _absent(self, reference: Reference, own: Entries, other: Entries, inside: str, whole: bool) -> str:
        name, key = reference.name, reference.key
        subject = f"{name}, which {inside} needs," if inside else name
        searched = reference.searched(own, other)
        in_slots = any(ad is not self._job for ad in searched)
        if in_slots and key in self._names:
            return f"{subject} is missing from some of the slots"
        where = " or ".join("the job" if ad is self._job else "any slot" for ad in searched)
        hint = f"{subject} is not an attribute of {where}"
        if key in own or key in other:
            return f"{hint}: did you mean {'MY' if key in own else 'TARGET'}.{name}?"
        known = (self._names if in_slots else {}) | (
            _names_in(self._job) if not in_slots or len(searched) > 1 else {}
        )
        known.pop(fold_case(inside), None)
        if key.startswith("request") and key.removeprefix("request") in self._names:
            return f"{hint}, which requests no {name[len('request') :]}"
        if close := self._close_name(key, known):
            return f"{hint}: did you mean {close}?"
        return (
            f'{hint}: if it is text, write {inside} = "{name}"'
            if inside and whole and not reference.prefix
            else hint
        )

    def _side(self, ad: Entries) -> str:
        return "the job" if ad is self._job else "the slot"

    @staticmethod
    def _close_name(key: str, names: dict[str, str]) -> str | None:
        close = difflib.get_close_matches(key, names, n=1, cutoff=0.8) if len(key) < _LONGEST_COMPARED else []
        return names[close[0]] if close else None

    @cached_property
    def _names(self) -> dict[str, str]:
        """Every attribute that some slot has."""
        entries: Entries = {}
        for slot in self._slots:
            entries.update(slot.entries)
        return _names_in(entries)


def _names_in(ad: Entries) -> dict[str, str]:
    return {key: entry.name for key, entry in ad.items()}


def _needs_quotes(word: str) -> str:
    return (
        f'bare or in single quotes, {word} names an attribute, which no ad has: write "{word}" for the text'
    )
