"""Shell scripts that were written for Grid Engine, unchanged in a real pool. All run side by side."""

import os
import re
import shlex
import shutil
import sys

import pytest

from tests.live.shims.running import in_pool
from tests.recorded import DATA

ODD_TEXT = 'it\'s "$(touch ran)" `touch ran` $$(Machine) $ENV(HOME) \\ #\nqueue 2\n\\'
ODD_NAME = "it's\"$(touch)`id`$$(Name);&"  # Grid Engine allows no blank, slash or line feed in a name
SETTINGS = """
SUBMIT_ALLOW_GETENV = false
DedicatedScheduler = "DedicatedScheduler@alice@pool.example.org"
STARTD_ATTRS = $(STARTD_ATTRS) DedicatedScheduler
UNUSED_CLAIM_TIMEOUT = 5
"""
FILES = {
    "site.toml": "version = 1\n[pes.mpi]\nslots_per_host = 1\n",
    "parent.sh": """#!/bin/bash
#$ -cwd -j y -o parent.log
child=$(qsub -terse -cwd -j y -o child.log -b y echo child of "$JOB_NAME")
qsub -sync y -hold_jid "$child" -cwd -N last -o last.log -b y 'cat child.log; exit 3' >/dev/null 2>&1
echo "status $?"
qacct -j "$child" | grep -c exit_status
""",
    "task.sh": '#$ -cwd -o /dev/null\necho "+$SGE_TASK_ID" >>"$1"; sleep 1; echo "-$SGE_TASK_ID" >>"$1"\n',
    "gate.sh": '#$ -cwd -j y -o /dev/null\nuntil [ -e "$1" ] || [ "$SGE_TASK_ID" = 1 ]; do sleep 1; done\n',
    "show.sh": '#!/bin/bash\nprintf "%s|" "$JOB_NAME" "$PWD" "$1" "$TEXT" "$(greet)"\n',
    "error.sh": "#$ -cwd -r n -o error.log\n[ -e erred ] || { touch erred; exit $((50 + 50)); }; echo done\n",
    "again.sh": "#$ -cwd -r n -j y -o again.log\necho $RESTARTED; exit $((99 - 99 * RESTARTED))\n",
    "notify.sh": f'#!/bin/bash\ntrap "echo the shell was told" USR2\n{sys.executable} child.py\n',
    "child.py": """import signal, sys, time
signal.signal(signal.SIGUSR2, lambda *_: sys.exit("checkpoint saved"))
print("ready", flush=True)
time.sleep(900)
""",
}
# What each prints, on both streams, is saved under its name.
DRIVERS = {
    "driver": "bash driver.sh",
    "nested": "qsub -sync y parent.sh >/dev/null; cat parent.log last.log",
    "copied": """
        echo 'echo first' >edited.sh; one=$(qsub -terse -h -cwd -o first.log edited.sh)
        echo 'echo second' >edited.sh; two=$(qsub -terse -h -cwd -o second.log edited.sh)
        rm edited.sh; qrls $one $two >/dev/null; await "! qstat -j $one,$two"; cat first.log second.log""",
    "outlived": """
        sh -c 'qsub -h -N fetch_1 -cwd -o order.log -b y "echo fetch; exit 1"
            qsub -hold_jid "fetch_*" -N use -cwd -o order.log -b y echo use' >/dev/null
        condor_rm -constraint SgeWatcher >/dev/null  # qrls must start another
        qrls fetch_1 >/dev/null; await '! qstat -j use'; cat order.log""",
    "paired": """
        qsub -N gate -t 1-2 gate.sh open >/dev/null
        qsub -N paired -t 1-2 -hold_jid_ad gate task.sh paired.log >/dev/null
        await 'qacct -j paired'; qstat | awk '$3 == "paired" { print $5, $NF }'
        touch open; await '! qstat -j paired'; cat paired.log""",
    "throttled": "qsub -sync y -t 2-6:2 -tc 1 task.sh turns.log >/dev/null; cat turns.log",
    "text": f"""
        greet() {{ echo hello; }}; export -f greet; export TEXT={shlex.quote(ODD_TEXT)}
        mkdir "$TEXT"; cp show.sh "$TEXT/$TEXT"; cd "$TEXT"
        job=$(qsub -terse -h -cwd -V -N {shlex.quote(ODD_NAME)} "$TEXT" "$TEXT")
        qstat -j $job | grep job_name; qrls $job >/dev/null; await "! qstat -j $job"; cat ./*.o$job""",
    "error": """
        job=$(qsub -terse error.sh); await "qstat | grep '^ *$job .* Eqw '"
        qstat -j $job | grep 'error reason'; qrls $job >/dev/null; await "! qstat -j $job"; cat error.log""",
    "given_up": """
        job=$(qsub -terse -cwd -N given_up -b y exit 100); await "qstat | grep '^ *$job .* Eqw '"
        qdel $job >/dev/null; await "qacct -j $job"; qacct -j $job | grep -E '^(failed|exit_status)'""",
    "no_folder": """
        job=$(qsub -terse -cwd -o missing/log -b y true); await "qstat | grep '^ *$job .* Eqw '"
        qstat -j $job | grep 'error reason'; qacct -j $job | grep failed; qdel $job >/dev/null""",
    "no_shell": """
        job=$(echo true | qsub -terse -cwd -S /missing/tcsh); await "qstat | grep '^ *$job .* Eqw '"
        qstat -j $job | grep 'error reason'; qacct -j $job | grep failed; qdel $job >/dev/null""",
    "again": "qsub -sync y again.sh >/dev/null; cat again.log",
    "notify": """
        job=$(qsub -terse -notify -cwd -j y -o notify.log notify.sh 2>/dev/null)
        await 'grep ready notify.log'; qdel $job >/dev/null; await "! qstat -j $job"; cat notify.log""",
    "overdue": """
        qsub -sync y -N overdue -cwd -l h_rt=1 -b y sleep 900 >/dev/null; echo "status $?"
        qacct -j overdue | grep -E '^(failed|exit_status)'""",
    "variables": """
        qsub -sync y -cwd -N show -o variables.log -q long.q -pe smp 2 -v host=mine -b y \
            'echo $QUEUE $NSLOTS $host; cat $PE_HOSTFILE' >/dev/null 2>&1; cat variables.log""",
    "path": """
        mkdir own; echo 'echo found' >own/tool; chmod +x own/tool; PATH=$PWD/own:$PATH
        echo 'PATH=/usr/bin:/bin' >.profile
        qsub -sync y -V -cwd -o path.log -b y tool >/dev/null &
        echo tool | qsub -sync y -v PATH -S /bin/bash -cwd -o path.log >/dev/null; wait; cat path.log""",
    "pipe": "echo 'yes | head -1' | qsub -sync y -cwd -j y -o pipe.log >/dev/null; cat pipe.log",
    "spanning": """
        export SGE2CONDOR_SITE=site.toml SGE2CONDOR_QUIET=1
        echo 'cat $PE_HOSTFILE; exit 4' | qsub -sync y -cwd -N mpi -o mpi.log -pe mpi 2 >/dev/null 2>&1
        echo "status $?"; cat mpi.log; qacct -j mpi | grep -E '^(hostname|slots)'""",
    "later": """
        start=$(date -d '+20 seconds' +%s)
        qsub -sync y -cwd -o later.log -a $(date -d @$start +%Y%m%d%H%M.%S) -b y date +%s >/dev/null
        echo $(($(cat later.log) - start))""",
    "interrupted": """
        qsub -sync y -h -N waiting -b y true >number & await '[ -s number ]'
        kill $!; wait $!; echo "status $?"; qstat -j waiting""",
    "loss": "qsub -terse -h -R y -N lossy -b y true 2>&1 >lossy; qdel $(cat lossy) >/dev/null",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drivers")
    shutil.copytree(DATA / "drivers", folder, dirs_exist_ok=True)
    for name, text in FILES.items():
        (folder / name).write_text(text)
    started = "".join(f"({text}\n) >{name}.printed 2>&1 &\n" for name, text in DRIVERS.items())
    # In the end not even the job that watches dependencies is left.
    in_pool(folder, f"""{started}wait; await '[ -z "$(condor_q -af ClusterId)" ]'""", SETTINGS)
    return folder


@pytest.fixture
def printed(folder):
    return lambda name: (folder / f"{name}.printed").read_text()


def test_a_driver_polls_and_then_reads_the_accounting(folder, printed):
    assert printed("driver").split() == ["exit_status", "0"]
    first, second = (int(next(folder.glob(f"{name}.o*")).read_text().split()[-1]) for name in "ab")
    assert second >= first + 2


def test_a_job_submits_jobs_and_waits_for_them(printed):
    assert printed("nested") == "status 3\n1\nchild of parent.sh\n"


def test_the_script_is_copied_at_submission(printed):
    assert printed("copied") == "first\nsecond\n"


def test_a_dependency_outlives_the_shell_and_the_watcher_and_ends_with_a_failure_too(printed):
    assert printed("outlived") == "fetch\nuse\n"


def test_a_task_waits_only_for_its_own_counterpart(printed):
    assert printed("paired") == "hqw 2\n+1\n-1\n+2\n-2\n"


def test_tasks_take_turns(printed):
    assert printed("throttled").split() == ["+2", "-2", "+4", "-4", "+6", "-6"]


def test_names_paths_arguments_and_variables_stay_text(folder, printed):
    shown = "|".join((ODD_NAME, str(folder / ODD_TEXT), ODD_TEXT, ODD_TEXT, "hello"))
    assert printed("text") == f"{'job_name:':28}{ODD_NAME}\n{shown}|"
    assert "ran" not in {name for _, _, names in os.walk(folder) for name in names}


def test_status_100_is_the_error_state_until_qrls(printed):
    assert printed("error") == "error reason    1:          exit_status of job = 100\ndone\n"


def test_deleting_a_job_in_error_leaves_its_record_as_it_was(printed):
    assert re.fullmatch(r"failed +30 .*\nexit_status +100 *\n", printed("given_up"))


def test_a_missing_folder_is_the_error_state(printed):
    assert re.fullmatch(r"error reason .* can't open .*missing/log.*\nfailed +26 .*\n", printed("no_folder"))


def test_a_missing_shell_is_the_error_state(printed):
    assert re.fullmatch(r'error reason .* find shell "/missing/tcsh"\nfailed +27 .*\n', printed("no_shell"))


def test_status_99_runs_the_job_again(printed):
    assert printed("again") == "0\n1\n"


def test_notify_reaches_every_process(printed):
    assert printed("notify") == "ready\ncheckpoint saved\nthe shell was told\n"


def test_a_job_is_killed_at_its_time_limit(printed):
    expected = r"Job \d+ exited because of signal SIGKILL\nstatus 1\nfailed +37 .*\nexit_status +137 .*\n"
    assert re.fullmatch(expected, printed("overdue"))


def test_the_queue_and_the_host_file_are_named(printed):
    assert printed("variables") == "long.q 2 mine\npool.example.org 2 long.q@pool.example.org UNDEFINED\n"


def test_a_path_that_is_passed_survives_the_profile(printed):
    assert printed("path") == "found\nfound\n"


def test_a_closed_pipe_ends_its_writer_in_silence(printed):
    assert printed("pipe") == "y\n"


def test_a_job_that_spans_hosts_runs_its_script_once(printed):
    hosts = "pool.example.org 1 all.q@pool.example.org UNDEFINED " * 2
    assert printed("spanning").split() == f"status 4 {hosts} hostname pool.example.org slots 2".split()


def test_a_job_waits_for_its_start_time(printed):
    assert int(printed("later")) >= 0


def test_a_qsub_that_is_ended_while_it_waits_deletes_its_job(printed):
    assert printed("interrupted").endswith("status 1\nFollowing jobs do not exist: \nwaiting\n")


def test_a_loss_is_one_line_on_standard_error(printed):
    assert re.fullmatch(r"qsub: dropped S2C451: -R y: .*\n", printed("loss"))
