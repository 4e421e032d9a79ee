"""How qconf sets out an object, a long line, and the complex list."""

import re
from collections.abc import Iterable, Iterator, Mapping

from sgeexpr.model import QuotaSet
from sgeexpr.readers.fields import names

_LINE_WIDTH = 80
_FREE_TEXT = re.compile(r"(?:prolog|epilog|_method|_args|_command|_daemon|_cmd|_params)$")
_BLANKS_IN_INSTANCES = (
    "load_thresholds",
    "suspend_thresholds",
    "complex_values",
    "owner_list",
    "subordinate_list",
)
_ONLY_SPOOLED = (
    "reschedule_unknown_list",
    "usage",
    "usage_time_stamp",
    "long_term_usage",
    "project",
    "debited_job_usage",
)
_SLOTWISE = re.compile(r"slots=(\d+) *\((.*)\)")
_DELIMITER = re.compile("[, ]")


def unwrapped(field: str, text: str) -> str:
    """Remove the blanks that are left in a list when its continued lines are joined."""
    if field == "hostlist":
        return " ".join(names(text)) or "NONE"
    return text if _FREE_TEXT.search(field) else text.replace(", ", ",")


def of_object(stored: Mapping[str, str]) -> dict[str, str]:
    """An object's fields as qconf shows them. A spool file has more, which only qmaster uses."""
    return {field: unwrapped(field, text) for field, text in stored.items() if field not in _ONLY_SPOOLED}


def of_instance(name: str, host: str, settings: Mapping[str, str]) -> dict[str, str]:
    """A queue instance's fields, whose lists are spelt unlike a cluster queue's."""
    shown = {"qname": name, "hostname": host}
    for field, text in settings.items():
        text = unwrapped(field, text)
        if field == "subordinate_list" and text != "NONE":
            text = " ".join(_subordinates(text))
        elif field in _BLANKS_IN_INSTANCES:
            text = text.replace(",", " ")
        elif field == "qtype" and text != "NONE":
            text += " "
        shown.setdefault(field, text)
    return shown


def _subordinates(text: str) -> Iterator[str]:
    """Each subordinate queue with its threshold, and the slot-wise form's slots, order and action."""
    if not (slotwise := _SLOTWISE.fullmatch(text)):
        yield from (item + "=0" * (4 - item.count("=")) for item in names(text))
        return
    for item in names(slotwise[2]):
        queue, order, action, *_ = *item.split(":"), "", ""
        yield f"{queue}=0={slotwise[1]}={order or 0}={16 if action == 'lr' else 1}"


def object_lines(shown: Mapping[str, str], indent: int, wrap: bool) -> Iterator[str]:
    """An object's lines. Values start at column `indent`, or after one blank if that is 0."""
    indent = indent and max(indent, *(len(field) + 1 for field in shown), 0)
    for field, text in shown.items():
        lead = f"{field} ".ljust(indent)
        yield from wrapped(lead, text) if wrap else [lead + text]


def wrapped(lead: str, text: str) -> Iterator[str]:
    """Break a long line after the last comma or blank that fits, or else after the next one."""
    start, room = 0, _LINE_WIDTH - len(lead)
    while len(text) - start > room:
        end = start + max(room - 2, 0)
        cut = max(text.rfind(",", start, end), text.rfind(" ", start, end + 1))
        if cut < 0:
            following = _DELIMITER.search(text, end)
            if following is None:
                break
            cut = following.start()
        yield f"{lead}{text[start : cut + 1].removesuffix(' ')} \\"
        start, lead = cut + 1, " " * len(lead)
    yield lead + text[start:]


def quota_lines(quota_set: QuotaSet, wrap: bool) -> Iterator[str]:
    """A quota set, as `qconf -srqs` shows it."""
    heading = {
        "name": quota_set.name,
        "description": quota_set.description,
        "enabled": str(quota_set.enabled).upper(),
    }
    yield "{"
    for field, text in (*heading.items(), *(("limit", rule.text) for rule in quota_set.rules)):
        lead = f"   {field:13}"
        yield from wrapped(lead, unwrapped(field, text)) if wrap else [lead + text]
    yield "}"


def complex_lines(entries: Iterable[Mapping[str, str]]) -> Iterator[str]:
    """The table of `qconf -sc`."""
    rows = sorted(entries, key=lambda entry: entry["name"])
    columns = list(dict.fromkeys(column for row in rows for column in row))
    cells = [[row.get(column, "") for column in columns] for row in rows]
    titles = [f"#{columns[0]}", *columns[1:]]
    widths = [max(len(title) + 1, *(len(row[at]) + 4 for row in cells)) for at, title in enumerate(titles)]
    yield "".join(map(str.ljust, titles, widths))
    yield "#".ljust(sum(widths), "-")
    yield from ("".join(map(str.ljust, row, widths)).rstrip() for row in cells)
    yield "# >#< starts a comment but comments are not saved across edits --------"
