import logging
import random
from datetime import UTC, datetime

import pytest

from classad import ClassAd, ExprTree
from classad.functions.registry import BUILTINS
from tests.classad.utc import in_utc  # noqa: F401


@pytest.mark.parametrize("function", BUILTINS.values(), ids=BUILTINS)
def test_each_function_is_described_and_its_examples_hold(function):
    assert function.implementation.__doc__
    assert function.examples
    for call, value in function.examples.items():
        assert repr(ExprTree(call).simplify()) == repr(ExprTree(value)), call


@pytest.mark.parametrize(
    ("text", "value"),
    {
        # As the real HTCondor answers.
        'stringListMax("-1, -5")': "0",
        'stringListSum("0x")': "error",
        'stringListSubsetMatch(" ", "a")': "false",
        r'stringListSubsetMatch("b", "a\tb")': "true",
        'stringListsIntersect("a , b", "b", ",")': "false",
        'stringList_regexpMember("(", "")': "error",
        'split("a,b ,c")': '{"a", "b", "", "c"}',
        r'stringListMember("a", "b\ta")': "true",
        'stringListsIntersect("a", "a b", "")': "true",
        'replaceAll("(?=b)", "abc", "-")': '"a-bc"',
        'replaceAll("$", "abc", "-")': "error",
        'split(",,a")': '{"", "a"}',
        'envV1ToV2("|A=1|B=2;C")': '"A=1 B=2;C"',
        'quantize("3", 0)': '"3"',
        'listToArgs({"", "a"}, 1)': '"a"',
        'eval("1;")': "error",
        'anyCompare("<", {undefined, "a"}, 3)': "false",
        "countMatches(k, TARGET.gpus)": "0",
        "countMatches(k > 0, TARGET.gpus)": "1",
        "countMatches(k > floor, TARGET.gpus)": "1",
        'strcat(substr("é", 0, 1), substr("é", 1)) == "é"': "true",
        # Where HTCondor has a fault.
        "pow(-2, 3)": "-8",
        "pow(3, 39)": "4052555153018976267",
        "quantize(-9, 8)": "-8",
        'isReltime(relTime("1:30"))': "true",
        "relTime(60) / 8": 'relTime("7.5")',
        "getYear(absTime(3000000000))": "2065",
        "getHours(absTime(0, 7200))": "2",
        'anyCompare(">", {undefined, 5}, 3)': "true",
        "sum([k = 3; l = {k, k + 1}].l)": "7",
        "evalInEachContext({k}, {[k = 1]})[0][0]": "1",
        "random(0)": "error",
    }.items(),
)
def test_corners(text, value):
    found = ExprTree(text).simplify(ClassAd("[floor = 0]"), ClassAd("[gpus = {[k = 1]}]"))
    assert repr(found) == repr(ExprTree(value))


def test_the_clock_can_be_set():
    tree = ExprTree('strcat(time(), " ", CurrentTime, " ", formatTime(), " ", dayTime())')
    assert tree.eval(now=90) == "90 90 Thu Jan  1 00:01:30 1970 01:30"
    assert ExprTree("time()").eval(now=datetime(1970, 1, 2, tzinfo=UTC)) == 86400
    job = ClassAd("[Requirements = time() < 100]")
    assert ClassAd().matches(job, now=99)
    assert not ClassAd().matches(job)


def test_the_random_source_can_be_set_and_each_reference_draws_again():
    ad = ClassAd("[draw = random(1000000); gap = draw - draw]")
    assert ad.eval("gap", rng=random.Random(1)) == ad.eval("gap", rng=random.Random(1)) != 0


def test_debug_logs_each_step(caplog):
    with caplog.at_level(logging.DEBUG, "classad"):
        assert ExprTree("debug(b > 1) && a").eval(ClassAd("[a = 2; b = a + 1]")) is True
    assert caplog.messages == ["      a -> 2", "    a + 1 -> 3", "  b -> 3", "b > 1 -> true"]
