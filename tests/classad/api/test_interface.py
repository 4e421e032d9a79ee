import copy
import datetime
import enum
import io
import pickle
import re
import subprocess
import sys
import weakref
from collections.abc import MutableMapping
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest

import classad
from classad import Attribute, ClassAd, ExprTree, Function, Literal, Value
from classad.api.ad import latest_revision
from classad.functions.registry import USER_FUNCTIONS
from classad.installation import check_installation
from tests.recorded import ROOT


def test_an_expression_remembers_its_ad():
    ad = ClassAd("[a = 1; x = a + 1; l = {a}; n = [b = 5; l = {a + b}]]")
    x = ad["x"]
    assert (x.eval(), ad["l"][0].eval(), (x * 2).eval(), ExprTree("n.l").eval(ad)[0].eval()) == (2, 1, 4, 6)
    assert pickle.loads(pickle.dumps(x)).eval() == 2
    assert x.eval(ClassAd({"a": 10})) == 11
    ad["a"] = 5
    assert x.eval() == 6


def test_undefined_and_error_are_false_and_are_not_numbers():
    assert not Value.Undefined and not Value.Error
    assert (Value.Undefined, Value.Error) != (2, 1)


def test_an_ad_is_a_mutable_mapping_whose_copies_are_separate():
    ad = ClassAd({"Cpus": 4, "When": ExprTree('absTime("2020-01-01T00:00:00+02:00")'), "Third": 1 / 3})
    assert isinstance(ad, MutableMapping)
    merged = ClassAd()
    merged.update(ad)
    for other in (
        ad.copy(),
        copy.copy(ad),
        copy.deepcopy(ad),
        pickle.loads(pickle.dumps(ad)),
        ClassAd(ad),
        merged,
    ):
        assert other == ad
        del other["CPUS"]
        assert "cpus" in ad
    with pytest.raises(KeyError):
        ad.eval("missing")


def test_changes_are_stamped():
    ad = ClassAd("[a = 1; b = 2]")
    assert ad.revision == 0
    for change in (lambda: ad.update(a=2), lambda: ad.pop("a"), ad.clear):
        before = latest_revision()
        change()
        assert before < ad.revision == latest_revision()


def test_python_values_become_classad_values():
    class Status(enum.IntEnum):
        RUNNING = 2

    zone = datetime.timezone(datetime.timedelta(hours=2))
    values = [
        Status.RUNNING,
        numpy.int64(3),
        numpy.array([True]),
        numpy.str_("a"),
        datetime.timedelta(minutes=1),
    ]
    assert repr(Literal(values)) == '{ 2,3,{ true },"a",relTime("01:00") }'
    assert (Literal(Status.RUNNING) + 1).eval() == 3
    moment = datetime.datetime(2020, 1, 1, tzinfo=zone)
    assert ClassAd({"t": moment})["t"] == moment


def test_what_an_ad_cannot_hold_is_refused():
    endless = []
    endless.append(endless)
    for mapping in ({"a": object()}, {"a": 2**63}, {"a": endless}, {"": 1}, {1: 1}, "1 + 1", "[a = 1] x", 3):
        with pytest.raises(classad.ClassAdException):
            ClassAd(mapping)


def test_operators_build_expressions_with_the_parentheses_they_need():
    memory = Attribute("Memory")
    tree = ((memory + 1) * 2 >= 10).and_(ExprTree("a || b")).or_(Function("member", "x", [1]).is_(None))
    assert repr(tree) == '(Memory + 1) * 2 >= 10 && (a || b) || member("x",{ 1 }) is undefined'
    assert repr(1 - (2 - memory) % 3) == "1 - (2 - Memory) % 3"
    assert repr(memory[0].isnt_("a")) == 'Memory[0] isnt "a"'
    assert tree.sameAs(ExprTree(tree)) and not tree.sameAs(memory)


def test_equality_with_a_value_goes_on_building():
    tree = (Attribute("Owner") == "ada").and_(Function("size", "ab") + 1 != 4)
    assert repr(tree) == 'Owner == "ada" && size("ab") + 1 != 4'
    assert tree.eval(ClassAd({"Owner": "ada"})) is True
    assert repr(pickle.loads(pickle.dumps(tree)) == 1) == f"({tree!r}) == 1"
    assert (tree == ExprTree(repr(tree).encode())) is True
    assert tree not in (None, Value.Undefined)


