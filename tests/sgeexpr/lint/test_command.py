import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from sgeexpr.cli import lint as command
from tests.recorded import CAMPUS, DATA, ROOT

BROKEN = b"#!/bin/sh\n# dur\xe9e\n#$ \xe2\x80\x93l h_vmem=4096\ntrue"
MENDED = BROKEN.replace(b"\xe2\x80\x93", b"-")


@pytest.fixture(autouse=True)
def broken_script(tmp_path):
    (tmp_path / "job.sh").write_bytes(BROKEN)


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
    assert status == 2 and b"SGE105" in out and "job.sh was not fixed: No space left" in err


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


def test_every_sarif_result_has_a_location(lint):
    """Findings about the dump, and a verdict on the whole job, have no place of their own."""
    Path("job.sh").write_text("#!/bin/bash\n#$ -pe smp 999\n")
    Path("driver.sh").write_text("#!/bin/bash\nqsub -b y -pe smp 999 true\n")
    out = lint("--format", "sarif", "--cluster", DATA / "lint/csh-cluster.txt", "job.sh", "driver.sh")[1]
    results = json.loads(out)["runs"][0]["results"]
    files = [each["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for each in results]
    assert {"SGE301", "SGE304"} <= {each["ruleId"] for each in results}
    assert set(files) == {"job.sh", "driver.sh"}


@pytest.mark.parametrize("kind", ["folder", "file", "archive"])
def test_a_dump_is_pointed_to_doctor(lint, kind):
    dump = DATA / "lint/csh-cluster.txt" if kind == "file" else CAMPUS / "dump"
    status, out, err = lint(shutil.make_archive("dump", "gztar", dump) if kind == "archive" else dump)
    assert (status, out) == (2, b"")
    assert "run: sgeexpr doctor " in err and "no findings" not in err


def test_a_job_may_leave_options_to_the_script_that_submits_it(lint):
    Path("job.sh").unlink()
    Path("01_fit.sh").write_text("#$ -tc 5\n./fit --threads 8 part$SGE_TASK_ID\n")
    Path("driver.sh").write_text('qsub -N "fit_$1" -t 1-$2 -pe smp 8 "$HOME/jobs/01_fit.sh"\n')
    assert lint("01_fit.sh")[2] == "2 errors, 1 warning and 1 note in 1 file\n"
    assert lint(".") == (0, b"", "no findings in 2 files\n")


def test_a_folder_with_neither_jobs_nor_a_dump(lint):
    Path("notes").mkdir()
    Path("notes/hosts").write_text("127.0.0.1 localhost\n")
    assert lint("notes") == (0, b"", "no findings in 0 files: none has a #$ directive or a qsub line\n")


def test_a_dump_beside_job_scripts_is_passed_over(lint):
    shutil.copy(DATA / "lint/csh-cluster.txt", "cluster.txt")
    assert lint(".")[2] == "1 error in 1 file; --fix mends 1\n"
    assert lint("--jobs-only", "cluster.txt")[0] == 0


@pytest.mark.parametrize(
    ("options", "severities"),
    [
        ("-l h_vmem=1T", {None: ["note"], "sge": [], "ocs": ["error"]}),
        ("-binding linear:2", {None: ["note"], "sge": [], "ocs": ["error"]}),
        ("-pe mpi 4 -scope master -l h_vmem=8G", {None: ["note"], "sge": ["error"], "ocs": []}),
    ],
)
def test_dialects(lint, options, severities):
    def found(dialect):
        out = lint("--format=json", *["--dialect", dialect] * bool(dialect), "-", stdin=script)[1]
        return [each["severity"] for each in json.loads(out)]

    script = f"#$ {options}\n".encode()
    assert {dialect: found(dialect) for dialect in severities} == severities


def test_the_hook_names_the_python_that_the_package_needs():
    oldest = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"].lstrip(">=")
    hook = (ROOT / ".pre-commit-hooks.yaml").read_text().partition("id: sgeexpr-lint")[2].partition("- id")[0]
    assert f"Python {oldest} or later" in hook


def test_a_plain_job_does_not_load_the_shell_parser(tmp_path):
    program = "import sys, sgeexpr; sgeexpr.lint_script(sys.argv[1]); print('tree_sitter' in sys.modules)"
    loaded = [
        subprocess.check_output([sys.executable, "-c", program, DATA / "lint" / name], text=True).strip()
        for name in ("miss-e-with-j.sh", "driver.sh")
    ]
    assert loaded == ["False", "True"]
