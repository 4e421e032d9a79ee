"""Values survive both syntaxes, and conditions stay within HTCondor's limits."""

import itertools
import math
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import bridge
import classad
import sgeexpr
from bridge.trees import literals, logic, names
from classad.syntax.nodes import Attribute
from classad.syntax.unparse import unparse
from tests.bridge.matching import eligible, picked, really_picked, reread
from tests.sgeexpr.wildcard.strategies import expressions

SYNTAXES = ("new", "old")


def values_of(node):
    ad = classad.ClassAd({"x": node, "y": 1})
    return [ad.eval("x"), *(reread(ad, syntax).eval("x") for syntax in SYNTAXES)]


@given(st.floats(allow_nan=False, min_value=-1.79e308, max_value=1.79e308))
@example(0.30000000000000004)
@example(2.0**53 + 2)
def test_a_number_is_read_back_as_itself(value):
    assert values_of(literals.number(value)) == [value] * 3


def test_infinity_stays_between_large_numbers_and_inf():
    for large, limit, beyond in zip(
        *(values_of(literals.number(x)) for x in (1e308, sys.float_info.max, math.inf)), strict=True
    ):
        assert large < limit < beyond


@given(st.text("a$(){}\\\"'\n\t é#;", max_size=8))
@example("$$(Memory) $ENV(HOME) $(x)")
@example('a\\"\\')
def test_a_text_is_read_back_as_itself(value):
    node = literals.text(value)
    assert values_of(node) == [value] * 3
    assert classad.Config(f"X = {unparse(node, old=True)}\n")["X"] == unparse(node, old=True)


def test_names_become_distinct_identifiers():
    chosen = names.identifiers(["a.b", "a-b", "a_b", "A_b", "a_b_2", "-", "os"])
    assert (chosen["a_b"], chosen["a_b_2"], chosen["os"]) == ("a_b", "a_b_2", "os")
    assert len({each.lower() for each in chosen.values()}) == 7


@settings(max_examples=15)
@given(st.lists(st.tuples(st.booleans(), st.booleans(), st.sampled_from("abcd")), min_size=90, max_size=120))
def test_rebalancing_keeps_the_meaning(steps):
    deep = Attribute("a")
    for is_and, negated, name in steps:
        deep = (logic.all_of if is_and else logic.any_of)([Attribute(name), deep])
        deep = logic.negation(deep) if negated else deep
    balanced = logic.shallow(deep)
    assert logic.depth(balanced) <= 100
    trees = classad.ClassAd({"balanced": balanced, "deep": deep})
    for values in itertools.product([True, False], repeat=4):
        trees.update(zip("abcd", values, strict=True))
        assert trees.eval("balanced") is trees.eval("deep")


@given(expressions, st.text("abA.", min_size=1, max_size=4))
def test_a_short_operand_tests_the_short_name(expression, machine):
    def matches(operand):
        value = machine if "." in operand.text else machine.partition(".")[0]
        return sgeexpr.matches(operand.text, value, "CSTRING")

    tree = sgeexpr.Expression.parse(expression).tree
    expected = sgeexpr.wildcard.tree.fold(tree, matches, lambda inner: not inner, all, any)
    requirements = bridge.translate(["-l", f"h={expression}"]).requirements
    assert requirements.eval(classad.ClassAd({"Machine": machine})) is expected
    assert "\\" not in str(requirements)


def nested(levels):
    """Alternating operators, which no flattening can undo."""
    return (
        "".join("r2|(" if level % 2 else "*&(" for level in range(levels)).replace("*", "r?")
        + "r3"
        + ")" * levels
    )


HOSTS = [f"node{number:02}" for number in range(3, 1003)]
LARGE = {
    "deep": ["-l", f"rack={nested(400)}"],
    "negations": ["-l", "rack=" + "!(r1|" * 330 + "r3" + ")" * 330],
    "long": ["-l", "rack=" + "&".join(f"!r{number}" for number in range(2, 340))],
    "hosts": ["-q", ",".join(f"all.q@{host}|node01" for host in HOSTS)],
    "queues": ["-q", ",".join(f"all.q|q{host}@{host}|node01" for host in HOSTS[:420])],
    "groups": ["-q", ",".join(f"*@@rack1|{host}" for host in HOSTS[:210])],
}


@pytest.mark.parametrize("target", ["queues", "pool"])
@pytest.mark.parametrize("kind", LARGE)
def test_htcondor_takes_a_large_request(campus, kind, target):
    translation, expected = (
        bridge.translate(LARGE[kind], campus, target),
        eligible(LARGE[kind], campus, target),
    )
    assert expected
    assert picked(translation) == really_picked(translation, "old") == expected


def test_a_thousand_hosts_need_no_cluster():
    places = [f"*@{host}" + ".example.org" * (number % 2) for number, host in enumerate(HOSTS)]
    job = reread(bridge.translate(["-q", ",".join(places)]).job_ad, "old")
    for machine, matches in (("node03.a.org", True), ("NODE1002.example.org", True), ("node04.a.org", False)):
        slot = reread(classad.ClassAd({"Machine": machine, "Cpus": 1, "Requirements": True}), "old")
        assert job.symmetricMatch(slot) is matches


def test_groups_that_nest_too_deeply_are_refused(campus):
    with pytest.raises(bridge.Error, match="nests more than 200 deep"):
        bridge.translate(["-q", "*@@*|" + "!(a|" * 150 + "b" + ")" * 150], campus)
