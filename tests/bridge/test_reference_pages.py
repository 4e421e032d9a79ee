"""The tables of the manual say what the code does."""

import re

import pytest

import bridge
from bridge.account import Outcome, outcomes
from bridge.site.architectures import ARCHITECTURES
from bridge.site.model import Use
from classad.syntax.unparse import unparse
from tests.recorded import ROOT


def table(page, heading):
    """The cells of the table whose first line starts so, without their code marks."""
    text = (ROOT / "docs/reference" / page).read_text(encoding="utf-8")
    _, _, *lines = text[text.index(heading) :].partition("\n\n")[0].splitlines()
    return [[cell.strip("`").replace("\\|", "|") for cell in re.split(r" \| ?", line[2:])] for line in lines]


@pytest.mark.parametrize(
    ("heading", "target"), [("| Request | Condition |", "queues"), ("| Request | Constraint on", "pool")]
)
def test_requests_become_what_the_page_shows(campus, heading, target):
    rows = table("translation.md", heading)
    cluster = campus if target == "queues" else None
    found = [unparse(bridge.translate(row[0], cluster, target).requirements.node, old=True) for row in rows]
    assert found == [row[1] for row in rows] != []


def test_the_architectures_are_listed():
    assert {row[0]: (row[1], row[2]) for row in table("translation.md", "| `arch` | `Arch`")} == ARCHITECTURES


def test_every_use_is_listed():
    assert [row[0] for row in table("site-file.md", "| `to` |")] == list(Use)


def test_no_code_has_two_meanings():
    codes = [each.id for each in vars(outcomes).values() if isinstance(each, Outcome)]
    assert len(codes) == len(set(codes))
