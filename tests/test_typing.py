"""A user's program can name the type of whatever sgeexpr returns, and passes strict mypy."""

import runpy
from pathlib import Path

import pytest

from tests.recorded import ROOT

PROGRAM = Path(__file__).with_name("typed_program.py")


def test_the_program_runs(monkeypatch):
    monkeypatch.chdir(ROOT / "docs/examples")
    assert runpy.run_path(str(PROGRAM))["report"].ok


def test_strict_mypy_accepts_it(monkeypatch):
    api = pytest.importorskip("mypy.api")
    monkeypatch.chdir(ROOT)
    output, _, status = api.run([str(PROGRAM)])  # pyproject.toml makes it strict
    assert status == 0, output
