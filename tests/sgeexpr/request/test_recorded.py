"""The real qsub's answers, on the example cluster."""

import shlex
import shutil

import pytest

from sgeexpr import Cluster, Request, check
from sgeexpr.codes.options import LATER_OPTION, NOT_CHECKED
from tests.known_differences import KNOWN, differs
from tests.recorded import DATA, cases
from tests.sgeexpr.request import answers

CLUSTER = Cluster.example()
REQUESTS = {case["id"]: case["args"] for case in cases("field/requests.jsonl")}


def marked(case):
    example = " ".join(case["args"])
    return pytest.param(case, marks=differs(example)) if example in KNOWN["qsub"] else case


def is_noted(request):
    """Whether the answer depends on the fork, or on rights that no dump records."""
    return any(each.code in (LATER_OPTION.id, NOT_CHECKED.id) for each in request.diagnostics)


@pytest.mark.parametrize(
    "case",
    [marked(case) for name in ("options", "arguments") for case in cases(f"gridengine/cases/{name}.jsonl")],
)
def test_the_job_is_the_one_that_qsub_submits(case, tmp_path):
    request = answers.read(case, tmp_path)
    ours, theirs = answers.ours(request, CLUSTER), answers.theirs(case, CLUSTER)
    assert ours == theirs or (theirs is None and is_noted(request))


@pytest.mark.parametrize(
    "case", cases("field/answers.jsonl"), ids=lambda case: case.get("id") or case["script"]
)
def test_what_users_bring_is_accepted_or_refused_as_by_qsub(case, tmp_path):
    if "script" in case:
        request = Request.from_script(
            shutil.copy(DATA / "field/scripts" / case["script"], tmp_path / "job.sh")
        )
    else:
        request = Request.parse([*shlex.split(REQUESTS[case["id"]]), "job.sh"])
    submitted = check(request, CLUSTER, user="alice", explain=False).verdict != "rejected"
    assert submitted == case["submitted"] or (submitted and is_noted(request))
