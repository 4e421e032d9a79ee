"""How a machine's resources are divided among its slots."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import NamedTuple

from classad import limits
from classad.macros.functions import truth
from classad.macros.lines import Line, Remark
from classad.macros.table import Macros, integer

STANDARD = ("Cpus", "Memory", "Disk")

_BY_INITIAL = {"c": "Cpus", "m": "Memory", "r": "Memory", "d": "Disk", "s": "Swap", "v": "Swap"}
_AMOUNT = re.compile(r"(?a)(\d{1,18}(?:\.\d{0,18})?)(?:(%)|/0*([1-9]\d{0,17}))?")
_ITEM = re.compile(r"(?:([^\s,=]++)=)?([^\s,:]++)(?: ?:[^,\n]*+)?")  # `:` starts a test of devices
_SLOT_COUNT = re.compile(r"(?a)num_slots_type_([1-9]\d{0,8})")


class Share(NamedTuple):
    """One slot's part of the machine."""

    type: int
    partitionable: bool
    amounts: dict[str, int]


def divide(
    macros: Macros, totals: dict[str, int], discovered: list[str], remarks: list[Remark]
) -> list[Share]:
    """The slots in order. What a slot type leaves unsaid is an even part of what the others leave over.

    A `discovered` resource is added to `totals` with just as much as the slot types ask for.
    """
    counted = set(map(str.lower, totals))
    uncounted = {name.lower(): name for name in discovered if name.lower() not in counted}.values()
    shares = _asked_for(macros, totals | dict.fromkeys(uncounted, 0), remarks)
    for resource in uncounted:
        if total := sum(share.amounts.get(resource, 0) for share in shares):
            totals[resource] = total
        else:
            for share in shares:
                share.amounts.pop(resource, None)
    for resource, total in totals.items():
        left = total - sum(share.amounts.get(resource, 0) for share in shares)
        unsaid = [share for share in shares if resource not in share.amounts]
        if left < (len(unsaid) if resource == "Cpus" else 0):
            cause = macros.raw(f"NUM_SLOTS_TYPE_{shares[-1].type}") or macros.raw("NUM_SLOTS") or Line("")
            raise cause.error(f"the slots need more {resource} than the machine's {total}")
        for position, share in enumerate(unsaid):
            even, spare = divmod(left, len(unsaid))
            share.amounts[resource] = even + (resource not in STANDARD and position < spare)
    return shares


def _asked_for(macros: Macros, totals: dict[str, int], remarks: list[Remark]) -> list[Share]:
    keys = (_SLOT_COUNT.fullmatch(key.removeprefix("startd.")) for key in macros.defined)
    settings = {number: f"NUM_SLOTS_TYPE_{number}" for number in sorted(int(key[1]) for key in keys if key)}
    counts = {number: count for number, name in settings.items() if (count := integer(macros, name))}
    counts = counts or {0: integer(macros, "NUM_SLOTS") or 1}
    if sum(counts.values()) > limits.MAX_SLOTS:
        cause = macros.raw(settings.get(max(counts), "NUM_SLOTS")) or Line("")
        raise cause.error(f"this defines more than {limits.MAX_SLOTS:,} slots")
    shares: list[Share] = []
    for number, count in counts.items():
        switch = macros.get(f"SLOT_TYPE_{number}_PARTITIONABLE")
        partitionable = bool(truth(switch.text.strip())) if switch else number == 0
        amounts = _amounts(macros.get(f"SLOT_TYPE_{number}") or Line(""), totals, remarks)
        shares += (Share(number, partitionable, dict(amounts)) for _ in range(count))
    return shares


def _amounts(description: Line, totals: dict[str, int], remarks: list[Remark]) -> dict[str, int]:
    """`cpus=2, memory=25%, 1/4`: an amount with no name is for every resource that is not named."""
    names = {name.lower(): name for name in totals}
    asked: dict[str, str] = {}
    text = re.sub(r" ?([=/]) ?| (?=%)", r"\1", re.sub(r"[ \t]+", " ", description.text.lower()))
    if "\n" not in text and re.search(r"[ \t]=|=[ \t]", description.text):
        remarks.append(
            Remark(description, 'on one line, a blank beside "=" stops the startd of HTCondor 23.9')
        )
    for name, amount in _ITEM.findall(text):
        resource = names.get(name) or _BY_INITIAL.get(name[:1]) if name else ""
        if resource is None:
            raise description.error(f'the machine has no resource "{name[:60]}"')
        asked[resource] = amount
    amounts = {}
    for resource, total in totals.items():
        amount = asked.get(resource, asked.get("", "auto") if total else "auto")
        if amount not in ("auto", "automatic"):
            amounts[resource] = max(_amount(amount, total, description, remarks), int(resource == "Cpus"))
    return amounts


def _amount(text: str, total: int, description: Line, remarks: list[Remark]) -> int:
    found = _AMOUNT.match(text)
    if not found:
        raise description.error(f'"{text[:60]}" is not an amount, a fraction, a percentage or "auto"')
    if found[0] != text:
        remarks.append(Remark(description, f'HTCondor reads "{text[:60]}" as {found[0]}'))
    number, percent, divisor = found.groups()
    return int(Fraction(number) * total / int(divisor or 100) if percent or divisor else Fraction(number))
