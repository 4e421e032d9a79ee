"""One record as `qacct -j` of Son of Grid Engine prints it."""

import time
from collections.abc import Iterator
from typing import Any

from sgeexpr.accounting import Record
from sgeexpr.accounting.endings import FAILURES, SIGNALS
from sgeexpr.accounting.qacct_format import LABELS, RULE
from sgeexpr.commands.resources import with_unit

_ORDER = (
    *("qname", "hostname", "group", "owner", "project", "department", "job_name", "job_number"),
    *("task_number", "account", "priority", "submission_time", "start_time", "end_time", "granted_pe"),
    *("slots", "failed", "exit_status", *(name for name in Record._fields if name.startswith("ru_"))),
    *("cpu", "mem", "io", "iow", "maxvmem", "arid", "ar_submission_time", "category"),
)


def detail_lines(record: Record) -> Iterator[str]:
    yield RULE
    for name in _ORDER:
        value = getattr(record, name)
        if name != "category" or value is not None:
            yield f"{LABELS.get(name, name):13}{_text(name, value)}"


def _text(name: str, value: Any) -> str:
    match name:
        case "task_number" | "arid" | "ar_submission_time" if not value:
            return "undefined"
        case "start_time" | "end_time" if not value:
            return "-/-"
        case "submission_time" | "start_time" | "end_time" | "ar_submission_time":
            return time.ctime(value)
        case "failed":
            return f"{value:<3} : {FAILURES.get(value, 'invalid execution state')}" if value else "0    "
        case "exit_status" if value >= 128:
            return f"{value:<20} ({SIGNALS.get(value - 128, f'Unknown signal {value - 128}')})"
        case "ru_wallclock":
            return f"{value:.0f}s"
        case "ru_utime" | "ru_stime" | "cpu" | "iow":
            return f"{value:.3f}s"
        case "ru_maxrss" | "ru_ixrss" | "ru_ismrss" | "ru_idrss" | "ru_isrss" | "maxvmem":
            return f"{with_unit(value, 3)}B"
        case "mem" | "io":
            return with_unit(value * 2**30, 3) + ("Bs" if name == "mem" else "B")
        case "category":
            return str(value or "NONE")
    return f"{'NONE' if value is None else int(value) if isinstance(value, float) else value:<20}"
