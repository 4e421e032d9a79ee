"""Files as people and tools save them."""

import gc
import gzip
import io
import itertools
import json
import weakref

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import classad
from classad import ClassAd, Parser
from classad.formats.long import parse_line

FORMATS = ["long", "new", "json", "jsonl", "xml"]
ADS = [
    ClassAd('[Name = "é;],}"; L = {1, [k = -2.5]}; E = a[0] / 2 > (1 ?: 2); \'a b\' = "/Expr(1)/"]'),
    ClassAd('[Name = "// /* #"; U = undefined; T = relTime("1+02:03:04"); P = "C:\\\\d"]'),
]
SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "two gzip members": lambda text: gzip.compress(text[:9].encode()) + gzip.compress(text[9:].encode()),
    "blank lines first": lambda text: b"\n \n" + text.encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "indented": lambda text: text.replace("\n", " \n\t").encode(),
}


def text_of(ads, format):
    return "".join(classad.write_ads(ads, format))


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_reads_like_a_clean_one(format, way, tmp_path):
    path = tmp_path / "ads"
    path.write_bytes(SAVED_AS[way](text_of(ADS, format)))
    assert list(classad.read_ads(path)) == ADS


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("way", ["crlf", "utf-16", "gzip"])
def test_input_may_arrive_a_byte_at_a_time(format, way):
    data = SAVED_AS[way](text_of(ADS, format))
    assert list(classad.parseAds(bytes([byte]) for byte in data)) == ADS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\n\n-- Schedd: s : <10.0.0.1:9618?a=b> @ 01/02/26\nA = 1\n\n-- Schedd: t\nA = 2\n", [1, 2]),
        ("A = 1\n*** Offset = 0 ClusterId = 1\nA = 2\n***\n", [1, 2]),
        ("A = 1 # one\n \t\n// two\nA = 2;\n", [1, 2]),
        ("\ufeffA = 1\n\n\ufeffA = 2\n", [1, 2]),
        ("# note\n[A = 1]", [1]),
        ("A = 1\n/* one */\n\nA = 2\n\n/* the end */\n", [1, 2]),
        ("[A = 1],\n[A = 2;] /* ] */ [A = 3 // ;\n]", [1, 2, 3]),
        ("{[A = 1], [A = 2]} {[A = 3]}", [1, 2, 3]),
        ('-- Schedd: s\n[{"A": 1}, {"A": 2}]\n[{"A": 3}]', [1, 2, 3]),
        ('<c><a n="A"><i> +01 </i></a></c><c><a n="A"><s>&quot;&#233;</s></a></c>', [1, '"é']),
        (
            r'{"A": "\u00e9\ud83d\ude00"} {"A": "\"\/Expr(1)\/"} {"A": "\/Expr(1"}',
            ["é😀", '"/Expr(1)/', "/Expr(1"],
        ),
        ("[]", []),
        ("[\n]\n", []),
        ("[ ] [A = 1]", [None, 1]),
        ("{\n}", [None]),
        ("# nothing\n", []),
    ],
)
def test_what_classad2_refuses_or_garbles(text, expected):
    assert [ad.get("A") for ad in classad.parseAds(text)] == expected
    assert [ad.get("A") for ad in classad.parseAds(iter(text))] == expected


@pytest.mark.parametrize("format", FORMATS)
def test_reading_and_writing_are_streamed(format):
    endless = classad.write_ads(itertools.cycle(ADS), format)
    assert list(itertools.islice(classad.parseAds(endless), 4)) == ADS * 2


@pytest.mark.parametrize("format", FORMATS)
def test_equal_attributes_are_shared_but_ads_are_independent(format):
    first, second = classad.parseAds(text_of([ClassAd("[A = b + 1]")] * 2, format))
    assert first.entries["a"] is second.entries["a"]
    first["A"] = 5
    assert repr(second) == "[ A = b + 1 ]"


def test_bytes_that_are_not_utf8_are_kept():
    (ad,) = classad.parseAds(b'A = "caf\xe9"\n')
    assert repr(ad) == r'[ A = "caf\351" ]'


def test_json_lines_are_json():
    lines = text_of(ADS, "jsonl").splitlines()
    assert [json.loads(line)["Name"] for line in lines] == [ad["Name"] for ad in ADS]


@pytest.mark.parametrize("value", ["a\nInjected = 1", ["dir\\"]])
def test_the_long_form_refuses_what_it_cannot_hold(value):
    with pytest.raises(classad.ClassAdValueError, match="cannot hold Note"):
        text_of([ClassAd({"Note": value})], "long")


