"""Questions about a busy cluster of 2,000 hosts, beside the real Grid Engine commands.

Our times for `check`, `why` and the JSV are on the dump of `busy_cluster`: 20,000 jobs of 300 users, half of
them running, under 200 quota rules. The real cell has the same hosts, users and quotas, and as many jobs, as
1,000 arrays of 20 tasks. Its scheduler is stopped once half of them run. A real command's time includes what
qmaster spends on it.

Answers are compared on a snapshot of that cell, which is also what `sgeexpr qselect` is timed on. Every
question differs from the others, and every `check` is for a user who has not been asked about before.
"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
from itertools import cycle
from pathlib import Path

import sgeexpr
from tests.benchmarks import big_cluster, busy_cluster
from tests.benchmarks.harness import BIN, Row, process, timed
from tests.benchmarks.real_cell import cpu_seconds
from tests.recorded import CAMPUS, DATA, ROOT, WITH_CELL
from tests.sgeexpr.accounting.samples import classic

HOSTS = 2000
QUESTIONS = 15
RECORDS = 1_000_000
FINISHED_JOB = 748_213  # the one that qacct is asked for
WORKLOAD = 200  # distinct requests, for `diff`
WITH_QMASTER = "the peer's time includes qmaster's"


def selections():
    """They all differ, so no cached result helps."""
    rng = random.Random(0)
    for number in range(QUESTIONS):
        resources = f"os=(rh*|suse*)&!rh_{rng.choice('789')}*&!x{number},h_vmem={rng.randrange(1000, 9000)}M"
        if number % 2:
            yield ["-l", resources, "-q", f"all.q|long.q|y{number}"]
        else:
            yield [
                "-l",
                f"{resources},arch=lx*&!*arm*&!z{number},gpu=1",
                "-q",
                f"*@@rack{rng.randrange(1, 5)}*",
            ]


def submissions(host_count=HOSTS):
    """A user who has not been asked about before, with a request. One in five fits no host."""
    users, jobs = busy_cluster.users(host_count), busy_cluster.jobs(HOSTS, seed=1)
    for number, job in enumerate(jobs[:QUESTIONS]):
        resources = job.resources | ({"gpu": 9} if number % 5 == 4 else {})
        yield users[number * len(users) // QUESTIONS], job._replace(resources=resources)


def ask_the_cell(folder):
    busy_cluster.write_cell(folder / "cell", HOSTS)

    def qsub(*options):
        return [
            ["as-user", user, "qsub", *options, "-b", "y", *job.words, "true"] for user, job in submissions()
        ]

    questions = {
        "qselect": [["qselect", *args] for args in selections()],
        "-w p": qsub("-w", "p"),
        "-w v": qsub("-w", "v"),
        "qsub": qsub("-h"),
        "qacct": [["qacct", "-f", str(folder / "accounting"), "-j", str(FINISHED_JOB)]] * 3,
    }
    command = [WITH_CELL, folder / "cell", "--", sys.executable, "-m", "tests.benchmarks.real_cell", folder]
    return json.loads(subprocess.check_output(command, cwd=ROOT, input=json.dumps(questions).encode()))


def ours(*words, repeat=3):
    return process(BIN / "sgeexpr", *words, repeat=repeat, stderr=subprocess.DEVNULL)


def qselect_rows(snapshot, cluster, real):
    times, results = zip(
        *(timed(lambda args=args: cluster.select(args)) for args in selections()), strict=True
    )
    assert [list(map(str, found)) for found in results] == [each.split() for each in real["outputs"]]
    note = f"median of {QUESTIONS}; the first took {times[0] * 1e3:.0f} ms; {WITH_QMASTER}"
    yield Row(
        "`select`, 2,000 hosts × 3 queues", "`qselect`", statistics.median(times), real["seconds"], note=note
    )

    runs = [ours("qselect", "--cluster", snapshot, *args, repeat=1) for args in selections()]
    assert [run.output for run in runs] == real["outputs"]
    work, seconds = (
        "`sgeexpr qselect` from a snapshot, whole process",
        statistics.mean(run.seconds for run in runs),
    )
    yield Row(work, "`qselect`", seconds, real["seconds"], runs[-1].memory, real["memory"], WITH_QMASTER)


def assert_the_same(accepted, outputs):
    """Compare with the real qsub's verdicts on `submissions`.

    Under a slot quota, 8.1.9 refuses a parallel job at random with "exceeds limit". That is not compared.
    """
    for (user, job), is_accepted, output in zip(submissions(), accepted, outputs, strict=True):
        if not (job.slots > 1 and "exceeds limit" in output and "verification: found" not in output):
            assert is_accepted == ("verification: found" in output), (user, job.words, output[-500:])


def check_rows(dumps, in_the_cell, real):
    def new_users(host_count):
        cluster = sgeexpr.Cluster.load(dumps[host_count])
        sgeexpr.check("-l h_vmem=1G", cluster, user="root")
        asked = submissions(host_count)
        return statistics.mean(
            timed(lambda u=u, j=j: sgeexpr.check(j.words, cluster, user=u))[0] for u, j in asked
        )

    verdicts = (sgeexpr.check(["-w", "p", *j.words], in_the_cell, user=u).verdict for u, j in submissions())
    assert_the_same([verdict == "now" for verdict in verdicts], real["outputs"])
    work, seconds = "`check` for a new user on the busy cluster", new_users(HOSTS)
    yield Row(work, "itself on a tenth", seconds, new_users(HOSTS // 10), note=f"mean of {QUESTIONS}")
    running = sum(bool(job.slots) for job in in_the_cell.jobs)
    yield Row(
        work,
        "`qsub -w p`",
        seconds,
        real["seconds"],
        note=f"{WITH_QMASTER}; {running:,} jobs ran in its cell",
    )


def through_the_jsv(dump):
    """The mean CPU time for a user's first job, after start-up, and whether each job was accepted."""
    command = [BIN / "sgeexpr", "jsv", "--cluster", dump]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    ) as jsv:

        def accepts(user, job):
            sent = {
                "USER": user,
                "GROUP": "staff",
                "CMDNAME": "true",
                "CMDARGS": 0,
                "b": "y",
                "l_hard": job.words[-1],
            }
            if job.slots > 1:
                sent |= {"pe_name": "smp", "pe_min": job.slots, "pe_max": job.slots}
            jsv.stdin.write("START\n")
            next(line for line in jsv.stdout if line.startswith("STARTED"))
            jsv.stdin.write("".join(f"PARAM {name} {value}\n" for name, value in sent.items()) + "BEGIN\n")
            return "ACCEPT" in next(line for line in jsv.stdout if line.startswith("RESULT"))

        accepts("root", next(submissions())[1])
        start = cpu_seconds(jsv.pid)
        answers = [accepts(user, job) for user, job in submissions()]
        for user, job in zip(busy_cluster.users(HOSTS)[1::2], busy_cluster.jobs(HOSTS, seed=2), strict=False):
            answers.append(accepts(user, job))
        seconds = (cpu_seconds(jsv.pid) - start) / len(answers)
        jsv.stdin.write("QUIT\n")
    return seconds, answers


