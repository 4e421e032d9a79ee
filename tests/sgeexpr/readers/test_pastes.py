"""Output as people paste it into a mail or a web form, whole or in pieces."""

import html
import re
import textwrap

import pytest

from sgeexpr import Cluster, DumpError, why
from sgeexpr.model import Fact
from tests.sgeexpr.accounting.samples import classic
from tests.sgeexpr.readers.samples import QSTAT_HEADER, codes, host, read, recorded, row
from tests.sgeexpr.readers.test_jobs import DETAILS, JOBS, RESERVATIONS, SUMMARY

PASTED_AS = {
    "indented": lambda text: re.sub("(?m)^(?=.)", "    ", text),
    "quoted": lambda text: re.sub("(?m)^(?=.|\n)", "> ", text),
    "quoted twice": lambda text: re.sub("(?m)^(?=.)", ">> ", text).replace("\n\n", "\n>>\n"),
    "fenced": lambda text: f"```console\n[ann@login ~]$ qstat\n{text}```\n",
    "fenced on the same lines": lambda text: f"```{text.rstrip()}```\n",
    "in a list item": lambda text: "1. I ran this:\n\n" + re.sub("(?m)^(?=.)", "   ", f"```\n{text}```\n"),
    "between quotes": lambda text: f"'''\n{text}'''\n",
    "as inline code": lambda text: f"`{text.rstrip()}`\n",
    "as HTML": lambda text: f"<pre><code>{html.escape(text.rstrip())}</code></pre>\n",
    "with HTML's line breaks": lambda text: text.replace("\n", "<br>\n"),
}
REASONS = DETAILS[DETAILS.index("scheduling info") :]
SHORT_DETAILS = "job_number:    77\njob_name:      align\n" + REASONS
ENDING = "failed       37  : at a limit\nexit_status  137\nru_wallclock 3601s\nmaxvmem      1.5G\n"


def facts(found):
    states = [(str(each), each.state, each.slots_used) for each in found.instances]
    hosts = [(name, dict(each.load), dict(each.left)) for name, each in found.exec_hosts.items()]
    named = found.jobs, found.reservations, found.queue_summaries, found.quota_sets, list(found.complexes)
    return *named, states, hosts, list(Cluster._of(found).finished()), codes(found)


def wrapped(text):
    lines = (
        textwrap.wrap(line, 66, break_long_words=False, break_on_hyphens=False) for line in text.splitlines()
    )
    return "".join(" \n".join(parts) + "\n" for parts in lines)


@pytest.mark.parametrize("form", PASTED_AS)
@pytest.mark.parametrize(
    "text",
    [DETAILS, JOBS, RESERVATIONS, SUMMARY, QSTAT_HEADER + row("q@n1", "d"), host("elm"), classic() + "\n"]
    + [
        recorded(name)
        for name in ("qhost.txt", "qstat-r.xml", "qconf-sc.txt", "qconf-srqs.txt", "qacct-j.txt")
    ],
    ids=lambda text: text.strip("=\n")[:9],
)
def test_a_paste_reads_as_the_output_alone(text, form):
    before, after = (
        "Hi all,\n\nMy job does not start. It has\nwaited since Monday:\n\n",
        "\nAny ideas?\n\nAnn\n",
    )
    assert facts(read(before, PASTED_AS[form](text), after)) == facts(read(text))
    assert codes(read(text)) == []


def test_a_paste_that_lost_its_indentation_and_some_lines():
    text = (
        re.sub(r"(?m)^ +", "", DETAILS)
        .replace("script_file", "...\n\nscript_file")
        .replace("ar_id", "[...]\nar_id")
    )
    assert read(text).jobs == read(DETAILS).jobs


@pytest.mark.parametrize(("prompt", "id"), [("$ qstat -j 77 | grep error\n", "77"), ("", "?")])
def test_a_piece_of_qstat_j_gives_its_reason_and_no_request(prompt, id):
    found = read(prompt, "error reason    1:      can't chdir to /gone\n")
    assert [(job.id, job.errors, job.words) for job in found.jobs] == [(id, ("can't chdir to /gone",), None)]
    assert codes(found) == ["SGE503"]


@pytest.mark.parametrize(
    "damage",
    [
        wrapped,
        lambda text: textwrap.indent(wrapped(text), "> "),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: textwrap.indent(text, "    ").lstrip(),
        lambda text: re.sub(r'"(.*?)"', "\u201c\\1\u201d", text),
    ],
    ids=["wrapped", "wrapped and quoted", "double spaced", "selected from its first letter", "curly quotes"],
)
@pytest.mark.parametrize(
    "text",
    [SHORT_DETAILS, JOBS, SUMMARY, *map(recorded, ("qstat-f.txt", "qhost.txt"))],
    ids=["qstat -j", "qstat", "qstat -g c", "qstat -f", "qhost"],
)
def test_what_a_mail_program_does_is_undone(text, damage):
    assert facts(read(damage(text))) == facts(read(text))


def test_a_prompt_is_not_the_rest_of_a_row():
    assert read(JOBS, "ann@login:~$\n").jobs == read(JOBS).jobs


def test_the_lines_after_a_mended_block_keep_their_numbers():
    text = wrapped(JOBS) + "\nx=1\n"
    assert [each.span.line for each in read(text).diagnostics] == [text.count("\n")]


