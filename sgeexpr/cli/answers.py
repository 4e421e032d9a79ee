"""Printing what an offline Grid Engine command answers."""

import json
import math
import sys
from argparse import Namespace
from collections.abc import Iterable

from sgeexpr.commands.answer import Answer, Row
from sgeexpr.common.diagnostics import Severity
from sgeexpr.common.output import FINDING, FINE, remark, show_diagnostics, show_lines


def show_answer(answer: Answer, args: Namespace) -> int:
    if args.format == "json":
        _show_rows(answer.rows)
    else:
        show_lines(answer.lines)
    show_diagnostics(answer.diagnostics)
    for text in answer.remarks:
        remark(text)
    return FINDING if any(each.severity is Severity.ERROR for each in answer.diagnostics) else FINE


def _show_rows(rows: Iterable[Row]) -> None:
    """An array with an object on each line, written as the rows come."""
    before = "[\n  "
    for row in rows:
        sys.stdout.write(before + json.dumps({key: _finite(value) for key, value in row.items()}))
        before = ",\n  "
    print("[]" if before.startswith("[") else "\n]")


def _finite(value: object) -> object:
    """JSON has no infinity. Grid Engine's own is the largest double."""
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else math.copysign(sys.float_info.max, value)
    return value
