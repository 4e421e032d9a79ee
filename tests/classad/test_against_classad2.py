"""The language and the Python interface, side by side with HTCondor's own module."""

import datetime
import inspect
import io

import pytest

import classad
from tests.classad import oracle
from tests.classad.differential import differences, random_cases
from tests.classad.utc import in_utc  # noqa: F401
from tests.known_differences import KNOWN, differs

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
        lambda m, ad: [ad["x"] == 2, ad["x"] != "a + 1", ad["x"] != m.ExprTree("a + 1"), m.Parser.Auto],
        lambda m, ad: (setattr(ad, "note", 1), ad.note),
        lambda m, ad: [next(m.parseAds(file)) for file in [io.StringIO("a = 1\n\nb = 2\n")] * 2],
        lambda m, ad: (m.ExprTree('debug(7 == "7")').eval(), m.lastError()),
    ],
)
def test_the_interface_answers_alike(question):
    ours, theirs = (repr(question(module, module.ClassAd(AD))) for module in (classad, classad2))
    assert ours == theirs


@pytest.mark.parametrize(
    "expr",
    [
        *(pytest.param(expr, marks=differs(expr)) for expr in KNOWN["ClassAd expressions"]),
        'versionLT("é", "")',
        r'replaceAll("a\\K", "aab", "x")',
        'replaceAll("a??(?=a)", "baaa", "x")',
        'replaceAll("b*?(?=a)", "ababaa", "x")',
    ],
)
def test_corners(expr):
    case = {"expr": expr, "my": "[]", "target": "[k = 1]"}
    assert [oracle.answer(classad, case)] == oracle.real_answers([case])
