"""One user's session, typed into a real Grid Engine cell and into a real pool. Both must print the same."""

import re
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.live.shims.running import AWAIT, in_pool
from tests.recorded import DATA, WITH_CELL

# In the cell a job executes nothing, and lasts as many seconds as its first argument says.
JOB = '#!/bin/sh\n#$ -cwd -S /bin/sh\nsleep "$1"\n'
# A line that starts with a colon prepares the next ones, and is not compared.
SESSION = """
: await '[[ "$(qstat -j 1 2>&1)" != *scheduler* ]]'  # a new cell complains until its scheduler has run
qstat
qstat -xml
qstat -j 1
qstat -j 1 -xml
qstat -j nosuch,7
qsub -h -N first job.sh 9000
qsub -terse -hold_jid first -N second -l h_rt=2:00:00,h_vmem=1G -soft -q all.q job.sh 9000
: command -v condor_q || { qsub -h job.sh; qdel 3; }  # in the pool, the job that watches dependencies is 3
qsub -h -t 2-11:2 -tc 9 -N an_array_with_a_long_name job.sh 9000
qsub -terse -h -t 2-11:2 -hold_jid_ad 4 -N paired job.sh 9000
qsub -h -pe smp 2 -j y -o log.txt -m ea -M a@example.org -v A=1,B=2 -A grant -r n -notify -p -5 job.sh 1 x
echo 'sleep 1' | qsub -h -R y -js 3 -ac a=b
qsub -h -b y -a 203801010000 sleep 1
qsub -N running -pe smp 2 -q all.q job.sh 9000
qsub -N tasks -t 1-4 -tc 2 job.sh 9000
: await '[ "$(qstat -s r | grep -c " r ")" = 3 ]'
qstat | sort -s -n -k1,1
qstat -s r | sort -s -n -k1,1
qstat -s p | sort -s -n -k1,1
qstat -s h
qstat -s hu
qstat -s hj
qstat -s hd
qstat -s ha
qstat -s s
qstat -s x 2>&1 | tail -1
qstat -u bob
qstat -u 'bob alice'
qstat -u , -s hu
qstat -j '1 2' | grep job_number
qdel '1 2'
qdel 'first second'
qhold '1 2'
qrls 1.x
qstat -u 'a*,bob' -s h -g d
qstat -u '*' -s h -r
qstat -s h -xml
qstat -s h -r -xml
qstat -s r -r | grep -A 9 running
qstat -s r -r -xml | grep -B 3 -A 13 '>running</JB_name'
qstat -q all.q -s r | sort -s -n -k1,1
qstat -j 1
qstat -j second
qstat -j 4,5
qstat -j 6
qstat -j 7
qstat -j 8
qstat -j 1,99
qstat -f -explain E -ext -j 1
qstat -j 1 | head -1
qstat -j 2,6 -xml | grep -E '<(JB_(job_name|cwd|pe|owner|account)|CE_stringval|QR_name|ST_name|RN_max)>'
qstat -u bob alice -s r -s hj
qstat -nosuch 2>&1 | tail -1
qsub -verify -N v -l h_rt=60 -t 1-3 job.sh a b | grep -v ^owner
qhold 9
qhold 9
qstat -s r | grep running
qrls 9
qrls 9
qhold 10.4
qhold 10 | sort
qrls 10 -t 1-2
qhold 99
qhold nosuch
qrls 99
qrls 4.4-6
qrls 8
qstat -s p | sort -s -n -k1,1 -k5,5 | grep -v an_array
qhold -u bob
qdel 99
qdel nosuch
qdel 5.4
qdel 5.4
qdel 5 -t 6-8
qdel 5.1-9:2
qdel 5.x
qdel 'pair*' 6,7
qdel -u bob
qdel -u '*'
qdel 9
qdel tasks
qdel -u alice >/dev/null
: await '[ -z "$(qstat)" ]'
qsub -sync y job.sh 1
qsub -sync y -terse job.sh 1
qsub -sync y -t 1-2 -N both -A grant -pe smp 2 job.sh 1 | sort
: await '[ "$(qacct -j both | grep -c taskid)" = 2 ]'
qstat -s z | grep -E 'both|first'
qstat -s prsz -xml | grep -B 3 -A 7 '>both<'
qacct -j 11 | cut -c 1-13
qacct -j both -t 2 | grep -E '^(qname|hostname|owner|project|job|taskid|account|granted|slots|failed|exit)'
qacct -j 99
qacct -j nosuch
qacct -j 13 -t 5
qacct -j 1
qsub -w v job.sh
qsub -w p job.sh
qsub -w v -pe smp 99 job.sh 2>&1 | tail -2
qsub -w e -pe smp 99 job.sh 2>&1 | tail -2 | grep -o 'error: .*'
qsub nosuch.sh
qsub </dev/null
qsub empty.sh
qsub -b y
qsub -nosuch job.sh 2>&1 | tail -1
qsub -l 2>&1 | tail -1
qsub -N 1st job.sh
qsub -N a/b job.sh
qsub -t 0-3 job.sh
qsub -t x job.sh
qsub -tc 2 job.sh
qsub -hold_jid_ad 4 job.sh
: qsub -h -t 1-2 -N shorter job.sh
qsub -t 1-3 -hold_jid_ad shorter job.sh
qsub -t 1-3 -hold_jid_ad 'nosuch|short*&!x' job.sh
qsub -l h_rt=soon job.sh
qsub -l h_vmem=much job.sh
qsub -l slots=2 job.sh
qsub -pe smp 0 job.sh
qsub -j maybe job.sh
qsub -hold_jid '' job.sh
qsub -hold_jid 1.1-4:1 job.sh
qsub -p -2000 job.sh
qsub -m x job.sh
qsub -a soon job.sh 2>&1 | tail -1
qsub -w x job.sh
"""
LINES = SESSION.strip().splitlines()
# What depends on the clock, on the account, or on the scheduler's own ranking of jobs.
UNCOMPARED = re.compile(
    r"\d\d/\d\d/\d{4} [\d:]{8}|\d{4}-\d\d-\d\dT[\d:]{8}|\b\d\.\d{5}\b|(?<=\()[\d.]+(?=\))"
    r"|(?<=^submission_time:).*|(?<=^uid:).*|(?<=^gid:).*|(?<=^group:).*|(?<=^sge_o_path:).*"
    r"|(?<=^scheduling info:).*|(?<=^sge_o_host:).*|@(master|pool)$|TERM\b[^,\n]*,?",
    re.MULTILINE,
)


