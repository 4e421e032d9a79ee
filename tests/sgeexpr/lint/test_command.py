import io
import json
import sys
from pathlib import Path

import pytest

from sgeexpr.cli import lint as command
from sgeexpr.cli import main

BROKEN = b"#!/bin/sh\n# dur\xe9e\n#$ \xe2\x80\x93l h_vmem=4096\ntrue"
MENDED = BROKEN.replace(b"\xe2\x80\x93", b"-")


@pytest.fixture
def lint(tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SGEEXPR_CLUSTER", raising=False)
    Path("job.sh").write_bytes(BROKEN)

    def run(*args, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main(["lint", *args])
        out, err = capsysbinary.readouterr()
        return status, out, err.decode()

    return run


def places(out):
    return [(each["span"]["file"], each["code"]) for each in json.loads(out)]


def test_text(lint):
    assert lint("-", stdin=b"#$ -l h_vmem=4096\n") == (
        1,
        b"<stdin>:1:14: warning SGE402: h_vmem=4096 asks for 4096 bytes\n"
        b"  #$ -l h_vmem=4096\n"
        b'               ^^^^ did you mean "4096M"?\n',
        "1 warning in 1 file\n",
    )


def test_notes_and_ignored_codes_are_no_failure(lint):
    assert lint("-", stdin=b"#$ -l h_vmem=4g\n")[0] == 0
    assert lint("--ignore", "sge105", "job.sh") == (0, b"", "no findings in 1 file\n")


def test_control_characters_do_not_reach_the_terminal(lint):
    out = lint("-", stdin=b"#$ -\x1b[2J\n")[1]
    assert b"\x1b" not in out and b"\\x1b[2J" in out


def test_a_folder_yields_its_job_scripts_and_request_files(lint):
    files = {"a/.sge_request": b"-j oe\n", "a/wide.sh": "#$ -cwd".encode("utf-16"), "a/1_setup.sh": b"make\n"}
    files |= {".git/job.sh": BROKEN, "README.md": BROKEN, "program": b"\0\n#$ -x"}
    for name, content in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(content)
    found = [
        (Path(file).as_posix(), code) for file, code in places(lint("--format", "json", ".", "job.sh")[1])
    ]
    assert found == [("job.sh", "SGE105"), ("a/.sge_request", "SGE103"), ("a/wide.sh", "SGE113")]
    assert (lint("a/1_setup.sh")[0], lint("--jobs-only", "a/1_setup.sh")[0]) == (1, 0)


def test_an_unreadable_file_does_not_stop_the_others(lint):
    status, out, err = lint("--format", "json", "nosuch.sh", "job.sh")
    assert (status, places(out)) == (2, [("job.sh", "SGE105")])
    assert 'cannot read "nosuch.sh"' in err


def test_with_a_cluster_unknown_names_are_errors(lint):
    script = b"#$ -l tmem=4G\n#$ -q nosuch.q\n"
    assert lint("-", stdin=script)[0] == 0
    out = lint("--cluster", "example", "--format", "json", "-", stdin=script)[1]
    assert [code for _, code in places(out)] == ["SGE201", "SGE211"]


def test_fix_keeps_every_other_byte_and_the_mode(lint):
    Path("job.sh").chmod(0o750)
    mode = Path("job.sh").stat().st_mode
    status, out, _ = lint("--fix", "job.sh")
    assert (Path("job.sh").read_bytes(), Path("job.sh").stat().st_mode) == (MENDED, mode)
    assert status == 1 and b"SGE402" in out and b"SGE105" not in out


def test_fix_is_a_filter_on_standard_input(lint):
    assert lint("--fix", "-", stdin=BROKEN)[1] == MENDED


def test_a_failed_write_is_reported(lint, monkeypatch):
    def full(path, content):
        raise OSError(28, "No space left on device", str(path))

    monkeypatch.setattr(command, "write_atomically", full)
    status, out, err = lint("--fix", "job.sh")
    assert status == 2 and b"SGE105" in out and "job.sh: No space left" in err


def test_diff_changes_nothing(lint):
    assert lint("--diff", "job.sh")[:2] == (
        1,
        b"--- job.sh\n+++ job.sh\n@@ -1,4 +1,4 @@\n #!/bin/sh\n # dur\xe9e\n"
        b"-#$ \xe2\x80\x93l h_vmem=4096\n+#$ -l h_vmem=4096\n true\n\\ No newline at end of file\n",
    )
    assert Path("job.sh").read_bytes() == BROKEN


def test_sarif(lint):
    Path("job.sh").rename("my job.sh")
    log = json.loads(lint("--format", "sarif", "--ignore", "SGE109", "my job.sh")[1])
    (run,) = log["runs"]
    (result,) = run["results"]
    assert (log["version"], run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"]) == ("2.1.0", "SGE105")
    region = {"startLine": 3, "startColumn": 4, "endLine": 3, "endColumn": 6}
    assert result["locations"] == [
        {"physicalLocation": {"artifactLocation": {"uri": "my%20job.sh"}, "region": region}}
    ]
    assert result["fixes"][0]["artifactChanges"][0]["replacements"] == [
        {"deletedRegion": region, "insertedContent": {"text": "-l"}}
    ]
