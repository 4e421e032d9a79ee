"""Resource quotas: the sets of `qconf -srqs`, and their use from `qquota`."""

import re

from sgeexpr.codes.dumps import BAD_FIELD, CUT_SHORT
from sgeexpr.model import Fact, QuotaRule, QuotaSet, QuotaUse, Scope
from sgeexpr.readers import fields
from sgeexpr.readers.dump import Dump
from sgeexpr.readers.formats.cursor import Cursor

_OPENING = re.compile(r" *+\{ *+\n(?=\s*+name )")
_SPOOLED = re.compile(r" *+name .*\n *+(?:description|enabled) ")  # has no braces
_LINE = re.compile(r"\s*+(name|description|enabled|limit) ++((?:.*\\ *+\n)*+.*)\n?")
_CLOSING = re.compile(r"\s*+\} *+\n")
_CONTINUATION = re.compile(r"\\ *+\n *+")
_FILTER = re.compile(
    r"(name|users|projects|pes|queues|hosts)\s++(\{[^{}]*+\}|(?:[^\s,]++\s*+,\s*+)*+\S++)\s++"
)
_LIMITS = re.compile(r"to\s++(\S.*)")
_USE_HEADER = re.compile(r"resource ++quota ++rule ++limit.*\n(?:-++ *+\n)?")
_USE = re.compile(r"(\S++) ++([^\s=]++)=(?:([^\s/]++)/)?\S*+(.*)\n")


def read_use(cursor: Cursor, dump: Dump) -> None:
    """Read what qquota prints."""
    if not cursor.take(_USE_HEADER):
        return
    while line := cursor.take(_USE):
        words = line[4].split()
        if line[3]:  # a limit on a fixed value has no use
            dump.listings.quota_use.append(
                QuotaUse(line[1], line[2], line[3], dict(zip(words[::2], words[1::2], strict=False)))
            )


def read_sets(cursor: Cursor, dump: Dump) -> None:
    """Read one resource quota set."""
    opening = cursor.take(_OPENING)
    if not opening and not cursor.peek(_SPOOLED):
        return
    span = cursor.line(cursor.position)
    settings: dict[str, str] = {}
    rules: list[QuotaRule] = []
    while line := cursor.take(_LINE):
        value = _CONTINUATION.sub("", line[2]).strip()
        if line[1] != "limit":
            settings[line[1]] = value
        elif rule := parse_rule(value, len(rules) + 1):
            rules.append(rule)
        else:
            dump.report(BAD_FIELD("cannot read this quota rule", cursor.line(line.start(2))), Fact.QUOTAS)
    name = settings.get("name", "")
    if not cursor.take(_CLOSING) and opening:
        dump.report(CUT_SHORT(f'quota set "{name}" lacks its closing brace', cursor.last_line()), Fact.QUOTAS)
    enabled = settings.get("enabled", "true").lower() in ("true", "1")
    dump.quota_sets[name] = QuotaSet(name, enabled, tuple(rules), settings.get("description", "NONE"))
    dump.quota_spans[name] = span


def parse_rule(text: str, number: int) -> QuotaRule | None:
    """Read what follows `limit`, or return None if it is not a rule.

    The form is `[name NAME] [users|projects|pes|queues|hosts SCOPE]... to NAME=LIMIT,...`.
    """
    filters: dict[str, str] = {}
    position = 0
    while found := _FILTER.match(text, position):
        filters[found[1]], position = found[2], found.end()
    found = _LIMITS.fullmatch(text, position)
    if not found or not (limits := fields.assignments(found[1])) or not all(limits.values()):
        return None
    name = filters.pop("name", str(number))
    return QuotaRule(name, limits, text=text, **{key: _scope(value) for key, value in filters.items()})


def _scope(text: str) -> Scope:
    return Scope(tuple(text.strip("{}").replace(",", " ").split()), each=text.startswith("{"))
