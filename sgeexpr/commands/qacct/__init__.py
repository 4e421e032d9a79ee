"""qacct: finished jobs one by one, or their usage summed. Records stream past; only the sums are kept."""

from collections.abc import Iterable, Iterator, Sequence

from sgeexpr.accounting import Record
from sgeexpr.cluster import Cluster
from sgeexpr.commands.answer import Answer, Grammar, Row, is_argument
from sgeexpr.commands.qacct.filter import RecordFilter
from sgeexpr.commands.qacct.layout import Summary, detail_lines
from sgeexpr.matching.filters import QSELECT
from sgeexpr.request import Option
from sgeexpr.request.arguments import date_time, matching, whole_number
from sgeexpr.request.scanner import Syntax

_NAME = Syntax(optional=is_argument)
_TIME = Syntax(("a time",), date_time)
GRAMMAR = Grammar(
    {
        "-f": Syntax(("an accounting file",)),
        **dict.fromkeys(
            ("-j", "-q", "-h", "-o", "-u", "-g", "-P", "-D", "-A", "-pe", "-slots", "-ar"), _NAME
        ),
        "-l": QSELECT["-l"],
        "-t": Syntax(("a range of tasks",), matching(r"\d+(-\d+(:\d+)?)?", "FIRST[-LAST[:STEP]]")),
        "-b": _TIME,
        "-e": _TIME,
        "-d": Syntax(("a number of days",), whole_number(0, 1_000_000)),
        "-E": Syntax(),
        "-m": Syntax(),
    }
)


def answer(options: Sequence[Option], cluster: Cluster, records: Iterable[Record], now: float) -> Answer:
    """List or sum the records that the options select. `now` is the time that -d counts back from."""
    selection = RecordFilter(options, cluster, now)
    if selection.failed:
        return Answer((), (), selection.diagnostics)
    summary = Summary(options, selection.wanted, cluster.naming)
    passing = selection.passing(records)
    return Answer(
        _lines(passing, selection, summary), _rows(passing, selection, summary), selection.diagnostics
    )


def _lines(records: Iterable[Record], selection: RecordFilter, summary: Summary) -> Iterator[str]:
    for record in records:
        summary.add(record)
        if selection.lists_jobs:
            yield from detail_lines(record)
    if selection.gone:
        yield ""
    if not selection.job:
        yield from summary.lines()


def _rows(records: Iterable[Record], selection: RecordFilter, summary: Summary) -> Iterator[Row]:
    if selection.lists_jobs:
        yield from (record.to_dict() for record in records)
        return
    for record in records:
        summary.add(record)
    yield from summary.rows()
