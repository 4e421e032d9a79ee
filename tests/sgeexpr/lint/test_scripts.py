"""Small scripts that each stand for a kind of mistake, or of false alarm, in real ones."""

import json
import shutil
from pathlib import Path

import pytest

from sgeexpr import lint_script
from tests.recorded import DATA

SCRIPTS = DATA / "lint"
FINDINGS = {
    "directive-after-command": [],
    "driver": [
        "error SGE109 1_$s: start it with a letter",
        "error SGE202 4GB: write 4G",
        "error SGE202 2:00: write 2:00:00",
    ],
    "escaped-bars": ["warning SGE464 \\: take it out"],
    "fix-in-here-document": [],
    "generator-script": [],
    "job-name-with-blanks": ["error SGE104 model: write nightly_model_fit"],
    "memory-total-is-stated": [],
    "miss-cwd-cancels-wd": ["warning SGE450 -cwd: leave one of the two out"],
    "miss-e-with-j": ["note SGE451 run.err: leave out -e or -j y"],
    "miss-shebang-not-first": [
        "warning SGE488 #!/bin/bash: make #!/bin/bash the first line, or add -S /bin/bash"
    ],
    "miss-task-id-a": ["note SGE491 SGE_TASK_ID: add -t FIRST-LAST, here or on qsub's command line"],
    "miss-task-id-b": ["warning SGE490 TASK_ID: write $SGE_TASK_ID"],
    "miss-task-id-c": ["note SGE452 all.log: write all.$TASK_ID.log, or name a folder"],
    "miss-threads-and-zero-a": ["warning SGE492 --threads 8: ask for -pe NAME 8, and write $NSLOTS here"],
    "miss-threads-and-zero-b": ["warning SGE406 tmem=0G: give the real amount"],
    "other-scheduler": [
        'note SGE487 #PBS: give what the job needs on a "#$" line too',
        'note SGE487 #SBATCH: give what the job needs on a "#$" line too',
        "note SGE452 logs_missing/out.txt: write logs_missing/out.$TASK_ID.txt, or name a folder",
        "warning SGE490 TASK_ID: write $SGE_TASK_ID",
    ],
    "variable-as-resource": [
        "error SGE201 ${WANTED}: ${WANTED} is not expanded; "
        "give the option on qsub's command line, where the shell expands it"
    ],
}


def reported(lint, *args):
    found = json.loads(lint("--format=json", *args)[1])
    return [(each["code"], each["message"], each["fix"]) for each in found if each["severity"] != "note"]


@pytest.mark.parametrize("name", FINDINGS)
def test_findings(name):
    found = lint_script(SCRIPTS / f"{name}.sh")
    assert [f"{each.severity} {each.code} {each.span.text}: {each.fix}" for each in found] == FINDINGS[name]


def test_the_job_that_a_generator_writes_is_linted(tmp_path):
    script = tmp_path / "generator.sh"
    script.write_text((SCRIPTS / "generator-script.sh").read_text().replace("-tc 3", "-tc three"))
    assert [(each.code, each.span.line, each.span.text) for each in lint_script(script)] == [
        ("SGE103", 11, "three")
    ]


def test_memory_for_the_whole_job_is_divided_by_the_slots(lint):
    ((code, message, fix),) = reported(lint, "--cluster", "example", SCRIPTS / "per-slot-memory.sh")
    assert code == "SGE301" and "8 slots" in message and "128G" in message
    assert "h_vmem=2G" in fix["description"]


def test_a_bash_script_that_csh_will_read(lint):
    script, dump = SCRIPTS / "bash-script-run-by-csh.sh", SCRIPTS / "csh-cluster.txt"
    ((code, _, fix),) = reported(lint, "--cluster", dump, script)
    assert (code, fix["description"]) == ("SGE489", "add #$ -S /bin/bash")
    Path("job.sh").write_text(script.read_text().replace("-cwd", "-cwd -S /bin/bash"))
    Path("unix.txt").write_text(dump.read_text().replace("posix_compliant", "unix_behavior"))
    assert (
        reported(lint, "--cluster", dump, "job.sh") == reported(lint, "--cluster", "unix.txt", script) == []
    )


def test_folders_are_looked_for_on_a_submit_host(lint, monkeypatch):
    shutil.copy(SCRIPTS / "missing-folder.sh", "job.sh")
    assert reported(lint, "job.sh") == []
    monkeypatch.setenv("SGE_ROOT", "/opt/sge")
    ((code, message, _),) = reported(lint, "job.sh")
    assert code == "SGE453" and "/no/such/folder" in message and "Eqw" in message
    assert reported(lint, "--no-folders", "job.sh") == []

    Path("job.sh").write_text("#$ -cwd\n#$ -o logs/out.txt -e logs/\nmkdir -p logs\n")
    assert [code for code, *_ in reported(lint, "job.sh")] == ["SGE453"]
    Path("logs").mkdir()
    assert reported(lint, "job.sh") == []
