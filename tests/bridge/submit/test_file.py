import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bridge
import classad
from bridge.submit.launch import MAX_ARGUMENT_BYTES
from sgeexpr import Cluster, Request
from sgeexpr.request.table import ENTRIES
from tests.bridge.submit.samples import AWKWARD

ARGUMENTS = {
    "-par": "2",
    "-btype": "slot",
    **dict.fromkeys(("-a", "-dl"), "209901010000"),
    **dict.fromkeys(("-l", "-masterl"), "h_rt=60"),
    **dict.fromkeys(("-adds", "-mods"), "l_hard h_rt 60"),
    "-binding": "linear:1",
    "-c": "s",
    "-clears": "l_hard h_rt",
    "-m": "e",
    "-pe": "smp 2",
    "-scope": "global",
    "-t": "1-3",
    "-w": "w",
}
COMPANIONS = {"-c": "-ckpt x", "-hold_jid_ad": "-t 1-2", "-tc": "-t 1-9", "-masterq": "-pe smp 2"}
COMPANIONS |= dict.fromkeys(("-masterl", "-par"), "-pe smp 2")
ALL_WORDS = '""$0"" ""$@""'


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def converted(args="", script="#!/bin/bash\ntrue\n", cluster=None):
    return bridge.translate(Request.from_text(script, args, name="job.sh"), cluster)


def commands(args="", **more):
    lines = converted(args, **more).submit.replace("\\\n    ", "").splitlines()
    return dict(line.partition(" = ")[::2] for line in lines if line and not line.startswith("#"))


def losses(args="", **more):
    return [(entry.code, entry.option) for entry in converted(args, **more).losses]


@pytest.mark.parametrize("name", ENTRIES)
def test_every_option_is_accounted_for(name):
    entry = ENTRIES[name]
    what = " ".join(entry.syntax[0])
    value = ARGUMENTS.get(name) or (
        "y" if what == "y or n" else "1" if "number" in what or name == "-p" else "x"
    )
    command = next(each for each in ("qsub", "qrsh", "qalter") if each in entry.commands)
    line = f"{name} {value * bool(what)} {COMPANIONS.get(name, '')} job.sh"
    translation = bridge.translate(Request.parse(line, command=command))
    end = len(f"{name} {value}")
    entries = [each for each in translation.account if each.span and each.span.start < end]
    assert any(each.fate != "assumption" and each.reason for each in entries)
    assert all(f"# {each}" in translation.submit for each in entries)


def test_overridden_and_cleared_options_are_accounted_for():
    account = converted("-l h_rt=5 -clear -N one -N two -o a.log -o b.log").account
    assert [(entry.option, entry.code) for entry in account if entry.fate == "exact"] == [
        ("-l h_rt=5", "S2C303"),
        ("-clear", "S2C302"),
        ("-N one", "S2C303"),
        ("-N two", "S2C301"),
        ("-o a.log", "S2C303"),
        ("-o b.log", "S2C301"),
    ]


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ("", {"initialdir": "$ENV(HOME)", "output": "job.sh.o$(Cluster)", "error": "job.sh.e$(Cluster)"}),
        ("-cwd -N a -j y -e b", {"initialdir": None, "error": "a.o$(Cluster)", "arguments": '"-l ./job.sh"'}),
        ("-t 5-21:4", {"task_id": "5 + $(Process) * 4", "queue 5": "", "max_idle": None}),
        ("-t 1-9 -tc 2 -e d/", {"max_materialize": "2", "error": "d/job.sh.e$(Cluster).$INT(task_id)"}),
        ("-o '~/$JOB_NAME.$JOB_ID.${JOB_ID}.$X'", {"output": "$ENV(HOME)/job.sh.$(Cluster).${JOB_ID}.$X"}),
        ("-o 'a.$TASK_ID'", {"output": "a.0"}),
        ("-l h_rt=0", {"periodic_remove": "JobStatus == 2 && time() - JobCurrentStartDate > 0"}),
        ("-wd / -i in", {"initialdir": "/", "input": "in"}),
        ("-wd /no/such/folder", {"initialdir": None, "MY.Iwd": '"/no/such/folder"'}),
        ("-V", {"getenv": "*"}),
        ("-v A,B=1", {"getenv": "HOME, USER, LOGNAME, SHELL, A"}),
        ("-h -p -5", {"hold": "true", "priority": "-5"}),
        ("-m e -M a@example.org -M b", {"notify_user": "a@example.org,b"}),
        ("-m ae -M a@example.org,b", {"notification": "Always", "notify_user": "a@example.org,b"}),
        ("-m e", {"notification": "Complete"}),
        ("-m en", {"notification": "Never"}),
        ("-r n", {"periodic_remove": "JobStatus == 1 && NumJobStarts > NumJobCompletions"}),
        ("-l h_rt=1:0:0", {"periodic_remove": "JobStatus == 2 && time() - JobCurrentStartDate > 3600"}),
        ("-a 200001010000", {"deferral_time": None}),
        ("-a 3601021530.07", {"deferral_time": str(int(time.mktime((2036, 1, 2, 15, 30, 7, 0, 0, -1))))}),
        ("-pe mpi 800", {"universe": "parallel"}),
        ("-pe mpi 8 -t 1-2", {"universe": "vanilla", "machine_count": None}),
    ],
)
def test_commands(args, expected):
    found = commands(args)
    assert {name: found.get(name) for name in expected} == expected


