"""Jobs that copy steps from the job before are the same as jobs for which every step is taken."""

import random

import pytest

from classad import ClassAdParseError, Config, Submit
from classad.submit import commands, steps

COMMANDS = (
    "arguments = $(Process) $(word)",
    "arguments = $(indirect)",
    "indirect = $INT(Step,%03d)",
    "indirect = $($(word):none)",
    "output = out.$(Cluster).$(Process)",
    "log = log",
    "initialdir = run$(Row)",
    "input = $(word)",
    "executable = $(word).sh",
    "executable = other",
    "universe = $(kind)",
    "machine_count = 2",
    "environment = NODE=$(Node)",
    "container_image = $(word)",
    "transfer_input_files = $(place)",
    "request_memory = $(amount)",
    "request_cpus = $(Step)",
    "request_gpus = $(amount)",
    "gpus_minimum_memory = 8G",
    "request_licence = $(amount)",
    "requirements = $(word:Arch) =!= 1",
    "max_retries = $(amount)",
    "on_exit_remove = ExitCode == $(Process)",
    "accounting_group = $(word)",
    "hold = $(Step)",
    "deferral_time = $(amount)",
    "+Out = 1",
    "+RequestMemory = $(Process)",
    "+Size = $(amount)",
)
VALUES = (
    ("Memory", "OpSys", "Step", "Step"),
    ("vanilla", "vanilla", "vanilla", "local", "parallel"),
    ("a.dat", "osdf://b", "https://c"),
    ("", "0", "1", "4", "4"),
)


def submit_file(rng):
    lines = ["executable = x", "machine_count = 1"]
    for _ in range(3):
        lines += rng.sample(COMMANDS, rng.choice((0, 1, 6)))
        rows = [",".join(map(rng.choice, VALUES)) for _ in range(4)]
        lines += [f"queue {rng.randint(1, 3)} word, kind, place, amount from (", *rows, ")"]
    return "\n".join(lines)


def outcome(text):
    try:
        submit = Submit(text, Config(env={}), env={})
    except ClassAdParseError as error:
        return str(error)
    return list(map(repr, submit.jobs)), submit.warnings


@pytest.mark.parametrize("seed", range(20))
def test_copying_a_step_changes_no_job(seed, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1_700_000_000)
    text = submit_file(random.Random(seed))
    copied = outcome(text)

    def take_every_step(self, job):
        for step in self._steps:
            step(job)

    monkeypatch.setattr(steps.Steps, "apply", take_every_step)
    assert copied == outcome(text)


def test_a_step_that_reads_nothing_new_is_not_taken_again(monkeypatch):
    taken = []
    monkeypatch.setattr(commands, "apply_files", lambda job, **_: taken.append(job.text("executable")))
    jobs = Submit("executable = x\noutput = out.$(Process)\nqueue 50").jobs
    assert (jobs[-1]["Out"], taken) == ("out.49", ["x", "x"])


@pytest.mark.parametrize(
    "lines", ["priority = random(100000)", "seed = $RANDOM_INTEGER(1,100000)\npriority = $(seed)"]
)
def test_each_job_draws_its_own_random_number(lines):
    jobs = Submit(f"executable = x\n{lines}\nqueue 20").jobs
    assert len({job["JobPrio"] for job in jobs}) > 10
