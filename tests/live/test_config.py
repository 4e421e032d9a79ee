"""Configuration and submit files that no recording holds, put to condor_config_val and condor_submit."""

import json
import os
import random
import re
import subprocess
import sys

import classad
from classad.linter.codes import catalogue
from classad.linter.config import misspelt_setting
from classad.macros.templates import TEMPLATES
from classad.submit import vocabulary
from tests.classad.macros.answers import answer, recorded_answer
from tests.recorded import TOOLS, WITH_POOL

COUNT = int(os.environ.get("LIVE_CONFIG_CASES", 120))

# A value names only macros further down the alphabet, or itself: HTCondor hangs on a cycle.
VALUE_PIECES = [
    "1",
    "2 + 3",
    "w",
    " ",
    "/d/f.x",
    '"q"',
    "#",
    ":",
    "\\\n ",
    "$$(M)",
    "$",
    "$(NONE)",
    "$(N:4, 5)",
]
REFERENCES = ["$(@)", "$(@:7)", "$(N:$(@))", "$Fnx(@)", "$Fp(@)", "$SUBSTR(@,1)", "$INT(@)", "$STRING(@)"]
CONDITIONS = ["true", "0", "defined B", "! defined C", "version >= 9.1", "version < 24.0.3", "$(N:no)"]
COMMANDS = {
    "universe": ["vanilla", "local", "Vanilla"],
    "requirements": ["a || b", 'Arch == "x"', "TARGET.Cpus > 2 && foo", "HasFileTransfer", "OpSysName =?= 1"],
    "rank": ["Memory", "-KFlops", "$(Process)"],
    "request_cpus": ["1", "4", "n + 1", "$INT(Size)"],
    "request_memory": ["1", "1.5 GB", "300k", "0", "undefined", "2 * $(Size)", "4GiB"],
    "request_disk": ["1", "10M", "0", "undefined"],
    "request_gpus": ["0", "2"],
    "request_foo": ["0", "3", '"x.*"'],
    "require_gpus": ["Capability > 7", "a || b"],
    "gpus_minimum_memory": ["4G", "900"],
    "should_transfer_files": ["yes", "NO", "if_needed"],
    "transfer_input_files": ["a, b", "https://h/x", "osdf:///x, c"],
    "container_image": ["docker://d", "i.sif"],
    "max_retries": ["0", "5"],
    "retry_until": ["3", "ExitCode > 1"],
    "on_exit_remove": ["a ? b : c", "a && b"],
    "arguments": ["a  b", '"a \'b c\' ""d"""', "$(Item) $(Step)"],
    "concurrency_limits": ["B:2, a"],
    "+Note": ['"$(Item)/$(Row)"', "$(Size:1) * 2", "{1, 2.5}"],
    "Size": ["2", "$(Process) + 1"],
}
QUEUES = [
    "queue",
    "queue 2",
    "queue in (a, b)",
    "queue 2 Item in [1:] (a b c)",
    "queue Item from (\nx y\nz\n)",
]
ATTRIBUTES = [
    "Requirements",
    "Rank",
    "RequestCpus",
    "RequestMemory",
    "RequestDisk",
    "RequestGPUs",
    "Requestfoo",
    "RequireGPUs",
    "ShouldTransferFiles",
    "TransferInput",
    "OnExitRemove",
    "JobMaxRetries",
    "Args",
    "ConcurrencyLimits",
    "Note",
    "ProcId",
]


def assignment(rng):
    position = rng.randrange(4)
    name, later = "ABCD"[position], "BCDE"[position:]
    references = [reference.replace("@", rng.choice(later)) for reference in REFERENCES]
    value = "".join(rng.choices([*VALUE_PIECES, *references, f"$({name})"], k=rng.randint(0, 4)))
    return f"{rng.choice([name, name.lower()])} = {value}\n"


def config_case(rng):
    parts = [assignment(rng) for _ in range(6)]
    parts[3] = f"if {rng.choice(CONDITIONS)}\n{parts[3]}\nelse\n{assignment(rng)}\nendif\n"
    return {"config": "".join(parts), "query": ["A", "B"]}


def submit_case(rng):
    lines = [f"{name} = {rng.choice(COMMANDS[name])}" for name in rng.sample(sorted(COMMANDS), 6)]
    config = rng.choice(["", "", "APPEND_REQUIREMENTS = Memory || Disk > 1", "APPEND_RANK = Cpus"])
    return {"config": config, "submit": "\n".join([*lines, rng.choice(QUEUES)]), "query": ATTRIBUTES}


