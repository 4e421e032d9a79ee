"""The answers that the real Grid Engines gave on the recorded clusters."""

import pytest

import sgeexpr
from tests.known_differences import differs
from tests.recorded import cases
from tests.sgeexpr import answers

CASES = {"campus": "gridengine/cases", "harbour": "gridengine/harbour/cases"}


@pytest.mark.parametrize("cluster", CASES)
@pytest.mark.parametrize("ask", [answers.select, answers.qhost, answers.verify])
def test_every_recorded_answer(ask, cluster):
    recorded = cases(f"{CASES[cluster]}/{ask.__name__}.jsonl")
    wrong = [(case["args"], found) for case in recorded if (found := answers.differences(ask, cluster, case))]
    assert recorded
    assert wrong == []


# By cluster, the request on which we are known to differ.
DIFFERING = {
    "foundry": "-pe orte 8-16 -scope slave -l accel=1 -scope master -l distro=el9,qname=quick.q",
    "quarry": "-pe orte 8 -l bw=0.6 -scope slave -l accel=1 -scope master -l gen=4,lic=10",
}


def differences_on_ocs(ask, cluster, *, known):
    recorded = cases(f"gridengine/{cluster}/cases/{ask.__name__}.jsonl")
    chosen = [case for case in recorded if (" ".join(case["args"]) == DIFFERING.get(cluster)) == known]
    assert chosen or known
    return [(case["args"], found) for case in chosen if (found := answers.differences(ask, cluster, case))]


@pytest.mark.parametrize("cluster", ["gpulab", "foundry", "orchard", "quarry"])
@pytest.mark.parametrize("ask", [answers.select, answers.verify])
def test_every_answer_of_open_cluster_scheduler(ask, cluster):
    assert answers.cluster(cluster).dialect == "ocs"
    assert differences_on_ocs(ask, cluster, known=False) == []


@pytest.mark.parametrize(
    "cluster",
    [
        pytest.param("foundry", marks=differs("ign_sreq_on_mhost, -w p")),
        pytest.param("quarry", marks=differs("-scope slave -l gpu=1, now")),
    ],
)
def test_where_the_order_of_hosts_decides(cluster):
    assert differences_on_ocs(answers.verify, cluster, known=True) == []


def test_select_explains_whatever_it_refuses(campus):
    """The real qselect is often silent."""
    for case in cases("gridengine/cases/select.jsonl"):
        try:
            assert list(map(str, campus.select(case["args"]))) == case["instances"]
        except sgeexpr.Error as error:
            assert case["stderr"] or not case["instances"]
            assert error.span is not None


def test_qsub_takes_the_values_that_it_took():
    complexes = [
        {"name": prefix + type, "type": type, "relop": relop, "consumable": consumable}
        for type in ("INT", "DOUBLE", "MEMORY", "TIME", "BOOL")
        for prefix, relop, consumable in (
            ("x_", "==", "NO"),
            ("c_", "EXCL" if type == "BOOL" else "<=", "YES"),
        )
    ]
    cluster = sgeexpr.Cluster.from_dict({"complexes": {each.pop("name"): each for each in complexes}})
    for case in cases("gridengine/cases/values.jsonl"):
        name = ("c_" if case["consumable"] else "x_") + case["type"]
        report = sgeexpr.check(["-l", f"{name}={case['text']}"], cluster, explain=False)
        assert (report.verdict == "rejected") == (case["result"] == "error"), case


@pytest.mark.parametrize("cluster", CASES)
def test_a_job_that_does_not_fit_is_explained_and_what_is_suggested_fits(cluster):
    hopeless = suggested = 0
    for case in cases(f"{CASES[cluster]}/verify.jsonl")[::2]:
        report = answers.report(cluster, case, explain=True)
        if report.verdict != "never":
            continue
        assert report.conflict
        assert set(report.conflict) <= {step.condition for step in report.steps}
        assert report.steps[-1].left == 0
        hopeless += 1
        suggested += bool(report.suggestions)
        for suggestion in report.suggestions:
            again = answers.report(cluster, case | {"args": suggestion.args})
            assert again.verdict in ("now", "later"), (case["args"], suggestion.args)
    assert suggested > 0.9 * hopeless
