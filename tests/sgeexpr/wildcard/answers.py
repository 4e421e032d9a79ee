"""Our answers and the real Grid Engine's, in comparable form, for recorded and for live cases."""

from sgeexpr.errors import ExpressionError
from sgeexpr.values import INFINITY, BadValue, parse_number
from sgeexpr.wildcard import matches


def wildcard_differences(cases):
    """A plain name that the cell's resolver refused never reached the matcher."""
    return [case for case in cases if case["result"] not in ("unknown_host", _verdict(case))]


def value_differences(cases):
    """What a consumable may not be, and what an empty value means, is no matter for the parser."""
    cases = [
        case for case in cases if case["text"] and not (case["consumable"] and case["result"] == "error")
    ]
    return [case for case in cases if _our_number(case) != _their_number(case)]


def _verdict(case):
    naming = case.get("ignore_fqdn", False), case.get("default_domain")
    try:
        return "match" if matches(case["expr"], case["value"], case["type"], *naming) else "no_match"
    except ExpressionError as error:
        return {"SGE001": "syntax_error", "SGE002": "too_long"}[error.diagnostics[0].code]


def _our_number(case):
    try:
        return _printed(parse_number(case["text"], case["type"]))
    except BadValue:
        return "error"


def _their_number(case):
    if case["result"] == "error":
        return "error"
    if case["number"] == "INFINITY":
        return _printed(INFINITY)
    # A time is stored as rounded text, of which only the first 99 digits are kept.
    rounded = case["type"] == "TIME" and len(case["stored"]) < 99
    return _printed(float(case["stored"] if rounded else case["number"]))


def _printed(number):
    """With the six decimals that qstat shows."""
    return f"{number + 0.0:f}"