def test_run_time_counts_from_a_deferred_start():
    removal = commands("-a 209901010000 -l h_rt=9")["periodic_remove"]
    assert removal.endswith("time() - max({ JobCurrentStartDate,DeferralTime }) > 9")


def test_existing_folder_takes_the_usual_name(here):
    (here / "logs").mkdir()
    assert commands("-cwd -o logs")["output"] == "logs/job.sh.o$(Cluster)"
    assert "S2C324" in converted("-cwd -o other").submit


def test_long_array_is_a_short_file():
    text = converted("-t 1-10000000").submit
    assert len(text) < 3000
    assert text.endswith("queue 10000000\n")
    assert "max_idle" in text


@pytest.mark.parametrize(
    ("args", "first_line", "started"),
    [
        ("", "#!/bin/sh -eu", f"/bin/sh -l -c 'exec {ALL_WORDS}' /bin/sh -eu"),
        ("", "#!/bin/bash -el", "/bin/bash -el"),
        ("", "#!/bin/bash -e -u", "/bin/bash -l"),
        ("", "#!/bin/bash # why", "/bin/bash -l"),
        ("", "#!/bin/csh -f", "/bin/csh -f"),
        ("", "#!/usr/bin/env bash\r", "/usr/bin/env bash -l"),
        ("", "#! /usr/bin/python3", "/usr/bin/python3"),
        ("", "echo", "/bin/sh -l"),
        ("-S /bin/csh", "#!/bin/bash", f"/bin/bash -c 'exec -l {ALL_WORDS}' /bin/csh"),
        ("-S python3", "#!/bin/bash", "/usr/bin/env python3"),
    ],
)
def test_shell(args, first_line, started):
    found = commands(f"-cwd {args}", script=f"{first_line}\n")
    assert f"{found['executable']} {found['arguments'][1:-1]}" == f"{started} ./job.sh"


@pytest.mark.parametrize(
    ("shell", "mode", "args", "first_line", "started"),
    [
        ("/bin/ksh", "posix_compliant", "", "#!/bin/bash -e", "/bin/ksh -l"),
        ("/bin/ksh", "posix_compliant", "-S /bin/dash", "#!/bin/bash -e", "/bin/dash"),
        ("/bin/sh", "posix_compliant", "", "#!/bin/bash -e", "/bin/bash -l"),
        ("/bin/ksh", "unix_behavior", "", "#!/bin/bash -e", "/bin/bash -e"),
        ("/bin/ksh", "unix_behavior", "-S /bin/csh", "#!/bin/bash -e", "/bin/bash -e"),
        ("/bin/ksh", "unix_behavior", "-S /bin/bash", "echo", "/bin/sh"),
    ],
)
def test_shell_of_the_queue(here, shell, mode, args, first_line, started):
    queue = f"qname all.q\nhostlist elm\nseq_no 0\nslots 1\nshell {shell}\nshell_start_mode {mode}\n"
    (here / "queue").write_text(queue)
    found = commands(f"-cwd {args}", script=f"{first_line}\n", cluster=Cluster.load(here / "queue"))
    assert f"{found['executable']} {found['arguments'][1:-1]}" == f"{started} ./job.sh"
    assert f" SHELL={args.removeprefix('-S ') or shell} " in found["environment"]


