import grp
import json
import os
from pathlib import Path

import pytest

from bridge.cli import main

CONF = "#global:\nexecd_spool_dir /x\nmax_aj_tasks 9\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SGEEXPR_CLUSTER", raising=False)

    def run(*words, **scripts):
        for name, options in scripts.items():
            Path(f"{name}.sh").write_text(f"#!/bin/sh\n#$ -cwd {options}\n", encoding="utf-8")
        return main(["submit", "--no-defaults", *words]), *capfd.readouterr()

    return run


def test_file_and_account_go_to_separate_streams(run):
    status, out, err = run("job.sh", job="-R y")
    assert (status, out.splitlines()[-1]) == (0, "queue")
    assert "job.sh:2:9: dropped S2C451: -R y: " in err
    assert "S2C451" not in out


def test_only_what_needs_attention_is_printed_unasked(run):
    assert run("job.sh", job="-j y -N a -V -l h_rt=60")[2].splitlines()[1:] == [
        "--verbose adds 8 lines on what needs no attention"
    ]
    assert "exact S2C301: -N a" in run("--verbose", "job.sh")[2]


def test_the_callers_groups_are_read_unless_others_are_given(run):
    assert f'MY.SgeUnixGroups = {{ "{grp.getgrgid(os.getgid()).gr_name}"' in run("job.sh", job="")[1]
    assert 'MY.SgeUnixGroups = { "chem" }' in run("--group", "chem", "job.sh")[1]
    assert "SgeUnixGroups" not in run("--user", "no such user", "job.sh")[1]


@pytest.mark.parametrize("name", ["job.sh", "link", "more", "site.toml", "dump/conf"])
def test_output_never_replaces_an_input(run, name):
    Path("dump").mkdir()
    for path, text in {"more": "-j y\n", "site.toml": "version = 1\n", "dump/conf": CONF}.items():
        Path(path).write_text(text)
    Path("link").symlink_to("job.sh")
    run("job.sh", job="")
    before = Path(name).read_text()
    inputs = ["--cluster", "dump", "--site", "site.toml", "-@", "more", "job.sh"]
    status, _, err = run("--output", name, "--force", *inputs)
    assert (status, Path(name).read_text()) == (2, before)
    assert "also an input" in err


def test_json(run):
    result = json.loads(run("--format", "json", "job.sh", job="-R y")[1])
    assert result["submit"] == run("job.sh")[1]
    assert [entry["span"] for entry in result["losses"]] == [
        {"file": "job.sh", "line": 2, "column": 9, "text": "-R y"}
    ]


def test_strict_fails_on_a_loss_and_writes_nothing(run):
    assert run("--strict", "job.sh", job="-j y")[0] == 0
    assert run("--strict", "--output", "a.sub", "job.sh", job="-R y")[0] == 1
    assert not Path("a.sub").exists()


def test_output_replaces_nothing_unasked(run):
    Path("a.sub").write_text("mine")
    assert run("--output", "a.sub", "job.sh", job="")[0] == 2
    assert Path("a.sub").read_text() == "mine"
    assert run("--output", "a.sub", "--force", "job.sh")[0] == 0
    assert run("--output", "made/", "job.sh")[0] == 0
    assert Path("a.sub").read_text() == Path("made/job.sub").read_text() == run("job.sh")[1]


def test_rejected_request_and_missing_script(run):
    status, out, err = run("job.sh", job="-t 0-9")
    assert (status, out) == (1, "")
    assert "task numbers start at 1" in err
    assert run("none.sh")[0] == 2


def test_script_that_cannot_name_its_job_is_given_a_name(run):
    status, out, err = run("01 a.sh", **{"01 a": ""})
    assert (status, "batch_name = job_01_a\n" in out, "-N job_01_a is added" in err) == (0, True, True)
    assert run("-N", "01", "01 a.sh")[0] == 1


def test_remarks(run):
    assert "--dag converts several" in run("a.sh", "b.sh", a="", b="")[2]
    assert "could never run" in run("--cluster", "example", "-pe", "smp", "999", "a.sh")[2]


def edges(run, *names, **scripts):
    status, out, _ = run("--dag", "--format", "json", *(f"{name}.sh" for name in names), **scripts)
    result = json.loads(out)
    lines = result["files"]["jobs.dag"].splitlines() if status == 0 else []
    return [line for line in lines if line.startswith("PARENT")], [
        e["code"] for e in result.get("losses", ())
    ]


def test_dag_follows_names_and_patterns(run):
    scripts = {
        "a": "-N step1",
        "b": "-N step2 -hold_jid step*",
        "c": "-N step3",
        "child": "-hold_jid step*,7",
    }
    assert edges(run, *scripts, **scripts) == (["PARENT a CHILD b", "PARENT a b c CHILD child_2"], ["S2C452"])


def test_dag_takes_scripts_out_of_order_and_arrays_whole(run):
    found = edges(run, "b", "a", a="-t 1-4", b="-t 1-4 -hold_jid_ad a.sh")
    assert found == (["PARENT a CHILD b"], ["S2C406"] * 3)


def test_an_array_in_a_dag_is_a_loss_though_nothing_waits_for_it(run):
    assert edges(run, "a", "b", a="-t 1", b="-t 1-4 -hold_jid a.sh") == (["PARENT a CHILD b"], ["S2C406"])


@pytest.mark.parametrize("options", ["-N a/b", "-A a:b"])
def test_the_scripts_name_is_not_blamed_for_another(run, options):
    status, _, err = run("job.sh", job=options)
    assert (status, "is added" in err) == (1, False)


def test_dag_passes_on_the_variables_that_jobs_inherit(run):
    assert run("--dag", "--output", "f", "a.sh", "b.sh", a="-v A,B=1", b="-v C")[0] == 0
    assert "ENV GET HOME USER LOGNAME SHELL A C\n" in Path("f/jobs.dag").read_text()


def test_dag_refuses_a_cycle(run):
    status, _, err = run("--dag", "--output", "f", "a.sh", "b.sh", a="-hold_jid b.sh", b="-hold_jid a.sh")
    assert (status, Path("f").exists()) == (1, False)
    assert "S2C912" in err


@pytest.mark.parametrize("words", [["a.sh"], ["--output", "two words", "a.sh"]])
def test_dag_needs_a_plain_folder(run, words):
    with pytest.raises(SystemExit, match="2"):
        run("--dag", *words, a="")
