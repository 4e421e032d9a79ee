import json
from dataclasses import replace

import pytest

from sgeexpr import Cluster, Error, Step, check
from sgeexpr.cli import main


def reason(report):
    return next(found for found in report.diagnostics if found.code in ("SGE301", "SGE302"))


def test_memory_booked_for_each_slot():
    cluster = Cluster.from_dict(
        {
            "complexes": {"h_vmem": {"consumable": True}},
            "hosts": {"a": {"h_vmem": "512G"}, "b": {"h_vmem": "512G"}, "c": {"h_vmem": "64G"}},
            "pes": ["smp"],
            "queues": {"all.q": {"slots": 32, "pe_list": ["smp"]}},
        }
    )
    report = check("-pe smp 16 -l h_vmem=64G", cluster)
    found = reason(report)
    assert (
        found.message == "the job can never run: h_vmem=64G on 16 slots books 1T (64G for each slot); "
        "the largest host has 512G"
    )
    assert (found.span.text, found.fix.replacement) == ("h_vmem=64G", "h_vmem=4G")
    assert [each.summary for each in report.suggestions] == [
        "h_vmem=4G fits on 3 hosts",
        "-pe smp 8 fits on 2 hosts",
    ]


@pytest.mark.parametrize(
    ("user", "args", "message", "advice"),
    [
        (
            "bob",
            "-l gpu=1,h_rt=60,arch=lx-arm64",
            "-l gpu=1 and -l arch=lx-arm64 can each be met, but not together; "
            "with -l gpu=1, arch on offer is lx-amd64",
            "arch=lx-amd64 fits on 5 hosts",
        ),
        (
            "alice",
            "-l gpu=8",
            "the quota gpu_share/2 (gpu=4) does not allow -l gpu=8",
            "gpu=4 fits on 2 hosts",
        ),
        (
            "carol",
            "-q chem.q",
            "every queue instance that meets -q chem.q takes only jobs of certain projects",
            "-P chem_sim fits on 3 hosts",
        ),
        (
            "alice",
            "-q Maint.q",
            "every queue instance that meets -q Maint.q is disabled",
            "-q all.q fits on 24 hosts now",
        ),
        (
            "alice",
            "-pe mpi_4 6",
            "-pe mpi_4 6 cannot be met, as each host gets exactly 4 slots",
            "-pe mpi_4 4 fits on 12 hosts",
        ),
        (
            "erin",
            "-pe mpi 4",
            "the access lists of the parallel environment mpi shut out erin",
            "-pe mpi_4 4 fits on 12 hosts",
        ),
    ],
)
def test_the_reason_and_the_nearest_request(campus, user, args, message, advice):
    groups = ["guests"] if user == "erin" else ["chem"] if user == "carol" else []
    found = reason(check(args, campus, user=user, groups=groups))
    assert (found.message.partition(": ")[2], str(found.fix)) == (message, advice)


@pytest.mark.parametrize(
    ("args", "advice"),
    [
        ("-l tmem=4G", "the sizes that this cluster books are h_vmem, scratch and virtual_free"),
        ("-l walltime=1:0:0", '"walltime" is a resource of PBS and Torque; Grid Engine has -l h_rt=HOURS:'),
        ("-l h_vmem=1,5G", 'the comma ends "h_vmem=1", and "5G" is read as a resource; write 1.5G'),
        ("-l h=elm01|elm02", "leaving out h fits"),
        ("-l os=rocky8", "os=rocky_9.2 fits"),
    ],
)
def test_one_mistake_draws_one_finding_with_advice(campus, args, advice):
    (found,) = check(args, campus, user="alice", groups=["staff"]).diagnostics
    assert str(found.fix).startswith(advice)


def test_steps_and_conflict(campus):
    report = check("-l gpu=1,h_rt=60,arch=lx-arm64", campus, user="bob")
    assert report.conflict == ("-l gpu=1", "-l arch=lx-arm64")
    assert report.steps == (
        Step("-l gpu=1", 9, 9, "at most 8"),
        Step("-l h_rt=60", 77, 9, "unlimited"),
        Step("-l arch=lx-arm64", 3, 0, "lx-amd64"),
    )


