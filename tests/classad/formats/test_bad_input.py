"""A bad ad is an error with its file and line, and hostile input is refused within the limits."""

import bz2
import gzip
import itertools
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

import classad
from classad import ClassAdParseError, limits
from tests.recorded import DATA, cases

SAMPLES = DATA / "htcondor/samples"
LAUGHS = (
    '<?xml version="1.0"?>\n<!DOCTYPE c [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>\n<classads>&b;</classads>'
)


def refusal(data):
    with pytest.raises(ClassAdParseError) as caught:
        list(classad.parseAds(data))
    return caught.value


@pytest.mark.parametrize(
    ("text", "line", "column", "message"),
    [
        ("A = 1\nnonsense\nB = 2\n", 2, 1, 'expected "Name = expression"'),
        ("A = 1\n\nB =  1 2\n", 3, 8, "expected an operator"),
        ("A =\n", 1, 4, "expected an expression"),
        ('A = "x\nB = 2"\n', 1, 5, "never closed"),
        ("[a = 1]\n[a = 1;\n b = 2 +;]", 3, 9, "expected an expression"),
        ("[a = 1", 1, 7, "never closed"),
        ("[a = 1)]", 1, 7, "closes nothing"),
        ("[a = 1] junk", 1, 9, 'expected "["'),
        ("{\n[a = 1]\n", 3, 1, "cut off"),
        ('[\n{"a": 1,\n "b": 01}]', 3, 8, "bad JSON"),
        ('{"a": 1,\n "x": "\\/Expr(a +)\\/"}', 2, 2, "expected an expression"),
        ('{"a": 99999999999999999999}', 1, 2, "64 bits"),
        ('{"a": "\\u0000\\u0000Expr(1)/"}', 1, 2, "NUL"),
        ('<classads>\n<c><a n="x"><i>one</i></a></c>', 2, 19, '<i> cannot hold "one"'),
        ('<classads>\n<c><a n="x"></a></c>', 2, 13, "one value"),
        ("<classads>\n<c>\n", 3, 3, "cut off"),
        ("<job_info/>", 1, 1, "does not belong"),
        (LAUGHS, 2, 1, "<!ENTITY>"),
        ('<c><a n="x"><s>&secret;</s></a></c>', 1, 16, "undefined entity"),
        ('A = 1\nB = "\0"\n', 2, None, "NUL"),
    ],
)
def test_the_error_says_where(text, line, column, message):
    error = refusal(text)
    assert (error.line, error.column) == (line, column)
    assert message in error.message


def test_the_whole_message(tmp_path):
    path = tmp_path / "slots.ads"
    path.write_text("A = 1\n\nMemory = 4G\n", encoding="utf-8")
    ads = classad.read_ads(path)
    assert next(ads)["A"] == 1
    with pytest.raises(ClassAdParseError) as caught:
        next(ads)
    assert str(caught.value) == (
        f'{path}:3:11: expected an operator or the end of the expression, found "G"'
        " (numbers take no size suffix)\n  Memory = 4G\n            ^"
    )


@pytest.mark.parametrize(
    ("good", "bad"), [("A = 1\n\n", "A = +"), ("[A = 1]\n\n", "[A = +]"), ("{}\n\n", "{1}")]
)
def test_lines_are_counted_across_blocks(good, bad):
    assert refusal(good * 20_000 + bad).line == 40_001


def test_columns_are_counted_along_one_very_long_line():
    error = refusal('{"A": 1}' * 20_000 + "?")
    assert (error.line, error.column) == (1, 160_001)


BAD_IN_LEFT_OUT = [
    case
    for case in cases("htcondor/cases/left-out.jsonl")
    if case["why"].startswith("bad input") and case["parser"] != "Auto" and "***" not in case["text"]
]


@pytest.mark.parametrize("case", BAD_IN_LEFT_OUT, ids=lambda case: repr(case["text"]))
def test_where_classad2_stops_silently(case):
    with pytest.raises(ClassAdParseError):
        list(classad.parseAds(case["text"], classad.Parser[case["parser"]]))


@pytest.mark.parametrize("name", ["all-types.new", "all-types.json", "all-types.xml"])
def test_a_file_cut_off_at_any_byte_is_refused(name):
    data = (SAMPLES / name).read_bytes().rstrip()
    for length in range(1, len(data)):
        assert refusal(data[:length]).line


def test_a_cut_long_form_is_refused_or_is_the_start_of_the_ad():
    data = (SAMPLES / "all-types.long").read_bytes()
    whole = classad.parseOne(data)
    for length in range(1, len(data)):
        try:
            start = classad.parseOne(data[:length])
        except ClassAdParseError:
            continue
        assert sum(start.lookup(name) != whole.lookup(name) for name in start) <= 1


def test_gzip_that_is_cut_off_or_damaged():
    data = gzip.compress(b"A = 1\n")
    for length in range(2, len(data)):
        assert "cut off" in refusal(data[:length]).message
    assert "damaged" in refusal(data[:-5] + b"\xff" * 5).message


def test_other_packings_are_named():
    assert "zstd" in refusal(b"\x28\xb5\x2f\xfd\0\0\0\0").message


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_compressed_ads_are_read(module):
    assert classad.parseOne(module.compress(b"A = 1\n"))["A"] == 1


def test_a_gzip_bomb():
    assert "expands more than" in refusal(gzip.compress(b" " * 10**7)).message


@pytest.mark.parametrize(
    ("start", "repeated"),
    [
        ("A = ", "1"),
        ("", "A = 1\n"),
        ("[", "a = 1;"),
        ('[a = "', "x"),
        ("/*", "x"),
        ('{"a": [', "1,"),
        ("<c>", '<a n="a"><un/></a>'),
        ('<c><a n="', "x"),
    ],
)
def test_an_endless_ad(start, repeated, monkeypatch):
    monkeypatch.setattr(limits, "MAX_AD_LENGTH", 50_000)
    assert "longer than" in refusal(itertools.chain([start], itertools.repeat(repeated * 1000))).message


@pytest.mark.parametrize(
    "text",
    [
        "A = " + "(" * 100_000,
        "[a = " + "{" * 100_000,
        '{"a": ' + "[" * 100_000,
        '<c><a n="a">' + "<l>" * 100_000,
    ],
    ids=["long", "new", "json", "xml"],
)
def test_deep_nesting(text):
    assert "nested" in refusal(text).message


@pytest.mark.parametrize("format", ["long", "new", "json", "xml"])
def test_nesting_within_the_limit_survives(format):
    ad = classad.ClassAd(f"[a = {'{' * 300}{'}' * 300}]")
    assert classad.parseOne("".join(classad.write_ads([ad], format))) == ad


PIECES = [*"[]{}()\"'\\/*#,;:=<>\n\r a1", "<c>", "</c>", '<a n="a">', "</a>", "<s>", '"\\/Expr(', "\x1f\x8b"]


@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.binary(), st.sampled_from(classad.Parser))
def test_any_input_gives_ads_or_our_error(data, parser):
    try:
        ads = list(classad.parseAds(data, parser))
    except ClassAdParseError as error:
        assert str(error).replace("\n", "").isprintable()
    else:
        assert all(isinstance(ad, classad.ClassAd) for ad in ads)
