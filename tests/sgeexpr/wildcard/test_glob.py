import ctypes
import locale
import platform
import random
import re

import pcre2
import pytest

from sgeexpr.wildcard import glob
from sgeexpr.wildcard.brackets import CLASSES
from tests.known_differences import differs

PIECES = [*"[[[[]]]]--^!\\\\ab.:=*?z1é", "a-c", "[.", "[:", "[=", ".]", ":]", "=]"]
PIECES += ["[:alpha:]", "[:digit:]", "[:no:]", "[.a.]", "[.ab.]", "[.-.]", "[.].]", "[=a=]"]
CHARACTERS = [*"[]-^!\\abc.:=z1*é\n"]


@pytest.fixture
def c_fnmatch():
    if platform.libc_ver()[0] != "glibc":
        pytest.skip("needs glibc")
    previous = locale.setlocale(locale.LC_ALL)
    locale.setlocale(locale.LC_ALL, "C")
    libc = ctypes.CDLL(None)
    yield lambda pattern, value: libc.fnmatch(glob.encode(pattern), glob.encode(value), 0) == 0
    locale.setlocale(locale.LC_ALL, previous)


def random_cases(count):
    rng = random.Random(1)
    for _ in range(count):
        middle = "".join(rng.choices(PIECES, k=rng.randint(0, 6)))
        pattern = rng.choice(["[", "[", "", "*"]) + middle + rng.choice(["]", "]", "*", "", "]*"])
        values = ["".join(rng.choices([*CHARACTERS, *pattern], k=rng.randint(0, 4))) for _ in range(8)]
        yield pattern, [pattern, *CHARACTERS, *values]


def test_agrees_with_the_c_library(c_fnmatch):
    cases = [case for case in random_cases(4000) if not re.search(r"-\[[:=]", case[0])]
    answers = {(pattern, value): c_fnmatch(pattern, value) for pattern, values in cases for value in values}
    assert sum(answers.values()) > 3000
    assert [case for case, answer in answers.items() if glob.fnmatch(*case) != answer] == []


@pytest.mark.parametrize("name", CLASSES)
def test_classes_agree_with_the_c_library(c_fnmatch, name):
    values, pattern = [glob.decode(bytes([byte])) for byte in range(1, 256)], f"[[:{name}:]]"
    assert [glob.fnmatch(pattern, v) for v in values] == [c_fnmatch(pattern, v) for v in values]


@differs("[x0-[:digit:]]")
def test_a_range_that_ends_in_a_class():
    assert glob.fnmatch("[x0-[:digit:]]", "x")


def test_the_regex_means_the_same_to_pcre():
    for pattern, values in random_cases(400):
        regex = pcre2.compile(rf"(?s)\A{glob.regex(glob.parse(pattern))}\z".encode(), jit=False)
        assert [bool(regex.match(glob.encode(v))) for v in values] == [
            glob.fnmatch(pattern, v) for v in values
        ]


@pytest.mark.parametrize(
    ("pattern", "regex"),
    [
        ("rh_7.*", r"rh_7\..*"),
        ("*64*", ".*64.*"),
        ("node0[1-4]?", "node0[1-4]."),
        ("[^ab]é", r"[^ab]\xc3\xa9"),
        ("a*b*c", "a(?>.*?b).*c"),
        ("[b-a]", "(?!)"),
    ],
)
def test_regexes_are_readable(pattern, regex):
    assert glob.regex(glob.parse(pattern)) == regex


def test_patterns_that_invite_backtracking_finish():
    assert not glob.fnmatch("*a" * 1000 + "b", "a" * 100_000)
    assert glob.fnmatch("*a" * 1000 + "*b", "a" * 100_000 + "b")
    assert glob.fnmatch("[" * 2047, "[" * 2047)
