"""Matching, querying, negotiating and analysing, beside classad2 and HTCondor's commands.

The slots are those of `ads.py`. Times are CPU seconds, and medians where the work is repeated. Where a peer
would take many minutes, it does an even sample of the jobs and its time is scaled up. A row is printed only
if both sides gave the same answer.
"""

import gc
import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import classad2
import htcondor2  # noqa: F401  (switches classad2 to the language that a pool speaks)

import classad
from tests.benchmarks import ads
from tests.benchmarks.harness import BIN, Row, process, seconds, timed
from tests.recorded import WITH_POOL

SLOTS, JOBS, JOBS_SAMPLED, QUERIES = 10_000, 1_000, 10, 20
LARGE_POOL, QUEUE = 20_000, 10_000

_LOOP = "a `classad2` `symmetricMatch` loop"
_CYCLE = """
import json, resource, sys, time, classad
jobs, slots = (list(classad.read_ads(path)) for path in sys.argv[1:3])
loaded, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
cycle = classad.negotiate(jobs, slots, now=int(sys.argv[3]))
seconds = time.process_time() - start
matches = [(match.job["ClusterId"], match.slot["Name"]) for match in cycle.matches]
print(json.dumps([seconds, 1024 * loaded, matches]))
"""
_SUBMIT = """
executable = /bin/true
arguments = $(Process)
output = out.$(Process)
request_memory = 2T
should_transfer_files = yes
+Project = "physics"
queue {}
"""


def rows():
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.ads"), Path(folder, "large.ads")
        texts = list(ads.slot_texts(LARGE_POOL))
        small.write_text("".join(texts[:SLOTS]), encoding="utf-8")
        large.write_text("".join(texts), encoding="utf-8")
        del texts
        yield from in_memory(small, large)
        yield listing(large)
        yield from analysing(small)
    yield from matching_real_ads()


def in_memory(small, large):
    ours, theirs = list(classad.read_ads(small)), their_ads(small.read_text(encoding="utf-8"))
    gc.collect()  # or the collection that loading has made due falls on whichever row comes next
    yield from querying(ours, theirs)
    row = matching(f"{SLOTS:,} slots", ours, theirs, ads.NOW)
    yield row
    yield negotiating(large, row.theirs / (JOBS * SLOTS), theirs)


def their_ads(text, now=ads.NOW):
    """Each ad is parsed from its own text, since `classad2.parseAds` takes quadratic time."""
    texts = ads.at_fixed_time(text, now).strip().split("\n\n")
    return [classad2.parseNext(one, classad2.Parser.Old) for one in texts]


