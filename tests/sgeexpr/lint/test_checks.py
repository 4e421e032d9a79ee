import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgeexpr import Cluster, Request, check, lint_request, lint_script
from sgeexpr.common.diagnostics import Source
from sgeexpr.lint.run import fixed
from tests.recorded import DATA, cases

CLUSTER = Cluster.example()
FIELD = cases("field/requests.jsonl")
REFUSED = {case["id"] for case in cases("field/answers.jsonl") if "id" in case and not case["submitted"]}
NEED_A_CLUSTER = ("-q all.q@bigmem", "-q elm03", "-q default")
# Not called mistakes, but refused by the real qsub for the very reason that we give.
RIGHTLY_REPORTED = (
    "-l h_rt=1:00:00:00",
    "-q @bigmem",
    "-l h=@bigmem",
    "-t 1-250000",
    "-b Y",
    "-U staff",
    "-l gpu=1,m_mem_free=1.000G",
)
SCRIPTS = {
    "07": {"SGE485"},
    "08": {"SGE484"},
    "09": {"SGE105", "SGE109"},
    "11": {"SGE103", "SGE202", "SGE460"},
    "17": {"SGE424"},
    "21": {"SGE102", "SGE109"},
    "23": {"SGE103", "SGE404", "SGE422", "SGE486"},
    "24": {"SGE482"},
    "25": {"SGE106"},
    "29": {"SGE202", "SGE402", "SGE405"},
    "30": {"SGE104"},
}


def serious(diagnostics):
    return {each.code for each in diagnostics if each.severity != "note"}


def lint_text(source):
    return lint_request(Request.from_text(source.text, name=source.name))


def mended(text):
    return fixed(Source("job.sh", text), lint_text).text


@pytest.mark.parametrize("case", FIELD, ids=lambda case: case["id"])
def test_mistakes_are_found_and_correct_requests_are_left_alone(case):
    request = Request.parse(case["args"] + " job.sh")
    found = serious(lint_request(request))
    if case["args"] in NEED_A_CLUSTER:
        assert not found and serious(check(case["args"], CLUSTER).diagnostics) == {"SGE211"}
    elif case["args"].startswith(RIGHTLY_REPORTED):
        assert found and case["id"] in REFUSED
    else:
        assert bool(found) == case["shape"].startswith("mistake")


@pytest.mark.parametrize("path", sorted((DATA / "field/scripts").iterdir()), ids=lambda path: path.name)
def test_scripts(path, tmp_path):
    script = shutil.copy(path, tmp_path / "job.sh")
    found = lint_script(script)
    assert serious(found) == SCRIPTS.get(path.name[:2], set())
    checked = check(Request.from_script(script), None).diagnostics
    assert {each for each in checked if not each.code.startswith("SGE3")} >= set(found)


