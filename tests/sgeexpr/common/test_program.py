import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    "command",
    ["sgeexpr match a a", "sgeexpr explain a", "bridge requirements -l h_vmem=1G", "classad eval 1"],
)
def test_a_closed_standard_output_gives_no_traceback(command):
    argv = [sys.executable, "-m", *command.split()]
    done = subprocess.run(argv, stderr=subprocess.PIPE, text=True, preexec_fn=lambda: os.close(1))
    assert (done.returncode, "Traceback" in done.stderr) == (0, False)


@pytest.mark.parametrize("shell", ["bash", "zsh", "tcsh"])
@pytest.mark.parametrize(("package", "name"), [("sgeexpr",) * 2, ("classad",) * 2, ("bridge", "sge2condor")])
def test_each_shell_gets_a_completion_script(package, name, shell):
    argv = [sys.executable, "-m", package, "completion", shell]
    assert name in subprocess.run(argv, capture_output=True, text=True, check=True).stdout
