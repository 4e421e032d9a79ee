"""The real qsub accepts the headers that `request_for` writes."""

import subprocess
import sys
from contextlib import suppress
from itertools import product

from sgeexpr import RequestError
from tests.recorded import CAMPUS, WITH_CELL
from tests.sgeexpr.answers import cluster, groups


def test_qsub_finds_a_suitable_queue_for_each_header(tmp_path):
    # With a quota on slots, 8.1.9 judges parallel jobs at random.
    campus, commands = cluster("campus", quotas=False), ["qconf -drqs $(qconf -srqsl | paste -sd,) >&2"]
    sizes = product(("alice", "bob"), (1, 3, 8), ("1G", "32G", "600G"), ("0:30:00", "100:00:00"), (0, 1))
    for number, (user, cores, memory, time, gpus) in enumerate(sizes):
        with suppress(RequestError):
            request = campus.request_for(cores, memory, time, gpus, user=user, groups=groups("campus")[user])
            (tmp_path / f"job{number}.sh").write_text(f"{request.header()}true\n")
            commands.append(f'echo "{request}: $(as-user {user} qsub -w v job{number}.sh 2>&1 | tail -n 1)"')
    argv = [sys.executable, WITH_CELL, CAMPUS, "--", "sh", "-c", "\n".join(commands)]
    answers = subprocess.run(
        argv, cwd=tmp_path, capture_output=True, text=True, check=True
    ).stdout.splitlines()
    assert len(answers) == len(commands) - 1 > 30
    assert [answer for answer in answers if "found suitable queue" not in answer] == []
