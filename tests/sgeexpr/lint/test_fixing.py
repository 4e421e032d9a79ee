"""`--fix` changes nothing that a shell expands, and nothing about a file but its text."""

import os
import stat
from pathlib import Path

import pytest

from tests.recorded import DATA

BROKEN, MENDED = "#$ -o log.${JOB_ID}\n", "#$ -o log.$JOB_ID\n"
as_root = pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root gives files away")


@pytest.fixture
def script(tmp_path):
    path = tmp_path / "job.sh"
    path.write_text(BROKEN)
    return path


@pytest.mark.parametrize("header", ["", "#!/bin/bash\n#$ -cwd\n"], ids=["in a generator", "in a job"])
@pytest.mark.parametrize(
    "text",
    [
        (DATA / "lint/fix-in-here-document.sh").read_text(),
        "cat > a.sh <<END\n#$ -o ${JOB_NAME}.log\n#$ -e $SGE_TASK_ID.err\n#$TOOL -x\nEND\n",
        "cat > a.sh <<'END'\n#$ -o ${JOB_NAME}.log\nEND\n",
        'echo "#!/bin/sh\n#$ -o ${JOB_NAME}.log\n" > a.sh\n',
        "job=$(cat <<END\n#$ -l a=1, b=2\n#$ -o ${USER}.log\nEND\n)\n",
        "cat <<A <<B\n#$ -o ${USER}.log\nA\n#$ -e ${USER}.log\nB\n",
        "foreach n (a b)\ncat > $n.csh << END\n#$ -o ${USER}.log\nEND\nend\n",
        "qsub -o log.${JOB_ID} -l a=1, b=2 job.sh\n",
    ],
)
def test_text_that_a_shell_expands_is_left(lint, script, header, text):
    script.write_text(header + text)
    lint("--fix", script)
    assert script.read_text() == header + text


def test_the_header_of_a_job_that_writes_another_is_fixed(lint, script):
    rest = "cat > a.sh <<END\n#$ -e ${JOB_NAME}.log\nEND\n"
    script.write_text(BROKEN + rest)
    lint("--fix", script)
    assert script.read_text() == MENDED + rest


@as_root
def test_owner_group_and_setuid_are_kept(lint, script):
    try:
        os.chown(script, 1234, 5678)
    except OSError:
        pytest.skip("this user namespace has no other users")
    script.chmod(0o6750)
    assert lint("--fix", script)[0] == 0
    status = script.stat()
    assert (status.st_uid, status.st_gid, stat.S_IMODE(status.st_mode)) == (1234, 5678, 0o6750)
    assert script.read_text() == MENDED


def test_extended_attributes_are_kept(lint, script):
    try:
        os.setxattr(script, "user.project", b"liver")
    except (AttributeError, OSError):
        pytest.skip("this file system has no extended attributes")
    assert lint("--fix", script)[0] == 0
    assert (script.read_text(), os.getxattr(script, "user.project")) == (MENDED, b"liver")


def test_a_file_with_another_hard_link_is_left(lint, script):
    os.link(script, "twin.sh")
    status, out, err = lint("--fix", script)
    assert (status, script.read_text(), script.samefile("twin.sh")) == (2, BROKEN, True)
    assert b"SGE460" in out and "hard links" in err


def test_a_read_only_file_is_left(lint, script):
    script.chmod(0o444)
    status, _, err = lint("--fix", script)
    assert (status, script.read_text()) == (2, BROKEN) and "read-only" in err


def test_a_symbolic_link_stays_one(lint, script):
    Path("link.sh").symlink_to(script)
    lint("--fix", "link.sh")
    assert Path("link.sh").is_symlink() and script.read_text() == MENDED


def test_a_name_of_253_characters(lint, script):
    path = script.rename(script.with_name("j" * 250 + ".sh"))
    assert (lint("--fix", path)[0], path.read_text()) == (0, MENDED)
    assert os.listdir() == [path.name]
