"""Types: testing for them and converting between them."""

from __future__ import annotations

from classad.functions.registry import ANY, FIRST_WINS, OWN_RULE, TEXT, Kind, builtin
from classad.runtime import values
from classad.runtime.operators import truth
from classad.runtime.scope import ListValue, Result, Scope
from classad.syntax.literals import ERROR, UNDEFINED, fold_case
from classad.syntax.times import AbsTime, RelTime


def _declare_test(name: str, wanted: object, description: str, sample: str) -> None:
    def test(value: Result) -> bool:
        return value is wanted or type(value) is wanted

    test.__doc__ = f"Whether the value is {description}. Always `true` or `false`."
    builtin(name, ANY, rule=OWN_RULE, examples={f"{name}({sample})": "true"})(test)


_declare_test("isUndefined", UNDEFINED, "`undefined`", "NoSuchAttribute")
_declare_test("isError", ERROR, "`error`", "1 / 0")
_declare_test("isString", str, "a string", '"gpu"')
_declare_test("isInteger", int, "an integer", "4")
_declare_test("isReal", float, "a real", "4.0")
_declare_test("isBoolean", bool, "a boolean", "1 < 2")
_declare_test("isList", ListValue, "a list", "{1, 2}")
_declare_test("isClassAd", Scope, "an ad", "[Cpus = 4]")
_declare_test("isAbstime", AbsTime, "an absolute time", "absTime(0)")
_declare_test("isReltime", RelTime, "a relative time", "relTime(90)")


@builtin(
    "int",
    Kind("a number", values.to_integer),
    rule=FIRST_WINS,
    examples={"int(-2.9)": "-2", 'int("4G")': "4"},
)
def to_int(value: int) -> int:
    """The value as an integer, without its fraction. Of a string, the number that it starts with."""
    return value


@builtin("real", Kind("a number", values.to_real), rule=FIRST_WINS, examples={'real("1e3")': "1000.0"})
def to_real(value: float) -> float:
    """The value as a real. Of a string, the number that it starts with."""
    return value


@builtin("string", TEXT, rule=FIRST_WINS, examples={"string(1.5)": '"1.500000000000000E+00"'})
def to_string(value: str) -> str:
    """The value as text."""
    return value


@builtin("bool", ANY, rule=FIRST_WINS, examples={'bool("TRUE")': "true", 'bool("yes")': "undefined"})
def to_bool(value: Result) -> Result:
    """Whether a number is not zero, or the boolean that a string spells. Other strings give `undefined`."""
    if isinstance(value, str):
        return {"true": True, "false": False}.get(fold_case(value), UNDEFINED)
    return truth(value.seconds if isinstance(value, RelTime) else value)
