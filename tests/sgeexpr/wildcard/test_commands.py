import io
import json

import pytest

from sgeexpr.cli import main
from sgeexpr.codes import catalogue


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*argv, stdin=b""):
        monkeypatch.setattr(
            "sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin)), encoding="ascii")
        )
        try:
            status = main(argv)
        except SystemExit as exit:
            status = exit.code
        return (status, *capsys.readouterr())

    return run


def test_match_prints_the_values_that_match(run):
    assert run("match", "lx*&!*arm*", "lx-amd64", "lx-arm64", "sol") == (0, "lx-amd64\n", "")
    assert run("match", "lx*", "sol") == (1, "", "")
    assert run("match", "lx*") == (1, "", "sgeexpr match: standard input holds no values\n")
    assert run("match", "a*", "a1", "-", "a3", stdin=b"a2\nb\n") == (0, "a1\na2\na3\n", "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_match_reads_lines_however_they_were_saved(run, encoding, newline):
    lines = newline.join(["né", "", "b", "n2 "]).encode(encoding)
    assert run("match", "!b", stdin=lines) == (0, "né\nn2\n", "")


def test_match_spells_out_bytes_that_could_drive_a_terminal(run):
    assert run("match", "*", stdin=b"a\x1b[2J\xff\n") == (0, "a\\x1b[2J\\xff\n", "")


@pytest.mark.parametrize(
    ("options", "printed"),
    [
        ([], ""),
        (["--type", "cstring"], "n1\n"),
        (["--ignore-fqdn"], "n1\nn1.a.org\nn1.b.org\n"),
        (["--default-domain", "a.org"], "n1\nn1.a.org\n"),
    ],
)
def test_match_compares_by_type(run, options, printed):
    assert run("match", *options, "N1", "n1", "n1.a.org", "n1.b.org")[1] == printed


def test_match_as_json(run):
    status, out, _ = run("match", "--format", "json", "!a|b", "a", "b")
    result = json.loads(out)
    assert status == 0
    assert result["values"] == [{"value": "a", "matches": False}, {"value": "b", "matches": True}]
    assert [finding["code"] for finding in result["diagnostics"]] == ["SGE012"]


@pytest.mark.parametrize(
    ("argv", "stdin", "said"),
    [
        (["match", "a|", "a"], b"", "SGE001"),
        (["match", "--type", "STRING", "--ignore-fqdn", "a", "a"], b"", "only to --type HOST"),
        (["match", "a"], b"b\na\0", "line 2 of standard input holds a NUL"),
        (["match", "a"], b"a" * 100_000, "line 1 of standard input is longer"),
        (["explain", ""], b"", "the expression is empty"),
        (["explain", "(a"], b"", "SGE001"),
        (["explain", "SGE999"], b"", "there is no code SGE999"),
        (["explain", "-"], b"a\nb\n", "expected one expression"),
    ],
    ids=range(8),
)
def test_misuse(run, argv, stdin, said):
    status, out, err = run(*argv, stdin=stdin)
    assert (status, out) == (2, "")
    assert said in err


def test_explain_an_expression(run):
    status, out, _ = run("explain", "--type", "CSTRING", "-", stdin=b"LX*&*64\n")
    assert status == 0
    assert out.splitlines() == [
        'Matches a value that starts with "lx" and ends with "64".',
        "Case is ignored.",
        "  matches:        lx64",
        "  does not match: a",
    ]


def test_explain_a_mistake_as_json(run):
    status, out, _ = run("explain", "--format", "json", "a&b")
    result = json.loads(out)
    assert (status, result["matching"], result["not_matching"], result["complete"]) == (1, None, "a", True)
    assert result["diagnostics"][0]["fix"]["replacement"] == "a|b"


def test_explain_admits_what_it_cannot_decide(run):
    assert "too complex" in run("explain", "*a" + "?" * 30)[1]


def test_explain_a_code(run):
    status, out, _ = run("explain", "sge011")
    assert (status, out.splitlines()[0]) == (0, "SGE011 (warning): Expression matches everything")
    assert "This draws it:\n  #$ -l hostname=!node01|!node02\n" in out
    assert json.loads(run("explain", "--format", "json", "SGE011")[1])["id"] == "SGE011"


def test_explain_lists_every_code(run):
    assert [line.split()[0] for line in run("explain")[1].splitlines()] == list(catalogue())
