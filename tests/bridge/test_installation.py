"""What a user is told when another distribution has written into the `classad` folder."""

import shutil
import subprocess
import sys

import pytest

from tests.recorded import ROOT

DAMAGE = {
    "ours installed last": {"classad.so": ""},
    "theirs installed last": {"classad.so": "", "__init__.py": "__version__ = '24.0'"},
    "theirs fails to import": {"_grammar.py": "", "__init__.py": "1 / 0"},
    "theirs uninstalled": {"__init__.py": ""},
}


def command(entry, folder):
    code = f"import sys, bridge.installation as start; sys.exit(start.{entry}())"
    return subprocess.run(
        [sys.executable, "-c", code, "--version"], cwd=folder, capture_output=True, text=True
    )


@pytest.mark.parametrize("name", ["classad", "sge2condor"])
def test_a_whole_installation_starts(name):
    assert command(f"run_{name}", ROOT).stdout.startswith(f"{name} ")


@pytest.mark.parametrize("name", ["classad", "sge2condor"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_one_says_how_to_mend_it(tmp_path, name, damage):
    folder = tmp_path / "classad"
    folder.mkdir()
    for file in ("__init__.py", "installation.py"):
        shutil.copy(ROOT / "classad" / file, folder)
    for file, text in DAMAGE[damage].items():
        (folder / file).write_text(text)
    done = command(f"run_{name}", tmp_path)
    assert done.returncode == 2
    assert done.stderr.startswith(f"{name}: ") and "--force-reinstall" in done.stderr
