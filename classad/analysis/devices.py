"""Clauses on the ads nested in a slot, such as `countMatches(MY.RequireGPUs, TARGET.AvailableGPUs) >= 1`.

The nested ads are called devices here, and the test that one must pass is called the wish.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from classad.analysis.clauses import own_definition, references, text
from classad.analysis.comparisons import EQUALITIES, Comparison, comparisons_in, is_number, some_of
from classad.columns.column import Array
from classad.columns.scan import Scan
from classad.runtime.operators import truth
from classad.runtime.scope import ListValue, Result
from classad.syntax import nodes
from classad.syntax.literals import UNDEFINED, fold_case
from classad.syntax.nodes import Attribute, Call, Entries, Entry, Literal, Node, Parens, operands


class Wish(NamedTuple):
    """The `test` that a job puts to the `devices` of a slot, and any `attribute` of its that holds it."""

    test: Node
    devices: Node
    attribute: Entry | None

    @classmethod
    def of(cls, clause: Node, job: Entries) -> Wish | None:
        for node in nodes.walk(clause):
            match node:
                case Call(name, (test, devices)) if fold_case(name) == "countmatches":
                    entry = own_definition(test, job)
                    return cls(entry.node if entry else test, devices, entry)
        return None

    def counts(self, scan: Scan, test: Node, rows: Array) -> Array:
        """For each of the slots in `rows`, how many of its devices pass a test."""
        values = scan.values(Call("countMatches", (Parens(test), self.devices)), rows, in_job=True)
        return np.array([value if type(value) is int else 0 for value in values], int)

    def equipped(self, scan: Scan) -> Array:
        """A mask of the slots that have any device at all."""
        return self.counts(scan, Literal(True), np.arange(len(scan.ads))) > 0

    def each(self, scan: Scan, expression: Node, rows: Array) -> list[tuple[int, Result]]:
        """For each device of the slots in `rows`: its slot, and the value of an expression in it."""
        lists = scan.values(Call("evalInEachContext", (Parens(expression), self.devices)), rows, in_job=True)
        return [
            (row, value)
            for row, values in zip(rows.tolist(), lists, strict=True)
            if isinstance(values, ListValue)
            for value in values
        ]


def hints(scan: Scan, job: Entries, wish: Wish) -> Iterator[str]:
    """Why no slot has enough devices that pass. The names in a wish are the devices', and not a slot's."""
    rows, devices = wish.equipped(scan).nonzero()[0], text(wish.devices)
    if not len(rows):
        yield f"no slot has anything in {devices}"
        return
    parts = operands(wish.test, "&&")
    unmet = [part for part in parts if not wish.counts(scan, part, rows).any()]
    for part in unmet:
        yield "; ".join([f"nothing in {devices} passes {text(part)}", *_values(scan, job, wish, part, rows)])
    if unmet:
        return
    for place, part in enumerate(parts[1:], 1):
        if not wish.counts(scan, nodes.join("&&", parts[: place + 1]), rows).any():
            earlier = nodes.join("&&", parts[:place])
            values = _values(scan, job, wish, part, rows, earlier)
            yield "; ".join([f"those in {devices} that pass {text(earlier)} fail {text(part)}", *values])
            return
    yield f"at most {wish.counts(scan, wish.test, rows).max()} of one slot's {devices} pass {text(wish.test)}"


def _values(
    scan: Scan, job: Entries, wish: Wish, part: Node, rows: Array, among: Node | None = None
) -> Iterator[str]:
    """What the devices have for each attribute that `part` reads; only those that pass `among` count."""
    for key, name in {reference.key: reference.name for reference in references(part)}.items():
        if key not in job:
            chosen = nodes.Conditional(Parens(among or Literal(True)), Attribute(name), Literal(UNDEFINED))
            found = dict.fromkeys(value for _, value in wish.each(scan, chosen, rows))
            known = [value for value in found if value is not UNDEFINED]
            yield f"they have {name} = {some_of(known)}" if known else f"they have no {name}"


def lesser_wishes(scan: Scan, job: Entries, wish: Wish, rows: Array) -> Iterator[tuple[list[Entry], Array]]:
    """For each kind of device in `rows`: the settings that would let it pass, and the slots with it.

    The kind that needs the fewest changes comes first, and then the one that needs the smallest.
    """
    parts = operands(wish.test, "&&")
    readings = [next(iter(comparisons_in(part, job, scan.now)), None) for part in parts]
    columns = []  # for each part, and each device: None if it passes, or else its offer
    for part, reading in zip(parts, readings, strict=True):
        offers = wish.each(scan, reading.offer if reading else Literal(UNDEFINED), rows)
        outcomes = wish.each(scan, part, rows)
        columns.append(
            [
                None if truth(one[1]) is True else offer[1]
                for one, offer in zip(outcomes, offers, strict=False)
            ]
        )
    kinds: dict[tuple[Result, ...], list[int]] = {}
    for (row, _), *offers_of_one in zip(wish.each(scan, Literal(True), rows), *columns, strict=False):
        kinds.setdefault(tuple(offers_of_one), []).append(row)
    for kind in sorted(kinds, key=lambda kind: _distance(readings, kind)):
        settings = _settings(job, wish, list(zip(parts, readings, kind, strict=True)))
        if settings is not None:
            yield settings, np.unique(kinds[kind])


def _distance(readings: list[Comparison | None], offers: tuple[Result, ...]) -> tuple[int, float]:
    gaps = [
        abs(offer - reading.wanted) / (abs(reading.wanted) or 1)
        if reading and is_number(offer) and is_number(reading.wanted)
        else 1.0
        for reading, offer in zip(readings, offers, strict=True)
        if offer is not None
    ]
    return len(gaps), sum(gaps)


def _settings(
    job: Entries, wish: Wish, parts: list[tuple[Node, Comparison | None, Result]]
) -> list[Entry] | None:
    """A part that fails gets the device's own value, or else is dropped. None if that cannot be set."""
    settings, kept, rewritten = [], [], False
    for part, reading, offer in parts:
        fits = reading and (is_number(offer) or (type(offer) is str and reading.operator in EQUALITIES))
        setting = reading.setting(offer, job, job, {}) if reading and fits else None
        settings += [setting] if setting else []
        if offer is None or setting:
            kept.append(part)
        else:
            kept += [reading.rewritten(offer)] if reading and fits else []
            rewritten = True
    if not rewritten:
        return settings
    if wish.attribute is None:
        return None
    return [*settings, Entry(wish.attribute.name, nodes.join("&&", kept or [Literal(True)]))]
