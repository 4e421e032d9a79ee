import math
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgeexpr.values import INFINITY, BadValue, format_number, parse_number
from tests.recorded import cases
from tests.sgeexpr.wildcard.answers import value_differences

TYPES = st.sampled_from(["INT", "DOUBLE", "MEMORY", "TIME", "BOOL"])


def test_recorded_answers():
    recorded = cases("gridengine/cases/values.jsonl")
    assert len(recorded) > 700
    assert value_differences(recorded) == []


@pytest.mark.parametrize(
    ("text", "number"),
    [("0x1.p1", 2), ("0x1.0p99999", math.inf), ("0x8000000000000000", 2**32 - 1), ("\t1", 1), ("010/.", 10)],
)
def test_corners_of_the_c_library(text, number):
    assert parse_number(text, "DOUBLE") == number


@pytest.mark.parametrize(
    ("text", "type", "reason", "suggestion"),
    [
        ("4GB", "MEMORY", "a unit is one letter", "4G"),
        ("1.5gib", "MEMORY", "a unit is one letter", "1.5G"),
        ("2P", "MEMORY", "a unit is one letter", "2048T"),
        ("'4G'", "MEMORY", "expected a number", "4G"),
        ("G", "MEMORY", "expected a number", None),
        ("", "INT", "expected a number", None),
        ("٣", "INT", "expected a number", "3"),
        ("08", "INT", "octal", "8"),
        ("1:30", "TIME", "exactly two colons", "1:30:00"),
        ("1:12:00:00", "TIME", "exactly two colons", "36:00:00"),
        ("2-00:30:00", "TIME", "plain number", "48:30:00"),
        ("1h30min", "TIME", "seconds or hours:minutes:seconds", "1:30:00"),
        ("1e10:0:0", "TIME", "go up to", None),
        ("unlimited", "TIME", "expected seconds", "INFINITY"),
        ("Yes", "BOOL", "expected true or false", "true"),
        ("T", "MEMORY", "expected a number", None),
    ],
)
def test_a_bad_value_says_why_and_what_would_do(text, type, reason, suggestion):
    with pytest.raises(BadValue, match=reason) as raised:
        parse_number(text, type)
    assert pickle.loads(pickle.dumps(raised.value)).suggestion == suggestion


@given(st.text("0189.:-+exkGPbhms/ '", max_size=8), TYPES)
def test_any_text_parses_or_has_a_suggestion_that_does(text, type):
    try:
        number = parse_number(text, type)
    except BadValue as error:
        number = parse_number(error.suggestion or "0", type)
    assert isinstance(number, float)


@pytest.mark.parametrize(
    ("number", "type", "text"),
    [
        (64 * 2**30, "MEMORY", "64G"),
        (1.5 * 2**30, "MEMORY", "1.5G"),
        (1500 * 2**20, "MEMORY", "1500M"),
        (1000 * 2**20, "MEMORY", "1000M"),
        (4e9, "MEMORY", "4g"),
        (512, "MEMORY", "512"),
        (1234567, "MEMORY", "1234567"),
        (5400, "TIME", "1:30:00"),
        (1024, "INT", "1024"),
        (0.5, "DOUBLE", "0.5"),
        (1, "BOOL", "true"),
        (INFINITY, "TIME", "INFINITY"),
    ],
)
def test_numbers_are_written_briefly(number, type, text):
    assert format_number(number, type) == text


@given(st.floats(allow_nan=False) | st.integers(0, 2**45).map(float), TYPES)
def test_what_is_written_parses_back(number, type):
    number = round(number, 0) if type == "TIME" else number
    assert parse_number(format_number(number, type), type) == number