def jsv_rows(dump, real):
    seconds, answers = through_the_jsv(dump)
    assert_the_same(answers[:QUESTIONS], real["-w v"]["outputs"])
    note = f"mean of {len(answers)} users; {WITH_QMASTER}"
    yield Row(
        "the JSV there, a user's first job", "a bare `qsub`", seconds, real["qsub"]["seconds"], note=note
    )


def whole_process_rows(dump):
    parse = "import sys, xml.etree.ElementTree as tree; tree.parse(sys.argv[1])"
    peer = process(sys.executable, "-c", parse, dump / "qstat-f-r.xml", repeat=3)
    cluster, (user, job) = sgeexpr.Cluster.load(dump), next(submissions())
    waiting = next(each.id for each in reversed(cluster.jobs) if not each.slots)
    checked = ours("check", "--cluster", dump, "--no-defaults", "--user", user, *job.words)
    assert checked.output.startswith(sgeexpr.check(job.words, cluster, user=user).verdict)
    explained = ours("why", "--cluster", dump, "--format", "json", waiting)
    assert [each["cause"] for each in json.loads(explained.output)] == [
        each.cause for each in sgeexpr.why(cluster, [waiting])
    ]
    for name, run in (("check", checked), ("why JOB", explained)):
        work = f"`sgeexpr {name}` there, whole process"
        yield Row(
            work,
            "parsing the dump's XML with ElementTree",
            run.seconds,
            peer.seconds,
            run.memory,
            peer.memory,
        )

    script = ("-N", "job", DATA / "field/scripts/02_smp_memory_per_slot.sh")
    run = ours("check", "--cluster", CAMPUS / "dump", "--no-defaults", *script, repeat=9)
    bare = process(sys.executable, "-c", "pass", repeat=9)
    request = sgeexpr.Request.from_script(script[2], script[:2])
    assert run.output.startswith(sgeexpr.check(request, sgeexpr.Cluster.example()).verdict)
    yield Row(
        "`sgeexpr check` of a script on campus",
        "`python -c pass`",
        run.seconds,
        bare.seconds,
        run.memory,
        bare.memory,
    )


