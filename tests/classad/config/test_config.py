"""Configurations: other files, slots, warnings and limits."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import classad
from classad import ClassAdParseError, Config

SIZED = "NUM_CPUS = 8\nMEMORY = 16384\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def test_it_is_a_mapping_of_what_the_file_sets():
    config = Config("Rack = r$(N)\nN = 1\nEmpty =\n", env={})
    assert dict(config) == {"Rack": "r1", "N": "1"}
    assert (config["rack"], config["HOUR"], "Empty" in config) == ("r1", "3600", False)
    assert dict(pickle.loads(pickle.dumps(config))) == dict(config)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    (tmp_path / "c").write_bytes("A = 1 \\\r\n\t2\r\n".encode(encoding))
    assert Config.load(tmp_path / "c")["A"] == "1 2"


def test_other_files_are_read_in_htcondors_order(tmp_path):
    files = {
        "main": "LOCAL_CONFIG_FILE = local, gone\nLOCAL_CONFIG_DIR = d\ninclude : sub/one\nX = $(X) main",
        "sub/one": "include : two\ninclude ifexist : none",
        "sub/two": "X = two",
        "d/20": "X = $(X) 20",
        "d/10": "X = $(X) 10",
        "d/10~": "X = backup",
        "local": "X = $(X) local",
    }
    write(tmp_path, files)
    config = Config.load(tmp_path / "main", env={})
    assert config["X"] == "two main 10 20 local"
    assert config.warnings == [f"{tmp_path / 'main'}:1: gone, which LOCAL_CONFIG_FILE names, is not here"]
    assert Config.load(tmp_path / "d", env={})["X"] == " 10 20"


@pytest.mark.parametrize(
    "line",
    [
        "include command : {}",
        "include : {} |",
        "LOCAL_CONFIG_FILE = {} |",
        "MACHINE_RESOURCE_INVENTORY_GPUs = {}",
    ],
)
def test_a_command_is_reported_and_never_run(tmp_path, line):
    config = Config(SIZED + line.format(f"touch {tmp_path / 'ran'}"))
    config.slots()
    assert ["not run" in warning for warning in config.warnings] == [True]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("use FEATURE : Nope", "line 3: the template FEATURE:Nope is not known here, and is not applied"),
        ("use FEATURE : HPC_ANNEX", "line 3: the template FEATURE:HPC_ANNEX is not applied"),
        ("A = $(LOG)/Mine", "line 3: A needs $(LOG) and so $(LOCAL_DIR), which is empty here"),
        ("A = $(SBIN)/tool", "line 3: A needs $(SBIN) and so $(RELEASE_DIR), which is /usr here"),
        ("A = $(USERNAME)", "line 3: A needs $(USERNAME), which is empty here"),
        ("A = $(B)\nB = $(IP_ADDRESS)", "line 3: A needs $(B) and so $(IP_ADDRESS), which is empty here"),
        (
            "JOB_TRANSFORM_Tag @=end\nSET A 1\n@end",
            "line 3: JOB_TRANSFORM_Tag is not applied: the real schedd",
        ),
        ("SCHEDD.SUBMIT_REQUIREMENT_NAMES = A", "line 3: SCHEDD.SUBMIT_REQUIREMENT_NAMES is not applied"),
        ("SUBMIT_REQUIREMENT_Small = RequestCpus < 9", "line 3: SUBMIT_REQUIREMENT_Small is not applied"),
        ("use FEATURE : AssignAccountingGroup(map)", "line 3: JOB_TRANSFORM_NAMES is not applied"),
        ("use FEATURE : StartdCronOneShot(a, b)", "line 3: STARTD_CRON_JOBLIST is not applied"),
        ("SYSTEM_PERIODIC_VACATE = true", "line 3: SYSTEM_PERIODIC_VACATE is not applied"),
        ("START += x", 'line 3: this replaces START: HTCondor ignores "+"'),
        ("STARTD_ATTRS = Rack", "line 3: STARTD_ATTRS lists Rack, which has no value"),
        ("STARTD_ATTRS = A\nA = a b", "line 4: A is not advertised: expected an operator"),
        ("NUM_SLOTS_TYPE_1 = 1\nSLOT_TYPE_1 = memory=4G", 'line 4: HTCondor reads "4g" as 4'),
        ("NUM_SLOTS_TYPE_1 = 1\nSLOT_TYPE_1 = cpus = 2", 'line 4: on one line, a blank beside "="'),
        ("if $(IsStartd)\nendif", "line 3: $(IsStartd) is taken as false"),
        ("warning : mind \x1b[2J", r"line 3: mind \x1b[2J"),
        ("MEMORY =\nif true\nelse if false\nendif", 'line 5: HTCondor ignores what follows "else"'),
    ],
)
def test_warnings(text, warning):
    config = Config(SIZED + text, env={})
    config.slots()
    assert config.warnings[0].startswith(warning)


def test_settings_build_on_htcondors_own():
    text = "use ROLE : Execute\nDAEMON_LIST = $(DAEMON_LIST) DEFRAG\nLOCAL_DIR = /v\nA = $(LOG)/Mine $(B:b)"
    config = Config(text, env={})
    assert (config["DAEMON_LIST"], config["A"], config.warnings) == (
        "MASTER STARTD DEFRAG",
        "/v/log/Mine b",
        [],
    )


@pytest.mark.parametrize("first", ["use FEATURE : GPUs", ""])
def test_slots_have_the_discovered_gpus_that_their_type_asks_for(first):
    types = "use FEATURE : StaticSlots(1, 2, cpus=1, GPUs=2)\nuse FEATURE : PartitionableSlot(2, 50%)"
    slots = Config(f"{SIZED}{first}\n{types}").slots()
    assert [(slot["GPUs"], slot["TotalGPUs"]) for slot in slots] == [(2, 4), (2, 4), (0, 4)]


def test_a_template_that_lacks_an_argument_is_refused():
    with pytest.raises(ClassAdParseError, match="Want_Hold_If needs more arguments"):
        Config("use POLICY : Want_Hold_If(A)")


def test_assumed_hardware_is_pointed_out():
    config = Config("NUM_CPUS = 2", env={})
    assert [(slot["Cpus"], slot["Memory"], slot["SlotType"]) for slot in config.slots()] == [
        (2, 16384, "Partitionable")
    ]
    assert config.warnings == ["the machine is taken to have 16384 MiB of memory (MEMORY)"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("NUM_SLOTS = 3", [(2, 5461)] * 3),
        ("NUM_SLOTS_TYPE_1 = 2\nSLOT_TYPE_1 = cpus=1 25%", [(1, 4096)] * 2),
        ("NUM_SLOTS_TYPE_1 = 1\nSLOT_TYPE_1 @=end\ncpus = 2\nmem = 1 / 4\n@end", [(2, 4096)]),
        ("use FEATURE : StaticSlots", [(1, 2048)] * 8),
        ("use FEATURE : PartitionableSlot(1, cpus=6, 50%)", [(6, 8192)]),
        (
            "NUM_SLOTS_TYPE_1 = 2\nSLOT_TYPE_1 = 1/4\nNUM_SLOTS_TYPE_2 = 1\nSLOT_TYPE_2 = c=1",
            [(2, 4096), (2, 4096), (1, 8192)],
        ),
    ],
)
def test_slots_share_the_machine(text, expected):
    assert [(slot["Cpus"], slot["Memory"]) for slot in Config(SIZED + text).slots()] == expected


def test_devices_are_dealt_out():
    slots = Config(SIZED + "NUM_SLOTS = 2\nMACHINE_RESOURCE_GPUs = a, b, c").slots()
    assert [(slot["GPUs"], slot["AssignedGPUs"]) for slot in slots] == [(2, "a,b"), (1, "c")]


TWO = "use FEATURE : StaticSlots(1, 2)\n"
CONSUMING = "CONSUMPTION_POLICY = true\nCONSUMPTION_CPUS = 2\n"


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        (TWO + "STARTD_ATTRS = A\nA = 0\nSLOT_TYPE_1_A = 1\nSLOT2_A = 2", "A", ["1", "2"]),
        (TWO + "SLOT_TYPE_1_NAME_PREFIX = big", "Name", ['"big1@localhost"', '"big2@localhost"']),
        (TWO + "STARTD_RESOURCE_PREFIX = vm\nSTARTD_ATTRS = A\nVM1_A = 1\nSLOT2_A = 2", "A", ["1", None]),
        (TWO + "STARTD_SLOT_ATTRS = SlotID", "slot2_SlotID", ["2", "2"]),
        (TWO + "IS_OWNER = SlotID == 1", "State", ['"Owner"', '"Unclaimed"']),
        ("use POLICY : Desktop\nSTART = $(KeyboardBusy)", "State", ['"Owner"']),
        ("MACHINE_RESOURCE_G = g-a, g-b\nOFFLINE_MACHINE_RESOURCE_G = g-a", "AvailableG", ["{ G_g_b }"]),
        ("MACHINE_RESOURCE_a = 1\nMACHINE_RESOURCE_b = 1\nMACHINE_RESOURCE_NAMES = a", "b", [None]),
        ("OPSYSMAJORVER = 9", "OpSysMajorVer", ["9"]),
        (CONSUMING, "ConsumptionCpus", ["2"]),
    ],
)
def test_what_each_slot_advertises(text, name, expected):
    slots = Config(SIZED + text).slots()
    assert [repr(slot.lookup(name)) if name in slot else None for slot in slots] == expected


def test_a_negotiators_setting_builds_on_its_default():
    config = Config("NEGOTIATOR_PRE_JOB_RANK = $(NEGOTIATOR_PRE_JOB_RANK) + Speed")
    assert config["NEGOTIATOR_PRE_JOB_RANK"].endswith("- (100000 * Cpus) - Memory + Speed")


def test_a_consumption_policy_reaches_the_negotiator():
    jobs = classad.Submit("executable = x\nqueue 5").jobs
    assert len(classad.negotiate(jobs, Config(SIZED + CONSUMING).slots()).matches) == 4


def test_host_and_job_ask_things_of_each_other():
    config = Config(
        'host_attribute = "bar"\nSTARTD_EXPRS = $(STARTD_EXPRS) host_attribute\n'
        'START = ($(START) && job_attribute =?= "foo")\nSTARTD_JOB_ATTRS = job_attribute'
    )
    (slot,) = config.slots()
    text = 'executable = x\nrequirements = host_attribute =?= "$(h)"\n+job_attribute = "$(j)"\n'
    jobs = classad.Submit(text + "queue h, j from (\nbar foo\nbar no\nno foo\n)").jobs
    assert [job.symmetricMatch(slot) for job in jobs] == [True, False, False]
    assert classad.claimed_slot(slot, jobs[0], config)["job_attribute"] == "foo"
    assert "job_attribute" not in slot


DOUBLING = "A0 = x\n" + "".join(f"A{n + 1} = $(A{n})$(A{n})\n" for n in range(60)) + "START = $(A60)"


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (DOUBLING, 62, "has not ended"),
        (DOUBLING.replace("= x", "= " + "x" * 50_000), 62, "grows past"),
        ("A = x\n" + "A = $(A)$(A)\n" * 60, 21, "grows past"),
        ("".join(f"A{n} = x\n" + f"A{n} = $(A{n})$(A{n})\n" * 19 for n in range(99)), 319, "hold more than"),
        ("NUM_SLOTS = 999\nNUM_CPUS = 999\nSTARTD_ATTRS = A\nA = 1 // " + "x" * 900_000, 4, "too much work"),
        ("START = $(B)\nB = $(START)", 1, "name each other"),
        ("START = $INT(B)\nB = $INT(START)", 1, "its own result"),
        ("START = " + "$(A:" * 200_000, 1, "has not ended"),
        ("START = $INT(1,%99999999d)", 1, "the format needs"),
        ("\nSTART = a &&", 2, "expected an expression"),
        ("NUM_SLOTS = 10 * 1000 * 1000", 1, "more than 10,000 slots"),
        (SIZED + "NUM_SLOTS_TYPE_1 = 3\nSLOT_TYPE_1 = mem=50%", 3, "need more Memory"),
        ("NUM_SLOTS_TYPE_1 = 1\nSLOT_TYPE_1 = cpus=many", 2, "not an amount"),
        ("NUM_SLOTS = 2000\nNUM_CPUS = 2000\nSTARTD_SLOT_ATTRS = Cpus", 3, "too many attributes"),
        ("include : .", 1, "is not a file"),
        ("A = 1\nB = \0", 2, "NUL"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals_name_the_line(text, line, message):
    with pytest.raises(ClassAdParseError, match=message) as caught:
        Config(text).slots()
    assert caught.value.line == line


def test_files_that_include_themselves_or_fan_out(tmp_path):
    write(tmp_path, {"loop": "include : loop", "f12": ""})
    write(tmp_path, {f"f{n}": f"include : f{n + 1}\n" * 2 for n in range(12)})
    with pytest.raises(ClassAdParseError, match="include one another"):
        Config.load(tmp_path / "loop")
    with pytest.raises(ClassAdParseError, match="more than 1,000 other files"):
        Config.load(tmp_path / "f0")


PIECES = [
    *"$():=,\\\n#@ 1",
    "A",
    "START",
    "$(A)",
    "$INT(",
    "$Fq(",
    "$CHOICE(",
    "if ",
    "endif",
    "queue ",
    " in ",
    "+",
]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_is_read_or_refused_with_our_error(text):
    for read in (lambda: Config(text).slots(), lambda: classad.Submit("executable = x\n" + text).jobs):
        try:
            assert all("Requirements" in ad for ad in read())
        except ClassAdParseError as error:
            assert error.message
