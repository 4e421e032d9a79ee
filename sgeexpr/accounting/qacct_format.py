"""What `qacct -j` prints: under a rule, one field on each line."""

import re
from collections.abc import Mapping

from sgeexpr.accounting.record import KINDS, Record, from_fields, optional_name, real
from sgeexpr.readers.times import local_time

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


def is_field(label: str) -> bool:
    return label in _NAMES


def parse(lines: Mapping[str, str]) -> Record:
    """From each label's text. Raises ValueError."""
    if "maxvmem" not in lines:
        raise ValueError("it ends before maxvmem")
    return from_fields({_NAMES[label]: _value(_NAMES[label], text) for label, text in lines.items()})


def _value(name: str, text: str) -> object:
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
    return int(_amount(name, text)) if kind is int else _amount(name, text)


def _amount(name: str, text: str) -> float:
    """Such as `137 (Killed)`, `0.492s`, `2.199M` or `7.335GBs`."""
    found = _AMOUNT.match(text)
    if not found:
        raise ValueError(f'"{text[:40]}" is no number')
    number, prefix, in_bytes = found.groups()
    power = " KMGT".index(prefix or " ") - (3 if name in ("mem", "io") and (prefix or in_bytes) else 0)
    return real(real(number) * 1024.0**power)
