"""The small syntaxes inside a field of qconf or qstat: lists, assignments, per-host overrides and times."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from sgeexpr.model import Access

# A value may be followed by an RSMAP's ids, in which commas, blanks and `=` mean nothing.
_ASSIGNMENT = re.compile(r"(?<![^\s,])([^\s,=]++)=((?:[^\s,(\[]++|\[[^\[\]]*+\]|\([^()]*+\)|[(\[])*+)")
_BEFORE_A_NAME = re.compile(r" (?=\w+=)")
_RSMAP = re.compile(r"(\d+)\((.*)\)")
_OVERRIDE_START = re.compile(r"(?:^|(?<=[\s,\]]))\[\s*+([^\s=\[\],]++)\s*+=")

_YEAR_5138 = 1e11
_TIME_FORMATS = ("%Y-%m-%d %H:%M:%S.%f", "%Y-%m-%d %H:%M:%S", "%m/%d/%Y %H:%M:%S.%f", "%m/%d/%Y %H:%M:%S")
_CTIME = r"\w{3} +(\w{3}) +(\d+) +([\d:]+) +(\d{4})"  # in English, whatever our locale
_MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec"


def is_none(text: str) -> bool:
    """Whether a field is empty, which qconf writes as NONE."""
    return text.upper() in ("NONE", "")


def is_true(text: str) -> bool:
    """Whether a boolean field is set."""
    return text.lower() in ("true", "1", "yes")


def is_count(text: str) -> bool:
    """Whether a text is a whole number of a sensible length."""
    return text.isdecimal() and len(text) < 20


def count(text: str | None) -> int:
    """Read a whole number. Any other text gives 0."""
    return int(text) if text and text.isdecimal() and len(text) < 20 else 0


def names(text: str) -> tuple[str, ...]:
    """The items of a list that commas or blanks separate."""
    return () if is_none(text) else tuple(text.replace(",", " ").split())


def assignments(text: str) -> dict[str, str]:
    """Read a list such as `a=1,b=2`. Of an RSMAP, `gpu=2(gpu0 gpu1)`, only the count is kept."""
    if "=" not in text:
        return {}
    pairs = _simple_assignments(text) or dict(_ASSIGNMENT.findall(text))
    if "(" in text:
        pairs |= {name: count[1] for name, value in pairs.items() if (count := _RSMAP.fullmatch(value))}
    return pairs


def resource_ids(text: str) -> dict[str, str]:
    """The ids of each RSMAP in a list such as `gpu=3(0-1 gpu7)`, as they stand between the parentheses."""
    pairs = _ASSIGNMENT.findall(text) if "(" in text else ()
    return {name: found[2] for name, value in pairs if (found := _RSMAP.fullmatch(value))}


def comma_assignments(text: str) -> dict[str, str]:
    """Read a list whose values may hold blanks, as load values do: `a=1,b=Tesla V100`."""
    if pairs := _simple_assignments(text):
        return pairs
    name = ""
    for item in text.split(",") if "," in text else _BEFORE_A_NAME.split(text):
        start, equals, value = item.partition("=")
        if equals:
            name = start.strip()
            pairs[name] = value.rstrip()
        elif name and item.strip():
            pairs[name] += f",{item.rstrip()}"
    return pairs


def _simple_assignments(text: str) -> dict[str, str]:
    """Read the usual list quickly, since a cluster has thousands. Any other list gives an empty dict."""
    text = text.replace(", ", ",")
    if " " in text or "(" in text or "[" in text or ",=" in text or text[:1] == "=":
        return {}
    try:
        return dict([item.split("=") for item in text.split(",")])
    except ValueError:
        return {}


def overrides(text: str) -> tuple[str, dict[str, str]]:
    """Split a queue's field, such as `4,[@wide=48]`, into its default and each host's or group's value."""
    starts = list(_OVERRIDE_START.finditer(text)) if "[" in text else []
    if not starts:
        return text, {}
    ends = [found.start() for found in starts[1:]] + [len(text)]
    values = {
        found[1]: text[found.end() : end].rstrip(", ").removesuffix("]").strip()
        for found, end in zip(starts, ends, strict=True)
    }
    return text[: starts[0].start()].rstrip(", "), values


def access(fields: Mapping[str, str]) -> Access:
    """Read the access lists and projects of a queue, host or parallel environment."""
    return _access(*map(fields.get, Access._fields))


@lru_cache(maxsize=256)
def _access(*lists: str | None) -> Access:
    return Access._make(names(text or "") for text in lists)


def seconds(stamp: float) -> float:
    """Turn a time stamp into seconds since 1970. Raises ValueError.

    Univa counts milliseconds, and Open Cluster Scheduler microseconds. The size tells which.
    """
    for unit in (1, 1e3, 1e6):
        if 0 <= stamp / unit < _YEAR_5138:
            return stamp / unit
    raise ValueError(f"{stamp:g} is no time")


def local_time(text: str) -> float:
    """Read a printed time as seconds since 1970, taking its time zone to be ours. Raises ValueError."""
    from datetime import datetime  # few dumps need it

    if found := re.fullmatch(_CTIME, text):
        text = f"{found[4]}-{_MONTHS.find(found[1]) // 3 + 1}-{found[2]} {found[3]}"
    text = text.replace("T", " ")
    for pattern in _TIME_FORMATS:
        with suppress(ValueError, OverflowError, OSError):
            return seconds(max(0.0, datetime.strptime(text, pattern).timestamp()))
    raise ValueError(f'"{text[:40]}" is no time')


def iso_time(text: str) -> str:
    """A printed time, or the number that XML gives for it, as `2026-03-31T23:59:00`. Empty if it is none."""
    if text:
        with suppress(ValueError, OverflowError, OSError):
            if moment := seconds(float(text)) if text.isdecimal() else local_time(text):
                return time.strftime("%Y-%m-%dT%H:%M:%S", time.localtime(moment))
    return ""