@pytest.mark.parametrize(
    ("args", "advice"),
    [
        ("-pe smp 12 -l h_vmem=64G", "for 64G in all, write h_vmem=5462M"),
        ("-l 'h_vmem=16 GB'", "write 16G"),
        ("-l h_vmem=1,5G", "write 1.5G"),
        ("-l 'os=rh_[7,8]*'", "brackets list their characters without commas"),
        ("-l h=!elm07,!elm08", 'join the hosts with "&"'),
        ("-l h=!a -l 'hostname=b|c'", "write one hostname=!a&(b|c)"),
        ("-l h_tr=1:0:0", 'did you mean "h_rt"?'),
        ("-l exclusive=yes", "write true"),
        ("-q 'all.q@@rack1|rack2'", "write all.q@@rack1,all.q@@rack2"),
        ("-q 'a.q@n1|b.q@n2'", 'write "a.q@n1,b.q@n2"'),
        ("-q 'a.q, b.q'", 'write "b.q"'),
        ("-q 'all.q@@rack2&@ib'", "name the hosts instead, or list the groups that are wanted"),
        ("-t 1-0", "there are no tasks to run, so do not submit the job"),
        ("-pe smp 2.5", "write a whole number, or FIRST-LAST"),
        ("-l 'os=\"a\"'", "quotes are for the shell: give one pair only"),
        ("job.sh -pe smp 4", "put qsub's options before the script"),
    ],
)
def test_advice(args, advice):
    assert [str(each.fix) for each in lint_request(Request.parse(args))] == [advice]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("-N 01 align reads -cwd", "-N job_01_align_reads -cwd"),
        ("-l h_vmem 4G", "-l h_vmem=4G"),
        ("-l h_vmem=4 GB", "-l h_vmem=4G"),
        ("-l h_vmem=4G h_rt=1:0:0", "-l h_vmem=4G,h_rt=1:0:0"),
        ("-l gpu:1", "-l gpu=1"),
        ("-v A=1 B=2", "-v A=1,B=2"),
        ("-q a.q b.q", "-q a.q,b.q"),
        ("-M a@example.org b@example.org", "-M a@example.org,b@example.org"),
        ("-hold_jid split count -cwd", "-hold_jid split,count -cwd"),
        ("-m b e", "-m be"),
        ("-m be a@example.org", "-m be -M a@example.org"),
        ("-m a@example.org", "-M a@example.org"),
        ("-t 1 - 10", "-t 1-10"),
        ("-t 1-10%5", "-t 1-10 -tc 5"),
        ("-p algae", "-P algae"),
        ("-pe smp=8", "-pe smp 8"),
        ("-pe 8 smp", "-pe smp 8"),
        ("-cwd /srv/run", "-wd /srv/run"),
        ("-V y", "-V"),
        ("-j -cwd", "-j y -cwd"),
        ("-S /usr/bin/env bash", "-S /bin/bash"),
        ("-S /usr/bin/env Rscript", "-S /usr/bin/Rscript"),
        ("-S /bin/bash -l", "-S /bin/bash"),
        ("-o logs/my run.out", '-o "logs/my run.out"'),
        ("h_vmem=4G", "-l h_vmem=4G"),
        ("- cwd", "-cwd"),
    ],
)
def test_one_finding_whose_edit_is_what_was_meant(written, meant):
    text = f"#$ {written}  # a remark\n"
    (finding,) = lint_text(Source("job.sh", text))
    span = finding.fix.span
    edited = text[: span.start] + finding.fix.replacement + text[span.end :]
    assert edited == f"#$ {meant}  # a remark\n"
    assert lint_text(Source("job.sh", edited)) == ()


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("#$ -l h_vmem = 4G", ["error SGE104"]),
        ("#$ -l h_vmem=4GB h_rt=1:0:0", ["error SGE202", "error SGE104"]),
        ("#$ -pe smp 16 -l h_vmem=64G", ["warning SGE401"]),
        ("#$ -pe mpi 16 -l h_vmem=64G", ["note SGE401"]),
        ("#$ -pe smp 16 -l mem_free=64G", ["note SGE401"]),
        ("#$ -pe smp 8 -l h_vmem=32G\n./fit --memory 32G", ["warning SGE401"]),
        ("#$ -l num_proc=8", ["warning SGE423"]),
        ("#$ -l vf=5G,p=4", ["note SGE423"]),
        ("#$ -pe smp 24 -l h_vmem=120G,h_data=5G", []),
        ("#$ -pe smp 16 -l h_vmem=36G,h_data=2G", ["note SGE401"]),
        ("#$ -l nodes=2", ["note SGE422"]),
        ("#$ -t 1-100000", ["note SGE409"]),
        ("#$ -pe smp 4 -l h_vmem=4G\njava -Xmx12g Fit", []),
        ("#$ -pe smp 2 -l h_vmem=4G\njava -Xmx12g Fit", ["warning SGE495"]),
        ("#$ -cwd -V -j y -N a\n#SBATCH -J a\n#SBATCH -p b\n#SBATCH -c 1\n#SBATCH -t 9", []),
        ("#!/usr/bin/Rscript\r\n#$ -S /usr/bin/Rscript\r\n", []),
    ],
)
def test_a_doubt_is_a_note(script, expected):
    assert [f"{each.severity} {each.code}" for each in lint_text(Source("job.sh", script))] == expected


@pytest.mark.parametrize(
    ("directive", "advice"),
    [
        ("-v THREADS=$NSLOTS", "it has a value only once the job runs, so use it in the script's commands"),
        ("-wd $PWD", "write -cwd instead"),
        ("-o $(pwd)/log", "write a relative path, and add -cwd"),
        ("-v PATH=$PATH", "write -v PATH, which passes on the value that it has where qsub runs"),
    ],
)
def test_advice_for_variables(directive, advice):
    assert [str(each.fix) for each in lint_text(Source("job.sh", f"#$ {directive}"))] == [advice]