def ask_htcondor(questions, folder):
    path = folder / "cases.jsonl"
    path.write_text("".join(json.dumps(question) + "\n" for question in questions), encoding="utf-8")
    subprocess.run(
        [WITH_POOL, "--no-daemons", "--", sys.executable, TOOLS / "htcondor/record.py", path], check=True
    )
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert len(cases) == len(questions)
    return cases


def differences(cases):
    return [(case, answer(case)) for case in cases if answer(case) != recorded_answer(case)]


def test_fresh_files_read_as_in_htcondor(tmp_path):
    rng = random.Random(int(os.environ.get("LIVE_SEED", 1)))
    cases = ask_htcondor([make(rng) for make in (config_case, submit_case) for _ in range(COUNT)], tmp_path)
    assert sum("refused" in case for case in cases) < len(cases) / 2
    assert differences(cases) == []


STREAMS = "input = i\noutput = o\nerror = e\n"


def test_each_simple_command_sets_its_attribute(tmp_path):
    values = [
        (vocabulary.EXPRESSIONS, "40 + 2"),
        (vocabulary.INTEGERS, "4"),
        (vocabulary.SWITCHES, "false"),
        (vocabulary.TEXTS, "5"),
        (vocabulary.UNQUOTED_TEXTS, '"five"'),
    ]
    questions = [
        {
            "submit": f"{STREAMS}{command} = {'SIGINT' if name.endswith('KillSig') else value}\nqueue",
            "query": [name],
        }
        for table, value in values
        for command, name in table.items()
        if "Materialize" not in name  # a dry run prints no jobs for these
    ]
    assert differences(ask_htcondor(questions, tmp_path)) == []


VM = "universe = vm\nvm_type = kvm\nvm_memory = 512\nvm_disk = a:vda:w\n"
TABLE = '+Note = "$(a)/$(b)"\nqueue from table{} (\n{}\n)'
RARER = [
    "notification = start",
    "request_memory = 1G, 2G, 4G",
    'RequestMemory = 1G\n+Note = "$(request_memory)"',
    "request_gpus = 1\nGPUsMinMemory = 2G\nrequest_gpu_memory = 1",
    "TransferInputFiles = a, b",
    "universe = grid\ngrid_resource = batch slurm",
    "universe = grid\ngrid_resource = gt2 host",
    "universe = grid\ngrid_resource = $$(ResourceName)",
    "universe = standard",
    "universe = docker\ndocker_image = d\ncontainer_image = i.sif",
    "docker_image = d\ncontainer_image = i.sif",
    'container_image = "i.sif"',
    "requirements = Requirements && a",
    "use STRICT : true",
    "machine_count = x",
    VM,
    VM + "vm_networking = true\nvm_networking_type = nat",
]


def test_rarer_commands_and_values(tmp_path):
    texts = [
        *(f"{text}\nqueue" for text in RARER),
        "iterate 2",
        TABLE.format("", "a,b\n1,two words\n3 , 4"),
        TABLE.format("(sep=;)", "a;b\n1,2;3"),
        TABLE.format("(header=1)", "title\na,b\n1,2"),
        TABLE.format("(skip=1)", "a,b\n1,2\n3,4"),
        TABLE.format("(csv)", "1 2,3").replace("queue", "queue a,b"),
        TABLE.format("", "a b,c\n1,2"),
    ]
    questions = [{"submit": text, "query": [*ATTRIBUTES, "JobNotification"]} for text in texts]
    assert differences(ask_htcondor(questions, tmp_path)) == []


def test_blank_arguments_and_the_files_of_a_java_job(tmp_path):
    java = "universe = java\narguments = Main\njar_files = /bin/ls, /bin/cat\n"
    texts = [
        "arguments =",
        "arguments = $(a)",
        "arguments = $(a) $(b)",
        "universe = java",
        java,
        java + "transfer_input_files = /bin/sh",
        java + "transfer_input_files = /bin/true",
        java + "should_transfer_files = NO",
    ]
    names = ["Args", "Arguments", "Cmd", "TransferExecutable", "TransferInput", "DiskUsage"]
    questions = [{"submit": f"{text}\nqueue", "query": names} for text in texts]
    assert differences(ask_htcondor(questions, tmp_path)) == []


