import os
import shutil
import subprocess
import sys
import time
from threading import Event

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgeexpr import Cluster
from sgeexpr.cli import main
from sgeexpr.jsv import verifier
from sgeexpr.jsv.protocol import SILENCE, Answer, converse
from sgeexpr.jsv.verifier import Verifier
from tests.recorded import CAMPUS, DATA

ACCEPT = "RESULT STATE ACCEPT"
LINES = ["BEGIN", "START", "QUIT", "BEGIN { print 1 }", "PARAM x 1", "ENV ADD A 1", "", "BEGIN\r", "text"]
TEXTS = st.lists(st.sampled_from(LINES), max_size=5).map("\n".join)
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


def job(**parameters):
    """The lines that Grid Engine sends, which escapes nothing and then waits for the answer."""
    given = {"CLIENT": "qsub", "USER": "bob", "GROUP": "students"} | parameters
    text = "".join(f"PARAM {name} {value}\n" for name, value in given.items())
    return [*(f"{line}\n" for line in f"START\n{text}BEGIN".split("\n")), SILENCE]


def replies(lines, load=Cluster.example, **options):
    judge = Verifier(load, **{"deadline": 60} | options)
    return [reply for reply in converse(lines, judge) if reply != "STARTED"]


@pytest.mark.parametrize(
    ("parameters", "reason"),
    [
        ({"l_hard": "h_vmem=64G", "pe_name": "smp", "pe_min": 16, "pe_max": 16}, "on 16 slots books 1T"),
        ({"l_hard": "h_vmen=1G"}, 'unknown resource "h_vmen"; did you mean "h_vmem"? [SGE201]'),
        ({"global_l_hard": "gpu=99"}, "can never run"),
        ({"l_hard": "os=a", "q_soft": "nosuch.q"}, "nosuch.q"),
        ({"P": "nosuch"}, 'unknown project "nosuch"'),
    ],
)
def test_a_hopeless_job_is_rejected_with_the_reason(parameters, reason):
    (reply,) = replies(job(**parameters))
    assert reply.startswith("RESULT STATE REJECT ") and reason in reply


@pytest.mark.parametrize(
    "parameters",
    [
        {},
        {"l_soft": "os=nosuch"},
        {"pe_name": "smp", "pe_min": 2, "pe_max": 9999999},
        {"CLIENT": "qrsh"},
        {"ar": 3, "pe_name": "smp", "pe_min": 48, "pe_max": 48},
        {"l_hard": "os=two\nlines", "N": "job"},
    ],
)
def test_other_jobs_are_accepted_without_a_word(parameters):
    assert replies(job(**parameters)) == [ACCEPT]


def test_open_cluster_schedulers_second_names_and_unsent_rule_refuse_no_good_job():
    def verdict(slots, **parameters):
        lines = job(USER="alice", pe_min=slots, pe_max=slots, **parameters)
        return replies(lines, lambda: gpulab, max_age_hours=float("inf"))[0]

    gpulab = Cluster.load(DATA / "gridengine/gpulab/dump")
    assert verdict(4, pe_name="mpi", master_q_hard="io.q", masterq="io.q", slave_q_hard="cpu.q") == ACCEPT
    assert verdict(24, pe_name="smp", global_q_hard="cpu.q", q_hard="cpu.q") == ACCEPT  # with -par, it runs
    assert "REJECT" in verdict(4, pe_name="mpi", master_l_hard="gpu=99")


def test_each_job_starts_afresh_and_quit_ends_the_talk():
    first, second = replies([*job(l_hard="gpu=99"), "ENV ADD A 1\n", *job(), "QUIT\n", *job()])
    assert "REJECT" in first and second == ACCEPT


@given(command=TEXTS, arguments=st.lists(TEXTS, max_size=3), context=TEXTS)
def test_no_text_in_a_job_puts_the_answers_out_of_step(command, arguments, context):
    listed = {f"CMDARG{number}": each for number, each in enumerate(arguments)}
    awkward = {"CMDNAME": command, "CMDARGS": len(arguments), **listed, "ac": context, "b": "y"}
    lines = [*job(**awkward, l_hard="first", N=command), *job(l_hard="second"), "QUIT\n"]
    assert list(converse(lines, lambda parameters: Answer(parameters["l_hard"]))) == [
        "STARTED",
        "RESULT STATE REJECT first",
        "STARTED",
        "RESULT STATE REJECT second",
    ]


