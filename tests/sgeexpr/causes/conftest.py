import pytest

from sgeexpr import Cluster
from tests.recorded import DATA


@pytest.fixture(scope="session")
def backlog():
    """A snapshot of a real cell in which ann has a job for each reason to wait."""
    return Cluster.load(DATA / "gridengine/backlog/dump")


@pytest.fixture
def paste(tmp_path):
    def load(text, *others):
        (tmp_path / "paste.txt").write_text(text)
        return Cluster.load(*others, tmp_path / "paste.txt")

    return load
