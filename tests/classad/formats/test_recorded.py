"""The readers and writers against what classad2 and the real tools gave."""

import pytest

import classad
from tests.recorded import DATA, cases

SAMPLES = DATA / "htcondor/samples"
FORMATS = ["long", "new", "json", "jsonl", "xml"]
AD_FILES = ["history", *(p.name for p in sorted(SAMPLES.iterdir()) if p.suffix[1:] in FORMATS)]


def text_of(ads, format):
    return "".join(classad.write_ads(ads, format))


@pytest.mark.parametrize("case", cases("htcondor/cases/formats.jsonl"), ids=lambda case: case["id"])
@pytest.mark.parametrize("detect", [False, True], ids=["told", "detected"])
def test_recorded_case(case, detect):
    ads = classad.parseAds(case["text"], classad.Parser["Auto" if detect else case["parser"]])
    if case["ads"] is None:
        with pytest.raises(classad.ClassAdParseError):
            list(ads)
    else:
        printed = [
            {"new": repr(a), "pretty": str(a), "old": a.printOld(), "json": a.printJson()} for a in ads
        ]
        assert printed == case["ads"]


@pytest.mark.parametrize("name", ["all-types", "condor_status"])
@pytest.mark.parametrize("format", ["long", "new", "json", "xml"])
def test_output_of_condor_status_is_written_back_byte_for_byte(name, format):
    path = SAMPLES / f"{name}.{format}"
    assert text_of(classad.read_ads(path), format) == path.read_text(encoding="utf-8")


@pytest.mark.parametrize("source", ["long", "new", "json", "xml"])
@pytest.mark.parametrize("target", ["long", "new", "json"])
def test_each_format_converts_to_what_condor_status_prints(source, target):
    converted = text_of(classad.read_ads(SAMPLES / f"all-types.{source}"), target)
    assert converted == (SAMPLES / f"all-types.{target}").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", AD_FILES)
@pytest.mark.parametrize("format", FORMATS)
def test_samples_survive_each_format(name, format):
    ads = list(classad.read_ads(SAMPLES / name))
    assert ads
    assert list(map(repr, classad.parseAds(text_of(ads, format)))) == list(map(repr, ads))


def test_a_raw_history_file_is_one_ad_for_each_banner():
    banners = (SAMPLES / "history").read_text(encoding="utf-8").count("\n*** ")
    ads = list(classad.read_ads(SAMPLES / "history"))
    assert len({ad["GlobalJobId"] for ad in ads}) == len(ads) == banners > 1


@pytest.mark.parametrize("name", [name for name in AD_FILES if name.endswith(".long")])
def test_every_attribute_evaluates_as_in_classad2(name):
    pytest.importorskip("htcondor2")
    classad2 = pytest.importorskip("classad2")
    text = (SAMPLES / name).read_text(encoding="utf-8")
    for ours, theirs in zip(
        classad.parseAds(text), classad2.parseAds(text, classad2.Parser.Old), strict=True
    ):
        assert sorted(ours) == sorted(theirs)
        for attribute in ours:
            if "time()" not in repr(ours.lookup(attribute)):
                expected = repr(theirs.lookup(attribute).simplify(theirs))
                assert repr(ours.lookup(attribute).simplify(ours)) == expected, attribute