@pytest.mark.parametrize(
    "script",
    [
        "#$ -pe mpi 256 -l h_vmem=4G",
        "#$ -l h_core=0,h_pmem=1G,gpu=1,gpu_type=80gb,h=node01,highp",
        "#$ -M $USER@example.org\n#$ -wd $HOME/run\n#$ -o 100%jobs",
        "#$ -v A=1,PATH,https_proxy",
        "#$ -cwd\n# -o  is where the log goes\nx=$((1 << n))\n",
        "#$ -cwd\nqsub <<END\n  #$ -N child\nEND\n",
        "#$ -cwd\necho ${SLURM_JOB_ID:-none}\n# was $PBS_JOBID\n",
        "#!/usr/bin/python3\r\n#$ -S /usr/bin/python3\r\nprint()\r\n",
    ],
)
def test_sound_scripts_draw_nothing(script):
    assert lint_text(Source("job.sh", script)) == ()


@pytest.mark.parametrize(
    ("text", "ends"), [("#$ -cwd\r\n./a\r\n", "CR LF"), ("#!/bin/sh\r./a\r", "CR alone")]
)
def test_line_ends_are_named(text, ends):
    (finding,) = lint_text(Source("job.sh", text))
    assert finding.message.startswith(f"lines end in {ends}")


def test_memory_that_is_booked_for_the_job_is_not_multiplied():
    assert "SGE401" not in serious(check("-pe smp 16 -l mem_free=64G", CLUSTER).diagnostics)
    assert "SGE401" in serious(check("-pe smp 16 -l vf=64G", CLUSTER).diagnostics)


@pytest.mark.parametrize(("value", "reported"), [("a[1]", True), ("b", True), ("a?1?", False), ("x", False)])
def test_reserved_characters_in_configured_values(tmp_path, value, reported):
    for host, arch in (("n1", "a[1]"), ("n2", "b|c")):
        (tmp_path / host).write_text(f"hostname {host}\nload_scaling NONE\ncomplex_values arch={arch}\n")
    assert (
        "SGE428" in serious(check(["-l", f"arch={value}"], Cluster.load(tmp_path)).diagnostics)
    ) is reported


@pytest.mark.parametrize(
    ("script", "left"),
    [
        ("#$ -l h_vmem=9,h_rt=9 # sgeexpr: ignore[SGE402]", {"SGE405"}),
        ("#$ -l h_vmem=9,h_rt=9 # sgeexpr: ignore[SGE402, sge405] small on purpose", set()),
        ("# sgeexpr: ignore\n#$ -l h_vmem=9\n#$ -l h_rt=9", {"SGE405"}),
        ("#$ -cwd # sgeexpr: ignore\n#$ -l h_vmem=9", {"SGE402"}),
        ("#$ -l h_vmem=9\n#$ -l h_rt=9\n# sgeexpr: ignore-file[SGE405]", {"SGE402"}),
    ],
)
def test_suppression(script, left):
    assert serious(lint_text(Source("job.sh", script))) == left


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("#$ –l a=1, b = 2 # durée \udce9\r\n", "#$ -l a=1,b=2 # durée \udce9\r\n"),
        ("#$ -pe\u00a0smp 2\n#$ -N “fit”", "#$ -pe smp 2\n#$ -N fit"),
        ("\ufeff#$ -lh_rt=600\n#$TOOL -x\n", "#$ -l h_rt=600\n# $TOOL -x\n"),
        ("#$ -o log.${JOB_ID}.$SGE_TASK_ID\n", "#$ -o log.$JOB_ID.$TASK_ID\n"),
        (
            '#$ -soft -l "a=1" -l "b=2" -cwd\r\n',
            '#$ -soft -l "a=1"\r\n#$ -soft -l "b=2"\r\n#$ -soft -cwd\r\n',
        ),
    ],
)
def test_safe_fixes(before, after):
    assert mended(before) == after


@pytest.mark.parametrize(
    "script",
    ["#$ -l h_vmem=4096,h_rt=10:00", "#$ -l h_rt=600, roughly", "#$ -N “my job”", "#$ -t 0-9", "#$ –mem 4G"],
)
def test_what_needs_a_decision_is_not_fixed(script):
    assert mended(script) == script


PIECES = [
    "#$ ",
    "\n",
    "\r\n",
    " ",
    "-l ",
    "–l ",
    "-o ",
    "-soft ",
    "a=1",
    ",",
    "=",
    '"',
    "“",
    "”",
    "${JOB_ID}",
    "#",
]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_fixing_comes_to_rest(text):
    once = mended("#$ " + text)
    assert not any(each.fix and each.fix.safe for each in lint_text(Source("job.sh", once)))
