import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import classad
from classad.linter.codes import EXAMPLE_SLOTS, catalogue


@pytest.mark.parametrize("code", catalogue().values(), ids=catalogue())
def test_each_example_draws_its_code_alone_and_its_mended_form_nothing(code, lint):
    slots = EXAMPLE_SLOTS if code.id.startswith("CAD3") else None
    assert [finding[0] for finding in lint(code.firing, "example", slots)] == [code.id]
    assert lint(code.quiet, "example", slots) == []


LINES = sorted({line for code in catalogue().values() for line in code.firing.splitlines()})
PIECES = ["\n", "\\\n", "$(", ")", '"', "#", "=", "@=end\n", "if ", "endif", "use ", ":", "[", "0", "é", "\r"]


@settings(max_examples=200)
@given(st.lists(st.sampled_from([f"{line}\n" for line in LINES] + LINES + PIECES * 3), max_size=8))
def test_any_text_gives_findings_that_lie_in_it(tmp_path_factory, pieces):
    for name in ("any.sub", "any.conf", "any.ads"):
        path = tmp_path_factory.getbasetemp() / name
        path.write_bytes("".join(pieces).encode())
        for finding in classad.lint(path, classad.parseAds(EXAMPLE_SLOTS)):
            assert 0 <= finding.span.start <= finding.span.end <= len(finding.span.source.text)
