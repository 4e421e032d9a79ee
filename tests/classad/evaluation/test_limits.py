"""Hostile expressions end quickly in a refusal or `error`; merely large ones work."""

import copy
import pickle

import pytest

import classad
from classad import ClassAd, ExprTree, Value, limits
from classad.runtime.scope import Evaluation


def doubling(first, rule, times=60):
    lines = [f"a{n + 1} = {rule.replace('@', f'a{n}')}" for n in range(times)]
    return ClassAd(f"[a0 = {first}; {'; '.join(lines)}]")


@pytest.mark.parametrize("piece", ["(", "{", "!", "[a=", "f(", "a[", "a.", "a?b:", "a?:", "1+-("])
def test_deep_nesting_is_refused(piece):
    with pytest.raises(classad.ClassAdParseError, match="nested too deeply"):
        ExprTree(piece * 100_000 + "x")


def test_too_much_text_is_refused():
    with pytest.raises(classad.ClassAdParseError, match="tokens"):
        ExprTree("1+" * limits.MAX_TOKENS + "1")
    with pytest.raises(classad.ClassAdParseError, match="characters"):
        ExprTree(" " * limits.MAX_EXPRESSION_LENGTH + "1")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (" || ".join(f"x == {n}" for n in range(10_000)), True),
        ("".join(f"ifThenElse(x == {n}, {n}, " for n in range(165)) + "x" + ")" * 165, 9999),
        ("(x == 1 || " * 165 + "x" + ")" * 165, True),
        ("int(" * 165 + "x" + ")" * 165, 9999),
    ],
    ids=["or", "ifThenElse", "parentheses", "calls"],
)
def test_long_chains_simply_work(text, value):
    tree, ad = ExprTree(text), ClassAd({"x": 9999})
    assert tree.eval(ad) == ad.flatten(tree) == value
    assert ClassAd().flatten(tree) == tree == copy.deepcopy(tree)
    assert len({tree, ExprTree(str(tree)), pickle.loads(pickle.dumps(tree))}) == 1
    assert ad.internalRefs(tree) == ["x"]


def test_a_tree_built_deeper_than_the_stack_still_prints_and_gives_error():
    tree = classad.Attribute("x")
    for _ in range(3000):
        tree = 1 - tree
    assert pickle.loads(pickle.dumps(tree)) == tree
    assert repr(tree).count("(") == 2999
    assert tree.eval() is Value.Error


def test_doubling_numbers_work():
    assert doubling(1, "@ + @").eval("a60") == 2**60
    ad = doubling("gone", "@ + @")
    assert ad.externalRefs(ExprTree("a60")) == ["gone"]
    assert ad.flatten(ExprTree("a60")).eval(ad, ClassAd({"gone": 1})) == 2**60


@pytest.mark.parametrize(
    ("ad", "text", "reason"),
    [
        (doubling("random()", "@ + @"), "a60", "steps"),
        (doubling("a60 ?: 1", "@ + @"), "isError(a60)", "steps"),
        (doubling("[k = 1]", "{@, @}"), "a60.k", "steps"),
        (doubling('"ab"', "strcat(@, @)"), "a60", "steps"),
        (ClassAd({"l": [{}] * 100}), "countMatches(" * 8 + "true" + ", l)" * 8, "steps"),
        (ClassAd({"s": "a" * 9000}), 'replaceAll("a", s, s)', "longer than"),
        (ClassAd({"s": "a," * 9000}), "join(s, split(s))", "longer than"),
        (ClassAd({"s": "eval(s)"}), "eval(s)", "nested too deeply"),
        (doubling(1, "@", 2000), "a2000", "nested too deeply"),
        (ClassAd({"s": "a" * 50 + "b"}), 'regexp("^(a+)+$", s)', "match limit"),
        (ClassAd({"s": "a" * 5000 + "bc"}), 'regexp("(*LIMIT_MATCH=4000000000)(a*)*b$", s)', "match limit"),
        (ClassAd({"s": "a" * 300_000}), 'regexp("[a-z]*+[0-9]", s)', "pattern matching took"),
    ],
)
def test_runaway_work_gives_error(ad, text, reason, monkeypatch):
    monkeypatch.setattr(Evaluation, "steps_left", 100_000)
    monkeypatch.setattr(limits, "MAX_REGEX_SECONDS", 0.2)
    assert ExprTree(text).eval(ad) is Value.Error
    assert reason in classad.lastError()


def test_a_pattern_may_take_many_steps_on_a_long_subject():
    assert ExprTree('regexp("^(a|b)*$", s)').eval(ClassAd({"s": "a" * 40_000})) is True
