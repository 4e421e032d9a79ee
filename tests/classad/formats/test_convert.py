"""`classad convert`, and telling the kinds of file apart."""

import gzip
import io
import json

import pytest

import classad
from classad.cli import main
from tests.recorded import DATA

SAMPLES = DATA / "htcondor/samples"


@pytest.fixture
def convert(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*words, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return main(["convert", *map(str, words)]), *capsys.readouterr()

    return run


def test_to_standard_output(convert):
    expected = (SAMPLES / "all-types.json").read_text(encoding="utf-8")
    assert convert(SAMPLES / "all-types.xml", "--format", "json") == (0, expected, "")


def test_several_files_make_one_list(convert):
    _, out, _ = convert("-", SAMPLES / "all-types.new", "--format", "json", stdin=gzip.compress(b"Name = 1"))
    assert [ad["Name"] for ad in json.loads(out)] == [1, "all-types"]


def test_no_ads_is_still_json(convert):
    assert convert("-", "--format", "json") == (0, "[]\n", "-: there are no ads\n")


def test_the_outputs_name_chooses_format_and_packing(convert, tmp_path):
    assert convert("-", "-o", "out.jsonl.gz", stdin=b"A = 1")[0] == 0
    assert gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes()) == b'{"A": 1}\n'


def test_a_file_can_be_converted_in_place(convert, tmp_path):
    (tmp_path / "ads").write_bytes(b"[A = 1]")
    assert convert("ads", "-o", "ads")[0] == 0
    assert (tmp_path / "ads").read_bytes() == b"A = 1\n\n"


@pytest.mark.parametrize(
    "words",
    ["job.sub -o job.sub", "job.sub -o ./link", "a.conf -o a.conf", "job.sub --config a.conf -o a.conf"],
)
def test_a_submit_file_or_configuration_is_never_replaced(convert, tmp_path, words):
    files = {"job.sub": "executable = x\nqueue\n", "a.conf": "NUM_CPUS = 1\nMEMORY = 9\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "link").symlink_to("job.sub")
    assert convert(*words.split())[0] == 2
    assert {name: (tmp_path / name).read_text() for name in files} == files


def test_a_failure_leaves_the_output_as_it_was(convert, tmp_path):
    (tmp_path / "out").write_bytes(b"before")
    status, _, err = convert("-", "-o", "out", stdin=b"A = 1\n\nB = +\n")
    assert (status, err.startswith("classad: <stdin>:3:6:")) == (2, True)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"out": b"before"}


def test_an_output_that_cannot_be_made(convert):
    assert convert("-", "-o", "no/out", stdin=b"A = 1") == (
        2,
        "",
        "classad: no/out: No such file or directory\n",
    )


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("executable = x\nrequirements = true\n\tQueue 1", "Job"),
        ('executable = x\n+MyType = "Job"', "Job"),
        ("START = KeyboardIdle > 900", "Machine"),
        ("[site]\nA = 1\nSTARTD_ATTRS = A", "Machine"),
        ("use ROLE : Execute", "Machine"),
        ("MAX_DEFAULT_LOG = 2Gb", "Machine"),
        ("JOB_ROUTER_SOURCE_JOB_CONSTRAINT = JobUniverse == 5\nRequirements = true", None),
        ("JOB_TRANSFORM_Tag @=end\n  SET Tagged true\n@end", "Machine"),
        ("SUBMIT_TEMPLATE_Big @=end\nrequest_cpus = 8\n@end", "Machine"),
        ("UID_DOMAIN = example.org", "Machine"),
        ("MY_TOOL = /opt/tool\n", "Machine"),
        ('HAS_SINGULARITY = true\nOSG_HOST = "a"', None),
        ("Start = true\nRequirements = START", None),
        ('Queue = "short"\nExecutable = "x"\nArgs = "$(a)"', None),
        ('MyType = "Query"\nrequest_x = 1\nNUM_CPUS = 4', "Query"),
        ("# note\n[\nSTART = true;\nrequest_x = 1\n]", None),
    ],
)
def test_the_kind_of_file_is_told_by_its_content(text, kind, tmp_path):
    (tmp_path / "file").write_text(text, encoding="utf-8")
    (ad,) = classad.load_ads(tmp_path / "file", warn=[].append)
    assert ad.get("MyType") == kind