AWKWARD = st.text(
    st.sampled_from("a \\\"'/<&]};,#=\n\r\t\x01é\udce9") | st.characters(min_codepoint=1, codec="utf-8")
)
VALUES = st.recursive(
    AWKWARD | st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.sampled_from([0.5, -1e20, "/Expr(1)/"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(AWKWARD.filter(bool), inner, max_size=3),
    max_leaves=6,
)


@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=40)
@given(st.dictionaries(AWKWARD.filter(bool), VALUES, min_size=1, max_size=3))
def test_an_ad_reads_back_the_same_or_is_refused(format, attributes):
    ad = ClassAd(attributes)
    try:
        text = text_of([ad], format)
    except classad.ClassAdValueError:
        assert format == "long"
    else:
        assert list(classad.parseAds(text)) == [ad]


@given(st.lists(st.sampled_from([*'019"\\ -.#;a\u00a0', "9" * 17, "true"]), max_size=5).map("".join))
def test_the_short_cuts_of_the_long_reader_agree_with_the_parser(value):
    def outcome(read):
        try:
            return read(f"A = {value}").node
        except classad.ClassAdParseError as error:
            return error.message

    assert outcome(lambda line: classad.parseOld(line).entries["a"]) == outcome(parse_line)


def test_parse_one_merges():
    assert repr(classad.parseOne("A = 1\nB = 1\n\na = 2\n")) == "[ A = 2; B = 1 ]"
    assert classad.parseOld("A = 1\n") == classad.parse("[A = 1]") == next(classad.parseOldAds("A = 1"))
    assert classad.parseOne("") == ClassAd()


@pytest.mark.parametrize("format", FORMATS)
def test_parse_next_walks_through_a_stream(format):
    stream = io.StringIO(text_of(ADS, format))
    assert classad.parseNext(stream) == ADS[0]
    stream.seek(0)
    assert [classad.parseNext(stream) for _ in range(4)] == [*ADS, None, None]


def test_parse_next_stops_after_the_ad_and_does_not_keep_the_stream_alive():
    stream = io.StringIO("A = 1\n\nrest\n")
    assert classad.parseNext(stream, Parser.Old)["A"] == 1
    assert stream.read() == "rest\n"
    reference = weakref.ref(stream)
    del stream
    gc.collect()
    assert reference() is None


def test_parse_next_of_text_and_of_an_iterator():
    assert classad.parseNext("") is None
    assert classad.parseNext("[A = 1] [A = 2]")["A"] == 1
    ads = classad.parseAds("[A = 1] [A = 2]")
    assert isinstance(ads, classad.ClassAdStringIterator)
    assert [classad.parseNext(ads)["A"], classad.parseNext(ads)["A"]] == [1, 2]


def test_wrong_arguments():
    with pytest.raises(classad.ClassAdTypeError):
        classad.parseAds(5)
    with pytest.raises(classad.ClassAdEnumError):
        classad.parseAds("", "long")
    with pytest.raises(classad.ClassAdValueError, match="choose from long, new"):
        classad.write_ads([], "yaml")


@pytest.mark.parametrize("name", ["A", "true", "1"])
@pytest.mark.parametrize(
    "value",
    [
        *["0", "01", "01.5", "1.5", "1.5E+02", "1.5E+2", "9223372036854775808", "true", "True", "٣"],
        '""',
        '"a" "b"',
        '"a\\n"',
        '"é,;"',
        '"',
    ],
)
@pytest.mark.parametrize(("parser", "ad"), [(Parser.New, "[{} = {}{}]"), (Parser.JSON, '{{"{}": {}{}}}')])
def test_the_short_cuts_of_the_other_readers_agree_with_their_parsers(parser, ad, name, value):
    def outcome(gap):  # a blank after the value rules the short cut out
        try:
            return repr(classad.parseOne(ad.format(name, value, gap), parser))
        except classad.ClassAdParseError as error:
            return error.message

    assert outcome("") == outcome(" ")


def test_an_attribute_that_was_seen_before_is_not_found_inside_another():
    text = '[A = 1; B = 2; C = 3][A = 1; B = "; B = 2;"; b = 2; D = [A = 1; B = 2; C = 3]]'
    assert list(classad.parseAds(text))[1] == ClassAd("[A = 1; B = 2; D = [A = 1; B = 2; C = 3]]")
