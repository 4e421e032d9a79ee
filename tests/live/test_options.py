"""Scripts, request files and command lines that no recording holds, put to the real qsub."""

import json
import random
import shlex
import subprocess
import sys

from sgeexpr import Cluster
from tests.recorded import CAMPUS, TOOLS
from tests.sgeexpr.request import answers

OPTIONS = [
    *(
        "-l os=a",
        "-l os=b,rack=c",
        "-l rk=d",
        "-l ib",
        "-l h_rt=1:0:0",
        '-l "os=q"',
        "-soft",
        "-hard",
        "-clear",
    ),
    *(
        "-q all.q",
        "-q long.q,short.q",
        "-masterq all.q",
        "-pe smp 2",
        "-pe mpi 2-8",
        "-P astro",
        "-P teaching",
    ),
    *(
        "-N fit",
        "-N 1fit",
        "-N 'z'",
        "-t 1-4",
        "-tc 2",
        "-cwd",
        "-j y",
        "-o a",
        "-o node01:b",
        "-m a",
        "# why",
    ),
]
SLIPS = ["", *'019-:,. =x@/\t"#']


def questions(count):
    rng = random.Random(5)

    def line(slip_rate):
        text = " ".join(rng.choices(OPTIONS, k=rng.randint(1, 3)))
        at = rng.randrange(len(text))
        return text[:at] + rng.choice(SLIPS) + text[at + 1 :] if rng.random() < slip_rate else text

    for _ in range(count):
        script = "".join(f"#$ {line(0.2)}\n" for _ in range(rng.randint(1, 3)))
        files = {key: line(0.1) + "\n" for key in answers.REQUEST_FILES if rng.random() < 0.25}
        yield {"script": script, "args": shlex.split(line(0), comments=True), **files}


def test_we_read_them_as_qsub_does(tmp_path):
    asked = "".join(json.dumps(question) + "\n" for question in questions(120))
    command = [sys.executable, TOOLS / "gridengine/record.py", "options", CAMPUS]
    printed = subprocess.run(
        command, input=asked, encoding="utf-8", stdout=subprocess.PIPE, check=True
    ).stdout
    cases, cluster = [json.loads(line) for line in printed.splitlines()], Cluster.example()
    assert len(cases) == 120
    for case in cases:
        assert answers.ours(answers.read(case, tmp_path), cluster) == answers.theirs(case, cluster), case
