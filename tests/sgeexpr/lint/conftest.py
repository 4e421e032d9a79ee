import io
import sys

import pytest

from sgeexpr.cli import main


@pytest.fixture
def lint(tmp_path, monkeypatch, capsysbinary):
    """Run the command in an empty folder, and return its status, its output as bytes, and its remarks."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SGEEXPR_CLUSTER", raising=False)
    monkeypatch.delenv("SGE_ROOT", raising=False)

    def run(*args, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main(["lint", *map(str, args)])
        out, err = capsysbinary.readouterr()
        return status, out, err.decode()

    return run
