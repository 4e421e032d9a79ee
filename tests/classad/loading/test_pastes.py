import pytest

import classad
from classad import ClassAd
from tests.recorded import DATA

AD = 'MyType = "Machine"\nCpus = 4\n'
REPORT = (DATA / "htcondor/samples/better-analyze.txt").read_text(encoding="utf-8")


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "paste").write_text(text, encoding="utf-8")
        remarks = []
        return list(classad.load_ads(tmp_path / "paste", warn=remarks.append)), "\n".join(remarks)

    return load


@pytest.mark.parametrize(
    ("text", "count", "lines"),
    [
        (f"$ condor_status -long n1\n{AD}\n$ ", 1, "lines 1 and 5"),
        (
            f"[ada@submit ~]$ condor_status -l -const 'A == 1'\n{AD}[ada@submit ~]$ condor_status -l\n{AD}",
            2,
            "1 and 4",
        ),
        (f"(base) ada@submit:~/work$ cat ad\n{AD}", 1, "line 1"),
        (
            f"Hi all,\n\nif I run it, the\nqueue stays idle:\n```\n{AD}```\nAny idea?\n",
            1,
            "lines 1, 3, 4 and 3 more",
        ),
        (f"The slot:\n{AD}What is wrong with it?\n-- \nAda\n", 1, "lines 1, 4 and 6"),
        ('Ada wrote:\n> MyType = "Machine"\n> Cpus = 4\n\nLooks fine.\n', 1, "lines 1 and 5"),
        (
            '$ condor_status -json\n[\n{\n  "MyType": "Machine",\n  "Cpus": 4\n}\n]\n$ exit\n',
            1,
            "lines 1 and 8",
        ),
        ('Here it is:\n[\n  MyType = "Machine";\n  Cpus =\n    4\n]\nThanks, Ada\n', 1, "lines 1 and 7"),
        ("$ condor_status -long\n" + f"{AD}\n" * 20_000, 20_000, "line 1"),
    ],
    ids=range(9),
)
def test_prompts_and_prose_are_passed_over_and_said_to_be(load, text, count, lines):
    ads, remarks = load(text)
    assert ads == [ClassAd({"MyType": "Machine", "Cpus": 4})] * count
    assert f"{lines}, as not part of an ad" in remarks


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"$ cat ad\n{AD}Start = Cpus > 1\n  && HasGpu\n", 5),
        (f"{AD}Start = Has\nGpu\n", 4),
        (f"{AD}Memory is large\nDisk = 1\n", 3),
        (f"Look:\nMemory = 4G\n{AD}", 2),
        ('$ cat ads\n{"Cpus": 4}\n{"Cpus": \n', 4),
        ("Name OpSys Arch\nslot1 LINUX X86_64\n", 1),
    ],
)
def test_what_may_be_a_damaged_ad_is_refused_at_its_own_line(load, text, line):
    with pytest.raises(classad.ClassAdParseError) as caught:
        load(text)
    assert caught.value.line == line


@pytest.mark.parametrize("margin", ["", "    ", "> "])
def test_the_report_of_better_analyze_gives_its_job(load, margin):
    (job,), remarks = load("".join(margin + line for line in f"It says:\n{REPORT}".splitlines(keepends=True)))
    (real,) = [ad for ad in classad.read_ads(DATA / "htcondor/samples/condor_q.long") if ad["ProcId"] == 2]
    assert ClassAd({name: real.lookup(name) for name in job}) == job
    assert len(job) == 10
    assert "only the attributes that the job's Requirements read" in remarks


def test_a_report_of_several_jobs_and_their_status(load):
    job = "The Requirements expression for job 7.00{0} is\n\n    Cpus > {0}\n\n"
    jobs, _ = load(f"{job.format(0)}007.000:  Job is held.\n\n{job.format(1)}")
    assert [(job["JobStatus"], repr(job["Requirements"])) for job in jobs] == [
        (5, "Cpus > 0"),
        (1, "Cpus > 1"),
    ]


def test_a_report_that_is_cut_off_names_the_line(load):
    with pytest.raises(classad.ClassAdParseError, match=r"paste:3:"):
        load("The Requirements expression for job 7.000 is\n\n    (Cpus > 1) &&")


def test_colours_and_no_break_spaces_count_only_inside_strings(load):
    (ad,), _ = load('\x1b[01;31m\x1b[KName\x1b[m\x1b[K = "a\xa0\x1b[m"\nStart\xa0=\xa0Cpus\xa0>\xa01\n')
    assert dict(ad) == {"Name": "a\xa0\x1b[m", "Start": classad.ExprTree("Cpus > 1")}


def test_json_that_has_lost_the_marks_of_its_expressions_draws_a_warning(load):
    assert "read as a string" in load('{"Start": "/Expr(a > 1)/"}')[1]
    assert load(r'{"Start": "\/Expr(a > 1)\/"}')[1] == ""