def test_request_cannot_change_the_variables_that_describe_the_job():
    args = "-v SGE_TASK_ID=7,NSLOTS=2,HOME=/x,TMPDIR=/x,PE=mine,PATH=/opt"
    settings = commands(args)["environment"].strip('"').split()
    assert {"SGE_TASK_ID=undefined", "NSLOTS=1", "PE=mine", "PATH=/opt"} <= set(settings)
    assert not {"HOME=/x", "TMPDIR=/x"} & set(settings)
    assert losses(args) == []


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ("-v A=1", [("S2C326", "the memory")]),
        ("-l h_vmem=1G -V -v A=1 -v B", [("S2C327", "-V"), ("S2C327", "-v A=1")]),
    ],
)
def test_assumptions_about_memory_and_the_environment(args, expected):
    account = converted(args).account
    assert [(each.code, each.option) for each in account if each.code in ("S2C326", "S2C327")] == expected


def test_losses():
    assert losses("-cwd -j y -V -m e -R n -w n -p 0 -terse -hold_jid NONE") == []
    assert losses("-m be -R y -o elm:x -hold_jid a -v a-b=1") == [
        ("S2C402", "-m be"),
        ("S2C451", "-R y"),
        ("S2C403", "-o elm:x"),
        ("S2C452", "-hold_jid a"),
        ("S2C453", "-v a-b=1"),
    ]


def test_what_the_script_needs_of_grid_engine_is_a_loss():
    script = "# qstat $SGE_ROOT\nARC=a; echo $ARC qdel\necho $QUEUE ${SGE_GPU} $SGE_GPU\nid=$(qsub next.sh)\n"
    assert losses(script=script) == [("S2C453", "$SGE_GPU"), ("S2C454", "qsub")]
    assert losses("-l gpu=1", script=script) == [("S2C454", "qsub")]


def fate(commands, **ending):
    job = classad.ClassAd({"ExitBySignal": False, **ending})
    for name, outcome in (("on_exit_hold", "held"), ("on_exit_remove", "done")):
        if name in commands and classad.ExprTree(commands[name]).eval(job) is True:
            return outcome
    return "again" if "on_exit_remove" in commands else "done"


def test_exit_statuses_have_their_meaning_however_they_come_about():
    found = commands()
    assert [fate(found, ExitCode=status) for status in (0, 3, 99, 100)] == ["done", "done", "again", "held"]
    assert [fate(found, ExitCode=earlier, ExitBySignal=True) for earlier in (99, 100)] == ["done", "done"]


def test_a_cluster_can_take_that_meaning_away(here):
    (here / "conf").write_text(
        "#global:\nexecd_spool_dir /x\nqmaster_params FORBID_RESCHEDULE=true,FORBID_APPERROR=false\n"
    )
    found = commands(cluster=Cluster.load(here / "conf"))
    assert [fate(found, ExitCode=status) for status in (99, 100)] == ["done", "held"]


def test_line_ends_that_hide_the_directives_are_a_loss():
    assert losses(script="#!/bin/sh\r#$ -cwd\r#$ -N a\rtrue\r") == [("S2C457", "#$")]
    assert losses(script="#!/bin/sh\r\n#$ -cwd\r\ntrue\r\n") == []


@given(
    st.lists(
        st.sampled_from(AWKWARD) | st.text(st.characters(codec="utf-8", exclude_characters="\0")), max_size=3
    ).map("".join)
)
def test_no_value_adds_a_command_or_a_job(value):
    def shape(value):
        words = ["-cwd", "-v", f"A={value}", "-M", f"a{value}", "-dc", f"a{value}", "job.sh", value]
        request = Request.parse(words)
        if request.diagnostics:
            return None
        text = bridge.translate(request).submit
        assert text.replace("\n", "").isprintable() or not value.isascii()
        (job,) = classad.Submit(text).jobs
        return sorted(name for name in job if name.lower() != "notifyuser")

    assert shape(value) in (shape("plain"), None)


@pytest.mark.parametrize(
    "argument", ["a\0b", "\ud800", "x" * (MAX_ARGUMENT_BYTES + 1)], ids=["NUL", "surrogate", "long"]
)
def test_what_no_job_can_be_given_is_refused(argument):
    with pytest.raises(bridge.Error, match="S2C911"):
        _ = bridge.translate(["job.sh", argument]).submit


@pytest.mark.parametrize(
    ("options", "when"),
    [("-m n -m e", "Complete"), ("-m e -m n", "Never"), ("-m ne", "Never"), ("-m a -m n -m e", "Complete")],
)
def test_no_mail_clears_only_the_letters_so_far(options, when):
    assert f"\nnotification = {when}\n" in bridge.translate(options).submit
