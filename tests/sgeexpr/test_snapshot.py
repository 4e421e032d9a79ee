"""`sgeexpr snapshot` against stand-ins for the commands. tests/live has it against the real ones."""

import json
from pathlib import Path

import pytest

from sgeexpr import readers
from sgeexpr.cli import main
from sgeexpr.model import Fact
from sgeexpr.readers.querying import OBJECTS_PER_CALL
from tests.sgeexpr.readers.samples import queue

QCONF = """
echo "$1" >> "${0%/*}/calls"
case $1 in
-sel) i=0; while [ $i -lt "${HOSTS:-3}" ]; do echo node$i; i=$((i + 1)); done ;;
-se) while [ $# -gt 0 ]; do
        [ "$2" = "$LOST" ] && { echo "can't resolve hostname $2" >&2; exit 1; }
        printf 'hostname %s\\ncomplex_values NONE\\nxprojects NONE\\n' "$2"; shift 2
    done ;;
-s*l) echo "no object defined" >&2; exit 1 ;;
esac
"""


@pytest.fixture
def commands(tmp_path, monkeypatch):
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("SGE_ROOT", str(tmp_path))

    def install(name, script):
        (folder / name).write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        (folder / name).chmod(0o755)

    for name, script in {"qconf": QCONF, "qstat": "", "qhost": ""}.items():
        install(name, script)
    return install


def snapshot(folder, *options):
    return main(["snapshot", str(folder), *options])


def test_few_calls_for_many_hosts(commands, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("HOSTS", "2000")
    assert snapshot(tmp_path / "new/out", "--format", "json") == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["hosts"] == len(readers.load(tmp_path / "new/out").exec_hosts) == 2000
    assert "qconf -se: 2000 of 2000" in printed.err
    calls = (tmp_path / "bin/calls").read_text(encoding="utf-8").split()
    assert calls.count("-se") == 1 + 2000 // OBJECTS_PER_CALL


def test_a_host_that_no_longer_resolves_is_reported(commands, monkeypatch):
    monkeypatch.setenv("LOST", "node1")
    found = readers.load(readers.Live())
    assert (list(found.exec_hosts), Fact.HOSTS in found.missing) == (["node0", "node2"], True)
    assert "can't resolve hostname node1" in found.diagnostics[0].message


@pytest.mark.parametrize(
    ("script", "message"),
    [("echo 'no qmaster' >&2; exit 1", "failed: no qmaster"), ("exec /bin/sleep 60", "timed out after 2 s")],
)
def test_a_failure_leaves_the_earlier_snapshot(commands, tmp_path, capsys, script, message):
    folder = tmp_path / "out"
    assert snapshot(folder) == 0
    before = {path: path.read_bytes() for path in folder.iterdir()}
    commands("qstat", script)
    assert snapshot(folder, "--timeout", "2") == 2
    assert message in capsys.readouterr().err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_new_snapshot_replaces_the_old(commands, tmp_path, monkeypatch):
    snapshot(tmp_path / "out")
    monkeypatch.setenv("HOSTS", "1")
    assert snapshot(tmp_path / "out") == 0
    assert list(readers.load(tmp_path / "out").exec_hosts) == ["node0"]


@pytest.mark.parametrize("name", ["thesis.tex", "snapshot.txt"])
def test_another_folder_is_refused(commands, tmp_path, capsys, name):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / name).write_text("mine", encoding="utf-8")
    assert snapshot(tmp_path / "out") == 2
    assert "SGE510" in capsys.readouterr().err
    assert [path.read_text(encoding="utf-8") for path in (tmp_path / "out").iterdir()] == ["mine"]


def test_without_grid_engine(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert snapshot(tmp_path / "out") == 2
    assert "`qconf` cannot be run" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_to_standard_output(commands, capsys):
    assert snapshot("-", "--quiet") == 0
    printed = capsys.readouterr()
    assert (len(readers.from_text(printed.out).exec_hosts), printed.err) == (3, "")


def test_a_snapshot_of_format_1_stays_readable():
    found = readers.load(Path(__file__).parent / "readers/snapshot-format-1.txt")
    assert (found.diagnostics, found.missing) == ((), frozenset())
    assert [str(each) for each in found.instances] == ["all.q@elm.example.org", "all.q@oak.example.org"]
    assert found.user_groups["ann"] == ("staff",)


def test_a_new_snapshot_keeps_the_mode_of_the_old_and_the_files_beside_it(commands, tmp_path):
    folder = tmp_path / "out"
    snapshot(folder)
    (folder / "snapshot.txt").chmod(0o640)
    (folder / "change.txt").write_text("mine", encoding="utf-8")
    assert snapshot(folder) == 0
    assert (folder / "snapshot.txt").stat().st_mode & 0o777 == 0o640
    assert (folder / "change.txt").read_text(encoding="utf-8") == "mine"


def test_a_live_cluster_combines_with_files(commands, tmp_path, capsys):
    (tmp_path / "new.txt").write_text(queue("new.q", "node1"), encoding="utf-8")
    assert main(["qselect", "--cluster", "live", "--cluster", str(tmp_path / "new.txt")]) == 0
    assert capsys.readouterr().out == "new.q@node1\n"