def diff_rows(folder, dumps):
    """The change takes every host but one out of a rack, so the requests that fitted there lose them."""
    jobs = {tuple(job.words): job for job in busy_cluster.jobs(HOSTS // 10)}
    lines = [classic(owner=job.owner, category=" ".join(job.words)) for job in jobs.values()]
    files = {
        "workload": "".join(lines[:WORKLOAD]),
        "change": "group_name @rack1\nhostlist node00040.example.org\n",
    }
    big_cluster.write_files(folder, files)
    words = ("--change", folder / "change", folder / "workload", "--format", "json")
    large, small = (ours("diff", dumps[count], *words, repeat=1) for count in (HOSTS, HOSTS // 10))

    def losses(run):
        return {
            (each["request"], each["user"]): sorted(each["lost"]) for each in json.loads(run.output)["impact"]
        }

    assert losses(large) == losses(small) != {}
    work = f"`sgeexpr diff` of a change there, for {WORKLOAD} distinct requests, whole process"
    yield Row(work, "itself on a tenth", large.seconds, small.seconds, large.memory, small.memory)


def write_accounting(path):
    """The lines have the length and the varied figures of real ones."""
    rng = random.Random(0)

    def line(job):
        start, seconds = 1_700_000_000 + rng.randrange(10**7), rng.randrange(1, 90_000)
        counts = ("ru_minflt", "ru_inblock", "ru_oublock", "ru_nvcsw", "ru_nivcsw")
        amounts = ("ru_utime", "ru_stime", "ru_maxrss", "cpu", "mem", "io")
        return classic(
            job_number="{}",
            hostname=f"node{rng.randrange(HOSTS):05}.example.org",
            owner=job.owner,
            submission_time=start - rng.randrange(3600),
            start_time=start,
            end_time=start + seconds,
            ru_wallclock=seconds,
            maxvmem=f"{rng.randrange(2**32):f}",
            category=" ".join(job.words),
            **{name: rng.randrange(10**5) for name in counts},
            **{name: f"{rng.random() * seconds:f}" for name in amounts},
        )

    lines = cycle(map(line, busy_cluster.jobs(HOSTS)))
    with path.open("w", encoding="utf-8") as file:
        file.writelines(next(lines).format(number) for number in range(1, RECORDS + 1))


def qacct_rows(path, real):
    run = ours("qacct", "-f", path, "-j", FINISHED_JOB)
    assert run.output == real["outputs"][0]
    work = "`sgeexpr qacct -j ID` in 1,000,000 records, whole process"
    yield Row(work, "`qacct`", run.seconds, real["seconds"], run.memory, real["memory"])


def rows():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_accounting(folder / "accounting")
        real = ask_the_cell(folder)
        in_the_cell = sgeexpr.Cluster.load(folder / "snapshot")
        dumps = {count: busy_cluster.write_dump(folder / str(count), count) for count in (HOSTS, HOSTS // 10)}
        yield from qselect_rows(folder / "snapshot", in_the_cell, real["qselect"])
        yield from qacct_rows(folder / "accounting", real["qacct"])
        yield from check_rows(dumps, in_the_cell, real["-w p"])
        yield from jsv_rows(dumps[HOSTS], real)
        yield from whole_process_rows(dumps[HOSTS])
        yield from diff_rows(folder, dumps)
