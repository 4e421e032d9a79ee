"""The language and the Python interface, side by side with HTCondor's own module."""

import datetime
import inspect

import pytest

import classad
from tests.classad import oracle
from tests.classad.differential import differences, random_cases
from tests.classad.utc import in_utc  # noqa: F401

classad2 = pytest.importorskip("classad2")
pytest.importorskip("htcondor2")  # switches classad2 to the language of a pool


def test_random_expressions_have_the_same_text_and_value():
    found = list(differences(random_cases(seed=1, count=3000)))
    assert [difference for difference in found if difference[0] is None] == []
    assert len(found) < 40  # the excuses must stay the exception


def test_every_public_name_and_parameter_is_here():
    for owner in ("", "ClassAd", "ExprTree", "Value", "Parser"):
        theirs, ours = (getattr(module, owner, module) for module in (classad2, classad))
        for name in set(dir(theirs)) - set(dir(int)) - {"classad2_impl"}:
            if name.startswith("_"):
                continue
            function, own = getattr(theirs, name), getattr(ours, name)
            if inspect.isfunction(function) and function.__module__.startswith("classad2"):
                wanted = list(inspect.signature(function).parameters)
                assert list(inspect.signature(own).parameters)[: len(wanted)] == wanted, name


AD = """[a=1; x=a+1; l={1,a,{a,2},[k=a],undefined}; n=[k=a; m=[z={1,[q=1]}]; e=[]; f={}]; u=undefined; p=(1);
    t=absTime("2020-01-01T00:00:00+02:00"); Neg=-1.5; s="\\303\\251"; 'a b'=member(a,{1})]"""


@pytest.mark.parametrize(
    "question",
    [
        lambda m, ad: (list(ad), len(ad), list(ad.items()), ad.get("none"), "NEG" in ad, ad.popitem()),
        lambda m, ad: [type(value).__name__ for value in [*ad.values(), *ad["l"], ad.lookup("n")]],
        lambda m, ad: [ad.eval(name) for name in ad],
        lambda m, ad: (str(ad), ad.printOld(), ad.printJson(), [str(ad.lookup(name)) for name in ad]),
        lambda m, ad: m.ClassAd(
            {"a": (1, None, {"b": [b"x"]}), "e": m.Value.Error, "i": float("inf"), "n": ad}
        ),
        lambda m, ad: m.ClassAd({"t": datetime.datetime(2020, 1, 1), "e": m.ExprTree("a+1"), "s": "a+1"}),
        lambda m, ad: (ad.update({"A": 2}, z=3), ad.setdefault("y", 4), ad.pop("x"), ad),
        lambda m, ad: [m.ExprTree(a) == m.ExprTree(b) for a, b in ["aA", "aa", ("(1)", "1"), ("1", "1.0")]],
        lambda m, ad: (m.ClassAd("[a=1]") == m.ClassAd("[A=1]"), m.ClassAd("[a=1]") == {"a": 1}),
        lambda m, ad: (m.quote('a"b\\\né'), m.unquote(r'"a\nb"'), m.version(), m.ExprTree(), m.ExprTree(5)),
        lambda m, ad: [ad.flatten(m.ExprTree(text)) for text in ("x * 2", "u", "TARGET.y > a", "{a, y}")],
        lambda m, ad: (m.ExprTree('debug(7 == "7")').eval(), m.lastError()),
    ],
)
def test_the_interface_answers_alike(question):
    ours, theirs = (repr(question(module, module.ClassAd(AD))) for module in (classad, classad2))
    assert ours == theirs


@pytest.mark.parametrize(
    "expr",
    [
        pytest.param(expr, marks=pytest.mark.xfail(strict=True, reason=reason))
        for expr, reason in {
            "pow(-2, 3)": "HTCondor takes integer powers through a double, and rounds wrongly",
            "quantize(-9, 8)": "HTCondor does not give the next multiple of a negative integer",
            'versioncmp("5", "1")': "we give only the sign of a version comparison",
            'versionLT("é", "a")': "HTCondor compares bytes above 127 in versions as the processor does",
            'relTime("1:30")': "HTCondor evaluates a relative time literal to a real",
            "relTime(1.5)": "HTCondor drops the fraction of a relative time",
            "absTime(3000000000)": "HTCondor cuts times, offsets and indexes to 32 bits",
            "getHours(absTime(0, 7200))": "HTCondor ignores the offset of a time when it takes it apart",
            'absTime("20-01-01")': "HTCondor makes something of text that is not a date",
            "formatTime([a = 1])": "HTCondor formats day 0 for an ad that is not a date",
            'anyCompare(">", {undefined, 5}, 3)': "in HTCondor an undefined item hides a later match",
            '{7} =?= split("7")': "HTCondor counts written and computed lists as different types",
            "sum([k = 3; l = {k}].l)": "HTCondor's list functions evaluate items in the caller's scope",
            "random(0)": "HTCondor gives up on the whole evaluation, or crashes; we give error for the call",
            "9223372036854775808": "HTCondor reads an integer beyond 64 bits as 0; we refuse it",
            '[b = isUndefined(b)]["b"]': "HTCondor does not watch for cycles at a subscript, and may crash",
            "countMatches(TARGET.k, {}) + size(MY)": "HTCondor stays in the ad of an attribute that it names",
            "unresolved({}.k)": "HTCondor takes a selection from a list for an attribute",
            "1 .x": "HTCondor prints this as 1.x, which it cannot read",
            "x..y": "HTCondor accepts a doubled dot; we refuse it",
            "isClassAd(LEFT)": "HTCondor leaks the names of its matching machinery, such as LEFT and ad",
        }.items()
    ],
)
def test_known_differences(expr):
    case = {"expr": expr, "my": "[]", "target": "[k = 1]"}
    assert [oracle.answer(classad, case)] == oracle.real_answers([case])
