"""The comparisons, made a batch at a time, and in several processes if there are many."""

import gc
import math
import signal
from collections.abc import Hashable, Iterator, Sequence

from bridge.audit.comparison import Comparer, Setting
from bridge.audit.findings import Comparison, Finding, Result
from bridge.audit.sources import Case, Progress

BATCH = 1000  # the most requests that are matched together

Compared = list[tuple[str, Comparison]]

_comparer: Comparer  # of a worker process


def findings_of(cases: Sequence[Case], setting: Setting, processes: int, progress: Progress) -> list[Finding]:
    """By result, and then by number of jobs."""
    findings: dict[Hashable, Finding] = {}
    progress("Comparing requests", 0, len(cases))
    compared = (each for batch in _compared(cases, setting, processes) for each in batch)
    for done, (case, (text, found)) in enumerate(zip(cases, compared, strict=True), 1):
        progress("Comparing requests", done, len(cases))
        alike = text, found._replace(losses=()), *((loss.code, loss.option) for loss in found.losses)
        finding = findings.setdefault(alike, Finding(text, found))
        finding.jobs += case.jobs
        finding.origins.update(case.origins)
    order = list(Result)
    return sorted(findings.values(), key=lambda each: (order.index(each.comparison.result), -each.jobs))


def _compared(cases: Sequence[Case], setting: Setting, processes: int) -> Iterator[Compared]:
    processes = max(1, min(processes, len(cases) // BATCH))
    rounds = math.ceil(len(cases) / (BATCH * processes))
    size = math.ceil(len(cases) / (rounds * processes)) if cases else 1
    batches = [cases[start : start + size] for start in range(0, len(cases), size)]
    if processes == 1:
        yield from map(Comparer(setting).compare, batches)
        return

    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # Not by fork: the progress bar has a thread.
    workers = ProcessPoolExecutor(processes, get_context("spawn"), _start, (setting, gc.get_threshold()))
    try:
        yield from workers.map(_compare, batches)
    finally:
        workers.shutdown(cancel_futures=True)


def _start(setting: Setting, collector: tuple[int, int, int]) -> None:
    global _comparer
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a worker without a traceback
    gc.set_threshold(*collector)
    _comparer = Comparer(setting)


def _compare(cases: Sequence[Case]) -> Compared:
    return _comparer.compare(cases)
