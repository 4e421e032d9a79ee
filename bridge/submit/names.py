"""Names made from the names of scripts."""

import os
import re
from collections.abc import Iterator, Sequence

from sgeexpr.codes.options import BAD_NAME
from sgeexpr.request import Request

_RESERVED = ("parent", "child", "all_nodes")  # by DAGMan


def stems(requests: Sequence[Request]) -> Iterator[str]:
    """For submit files and the nodes of a DAG. They differ in more than case."""
    taken = set(_RESERVED)
    for request in requests:
        stem = os.path.splitext(os.path.basename(request.script or ""))[0]
        stem = re.sub(r"[^A-Za-z0-9_]+", "_", stem).strip("_")[:100] or "job"
        name, count = stem, 1
        while name.lower() in taken:
            count += 1
            name = f"{stem}_{count}"
        taken.add(name.lower())
        yield name


def with_usable_name(request: Request) -> Request:
    """A script such as 01_fetch.sh cannot name its job, so its author gives qsub a -N. This does likewise."""
    if not request.source or request.last("-N") or not _has_bad_name(request):
        return request
    named = request.with_options(["-N", f"job_{next(stems([request]))}"])
    return request if _has_bad_name(named) else named


def _has_bad_name(request: Request) -> bool:
    return any(found.code == BAD_NAME.id for found in request.diagnostics)
