"""The three forms of a record.

Sun, Son of Grid Engine and Univa write a line of fields between colons. Open Cluster Scheduler 9 writes a
line of JSON. `qacct -j` prints a block with one field on each line.
"""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

from sgeexpr.accounting.record import KINDS, RawRequest, Record, from_fields, optional_name, real, whole
from sgeexpr.readers.fields import local_time, seconds

_FIELDS = len(Record._fields)
_OWNER, _GROUP, _PROJECT, _CATEGORY, _PE_TASK, _SUBMITTED = map(
    Record._fields.index, ("owner", "group", "project", "category", "pe_taskid", "submission_time")
)
_SECONDS_DIGITS = 11  # a longer time is Univa's, whose lines go on past the last of our fields
_FEWEST_FIELDS = 43  # before 6.2 there were no advance reservations

RULE = "=" * 62
LABELS = {
    "job_name": "jobname",
    "job_number": "jobnumber",
    "task_number": "taskid",
    "submission_time": "qsub_time",
    "ar_submission_time": "ar_sub_time",
}
_NAMES = {LABELS.get(name, name): name for name in Record._fields}
_AMOUNT = re.compile(r"(-?[\d.]+(?:e[-+]?\d+)?)([KMGT]?)(B?)")


def parse_line(line: str) -> Record:
    """Read a line of an accounting file. Raises ValueError."""
    line = line.strip()
    return _parse_json(line) if line.startswith("{") else _parse_colons(line)


def request_in(line: str) -> RawRequest | None:
    """Pick the request out of the usual line of a whole job. None means that the line must be parsed."""
    return _request_in_json(line) if line.startswith("{") else _request_in_colons(line)


def _parse_colons(line: str) -> Record:
    fields = line.split(":")
    if len(fields) < _FEWEST_FIELDS:
        raise ValueError(f"it has {len(fields)} of the {_FIELDS} fields of a record")
    if len(fields) > _FIELDS and len(fields[_SUBMITTED]) <= _SECONDS_DIGITS and "=" in fields[_CATEGORY]:
        # Some releases leave the colons of a request such as h_rt=1:0:0 as they are.
        end = _CATEGORY + len(fields) - _FIELDS + 1
        if "." in fields[end] or fields[end + 1] == "NONE":
            fields[_CATEGORY:end] = [":".join(fields[_CATEGORY:end])]
    return Record(*[read(field) for read, field in zip(_READERS, fields, strict=False)])


def _request_in_colons(line: str) -> RawRequest | None:
    fields = line.split(":")
    is_usual = len(fields) == _FIELDS or (len(fields) > _FIELDS and len(fields[_SUBMITTED]) > _SECONDS_DIGITS)
    if is_usual and fields[_PE_TASK] == "NONE" and fields[_SUBMITTED].isdigit() and line[0] != "#":
        return fields[_CATEGORY], fields[_OWNER], fields[_GROUP], fields[_PROJECT]
    return None


def category(text: str) -> str:
    """Read the category of a line between colons, in which Grid Engine writes the byte 255 for a colon."""
    return "" if text == "NONE" else text.replace("\udcff", ":")


def _time(text: str) -> float:
    return seconds(real(text))


def _reader(name: str) -> Callable[[str], Any]:
    if name == "category":
        return category
    if name.endswith("_time"):
        return _time
    by_kind: dict[object, Callable[[str], Any]] = {str: str, int: whole, float: real}
    return by_kind.get(KINDS[name], optional_name)


_READERS = [_reader(name) for name in Record._fields]


def _parse_json(line: str) -> Record:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        raise ValueError("it is not a whole JSON object") from None
    usage = fields.get("usage")
    for group in usage.values() if isinstance(usage, dict) else ():
        if isinstance(group, dict):
            fields = group | fields
    fields.setdefault("category", "")
    return from_fields({name: _json_value(name, value) for name, value in fields.items() if name in KINDS})


def _request_in_json(line: str) -> RawRequest | None:
    try:
        fields = json.loads(line)
        found = fields["category"], fields["owner"], fields["group"], fields.get("project", "")
    except (ValueError, RecursionError, KeyError):
        return None
    return found if "pe_taskid" not in fields and set(map(type, found)) == {str} else None


def _json_value(name: str, value: Any) -> object:
    kind = KINDS[name]
    if kind is int:
        return whole(value)
    if kind is float:
        return seconds(real(value)) if name.endswith("_time") else real(value)
    if not isinstance(value, str | None):
        raise ValueError(f"its {name} is no text")
    return value or "" if kind is str or name == "category" else optional_name(value or "")


def is_field(label: str) -> bool:
    """Whether a label of `qacct -j` is that of a field of `Record`."""
    return label in _NAMES


def parse_block(lines: Mapping[str, str]) -> Record:
    """Read a record of `qacct -j` from the text behind each label. Raises ValueError."""
    if "maxvmem" not in lines:
        raise ValueError("it ends before maxvmem")
    return from_fields({_NAMES[label]: _printed_value(_NAMES[label], text) for label, text in lines.items()})


def _printed_value(name: str, text: str) -> object:
    kind = KINDS[name]
    if kind is str:
        return text
    if name == "category":
        return optional_name(text) or ""
    if kind not in (int, float):
        return optional_name(text)
    if text in ("undefined", "-/-"):
        return 0
    if name.endswith("_time"):
        return local_time(text)
    if name.endswith("rss"):  # a whole number, which the unit has rounded
        return float(round(_amount(name, text)))
    return int(_amount(name, text)) if kind is int else _amount(name, text)


def _amount(name: str, text: str) -> float:
    """Such as `137 (Killed)`, `0.492s`, `2.199M` or `7.335GBs`."""
    found = _AMOUNT.match(text)
    if not found:
        raise ValueError(f'"{text[:40]}" is no number')
    number, prefix, in_bytes = found.groups()
    power = " KMGT".index(prefix or " ") - (3 if name in ("mem", "io") and (prefix or in_bytes) else 0)
    return real(real(number) * 1024.0**power)
