"""Install the wheel, the sdist and a git URL outside the checkout, each on another Python if there is one.

The oldest Python gets the oldest dependencies that we allow.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from sgeexpr import __version__
from tests.recorded import ROOT


def run(*argv, **options):
    done = subprocess.run(list(map(str, argv)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def interpreter(version):
    """That Python from the PATH or from pyenv, or else the running one."""
    pyenv = Path(os.environ.get("PYENV_ROOT", "~/.pyenv")).expanduser() / "versions"
    found = [shutil.which(f"python{version}"), *pyenv.glob(f"{version}.*/bin/python")]
    working = (p for p in found if p and not subprocess.run([p, "-V"], capture_output=True).returncode)
    return next(working, sys.executable)


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    dist = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", dist, ROOT)
    return {
        "wheel": next(dist.glob("*.whl")),
        "sdist": next(dist.glob("*.tar.gz")),
        "git": f"git+{ROOT.as_uri()}",
    }


def oldest_dependencies():
    """Each dependency, pinned to the lowest release that pyproject.toml allows."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [each.replace(">=", "==") for each in project["dependencies"]]


@pytest.mark.parametrize(
    ("source", "version", "pins"),
    [("wheel", "3.13", []), ("sdist", "3.12", []), ("git", "3.11", oldest_dependencies())],
)
def test_an_installation_runs_the_main_job(sources, source, version, pins, tmp_path):
    run(interpreter(version), "-m", "venv", tmp_path / "env")
    commands = tmp_path / "env/bin"
    run(commands / "pip", "install", "-q", sources[source], *pins)
    outside = {"cwd": tmp_path, "env": {**os.environ, "PATH": f"{commands}{os.pathsep}{os.defpath}"}}

    assert "Both sides name the same" in run("sh", ROOT / "docs/examples/demo.sh", **outside)
    for package, command in (("sgeexpr", "sgeexpr"), ("classad", "classad"), ("bridge", "sge2condor")):
        assert run(commands / "python", "-m", package, "--version", **outside) == f"{command} {__version__}\n"
        for shell in ("bash", "zsh"):
            assert command in run(commands / command, "completion", shell, **outside)
        assert list((tmp_path / "env").glob(f"lib/*/site-packages/{package}/py.typed"))
    script = tmp_path / "job.sh"
    script.write_text("#$ -l h_vmem=1G\n")
    run(commands / "sgeexpr", "lint", script, **outside)
    run(commands / "sge2condor", "audit", "--cluster", "example", "--format", "json", script, **outside)