def matching(slots_named, our_slots, their_slots, now):
    """Every job against every slot, from a new `Pool` each time, so that building its indexes is counted."""
    text = ads.jobs_text(JOBS)
    our_jobs, their_jobs = list(classad.parseAds(text)), their_ads(text, now)

    def match_all():
        pool = classad.Pool(our_slots)
        return [pool.matches(job, now=now) for job in our_jobs]

    sample = range(0, JOBS, JOBS // JOBS_SAMPLED)
    theirs, expected = timed(
        lambda: [[slot for slot in their_slots if their_jobs[n].symmetricMatch(slot)] for n in sample]
    )
    found = match_all()
    assert any(expected)
    assert [sorted(_names(found[n])) for n in sample] == [sorted(_names(slots)) for slots in expected]
    work = f"match {JOBS:,} jobs against {slots_named} both ways, building the pool included"
    note = f"the peer ran {JOBS_SAMPLED} of the jobs and ranks nothing"
    return Row(work, _LOOP, seconds(match_all, repeat=3), theirs * JOBS / JOBS_SAMPLED, note=note)


def matching_real_ads():
    """The real slots as they are, and copied up to the size of a pool with each copy's amounts changed."""
    path = ads.real_ads()
    if path is None:
        return
    real = [ad for ad in classad.read_ads(path) if ad.get("MyType") in ("Machine", "Slot")]
    now, rng, copies = max(slot.get("MyCurrentTime", 0) for slot in real), random.Random(0), []
    for number in range(SLOTS):
        copies.append(copy := real[number % len(real)].copy())
        copy.update({name: rng.randint(copy[name] // 2, copy[name]) for name in ("Memory", "Disk")})
        copy["Name"] = f"{number}.{copy['Name']}"
    for slots, words in ((real, "real slots"), (copies, f"slots varied from {len(real):,} real ones")):
        text = "".join(classad.write_ads(slots))
        yield matching(f"{len(slots):,} {words}", list(classad.parseAds(text)), their_ads(text, now), now)


def negotiating(path, seconds_a_pair, their_slots):
    """One cycle, in a process of its own. No other negotiator runs on saved ads.

    So the peer is the least that one built on classad2 would do, which is to test each job against each slot,
    at the rate of the matching row. classad2 must accept the first match on each slot that it holds.
    """
    text = ads.jobs_text(QUEUE)
    jobs = path.with_name("jobs.ads")
    jobs.write_text(text, encoding="utf-8")
    run = process(sys.executable, "-c", _CYCLE, jobs, path, ads.NOW, repeat=1)
    ours, loaded, matches = json.loads(run.output)
    their_jobs, by_name = their_ads(text), {slot["Name"]: slot for slot in their_slots}
    first_on = {name: their_jobs[job - 1] for job, name in reversed(matches) if name in by_name}
    checked = [job.symmetricMatch(by_name[name]) for name, job in first_on.items()]
    assert checked and all(checked)
    note = (
        f"{len(matches):,} matches; the peer's time is scaled from the matching row;"
        f" the peak memory is {run.memory / loaded:.2f} times that of the loaded ads"
    )
    work = f"`negotiate` {QUEUE:,} jobs on {LARGE_POOL:,} slots"
    return Row(work, _LOOP, ours, seconds_a_pair * QUEUE * LARGE_POOL, run.memory, note=note)


def querying(our_slots, their_slots):
    """The first query includes making the `Pool`. The later ones differ from it and from each other."""
    rng = random.Random(0)
    first, *later = [_constraint(rng) for _ in range(1 + QUERIES)]

    def loop(constraint):
        expression = classad2.ExprTree(constraint)
        return [slot for slot in their_slots if expression.eval(slot) is True]

    pool = classad.Pool(our_slots)
    assert _names(pool.query(first)) == _names(loop(first)) != []
    work, peer = f"a four-clause constraint on {SLOTS:,} loaded ads", "a `classad2` `eval` loop"
    pairs = [
        (timed(lambda: classad.Pool(our_slots).query(first))[0], timed(lambda: loop(first))[0])
        for _ in range(9)  # in turn, so that neither side finds its ads in the processor's cache
    ]
    yield Row(f"{work}: first query", peer, *[sorted(times)[4] for times in zip(*pairs, strict=True)])

    ours, found = timed(lambda: list(map(pool.query, later)))
    theirs, expected = timed(lambda: list(map(loop, later)))
    assert list(map(_names, found)) == list(map(_names, expected))
    note = f"the mean of {QUERIES}, the first of which builds whole columns"
    yield Row(f"{work}: later, different ones", peer, ours / QUERIES, theirs / QUERIES, note=note)


def listing(path):
    options = ["-constraint", _constraint(random.Random(1)), "-af", "Name", "Memory", "State"]
    ours = process(BIN / "classad", "query", path, *options, repeat=3)
    theirs = process(*_command("condor_status"), "-ads", path, *options, repeat=1)
    assert ours.output == theirs.output != ""
    work = f"`classad query` on {LARGE_POOL:,} ads, whole process"
    return Row(work, "`condor_status -ads`", ours.seconds, theirs.seconds, ours.memory, theirs.memory)


def analysing(slots):
    """A job that matches nothing, which is the most work: alone, and as a cluster whose arguments differ."""
    runs = []
    for count in (1, LARGE_POOL):
        submit = slots.with_name(f"{count}.sub")
        submit.write_text(_SUBMIT.format(count), encoding="utf-8")
        runs.append(process(BIN / "classad", "analyze", submit, slots, "--now", ads.NOW, repeat=1))
    one, many = runs
    job = slots.with_name("job.ad")
    job.write_text("".join(classad.write_ads(classad.load_ads(slots.with_name("1.sub")))), encoding="utf-8")
    theirs = process(*_command("condor_q"), "-better-analyze", "-jobads", job, "-slotads", slots, repeat=1)
    rejected = re.search(r"([\d,]+) rejected by the job", one.output)[1].replace(",", "")
    assert f" {rejected} slots are rejected by your job" in theirs.output
    assert many.output.startswith(one.output)
    work = f"`classad analyze` on {SLOTS:,} slots, whole process"
    peer = "`condor_q -better-analyze`"
    yield Row(f"{work}: one job", peer, one.seconds, theirs.seconds, one.memory, theirs.memory)
    work += f": `queue {LARGE_POOL}`"
    yield Row(work, "itself on one job", many.seconds, one.seconds, many.memory, one.memory)


def _constraint(rng):
    return (
        f"Memory >= {rng.randrange(1_000, 100_000)} && Disk > {rng.randrange(10**6, 10**8)}"
        f' && Site != "{rng.choice(ads.SITES)}" && LoadAvg < {rng.uniform(0.5, 8):.3f}'
    )


def _command(name):
    """One of HTCondor's commands by its path, so that it is timed without the pool's namespaces."""
    command = [WITH_POOL, "--no-daemons", "--", "sh", "-c", f"command -v {name}"]
    return "env", "CONDOR_CONFIG=ONLY_ENV", subprocess.check_output(command, text=True).strip()


def _names(slots):
    return [slot["Name"] for slot in slots]
