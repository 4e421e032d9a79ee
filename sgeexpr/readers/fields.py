"""The small syntaxes inside qconf's fields: lists, assignments and per-host overrides."""

import re
from collections.abc import Mapping
from functools import lru_cache

from sgeexpr.model import Access

# A value may be followed by an RSMAP's ids, in which commas, blanks and `=` mean nothing.
_ASSIGNMENT = re.compile(r"(?<![^\s,])([^\s,=]++)=((?:[^\s,(\[]++|\[[^\[\]]*+\]|\([^()]*+\)|[(\[])*+)")
_BEFORE_A_NAME = re.compile(r" (?=\w+=)")
_RSMAP = re.compile(r"(\d+)\(.*\)")
_OVERRIDE_START = re.compile(r"(?:^|(?<=[\s,\]]))\[\s*+([^\s=\[\],]++)\s*+=")


def is_none(text: str) -> bool:
    return text.upper() in ("NONE", "")


def is_true(text: str) -> bool:
    return text.lower() in ("true", "1", "yes")


def is_count(text: str) -> bool:
    return text.isdecimal() and len(text) < 20


def count(text: str | None) -> int:
    """A whole number, or 0 for anything else."""
    return int(text) if text and text.isdecimal() and len(text) < 20 else 0


def names(text: str) -> tuple[str, ...]:
    """The items of a list that commas or blanks separate."""
    return () if is_none(text) else tuple(text.replace(",", " ").split())


def assignments(text: str) -> dict[str, str]:
    """`a=1,b=2`. Of an RSMAP, `gpu=2(gpu0 gpu1)`, only the count is kept."""
    if "=" not in text:
        return {}
    pairs = _simple_assignments(text) or dict(_ASSIGNMENT.findall(text))
    if "(" in text:
        pairs |= {name: count[1] for name, value in pairs.items() if (count := _RSMAP.fullmatch(value))}
    return pairs


def comma_assignments(text: str) -> dict[str, str]:
    """`a=1,b=Tesla V100`. A load sensor may report any text, so only a comma before a name ends a value."""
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
    """A quick way for the usual list, of which a cluster has thousands. Any other gives nothing."""
    text = text.replace(", ", ",")
    if " " in text or "(" in text or "[" in text or ",=" in text or text[:1] == "=":
        return {}
    try:
        return dict([item.split("=") for item in text.split(",")])
    except ValueError:
        return {}


def overrides(text: str) -> tuple[str, dict[str, str]]:
    """`4,[@wide=48],[elm=16]`: the default, and the value for each host or group."""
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
    return _access(*map(fields.get, Access._fields))


@lru_cache(maxsize=256)
def _access(*lists: str | None) -> Access:
    return Access._make(names(text or "") for text in lists)
