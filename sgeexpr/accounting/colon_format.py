"""The lines of Sun, Son of Grid Engine and Univa: fields between colons."""

from collections.abc import Callable
from typing import Any

from sgeexpr.accounting.record import KINDS, RawRequest, Record, optional_name, real, whole
from sgeexpr.readers.times import seconds

_FIELDS = len(Record._fields)
_OWNER, _GROUP, _PROJECT, _CATEGORY, _PE_TASK, _SUBMITTED = map(
    Record._fields.index, ("owner", "group", "project", "category", "pe_taskid", "submission_time")
)
_SECONDS_DIGITS = 11  # a longer time is Univa's, whose lines go on past the last of our fields
_FEWEST_FIELDS = 43  # before 6.2 there were no advance reservations


def parse(line: str) -> Record:
    """Raises ValueError."""
    fields = line.split(":")
    if len(fields) < _FEWEST_FIELDS:
        raise ValueError(f"it has {len(fields)} of the {_FIELDS} fields of a record")
    if len(fields) > _FIELDS and len(fields[_SUBMITTED]) <= _SECONDS_DIGITS and "=" in fields[_CATEGORY]:
        # Some releases leave the colons of a request such as h_rt=1:0:0 as they are.
        end = _CATEGORY + len(fields) - _FIELDS + 1
        if "." in fields[end] or fields[end + 1] == "NONE":
            fields[_CATEGORY:end] = [":".join(fields[_CATEGORY:end])]
    return Record(*[read(field) for read, field in zip(_READERS, fields, strict=False)])


def request(line: str) -> RawRequest | None:
    """A short cut for the usual record of a whole job. None leaves the line to `parse`."""
    fields = line.split(":")
    is_usual = len(fields) == _FIELDS or (len(fields) > _FIELDS and len(fields[_SUBMITTED]) > _SECONDS_DIGITS)
    if is_usual and fields[_PE_TASK] == "NONE" and fields[_SUBMITTED].isdigit() and line[0] != "#":
        return fields[_CATEGORY], fields[_OWNER], fields[_GROUP], fields[_PROJECT]
    return None


def category(text: str) -> str:
    """Grid Engine writes the byte 255 for a colon."""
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
