"""Configuration and submit files that no recording holds, put to condor_config_val and condor_submit."""

import json
import os
import random
import subprocess
import sys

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


def test_fresh_files_read_as_in_htcondor(tmp_path):
    rng = random.Random(int(os.environ.get("LIVE_SEED", 1)))
    path = tmp_path / "cases.jsonl"
    questions = [make(rng) for make in (config_case, submit_case) for _ in range(COUNT)]
    path.write_text("".join(json.dumps(question) + "\n" for question in questions), encoding="utf-8")
    subprocess.run(
        [WITH_POOL, "--no-daemons", "--", sys.executable, TOOLS / "htcondor/record.py", path], check=True
    )
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert len(cases) == len(questions)
    assert sum("refused" in case for case in cases) < len(cases) / 2
    assert [(case, answer(case)) for case in cases if answer(case) != recorded_answer(case)] == []
