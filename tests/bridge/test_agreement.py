"""A request and its translation pick the same places."""

import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bridge
import sgeexpr
from bridge.account import outcomes
from sgeexpr.checking import rules
from tests.bridge import drawing
from tests.bridge.matching import codes, eligible, names_of, picked, really_picked
from tests.recorded import ROOT, cases
from tests.sgeexpr import answers

# The losses that can change which hosts a job may use.
MOVING = {outcomes.LOAD_VALUE.id, outcomes.TOO_SMALL.id, outcomes.ROUNDED.id}
# The losses by which a job may match other queue instances than are eligible. Each says what it leaves out.
INEXACT = {outcomes.SCHEDULER_RULE.id, outcomes.SLAVES.id, outcomes.SEVERAL_PES.id}
SPREADING = {outcomes.SEVERAL_HOSTS.id, outcomes.SEVERAL_PES.id}


RECORDED = {"campus": "gridengine/cases/verify.jsonl", "gpulab": "gridengine/gpulab/cases/verify.jsonl"}


def translations(target, name="campus"):
    """Of each recorded request that is valid and keeps to one host, with `check`'s answer."""
    for case in cases(RECORDED[name]):
        cluster = answers.cluster(name, case["quotas"])
        who = {"user": case["user"], "groups": answers.groups(name)[case["user"]]}
        if case["result"] == "rejected":
            with pytest.raises(bridge.Error):
                bridge.translate(case["args"], cluster, target, **who)
            continue
        translation = bridge.translate(case["args"], cluster, target, **who)
        if not SPREADING & set(codes(translation.placement.account)):
            yield case["args"], translation, names_of(translation.report.eligible, target)


def test_recorded_requests_pick_the_eligible_instances():
    found = [(args, picked(translation), names) for args, translation, names in translations("queues")]
    assert [args for args, ours, names in found if ours != names] == []
    assert sum(bool(names) for _, _, names in found) > 300


def test_recorded_requests_with_scopes_pick_the_eligible_instances_or_say_why_not():
    found = list(translations("queues", "gpulab"))
    moved = [(args, translation) for args, translation, names in found if picked(translation) != names]
    assert [args for args, each in moved if not INEXACT & set(codes(each.losses))] == []
    assert sum("-scope" in args and bool(names) for args, _, names in found) > 15 > len(moved)


@pytest.mark.parametrize("name", RECORDED)
def test_recorded_requests_pick_the_eligible_hosts_or_say_why_not(name):
    found = list(translations("pool", name))
    moved = [(args, translation) for args, translation, hosts in found if picked(translation) != hosts]
    assert [args for args, each in moved if not (MOVING | INEXACT) & set(codes(each.placement.account))] == []
    assert len(moved) <= 0.05 * len(found)


def agrees(name, target, words, who):
    cluster = drawing.cluster(name)
    try:
        translation = bridge.translate(words, cluster, target, **who)
    except bridge.Error:
        assert sgeexpr.check(words, cluster, explain=False, **who).verdict == "rejected"
        return
    ours = picked(translation)
    excuses = INEXACT if target == "queues" else INEXACT | MOVING
    if not excuses & set(codes(translation.placement.account)):
        assert ours == eligible(words, cluster, target, **who)
    assert really_picked(translation, "new") == ours
    assert really_picked(translation, "old") == ours


@pytest.mark.parametrize("target", ["queues", "pool"])
@pytest.mark.parametrize("name", drawing.CLUSTERS)
@settings(max_examples=40)
@given(data=st.data())
def test_check_our_matchmaker_and_htcondor_agree(name, target, data):
    agrees(name, target, *data.draw(drawing.questions(name)))


@pytest.mark.parametrize("target", ["queues", "pool"])
def test_the_rule_that_the_architecture_page_adds_reaches_check_and_both_targets(target, monkeypatch):
    (lines,) = re.findall(
        r"```python\n(timed = .*?)```", (ROOT / "docs/architecture.md").read_text(), re.DOTALL
    )
    edited = vars(rules) | {"before": rules._queue_types}
    exec("def after(index):\n    yield from before(index)\n" + textwrap.indent(lines, "    "), edited)
    monkeypatch.setattr(rules, "_queue_types", edited["after"])
    queues = {"day.q": {"hosts": ["a"]}, "night.q": {"hosts": ["b"], "calendar": "night"}}
    hosts = {name: {"num_proc": 4, "mem_total": "8G"} for name in "ab"}
    cluster = sgeexpr.Cluster.from_dict({"hosts": hosts, "queues": queues})
    for words, count in (("-now n", 2), ("-now y", 1)):
        assert len(eligible(words, cluster, target)) == count
        assert picked(bridge.translate(words, cluster, target)) == eligible(words, cluster, target)
    assert "takes no interactive job" in sgeexpr.check("-now y -q night.q", cluster).diagnostics[0].message
