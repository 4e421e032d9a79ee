"""The lines of Open Cluster Scheduler 9: one JSON object each."""

import json
from typing import Any

from sgeexpr.accounting.record import KINDS, RawRequest, Record, from_fields, optional_name, real, whole
from sgeexpr.readers.times import seconds


def parse(line: str) -> Record:
    """Raises ValueError."""
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        raise ValueError("it is not a whole JSON object") from None
    usage = fields.get("usage")
    for group in usage.values() if isinstance(usage, dict) else ():
        if isinstance(group, dict):
            fields = group | fields
    fields.setdefault("category", "")
    return from_fields({name: _value(name, value) for name, value in fields.items() if name in KINDS})


def request(line: str) -> RawRequest | None:
    """A short cut for the usual record of a whole job. None leaves the line to `parse`."""
    try:
        fields = json.loads(line)
        found = fields["category"], fields["owner"], fields["group"], fields.get("project", "")
    except (ValueError, RecursionError, KeyError):
        return None
    return found if "pe_taskid" not in fields and set(map(type, found)) == {str} else None


def _value(name: str, value: Any) -> object:
    kind = KINDS[name]
    if kind is int:
        return whole(value)
    if kind is float:
        return seconds(real(value)) if name.endswith("_time") else real(value)
    if not isinstance(value, str | None):
        raise ValueError(f"its {name} is no text")
    return value or "" if kind is str or name == "category" else optional_name(value or "")
