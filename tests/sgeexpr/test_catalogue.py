"""The examples of every code: one draws it, and one does not."""

import pytest

from sgeexpr import Cluster, Request, check, lint_request
from sgeexpr.codes import SECTIONS, catalogue, section

WITH_EXAMPLES = [code for code in catalogue().values() if code.firing is not None]


def codes_drawn(script, on_cluster):
    request = Request.from_text(script, name="job.sh")
    found = check(request, Cluster.example()).diagnostics if on_cluster else lint_request(request)
    return {diagnostic.code for diagnostic in found}


@pytest.mark.parametrize("code", WITH_EXAMPLES, ids=lambda code: code.id)
def test_examples(code):
    assert code.id in codes_drawn(code.firing, code.on_cluster)
    assert code.id not in codes_drawn(code.quiet, code.on_cluster)


def test_codes_are_unique_and_in_their_section():
    ids = [(code.id, hundred) for hundred, name in enumerate(SECTIONS) for code in section(name)]
    assert len(ids) == len(catalogue())
    assert all(id.startswith(f"SGE{hundred}") for id, hundred in ids)
