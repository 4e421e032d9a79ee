import subprocess
import sys

import pytest

from sgeexpr import Cluster
from sgeexpr.cli import main
from sgeexpr.jsv import converse

ACCEPT = "RESULT STATE ACCEPT"


def job(**parameters):
    given = {"CLIENT": "qsub", "USER": "bob", "GROUP": "students"} | parameters
    return ["START\n", *(f"PARAM {name} {value}\n" for name, value in given.items()), "BEGIN\n"]


def replies(lines, cluster=Cluster.example, **options):
    return [reply for reply in converse(lines, cluster, **options) if reply != "STARTED"]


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
    [{}, {"l_soft": "os=nosuch"}, {"pe_name": "smp", "pe_min": 2, "pe_max": 9999999}, {"CLIENT": "qrsh"}],
)
def test_other_jobs_are_accepted_without_a_word(parameters):
    assert replies(job(**parameters)) == [ACCEPT]


def test_each_job_starts_afresh_and_quit_ends_the_talk():
    first, second = replies([*job(l_hard="gpu=99"), "ENV ADD A 1\n", *job(), "QUIT\n", *job()])
    assert "REJECT" in first and second == ACCEPT


def test_it_can_warn_instead():
    warning, verdict = replies(job(l_hard="gpu=99"), reject=False)
    assert warning.startswith("LOG WARNING the job can never run") and verdict == ACCEPT


def test_a_fault_of_ours_lets_the_job_in():
    def broken():
        raise KeyError("two\nlines")

    assert replies(job(l_hard="gpu=99"), broken) == [
        "LOG WARNING sgeexpr could not check this job: KeyError: 'two\\nlines'",
        ACCEPT,
    ]


def test_a_reply_is_one_short_line():
    (reply,) = replies(job(l_hard="a\r\x1b" + "b" * 9000))
    assert reply.isprintable() and len(reply) < 2000


def talk(*command):
    done = subprocess.run(command, input="".join(job(l_hard="gpu=99")), capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def test_an_unreadable_dump_lets_the_job_in():
    started, log, verdict = talk(sys.executable, "-m", "sgeexpr", "jsv", "--cluster", "nosuch")
    assert (started, verdict) == ("STARTED", ACCEPT) and "nosuch" in log


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_the_installed_script_needs_no_arguments(tmp_path):
    assert main(["jsv", "--cluster", "example", "--install", str(tmp_path / "verify")]) == 0
    assert talk(tmp_path / "verify")[1].startswith("RESULT STATE REJECT")