def test_a_stream_is_taken_up_where_the_last_call_left_it():
    stream = io.BytesIO(b"a = 1\n\na = 2\n\na = 3\n\na = 4\n")
    ads = [next(classad.parseAds(stream)), classad.parseNext(stream), *classad.parseAds(stream)]
    assert [ad["a"] for ad in ads] == [1, 2, 3, 4]
    stream.seek(0)
    assert next(classad.parseAds(stream))["a"] == 1
    gone = weakref.ref(stream)
    del stream
    assert gone() is None
    lines = iter(["a = 1\n", "\n", "a = 2\n"])
    assert [classad.parseNext(lines) for _ in range(3)] == [*ads[:2], None]


def test_expressions_convert_to_python_values():
    assert (int(ExprTree('"12"')), float(ExprTree("1 + 1")), ExprTree('split("a b")')[-1]) == (12, 2.0, "b")
    assert ExprTree("false") and ExprTree("missing")
    assert ExprTree("1") < 2 and not ExprTree("1") > 2 and not classad.Attribute("missing")
    assert list(ExprTree("{1, 2}")) == [1, 2]
    with pytest.raises(classad.ClassAdEvaluationError):
        bool(ExprTree("1") / 0)
    with pytest.raises(classad.ClassAdValueError):
        int(ExprTree("missing"))


@pytest.fixture
def own_functions():
    yield
    USER_FUNCTIONS.clear()


def test_users_can_register_functions(own_functions):
    tree = ExprTree("TWICE({a + 1})")
    ad = ClassAd({"a": 2})
    assert tree.eval(ad) is Value.Error

    @classad.register
    def twice(items):
        return items * 2

    classad.register(lambda state: ExprTree("a") + len(state), "grown")
    classad.register(lambda: 1 / 0, "broken")
    assert (tree.eval(ad), ExprTree("grown()").eval(ad)) == ([3, 3], 3)
    with pytest.raises(ZeroDivisionError):
        ExprTree("broken()").eval()
    with pytest.raises(classad.ClassAdValueError, match="built in"):
        classad.register(len, "size")


def test_threads_can_share_ads_and_expressions():
    job = ClassAd('[Requirements = regexp("7$", Name) && Twice > 100]')
    slots = [ClassAd({"Name": f"n{n}", "N": n, "Twice": ExprTree("N * 2")}) for n in range(400)]
    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(lambda slot: slot.matches(job), slots))
    assert found == [n % 10 == 7 and n > 50 for n in range(400)]


def test_every_exported_name_exists_and_is_documented():
    assert all(getattr(classad, name) for name in classad.__all__)
    page = (ROOT / "docs/reference/classad-python.md").read_text(encoding="utf-8")
    assert [name for name in classad.__all__ if not re.search(rf"[`.]{name}\b", page)] == []
    with pytest.raises(AttributeError):
        classad.nothing  # noqa: B018


def test_evaluating_loads_nothing_heavy():
    code = "import sys, classad; classad.ExprTree('size(\"a\")').eval(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "classad.api.ad" in loaded
    assert not {"dataclasses", "inspect", "json", "logging", "numpy", "pcre2", "pyparsing", "sgeexpr"} & set(
        loaded
    )


@pytest.mark.parametrize(
    ("name", "owner"), [("classad.so", "htcondor 24"), ("_grammar.py", "`classad` distribution")]
)
def test_a_clash_with_another_classad_package_is_explained(tmp_path, name, owner):
    check_installation(str(tmp_path))
    (tmp_path / name).touch()
    with pytest.raises(ImportError, match=f"{owner}.*environment of its own"):
        check_installation(str(tmp_path))


def test_undefined_and_error_print_as_in_version_1():
    assert (str(Value.Undefined), f"{Value.Error}") == ("Undefined", "Error")


def test_a_nested_ad_equals_a_dict_with_the_same_content():
    content = {"Name": "x", "Deeper": {"n": -1, "l": [1.5, None]}}
    nested = ClassAd({"inner": content})["inner"]
    assert nested == content and content == nested
    assert nested not in ({"Name": "x"}, content | {"Name": "y"}, {1: 2, 3: 4}, content | {"Name": object()})
