"""Finished jobs, streamed from an accounting file of any Grid Engine or from the output of `qacct -j`.

path ─▶ lines ─▶ formats ─▶ Record
"""

from sgeexpr.accounting.reading import count_requests, records
from sgeexpr.accounting.record import Record, Submission

__all__ = ["Record", "Submission", "count_requests", "records"]
