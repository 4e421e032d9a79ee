from argparse import ArgumentParser, Namespace

import pytest

from sgeexpr import RequestError
from sgeexpr.cli.requests import add_request, read_request


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SGE_ROOT", raising=False)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    for name, text in ((".sge_request", "-P home\n"), ("site", "-P site\n"), ("job.sh", "#$ -l ib\n")):
        (tmp_path / name).write_text(text, encoding="utf-8")
    parser = ArgumentParser()
    add_request(parser)
    return lambda own, words: read_request(parser.parse_args(own, Namespace(words=words)))


@pytest.mark.parametrize(
    ("own", "expected"),
    [
        ([], "-P home -l ib"),
        (["--no-defaults"], "-l ib"),
        (["--defaults", "site"], "-P site -l ib"),
        (["--alter=-l gpu=1"], "-P home -l gpu=1"),
        (["--command", "qrsh"], "-P home"),
    ],
)
def test_our_options(read, own, expected):
    assert str(read(own, ["job.sh"])) == expected


def test_an_unreadable_script_is_misuse_but_a_bad_request_is_not(read):
    with pytest.raises(RequestError, match="cannot read"):
        read([], ["nosuch.sh"])
    assert read([], ["-j", "oe"]).diagnostics
