"""qacct: finished jobs one by one, or their usage summed. Records stream past; only the sums are kept."""

from collections.abc import Iterable, Iterator, Sequence

from sgeexpr.accounting import Record
from sgeexpr.cluster import Cluster
from sgeexpr.commands.answer import Answer, Grammar, Row, is_argument
from sgeexpr.commands.finished.details import detail_lines
from sgeexpr.commands.finished.sieve import Sieve
from sgeexpr.commands.finished.sums import Sums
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
    sieve = Sieve(options, cluster, now)
    if sieve.failed:
        return Answer((), (), sieve.diagnostics)
    sums = Sums(options, sieve.wanted, cluster.naming)
    passing = sieve.sift(records)
    return Answer(_lines(passing, sieve, sums), _rows(passing, sieve, sums), sieve.diagnostics)


def _lines(records: Iterable[Record], sieve: Sieve, sums: Sums) -> Iterator[str]:
    for record in records:
        sums.add(record)
        if sieve.lists_jobs:
            yield from detail_lines(record)
    if sieve.gone:
        yield ""
    if not sieve.job:
        yield from sums.lines()


def _rows(records: Iterable[Record], sieve: Sieve, sums: Sums) -> Iterator[Row]:
    if sieve.lists_jobs:
        yield from (record.to_dict() for record in records)
        return
    for record in records:
        sums.add(record)
    yield from sums.rows()
