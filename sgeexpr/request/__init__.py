"""Requests, read as qsub reads them.

Text is cut into `words`, which the `scanner` groups into options by the `table`. `reading` does so for each
source, `precedence` ranks the sources, `job` reads the result, and `validation` checks it.
"""

from sgeexpr.request.lists import QueueRequest, ResourceRequest
from sgeexpr.request.ranges import ParallelRequest, TaskRange
from sgeexpr.request.request import Request, as_request, default_files, from_command_line
from sgeexpr.request.scanner import Option

__all__ = [
    "Option",
    "ParallelRequest",
    "QueueRequest",
    "Request",
    "ResourceRequest",
    "TaskRange",
    "as_request",
    "default_files",
    "from_command_line",
]
