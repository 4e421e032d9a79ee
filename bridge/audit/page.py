"""An audit, as one HTML page that needs no other file."""

from importlib.resources import files
from itertools import groupby

from jinja2 import Environment, StrictUndefined

from bridge.audit.findings import Audit, Result, share
from sgeexpr import __version__
from sgeexpr.common.diagnostics.text import printable
from sgeexpr.common.diagnostics.wording import listing

MOST_ROWS = 200  # of each result; the JSON has them all
MOST_BARS = 12


def page(audit: Audit) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"number": "{:,}".format, "share": share, "listing": listing}
    template = environment.from_string(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
    groups = groupby(audit.findings, key=lambda each: each.comparison.result)
    html = template.render(
        audit=audit,
        groups={result: list(findings) for result, findings in groups},
        Result=Result,
        most_rows=MOST_ROWS,
        most_bars=MOST_BARS,
        version=__version__,
    )
    return printable(html) + "\n"