def script(answers):
    """The session, with what each line prints, and its status, saved in the folder `answers`."""
    steps = [f"set -o pipefail; mkdir {answers}"]
    for number, line in enumerate(LINES):
        saved = f"{answers}/{number}"
        compared = f"eval {shlex.quote(line)} >{saved}.out 2>{saved}.err; echo $? >{saved}.status"
        steps.append(line[1:] if line.startswith(":") else compared)
    return "\n".join(steps)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("session")
    (folder / "job.sh").write_text(JOB)
    (folder / "empty.sh").write_text("")
    as_alice = ["as-user", "alice", "env", f"HOME={folder}", "bash", "-c", AWAIT + script("cell")]
    with ThreadPoolExecutor() as threads:
        argv = [WITH_CELL, DATA / "gridengine/single", "--", *as_alice]
        cell = threads.submit(subprocess.run, argv, cwd=folder, stdin=subprocess.DEVNULL, check=True)
        in_pool(folder, f"export SGE2CONDOR_QUIET=1\n{script('pool')}")
        cell.result()
    return folder


@pytest.mark.parametrize(
    "number", [pytest.param(number, id=line) for number, line in enumerate(LINES) if not line.startswith(":")]
)
def test_the_answer_is_grid_engines(folder, number):
    def answer(side):
        texts = ((folder / f"{side}/{number}.{part}").read_text() for part in ("out", "err", "status"))
        return [UNCOMPARED.sub("", text).splitlines() for text in texts]

    assert answer("pool") == answer("cell")