ARGUMENTS = {
    "Preempt_If": "(TEST)",
    "Want_Hold_If": "(TEST, 7, too big, by far)",
    "AssignAccountingGroup": "(map)",
    "ScheddUsermapFile": "(name, map)",
    **{f"{mode}CronHook": "(STARTD_CRON, tag, 60, b, c)" for mode in ("OneShot", "Periodic", "Continuous")},
    **{
        f"{daemon}Cron{mode}": "(tag, 60, b, c)"
        for daemon in ("Startd", "Schedd")
        for mode in ("OneShot", "Periodic", "Continuous")
    },
}
USES = [
    *(name + ARGUMENTS.get(name.partition(":")[2], "") for name, template in TEMPLATES.items() if template),
    "POLICY:Hold_If_Memory_Exceeded, Hold_If_Disk_Exceeded, Hold_If_Runtime_Exceeds(60)",
    "POLICY:Desktop_Idle(9, 17, 1, 4)",
    "POLICY:Desktop_Hours(9, 17)",
    "POLICY:Limit_Job_Runtimes(60)",
]
DUMP = "for file in *.conf; do CONDOR_CONFIG=$file condor_config_val $(cat $file.names) >$file.out; done"


def test_each_template_sets_what_htcondors_does(tmp_path):
    always = ["START", "PREEMPT", "SUSPEND", "WANT_SUSPEND", "DAEMON_LIST", "SYSTEM_STARTD_JOB_ATTRS", "LOG"]
    ours = {}
    for number, use in enumerate(use for use in USES if not use.startswith("STRICT")):
        text = (
            f"LOCAL_DIR = /v\nRELEASE_DIR = /r\nDETECTED_CORES = 4\nNUM_CPUS = 4\nTEST = A > 1\nuse {use}\n"
        )
        config = classad.Config(text, env={})
        names = list(dict.fromkeys([*always, *config]))
        (tmp_path / f"{number}.conf").write_text(text)
        (tmp_path / f"{number}.conf.names").write_text(" ".join(names))
        ours[use] = number, {name: config[name].replace(" ", "") for name in names}
    subprocess.run([WITH_POOL, "--no-daemons", "--", "sh", "-c", DUMP], cwd=tmp_path, check=True)
    wrong = {}
    for use, (number, values) in ours.items():
        real = (tmp_path / f"{number}.conf.out").read_text().replace(" ", "").splitlines()
        if real != list(values.values()):
            wrong[use] = sorted(set(real) ^ set(values.values()))
    assert wrong == {}


def test_lint_says_refused_of_just_the_examples_that_condor_submit_refuses(tmp_path):
    examples = [
        text for code in catalogue().values() for text in (code.firing, code.quiet) if "queue" in text
    ]
    texts = [text.replace("fit.sh", "/bin/true") for text in examples if "include :" not in text]
    cases = ask_htcondor([{"submit": text, "query": ["ProcId"]} for text in texts], tmp_path)
    ours = []
    for text in texts:
        (tmp_path / "job.sub").write_text(text)
        ours += [text] * any(found.code == "CAD101" for found in classad.lint(tmp_path / "job.sub"))
    assert ours == [case["submit"] for case in cases if "refused" in case] != []


# The first job is considered first, so by the time that the second runs, it has been passed over.
CONSTRAINED = """
until [ "$(condor_status -af Name | wc -l)" -ge 3 ]; do sleep 0.3; done
condor_status -long >slots
condor_submit job.sub
while [ "$(condor_q 1.1 -af JobStatus)" = 1 ]; do sleep 0.3; done
condor_q -af JobStatus >states
"""


def test_the_negotiator_gives_no_job_to_a_slot_that_fails_its_constraint(tmp_path):
    (tmp_path / "extra").write_text("NEGOTIATOR_SLOT_CONSTRAINT = SlotID != 1\n")
    (tmp_path / "job.sub").write_text(
        "executable = /bin/sleep\narguments = 900\nMY.Requirements = SlotID == $(n)\nqueue n in (1, 2)\n"
    )
    command = [WITH_POOL, "--config", tmp_path / "extra", "--", "sh", "-c", CONSTRAINED]
    subprocess.run(command, cwd=tmp_path, check=True, timeout=300)
    jobs, slots = classad.Submit.load(tmp_path / "job.sub").jobs, classad.read_ads(tmp_path / "slots")
    cycle = classad.negotiate(jobs, slots, config=classad.Config.load(tmp_path / "extra"))
    assert [match.job["ProcId"] for match in cycle.matches] == [1]
    assert (tmp_path / "states").read_text().split() == ["1", "2"]


def test_no_real_setting_is_taken_for_a_misspelling(tmp_path):
    command = [WITH_POOL, "--no-daemons", "--", "condor_config_val", "-dump"]
    dump = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    names = re.findall(r"(?m)^(\w+) =", dump)
    assert len(names) > 500
    assert list(filter(misspelt_setting, names)) == []