def test_several_changes_add_up(campus):
    report = check("-q highmem.q -l os=rh_9", campus, user="alice")
    assert str(report.suggestions[0]) == "-q highmem.q -l highmem=true"


@pytest.mark.parametrize(
    ("args", "meant"),
    [
        ("-l h_vmen=1G", "h_vmem"),
        ("-q al.q", "all.q"),
        ("-q all.q@@rak1", "@rack1"),
        ("-q all.q@rack1", "@rack1"),
        ("-q all.q@bigmem", "@bigmem"),
        ("-q node01", "*@node01"),
        ("-l vmem=1G", "h_vmem"),
        ("-l mfree=1G", "mem_free"),
        ("-pe SMP 2", "smp"),
        ("-P astr", "astro"),
        ("-l h=bigmen1", "bigmem1"),
    ],
)
def test_did_you_mean(campus, args, meant):
    report = check(args, campus)
    assert report.verdict == "rejected"
    assert meant in [found.fix.replacement for found in report.diagnostics if found.fix]


@pytest.mark.parametrize(
    ("words", "status", "verdict"),
    [(["-l", "gpu=1"], 0, "now"), (["--job", "5"], 1, "never"), (["-l", "nosuch"], 1, "rejected")],
)
def test_the_command(capsys, words, status, verdict):
    assert main(["check", "--cluster", "example", "--no-defaults", "--format", "json", *words]) == status
    assert json.loads(capsys.readouterr().out)["verdict"] == verdict


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["-l", "mem_free=1G"], "qselect sees no load values that change"),
        (["-l", "arch=lx*,os=plan9"], "no queue instance meets -l os=plan9"),
        (["-q", "al.q"], 'did you mean "all.q"?'),
    ],
)
def test_qselect_says_why_it_lists_nothing(capsys, words, reason):
    assert main(["qselect", "--cluster", "example", *words]) == 1
    assert reason in capsys.readouterr().err


def test_a_job_that_runs_already(capsys):
    main(["check", "--cluster", "example", "--job", "1"])
    assert "job 1 is running" in capsys.readouterr().err


def test_a_job_that_waits_is_past_the_limits_on_new_jobs(capsys, monkeypatch):
    full = replace(Cluster.example(), settings={"max_jobs": "5"})
    monkeypatch.setattr(Cluster, "load", lambda *_, **__: full)
    for words, verdict in ((["--job", "5", "--alter", "-l arch=lx-amd64"], "now"), ([], "later")):
        main(["check", "--cluster", "example", "--no-defaults", *words])
        assert capsys.readouterr().out.startswith(verdict)


def test_a_job_that_waits_although_there_is_room(capsys, monkeypatch):
    cluster = Cluster.example()
    jobs = tuple(job._replace(words=()) if job.id == "5" else job for job in cluster.jobs)
    monkeypatch.setattr(Cluster, "load", lambda *_, **__: replace(cluster, jobs=jobs))
    assert main(["check", "--cluster", "example", "--job", "5"]) == 0
    assert "job 5 waits although there is room" in capsys.readouterr().err


@pytest.mark.parametrize(("other", "taken"), [("b.east.example", "true"), ("a.west.example", "false")])
def test_the_note_on_a_missing_bootstrap_file_says_what_was_taken(tmp_path, other, taken):
    (tmp_path / "names").write_text(f"all.q@a.east.example\nall.q@{other}\n")
    messages = [found.message for found in check("", Cluster.load(tmp_path)).diagnostics]
    assert f"the dump has no bootstrap settings, so ignore_fqdn is taken to be {taken}" in messages


@pytest.mark.parametrize(
    ("args", "first"),
    [
        ("-l os=plan9", "leave out os=plan9"),
        (
            "-q all.q -pe smp 8 -l h_vmem=16G",
            "change h_vmem=16G to h_vmem=2G (16G shared among 8 slots)",
        ),
        ("-q all.q@node01 -pe smp 16 -l h_vmem=4G", "change h_vmem=4G to h_vmem=3968M"),
        (
            "-pe smp 16 -l h_vmem=256G",
            "change h_vmem=256G to h_vmem=16G (256G shared among 16 slots) and add",
        ),
        ("-l gpu=8,h_rt=200:00:00", "change gpu=8 to gpu=4 and change h_rt=200:00:00 to h_rt=96:00:00"),
    ],
)
def test_a_suggestion_shows_the_change(campus, args, first):
    assert check(args, campus, user="alice").suggestions[0].instruction.startswith(first)


