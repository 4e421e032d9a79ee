"""Matching and querying a pool, beside classad2 and condor_status."""

import random
import subprocess
import tempfile
import time
from pathlib import Path

import classad2
import htcondor2  # noqa: F401  (switches classad2 to the language that a pool speaks)

import classad
from tests.benchmarks import ads
from tests.benchmarks.harness import BIN, Row, process, seconds
from tests.recorded import WITH_POOL

SLOTS, JOBS, JOBS_SAMPLED, QUERIES = 10_000, 1_000, 10, 20


def rows():
    text = ads.slots_text(SLOTS)
    ours, theirs = list(classad.parseAds(text)), list(classad2.parseAds(text))
    yield _matching(ours, theirs)
    yield from _queries(ours, theirs)
    yield _command(text)


def _matching(our_slots, their_slots):
    text = ads.jobs_text(JOBS)
    our_jobs, their_jobs = list(classad.parseAds(text)), list(classad2.parseAds(text))

    def match_all():
        pool = classad.Pool(our_slots)
        return [pool.matches(job) for job in our_jobs]

    sample = range(0, JOBS, JOBS // JOBS_SAMPLED)
    start = time.perf_counter()
    expected = [[slot for slot in their_slots if their_jobs[n].symmetricMatch(slot)] for n in sample]
    theirs = (time.perf_counter() - start) * JOBS / JOBS_SAMPLED
    found = match_all()
    assert [sorted(_names(found[n])) for n in sample] == [sorted(_names(slots)) for slots in expected]
    return Row(
        f"match {JOBS:,} jobs against {SLOTS:,} slots both ways, building the pool included",
        "a `classad2` `symmetricMatch` loop",
        seconds(match_all, repeat=3),
        theirs,
        note=f"the peer ran {JOBS_SAMPLED} of the jobs and ranks nothing",
    )


def _constraint(rng):
    return (
        f"Memory >= {rng.randrange(1_000, 100_000)} && Disk > {rng.randrange(10**6, 10**8)}"
        f' && Site != "{rng.choice(ads.SITES)}" && LoadAvg < {rng.uniform(0.5, 8):.3f}'
    )


def _queries(our_slots, their_slots):
    rng = random.Random(0)
    first, *later = [_constraint(rng) for _ in range(1 + QUERIES)]

    def loop(constraint):
        expression = classad2.ExprTree(constraint)
        return [slot for slot in their_slots if expression.eval(slot) is True]

    pool = classad.Pool(our_slots)
    assert _names(pool.query(first)) == _names(loop(first))
    work, peer = f"a four-clause constraint on {SLOTS:,} loaded ads", "a `classad2` `eval` loop"
    ours = seconds(lambda: classad.Pool(our_slots).query(first))
    yield Row(f"{work}: first query", peer, ours, seconds(lambda: loop(first)))

    start = time.perf_counter()
    found = [pool.query(constraint) for constraint in later]
    middle = time.perf_counter()
    expected = [loop(constraint) for constraint in later]
    end = time.perf_counter()
    assert list(map(_names, found)) == list(map(_names, expected))
    yield Row(f"{work}: later, different ones", peer, (middle - start) / QUERIES, (end - middle) / QUERIES)


def _command(text):
    options = ["-constraint", _constraint(random.Random(1)), "-af", "Name", "Memory", "State"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "slots.ads")
        path.write_text(text, encoding="utf-8")
        ours = process(BIN / "classad", "query", path, *options)
        theirs = process("env", "CONDOR_CONFIG=ONLY_ENV", _condor_status(), "-ads", path, *options)
    assert ours.output == theirs.output != ""
    work = f"`classad query` on {SLOTS:,} ads, whole process"
    return Row(work, "`condor_status -ads`", ours.seconds, theirs.seconds, ours.memory, theirs.memory)


def _condor_status():
    """Its path, so that it can be timed without the pool's namespaces."""
    command = [WITH_POOL, "--no-daemons", "--", "sh", "-c", "command -v condor_status"]
    return subprocess.check_output(command, text=True).strip()


def _names(slots):
    return [slot["Name"] for slot in slots]
