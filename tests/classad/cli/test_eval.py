import io
import json
import os
import subprocess
import sys

import pytest

import classad
from classad.cli import PROGRAM, main


@pytest.fixture
def run(capsys):
    def run(*words):
        try:
            status = main(list(map(str, words)))
        except SystemExit as stop:
            status = stop.code
        return (status, *capsys.readouterr())

    return run


def process(*words, **options):
    return subprocess.Popen([sys.executable, "-m", "classad", *words], stderr=subprocess.PIPE, **options)


def test_words_take_effect_from_left_to_right(run):
    words = ["-1+2", "a=2; b=a*3", "b", "a", "[a=3]", "-quiet", "b", "-a", "a == 3"]
    assert run("eval", *words) == (0, "1\n[ a = 2; b = a * 3 ]\n6\n2\n9\n-3\ntrue\n", "")


@pytest.mark.parametrize("text", ["Want = 3\n", "[Want = 3]", '{"Want": 3}', "Other = 1; Want = 3;"])
def test_ads_come_from_files_of_any_format(run, tmp_path, text):
    (tmp_path / "job").write_text(text, encoding="utf-8")
    (tmp_path / "slot").write_text("Cpus = 8\n\nCpus = 1\n", encoding="utf-8")
    status, out, err = run(
        "eval", "-quiet", "-my-file", tmp_path / "job", "-target-file", tmp_path / "slot", "Cpus - Want"
    )
    assert (status, out) == (0, "5\n")
    assert "several ads" in err


def test_standard_input_gives_one_word_a_line(run, monkeypatch):
    monkeypatch.setattr(
        sys,
        "stdin",
        io.TextIOWrapper(io.BufferedReader(io.BytesIO(b"\xef\xbb\xbfa = 2\r\n\r\na + 1\r\na +\r\n"))),
    )
    status, out, err = run("eval", "-quiet", "-")
    assert (status, out) == (2, "3\n")
    assert err.startswith("classad: standard input:4:4: expected an expression")


def test_the_clock_and_the_random_source_can_be_set(run):
    assert run("eval", "--now", "1970-01-02T00:00:00Z", "time()")[1] == "86400\n"
    assert run("eval", "--now=5", "CurrentTime")[1] == "5\n"
    assert run("eval", "--seed", "1", "random()") == run("eval", "--seed", "1", "random()")


def test_a_trace_and_the_reason_for_an_error_are_remarks(run):
    steps = '  a -> "7"\na > 1 -> error\nnote: strings can only be compared to strings\n'
    assert run("eval", "-quiet", 'a="7"', "a > 1", "--trace") == (0, "error\n", steps)


def test_json(run):
    first, second = json.loads(run("eval", "--format", "json", "a=1", "a+1", "1/0")[1])
    assert first == {"expression": "a + 1", "type": "integer", "value": 2, "printed": "2", "reason": None}
    assert (second["type"], second["reason"]) == ("error", "division by zero")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["1 +\x1b"], 'found "\\x1b"'),
        (["-my-file", "missing.ad", "1"], "missing.ad: No such file"),
        (["1", "-my-file"], "expected one argument"),
        (["--now", "soon", "1"], "nor a date"),
        (["--tarce", "1"], "--tarce"),
        ([], "give an expression"),
    ],
)
def test_misuse_exits_with_2(run, words, message):
    status, _, err = run("eval", *words)
    assert status == 2
    assert message in err


def test_help_version_and_completion(run):
    assert run("--version")[1] == f"classad {classad.__version__}\n"
    for command in PROGRAM.commands:
        assert f"classad {command} " in run(command, "--help")[1].partition("example")[2]
    assert "-target-file" in run("completion", "bash")[1]


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    child = process("eval", "1", stdout=writer)
    os.close(writer)
    assert (child.communicate()[1], child.returncode) == (b"", 141)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_reported():
    with open("/dev/full", "wb") as full:
        child = process("eval", "1", stdout=full)
        assert (child.communicate()[1], child.returncode) == (b"classad: No space left on device\n", 2)


@pytest.mark.parametrize("closed", [0, 1, 2])
def test_a_closed_standard_stream_gives_no_traceback(closed):
    child = process("eval", "1 / 0", "-", stdin=subprocess.DEVNULL, preexec_fn=lambda: os.close(closed))
    assert (b"Traceback" in child.communicate()[1], child.returncode) == (False, 0 if closed else 2)


def test_an_ascii_locale_gives_no_traceback():
    child = process("eval", "é", env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert b'found "\\xe9"' in child.communicate()[1]


def test_an_interrupt_is_quiet(run, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("classad.cli.eval.evaluate", interrupt)
    assert run("eval", "1") == (130, "", "")