def test_a_value_that_the_terminal_broke():
    resources = f"hard resource_list:         os={'x' * 40},h_vm\nem=4G\n"
    (job,) = read("job_number:    77\n", resources, "job_name:      align\n").jobs
    assert job.resources == {"os": "x" * 40, "h_vmem": "4G"}


@pytest.mark.parametrize("dots", ["", "...\n", "      [...]\n"])
def test_reasons_without_their_label(dots):
    first, second = REASONS.removeprefix("scheduling info:").splitlines(keepends=True)
    found = read("$ qstat -j 77 | tail -2\n", first, dots, second)
    assert found.jobs[0].scheduling_info == read(DETAILS).jobs[0].scheduling_info


@pytest.mark.parametrize("cells", ["16 0.50", "16 2 8 16 0.50"])
def test_rows_of_qhost_without_their_heading(cells):
    found = read(f"$ qhost -F gpu | grep -A1 elm\nelm lx-amd64 {cells} 62.5G 1.2G 4.0G 0.0\nhc:gpu=2\n")
    assert Fact.HOST_NAMES in found.missing
    elm = found.exec_hosts["elm"]
    assert (elm.load["num_proc"], elm.load["mem_total"], dict(elm.left)) == ("16", "62.5G", {"gpu": "2"})


@pytest.mark.parametrize(
    "start",
    [
        "$ qacct -j 77 | grep -E 'failed|exit|wall|maxv'\n",
        "jobname      align\njobnumber    77\n...\n",
        "qname        all.q\nhostname     elm\nowner        ann\njobnumber    77\n[snip]\n",
    ],
)
def test_some_lines_of_qacct_tell_how_a_job_ended(start):
    cluster = Cluster._of(read(start, ENDING))
    assert [(each.job, each.cause) for each in why(cluster)] == [("77", "time_limit")]
    assert codes(cluster) == []


def test_exit_codes_alone_are_put_into_words():
    cluster = Cluster._of(read("$ qacct -j 77 | grep -e fail -e exit\n", ENDING.partition("ru_")[0]))
    for [answer] in (why(cluster), why(Cluster.from_dict(cluster.to_dict()), 77)):
        assert (answer.job, answer.cause, answer.advice) == ("77", "failed", ("qacct -j 77",))
        assert "killed at a limit (failed 37: qmaster enforced" in answer.message


@pytest.mark.parametrize(
    ("text", "problem"), [("maxvmem  2G\n", "lacks exit_status"), (ENDING * 2, "several")]
)
def test_a_piece_of_qacct_that_tells_nothing_is_named(text, problem):
    with pytest.raises(DumpError, match=problem):
        read(text)


def test_the_reasons_with_which_qsub_refuses():
    reason = 'cannot run in PE "smp" because it only offers 0 slots'
    found = read(f"Unable to run job: Job 7 {reason}\nverification: no suitable queues\nExiting.\n")
    assert (found.jobs[0].scheduling_info, codes(found)) == ((reason,), [])


@pytest.mark.parametrize(
    "line", ["6. qconf -sp smp", "- then i tried this", "\u4f5c\u4e1a\u4e00\u76f4\u6392\u961f"]
)
def test_lists_and_other_languages_draw_no_warning(line):
    assert codes(read(JOBS, f"{line}\n", SUMMARY)) == []


@pytest.mark.parametrize(("option", "cause"), [("v", "never"), ("p", "full")])
def test_what_a_refusal_means_depends_on_the_option(option, cause):
    reason = '(-l h_vmem=64G) cannot run at host "n1" because it offers only hc:h_vmem=31.000G'
    pasted = read(f"$ qsub -w {option} job.sh\nUnable to run job: Job 7 {reason}\n")
    assert [each.cause for each in why(Cluster._of(pasted))] == [cause]


def test_the_run_time_of_a_piece_may_follow_from_its_times():
    times = "start_time   Fri Jan 24 08:41:42 2025\nend_time     Fri Jan 24 20:41:43 2025\n"
    [record] = Cluster._of(read(times, "failed       100\nexit_status  137 # 128 + 9\n")).finished()
    assert (record.ru_wallclock, record.failed, record.exit_status) == (43201, 100, 137)


def test_a_record_that_is_cut_after_its_run_time():
    whole = "\n".join(recorded("qacct-j.txt").split("\n")[:20]) + "\n"
    [record] = Cluster._of(read(whole)).finished()
    assert record[:13] == next(Cluster._of(read(recorded("qacct-j.txt"))).finished())[:13]


@pytest.mark.parametrize(
    ("event", "failure", "cause"),
    [
        (
            "Aborted",
            "failed assumedly after job because:\njob 77.1 died through signal KILL (9)\n",
            "time_limit",
        ),
        (
            "Set in error state",
            "failed changing into working directory because:\ncan't chdir to /gone\n",
            "error",
        ),
    ],
)
def test_the_mail_that_grid_engine_sends(event, failure, cause):
    mail = (
        f"Job 77 (align) {event}\n Exit Status      = 137\n Signal = KILL\n User             = ann\n"
        " Start Time       = 01/02/2020 10:00:00\n End Time         = 01/02/2020 12:00:01\n"
        f" Max vmem         = NA\n{failure}"
    )
    cluster = Cluster._of(read(mail))
    assert ([(each.job, each.cause) for each in why(cluster)], codes(cluster)) == ([("77", cause)], [])
