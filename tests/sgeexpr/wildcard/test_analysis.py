from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sgeexpr.wildcard import Expression, HostNaming
from sgeexpr.wildcard.analysis import analyse
from sgeexpr.wildcard.descriptions import describe
from sgeexpr.wildcard.tree import operands, without
from tests.sgeexpr.wildcard.strategies import expressions

VALUES = ["".join(letters) for size in range(1, 5) for letters in product("abAc.", repeat=size)]
COMPARISONS = [("STRING", HostNaming()), ("CSTRING", HostNaming())]
COMPARISONS += [("HOST", naming) for naming in (HostNaming(), HostNaming(True), HostNaming(False, "b"))]


@settings(max_examples=300)
@given(expressions, st.sampled_from(COMPARISONS))
def test_agrees_with_trying_every_short_value(text, comparison):
    expression = Expression.parse(text)
    analysis, matches = analyse(expression, *comparison), expression.matcher(*comparison)
    type, naming = comparison
    values = [v for v in VALUES if type != "HOST" or naming.normalise(v).strip(".") == v]
    assert analysis.complete
    for witness, answer in ((analysis.matching, True), (analysis.failing, False)):
        shortest = next((value for value in values if matches(value) == answer), None)
        assert witness is None or matches(witness) == answer
        assert shortest is None or len(witness) == len(shortest)
    rest = Expression.parse(str(without(expression.tree, analysis.useless))).matcher(*comparison)
    assert list(filter(rest, values)) == list(filter(matches, values))


@given(expressions)
def test_every_operand_that_is_kept_is_needed(text):
    expression = Expression.parse(text)
    analysis = analyse(expression)
    rest = without(expression.tree, analysis.useless)
    if not (analysis.never or analysis.always or len(operands(rest)) == 1):
        for operand in operands(rest):
            less = without(rest, [operand])
            difference = Expression.parse(f"({rest})&!({less})|!({rest})&({less})")
            witness = analyse(difference).matching
            assert Expression.parse(str(less)).matches(witness) != expression.matches(witness)


@pytest.mark.parametrize(
    ("text", "matching", "failing"),
    [
        ("lx*&*64", "lx64", "a"),
        ("!linux", "a", "linux"),
        ("node0[3-9]", "node03", "a"),
        ("lx*&sol*", None, "a"),
        ("*ab*&!*b*", None, "a"),
        ("?|??*", "a", None),
        ("é*", "é", "a"),
    ],
)
def test_witnesses_are_short_and_readable(text, matching, failing):
    analysis = analyse(Expression.parse(text))
    assert (analysis.matching, analysis.failing, analysis.complete) == (matching, failing, True)


@pytest.mark.parametrize("length", range(58, 66))
@pytest.mark.parametrize("prefix", ["", "*"])
def test_a_witness_matches_where_the_domain_is_cut_short(prefix, length):
    expression, naming = Expression.parse(prefix + "b" * length + "|x&y"), HostNaming(False, "a.org")
    witness = analyse(expression, "HOST", naming).matching
    assert witness is None or expression.matcher("HOST", naming)(witness)
    assert witness or prefix


def test_long_lists_are_analysed_in_full():
    for names in ([f"node{n}" for n in range(240)], [f"*w{n}x*" for n in range(60)]):
        analysis = analyse(Expression.parse("|".join(names)))
        assert (analysis.complete, analysis.useless) == (True, ())


def test_nothing_is_claimed_of_an_expression_that_is_too_complex():
    analysis = analyse(Expression.parse("*a" + "?" * 30))
    assert (analysis.complete, analysis.never, analysis.always) == (False, False, False)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("!(lx*|*64)", 'does not start with "lx" and does not end with "64"'),
        ("a|!*b*&c", 'is "a" or (does not contain "b" and is "c")'),
        (
            "n[0-9]?*[^a-f]",
            'is "n" then a digit then any character then anything then any character but [a-f]',
        ),
        ("n[1-47]\\*", 'is "n" then one of [1-47] then "*"'),
        ("*", "is anything"),
    ],
)
def test_wording(text, words):
    assert describe(Expression.parse(text).tree) == words
