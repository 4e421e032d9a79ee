"""Configuration and submit files against the recorded answers of condor_config_val and condor_submit."""

import pytest

from tests.classad.macros.answers import answer, recorded_answer
from tests.known_differences import differs
from tests.recorded import cases

FILES = [
    "htcondor/cases/macros.jsonl",
    "htcondor/cases/examples.jsonl",
    "htcondor/cases/macros-further.jsonl",
]


def marked(case):
    """A `note` on a case of the group "differs" is its example in the list of known differences."""
    marks = [differs(case["note"])] if case.get("group") == "differs" else []
    return pytest.param(case, id=case["id"], marks=marks)


@pytest.mark.parametrize("case", [marked(case) for file in FILES for case in cases(file) if "query" in case])
def test_recorded_case(case):
    assert answer(case) == recorded_answer(case)