@pytest.mark.parametrize(
    ("args", "kept"),
    [
        ("-l gpu=8,h_rt=200:00:00", ["gpu=", "h_rt="]),
        ("-q gpu.q -l h_rt=999:00:00", ["gpu.q", "h_rt="]),
        ("-q all.q@sun2 -pe smp 2 -l scratch=1G", ["-pe", "scratch="]),
    ],
)
def test_no_suggestion_takes_away_what_the_job_needs(campus, args, kept):
    suggestions = check(args, campus, user="alice").suggestions
    assert suggestions
    assert all(text in str(each) for each in suggestions for text in kept)


@pytest.mark.parametrize("args", ["-l gpu=99", "-l nosuch", "-q Maint.q", "-pe smp 4", "-pe mpi 64"])
def test_a_report_prints_as_the_command_does(capsys, args):
    main(["check", "--cluster", "example", "--no-defaults", "--user", "alice", *args.split()])
    printed = capsys.readouterr()
    assert printed.out == f"{check(args, Cluster.example(), user='alice')}\n"
    assert "<command line>" not in printed.err


def test_the_list_is_of_the_instances_that_the_first_line_counts(campus):
    first, *listed, more = str(check("-pe smp 4", campus, user="alice")).splitlines()
    assert first == "now: the job fits 35 queue instances, and could start now"
    assert (len(listed), more) == (5, "  and 30 more (see --all)")


def test_a_rule_of_the_site_is_a_row_in_plain_words(campus):
    report = check("-q chem.q", campus, user="carol", groups=["chem"])
    assert report.steps[-1].condition == "no -P"
    assert "takes jobs that have no project" in str(report)


@pytest.mark.parametrize(("args", "code"), [("-l gpu=99", "SGE301"), ("-l nosuch", "SGE201")])
def test_a_hopeless_report_raises(campus, args, code):
    report = check(args, campus)
    assert not report.ok
    with pytest.raises(Error) as raised:
        report.raise_for_errors()
    assert [each.code for each in raised.value.diagnostics] == [code]


def test_a_job_that_must_wait_is_ok(campus):
    report = check("-q Maint.q", campus, user="alice")
    assert (report.verdict, report.ok, report.raise_for_errors()) == ("later", True, None)


@pytest.mark.parametrize("has_qstat", [True, False])
def test_the_live_cluster_is_offered_where_there_is_one(capsys, monkeypatch, tmp_path, has_qstat):
    if has_qstat:
        (tmp_path / "qstat").touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    main(["check", "--no-defaults", "-l", "h_rt=600"])
    assert ("--cluster live" in capsys.readouterr().err) == has_qstat


def test_a_job_that_is_not_in_the_dump(capsys):
    assert main(["check", "--cluster", "example", "--job", "99"]) == 2
    assert "qstat -j 99" in capsys.readouterr().err


@pytest.mark.parametrize(("awaited", "is_warned"), [("5", True), ("stuck", True), ("1", False)])
def test_a_dependency_on_a_job_that_can_never_run(awaited, is_warned):
    report = check(["-hold_jid", awaited], Cluster.example(), user="alice")
    assert report.verdict == "later"
    assert ("SGE330" in [each.code for each in report.diagnostics]) == is_warned


def test_no_job_starts_where_every_instance_is_disabled(tmp_path):
    (tmp_path / "paste").write_text(
        "queuename    qtype resv/used/tot. load_avg arch      states\n"
        "-----------------------------------------------------------\n"
        "all.q@n1     BI    0/0/16         0.10     lx-amd64  d\n"
    )
    report = check("-l h_vmem=2G", Cluster.load(tmp_path))
    assert (report.verdict, report.reason) == ("later", "every queue instance is disabled")
