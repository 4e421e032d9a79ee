"""What qacct prints: a record in full, or a table of usage by owner, queue or whatever the options name."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from operator import add, attrgetter
from typing import Any

from sgeexpr.accounting import Record
from sgeexpr.accounting.endings import FAILURES, SIGNALS
from sgeexpr.accounting.formats import LABELS, RULE
from sgeexpr.commands.answer import Row
from sgeexpr.commands.resources import with_unit
from sgeexpr.request import Option
from sgeexpr.wildcard.hostnames import HostNaming

# The options that add a column, in the columns' order, with the record's field and the title.
COLUMNS = {
    "-h": ("hostname", "HOST"),
    "-q": ("qname", "CLUSTER QUEUE"),
    "-g": ("group", "GROUP"),
    "-o": ("owner", "OWNER"),
    "-u": ("owner", "OWNER"),
    "-P": ("project", "PROJECT"),
    "-D": ("department", "DEPARTMENT"),
    "-pe": ("granted_pe", "PE"),
    "-slots": ("slots", "SLOTS"),
    "-ar": ("arid", "AR"),
    "-A": ("account", "ACCOUNT"),
}
NUMERIC = ("slots", "arid")
_USAGE = ("ru_wallclock", "ru_utime", "ru_stime", "cpu", "mem", "io", "iow")
_USAGE_TITLES = "{:>13} {:>13} {:>13} {:>13} {:>18} {:>18} {:>18}".format(
    "WALLCLOCK", "UTIME", "STIME", "CPU", "MEMORY", "IO", "IOW"
)
_USAGE_CELLS = "{:13.0f} {:13.3f} {:13.3f} {:13.3f} {:18.3f} {:18.3f} {:18.3f}"
_usage_of = attrgetter(*_USAGE)

_ORDER = (
    *("qname", "hostname", "group", "owner", "project", "department", "job_name", "job_number"),
    *("task_number", "account", "priority", "submission_time", "start_time", "end_time", "granted_pe"),
    *("slots", "failed", "exit_status", *(name for name in Record._fields if name.startswith("ru_"))),
    *("cpu", "mem", "io", "iow", "maxvmem", "arid", "ar_submission_time", "category"),
)


class Summary:
    """The usage of many records, summed for each row of the table."""

    def __init__(self, options: Sequence[Option], wanted: Mapping[str, Any], naming: HostNaming) -> None:
        """`wanted` holds the value of each field that an option fixes."""
        flags = {option.name for option in options if not option.args}
        if any(option.name == "-q" and option.args for option in options):
            flags |= {"-h", "-q"}
        self._titles = {
            field: title for flag, (field, title) in COLUMNS.items() if flag in flags or field in wanted
        }
        self._wanted = wanted
        self._normalise = lru_cache(maxsize=65536)(naming.normalise)
        self._cells: dict[tuple[Any, ...], list[Any]] = {}
        self._sums: dict[tuple[Any, ...], tuple[float, ...]] = {}

    def add(self, record: Record) -> None:
        """Add a record's usage to its row."""
        cells = [getattr(record, field) for field in self._titles]
        key = tuple(cells)
        if "hostname" in self._titles:
            key = (self._normalise(record.hostname), *key[1:])
        sums = self._sums.get(key)
        self._sums[key] = tuple(map(add, sums, _usage_of(record))) if sums else _usage_of(record)
        self._cells.setdefault(key, cells)

    def rows(self) -> Iterator[Row]:
        """The rows in qacct's order. Of those that differ only in the account, the newest is first."""
        ordered = len(self._titles) - ("account" in self._titles)
        newest_first = reversed(self._sums)
        for key in sorted(newest_first, key=lambda key: _with_none_named(self._cells[key][:ordered])):
            yield dict(zip((*self._titles, *_USAGE), (*self._cells[key], *self._sums[key]), strict=True))

    def lines(self) -> Iterator[str]:
        """The table as qacct prints it."""
        rows = [
            {**dict(zip(row, _with_none_named(row.values()), strict=True)), **self._wanted}
            for row in self.rows()
        ]
        widths = {field: self._width(field, rows) for field in self._titles}
        header = "".join(title.ljust(widths[field]) for field, title in self._titles.items()) + _USAGE_TITLES
        if not self._titles:
            yield "Total System Usage"
        yield from (header, "=" * len(header))
        if not any(row["ru_wallclock"] for row in rows):
            return
        for row in rows:
            cells = (
                format(row[field], "5" if field in NUMERIC else "").ljust(widths[field]) for field in widths
            )
            yield "".join(cells) + _USAGE_CELLS.format(*(row[name] for name in _USAGE))

    def _width(self, field: str, rows: list[Row]) -> int:
        if field in NUMERIC:
            return 6 if rows and self._titles.keys() - self._wanted.keys() else 5
        cells = [str(row[field]) for row in rows if field != "account"]  # a long one pushes its row aside
        return max(map(len, (self._titles[field], self._wanted.get(field, ""), *cells))) + 1


def _with_none_named(cells: Iterable[Any]) -> list[Any]:
    return ["NONE" if cell is None else cell for cell in cells]


def detail_lines(record: Record) -> Iterator[str]:
    """One record, as `qacct -j` of Son of Grid Engine prints it."""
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
        case "ru_maxrss" | "ru_ixrss" | "ru_ismrss" | "ru_idrss" | "ru_isrss":
            return f"{with_unit(int(value), 3)}B"
        case "maxvmem":
            return f"{with_unit(value, 3)}B"
        case "mem" | "io":
            return with_unit(value * 2**30, 3) + ("Bs" if name == "mem" else "B")
        case "category":
            return str(value or "NONE")
    return f"{'NONE' if value is None else int(value) if isinstance(value, float) else value:<20}"
