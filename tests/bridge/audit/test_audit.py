import json
import sys
from pathlib import Path

import pytest

import bridge
import classad
from bridge.audit import comparison
from bridge.audit.findings import share
from bridge.audit.matchmaking import Matchmaker
from bridge.cli import main
from tests.benchmarks.audit import categories
from tests.sgeexpr.accounting.samples import classic

CLUSTER = {
    "hosts": {"elm": {"arch": "lx-amd64"}, "oak": {"arch": "lx-amd64"}},
    "access_lists": {"owners": ["ann", "@lab"]},
    "pes": {"smp": {}, "mpi": {"allocation_rule": "$fill_up"}},
    "queues": {
        "all.q": {"slots": 8, "pe_list": ["smp", "mpi"], "overrides": {"oak": {"user_lists": ["owners"]}}}
    },
}
# elm is nearly full and has lost half its cores; oak has not been moved.
BUSY_POOL = """
Machine = "elm.example.org"
PartitionableSlot = true
Arch = "X86_64"
OpSys = "LINUX"
Cpus = 1
TotalSlotCpus = 4
Requirements = true

Machine = "oak.example.org"
DynamicSlot = true
Arch = "X86_64"
OpSys = "LINUX"
Cpus = 8
Requirements = true
"""


@pytest.fixture
def audit(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("cluster.json").write_text(json.dumps(CLUSTER))
    Path("pool.ads").write_text(BUSY_POOL)
    Path("scripts").mkdir()

    def audit(*words, format="json", **scripts):
        for name, options in scripts.items():
            Path("scripts", f"{name}.sh").write_text(f"#!/bin/sh\n#$ -cwd {options}\n", encoding="utf-8")
        status = main(["audit", "--cluster", "cluster.json", "--format", format, *words])
        out, err = capsys.readouterr()
        return status, json.loads(out) if format == "json" and out else out, err

    return audit


def results(report):
    return {Path(name).stem: each["result"] for each in report["findings"] for name in each["origins"]}


def test_scripts(audit):
    status, report, _ = audit("scripts", a="", same="", b="-R y", c="-pe smp 9", wide="-pe mpi 12")
    assert results(report) == {"a": "exact", "same": "exact", "b": "lossy", "c": "never", "wide": "lossy"}
    assert (status, report["requests"], report["totals"]["exact"]) == (0, 4, {"requests": 1, "jobs": 2})
    assert {loss["code"]: loss["jobs"] for loss in report["losses"]} == {"S2C208": 1, "S2C451": 1}
    assert audit("--strict", "scripts")[0] == 1


def test_what_breaks_is_told_from_what_differs_a_little(audit):
    scripts = {"waits": "-hold_jid a", "nice": "-p -5", "calls": "\nqalter -p 1 5", "plain": ""}
    status, report, _ = audit("scripts", **scripts)
    assert results(report) == {"waits": "breaks", "calls": "breaks", "nice": "lossy", "plain": "exact"}
    assert (status, [loss["breaks"] for loss in report["losses"]]) == (1, [True, True, False])
    assert results(audit("--shims", "scripts")[1]) == results(report) | {"waits": "exact"}
    for format in ("text", "html"):
        out = audit("scripts", format=format)[1]
        assert "Of 4 jobs, 2 would work in HTCondor and 2 would break or never start." in out
        assert "1 of those that would break would work" in out
        assert out.index("What breaks jobs") < out.index("What differs a little")


DRIVERS = {
    "driver": "a=$(qsub -terse -l h=oak step.sh)\nif true; then qsub -sync y -hold_jid $a -m b -b y true; fi",
    "writer": "cat > $1.job <<END\n#\\$ -t 1-$2 -tc 3\nEND\nqsub $1.job",
    "alterer": "qsub -b y true; qalter -p -1 5",
    "wrong": "qsub -l h_vmem=4GB $1",
}


def test_scripts_that_submit_jobs_are_counted(audit):
    for name, text in DRIVERS.items():
        Path("scripts", f"{name}.sh").write_text(f"#!/bin/sh\n{text}\n")
    report = audit("scripts", step="-pe smp 2")[1]
    assert report["jobs"] == 6
    assert results(report) == dict.fromkeys(DRIVERS, "breaks") | {"step": "exact", "wrong": "rejected"}
    report = audit("--shims", "--user", "ann", "scripts")[1]
    found = {each["request"]: each for each in report["findings"]}
    assert {request: each["result"] for request, each in found.items()} == {
        "-cwd -pe smp 2": "exact",
        "-cwd -pe smp 2 -terse -l h=oak": "exact",
        "-sync y -m b -b y": "lossy",
        "-tc 3": "unknown",
        "-b y": "breaks",
        "-l h_vmem=4GB": "rejected",
    }
    (mail,) = found["-sync y -m b -b y"]["losses"]
    assert (mail["span"]["file"], mail["span"]["line"]) == (str(Path("scripts/driver.sh")), 3)


def test_a_job_whose_script_is_not_found_is_not_called_exact(audit):
    Path("scripts/any.sh").write_text('#!/bin/sh\nqsub -cwd "$1"\n')
    Path("scripts/mentions.sh").write_text("#!/bin/sh\necho run qsub yourself\n")
    assert results(audit("scripts")[1]) == {"any": "breaks"}
    assert results(audit("--shims", "scripts")[1]) == {"any": "unknown"}


def test_the_sites_own_losses_are_shown(audit):
    queues = {"all.q": {"slots": 8, "h_cpu": "1:00:00"}}
    Path("cluster.json").write_text(json.dumps(CLUSTER | {"queues": queues}))
    assert "h_cpu of all.q" in [loss["option"] for loss in audit("scripts", a="")[1]["site_losses"]]
    for format in ("text", "html"):
        assert "h_cpu of all.q" in audit("scripts", format=format)[1]


def test_a_job_that_spans_hosts_needs_a_dedicated_scheduler(audit):
    report = audit("--slots", "pool.ads", "scripts", wide="-pe mpi 4")[1]
    assert [(each["result"], "DedicatedScheduler" in each["reason"]) for each in report["findings"]] == [
        ("nowhere", True)
    ]
    Path("pool.ads").write_text('DedicatedScheduler = "DedicatedScheduler@elm"' + BUSY_POOL)
    assert results(audit("--slots", "pool.ads", "scripts")[1]) == {"wide": "different"}


@pytest.mark.parametrize("name", ["old", "link", "scripts/a.sh", "pool.ads", "cluster.json", "defaults"])
def test_the_output_never_replaces_an_input(audit, name):
    Path("old").write_text(classic())
    Path("link").symlink_to("old")
    Path("defaults").write_text("-cwd\n")
    audit("scripts", a="")
    before = Path(name).read_bytes()
    words = ("--slots", "pool.ads", "--defaults", "defaults", "--force", "--output", name, "old", "scripts")
    status, _, err = audit(*words)
    assert (status, "also an input" in err, Path(name).read_bytes()) == (2, True, before)


def test_a_file_named_in_two_ways_counts_once(audit):
    assert audit("scripts", str(Path("scripts/a.sh").absolute()), a="")[1]["jobs"] == 1


def test_real_slots_count_as_empty(audit):
    scripts = {"a": "-pe smp 4", "b": "-pe smp 8", "c": "-l h=elm", "d": "-q no.q", "wide": "-pe mpi 5"}
    status, report, _ = audit("--slots", "pool.ads", "scripts", **scripts)
    assert results(report) == {
        "a": "different",
        "b": "nowhere",
        "c": "exact",
        "d": "rejected",
        "wide": "nowhere",
    }
    different = next(each for each in report["findings"] if each["result"] == "different")
    assert (status, different["hosts"]["only_grid_engine"]) == (1, ["oak"])
    assert {each["reason"] for each in report["findings"]} > {
        "the pool has no slot of these hosts",
        "elm fails TARGET.Cpus >= RequestCpus",
        "the matching slots hold 4 of its 5 machines",
    }


def test_accounting_records_are_judged_for_their_owners(audit):
    owners = [("ann", "staff"), ("ben", "staff"), ("cy", "lab"), ("cy", "lab"), ("di", "staff")]
    Path("old").write_text("".join(classic(category="-l h=oak", owner=o, group=g) for o, g in owners))
    report = audit("old")[1]
    assert [(each["result"], each["jobs"], each["origins"]) for each in report["findings"]] == [
        ("exact", 3, ["ann", "cy"]),
        ("never", 2, ["ben", "di"]),
    ]
    assert report["requests"] == 1
    for format in ("text", "html"):
        assert "5 of the jobs come from accounting records" in audit("old", format=format)[1]


def test_several_processes_find_the_same(audit, monkeypatch):
    monkeypatch.setattr(comparison, "BATCH", 3)
    Path("old").write_text("".join(classic(category=f"-pe smp {slots}") for slots in range(1, 12)))
    assert audit("--processes", "2", "old") == audit("--processes", "1", "old")


def test_goes_on_past_what_it_cannot_read(audit):
    Path("noise").write_bytes(bytes(range(256)))
    Path("empty").mkdir()
    Path("scripts/accounting").write_text(classic() + "cut:short\n")
    status, report, err = audit("none", "noise", "empty", "scripts", a="")
    assert (status, report["jobs"]) == (1, 2)
    assert all(
        name in err for name in ("none: No such", "noise: holds no", "empty: holds no", "accounting:2")
    )
    assert audit("none")[0] == 2


def test_bad_slots_file(audit):
    assert audit("--slots", "none", "scripts", a="")[0] == 2
    for text in ("Machine = (", 'Owner = "ann"'):
        Path("bad.ads").write_text(text)
        with pytest.raises(SystemExit, match="2"):
            audit("--slots", "bad.ads", "scripts")


@pytest.mark.parametrize("format", ["text", "html"])
def test_users_text_stays_text(audit, format):
    out = audit("--all", "scripts", format=format, a="-ac x</script>\x1b[31m")[1]
    assert "\x1b" not in out
    assert ("&lt;/script&gt;" if format == "html" else "</script>") + "\\x1b[31m" in out


def test_page_stands_alone_and_replaces_nothing(audit):
    words = ("--slots", "pool.ads", "--output", "page.html", "scripts")
    assert audit(*words, format="html", a="", b="-pe smp 8")[0] == 1
    page = Path("page.html").read_text(encoding="utf-8")
    assert "1 would break or never start" in page
    assert not any(mark in page for mark in ("src=", "http", "<script", "@import", "<link"))
    assert audit(*words, format="html", c="")[0] == 2
    assert Path("page.html").read_text(encoding="utf-8") == page


def test_progress_is_shown_on_a_terminal(audit, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    assert "Comparing requests" in audit("scripts", a="")[2]


def test_many_jobs_at_once_match_as_each_alone(campus):
    slots = bridge.slot_ads(campus)
    jobs = [
        bridge.translate(words.split(), campus, user="bob").job_ad for words in categories(len(slots) + 20)
    ]
    pool = classad.Pool(slots)
    positions = {id(slot): position for position, slot in enumerate(slots)}
    expected = [sorted(positions[id(slot)] for slot in pool.matches(job)) for job in jobs]
    assert list(Matchmaker(slots).matches(jobs)) == expected
    assert len(set(map(tuple, expected))) > 10


def test_shares_do_not_round_to_all_or_nothing():
    assert [share(part, 10**6) for part in (0, 1, 999_999, 10**6)] == ["0.0%", "<0.1%", ">99.9%", "100.0%"]
