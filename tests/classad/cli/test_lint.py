import json

import pytest

from classad.cli import main
from tests.recorded import ROOT

WRONG = "executable = fit.sh\nrequest_memory = 4\nqueue\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "job.sub").write_text(WRONG)
    (tmp_path / "slurm.sub").write_text("#!/bin/sh\n#SBATCH -n 1\nqueue\n")
    (tmp_path / "condor_config.patch").write_text("--- a\n+++ b\n")
    (tmp_path / "nginx.conf").write_text("server { listen 80; }\n")


@pytest.mark.parametrize("words", [["."], ["--htcondor-only", "job.sub", "slurm.sub", "nginx.conf"]])
def test_other_programs_files_are_passed_over(words, capsys):
    assert main(["lint", *words]) == 1
    assert capsys.readouterr().err == "1 warning in 1 file\n"


def test_json_and_sarif_give_the_place(capsys):
    main(["lint", "job.sub", "--format", "json"])
    (finding,) = json.loads(capsys.readouterr().out)
    assert (finding["code"], finding["span"]["line"], finding["fix"]["replacement"]) == ("CAD109", 2, "4GB")
    main(["lint", "job.sub", "--format", "sarif"])
    (result,) = json.loads(capsys.readouterr().out)["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"]["region"]["startLine"] == 2


def test_an_ignored_code_does_not_fail_the_run():
    assert main(["lint", "job.sub", "--ignore", "cad109"]) == 0


def test_a_missing_file_does_not_stop_the_others(capsys):
    assert main(["lint", "gone.sub", "job.sub"]) == 2
    out, err = capsys.readouterr()
    assert "CAD109" in out and "gone.sub: No such file" in err


@pytest.mark.parametrize(
    ("words", "cause"),
    [("all.dag", "a DAG is not linted"), ("job.sub --slots job.sub", "there are no slots")],
)
def test_the_wrong_kind_of_file_is_named(words, cause, capsys):
    assert main(["lint", *words.split()]) == 2
    assert cause in capsys.readouterr().err


def test_a_code_is_explained(capsys):
    assert main(["lint", "--explain", "cad109"]) == 0
    assert capsys.readouterr().out.startswith("CAD109 (warning): Size with no unit\n")


def test_what_a_real_pool_advertises_draws_nothing(capsys):
    samples = ROOT / "tests/data/htcondor/samples"
    assert main(["lint", *map(str, sorted(samples.glob("*.long"))), str(samples / "history")]) == 0
    assert capsys.readouterr().out == ""