def test_an_ordinary_job_is_answered_before_any_silence():
    lines = iter(job(CMDNAME="job.sh", CMDARGS=1, CMDARG0="a\nBEGIN", N="job.sh", S="/bin/bash"))
    talk = converse(lines, lambda parameters: Answer())
    assert [next(talk), next(talk), next(lines)] == ["STARTED", ACCEPT, SILENCE]


def test_it_can_warn_instead():
    warning, verdict = replies(job(l_hard="gpu=99"), warn_only=True)
    assert warning.startswith("LOG WARNING the job can never run") and verdict == ACCEPT


@pytest.mark.parametrize(("hours", "expected"), [(3.5, "RESULT STATE REJECT"), (24 * 3.5, "LOG WARNING")])
def test_the_age_of_the_dump_is_told_and_an_old_one_only_warns(tmp_path, hours, expected):
    shutil.copytree(CAMPUS / "dump", tmp_path, dirs_exist_ok=True)
    for path in tmp_path.rglob("*"):
        os.utime(path, (time.time() - 3600 * hours,) * 2)
    reply = replies(job(l_hard="gpu=99"), lambda: Cluster.load(tmp_path))[0]
    assert reply.startswith(expected) and f"a dump that is 3 {'hours' if hours < 24 else 'days'} old" in reply


def test_a_fault_of_ours_lets_the_job_in():
    def broken():
        raise KeyError("two\nlines")

    assert replies(job(l_hard="gpu=99"), broken) == [
        "LOG WARNING sgeexpr could not check this job: KeyError: 'two\\nlines'",
        ACCEPT,
    ]


def test_jobs_get_in_while_the_dump_does_not_load():
    released = Event()
    found = replies(job(l_hard="gpu=99") * 2, released.wait, deadline=0.01)
    released.set()
    assert found[1::2] == [ACCEPT, ACCEPT]
    assert "no answer within 0.01 seconds" in found[0] and "still busy" in found[2]


def test_only_the_newest_dump_refuses_a_job(monkeypatch):
    monkeypatch.setattr(verifier, "RELOAD_SECONDS", -1)
    dumps = iter([Cluster.from_dict({"hosts": {"n1": {}}, "queues": {"all.q": {"hostlist": ["n1"]}}})])
    judge = Verifier(lambda: next(dumps, None) or Cluster.example(), deadline=60)
    assert judge({}) == Answer()
    assert judge({"q_hard": "long.q"}) == Answer()


def test_a_reply_is_one_short_line():
    (reply,) = replies(job(l_hard="a\r\x1b" + "b" * 9000))
    assert reply.isprintable() and len(reply) < 2000


def talk(*command, **environment):
    lines = "".join([*job(l_hard="gpu=99"), "QUIT\n"])
    done = subprocess.run(command, input=lines, capture_output=True, text=True, env=os.environ | environment)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def test_an_unreadable_dump_lets_the_job_in():
    started, log, verdict = talk(
        sys.executable, "-m", "sgeexpr", "jsv", "--cluster", "nosuch", "--deadline", "60"
    )
    assert (started, verdict) == ("STARTED", ACCEPT) and "nosuch" in log


@pytest.fixture
def script(tmp_path):
    assert (
        main(["jsv", "--cluster", "example", "--deadline", "60", "--install", str(tmp_path / "verify")]) == 0
    )
    return tmp_path / "verify"


@posix
def test_the_installed_script_ignores_the_users_python_settings(script):
    script.with_name("argparse.py").write_text("raise SystemExit(3)")
    answer = talk(script, PYTHONHOME="/nosuch", PYTHONPATH=str(script.parent), PYTHONINSPECT="1")
    assert answer[1].startswith("RESULT STATE REJECT")


@posix
def test_the_installed_script_accepts_jobs_once_python_is_gone(script):
    script.write_text(script.read_text().replace(sys.executable, "/nosuch/python"))
    assert talk(script) == ["STARTED", "LOG WARNING sgeexpr could not be started", ACCEPT]
