"""`classad query` and `classad analyze` beside condor_status and condor_q, on the same files."""

import random
import re
import shlex
import subprocess
from dataclasses import astuple, replace

import pytest

import classad
from classad.cli import main
from tests.benchmarks import ads
from tests.known_differences import differs
from tests.recorded import DATA, WITH_POOL

SAMPLES = DATA / "htcondor/samples"

ODD = r"""
MyType = "Machine"
Name = "slot10@b"
Machine = "b"
S = "a\"b\c"
R = 1.5
I = 3
L = {1,"x",I+1,2.5}
A = [a=1;b="x";c=2.5]
E = I + 1
Bad = 1/0
B = true

Name = "slot2@b"
Machine = "b"
S = ""
R = 1e20
I = 123456789

Name = "Slot1@a"
Machine = "a"
S = "a long string, with an é"
R = 3.0

Name = "slot2@b"
Machine = "b"
R = 0.1234567891234
I = -1

Name = 5

OpSys = "LINUX"
"""
VALUES = "Name S R I L A E Bad B Missing 'I * 2'"
MODIFIERS = [*"jhVrol,tng", "ng", "lh", "h,", "ht", "hr", "hV", "ln", "lrng", "hg", "tg", "gt", "n,", "hn"]
CONVERSIONS = [
    *[f"%{letter}" for letter in "sdvVgxre"],
    "%-8s|",
    "%.2f",
    "%10v",
    "%05ld",
    r"%.3s\t%%",
    r"x\n",
]
QUERIES = [
    *[("odd", f"-af:{modifiers} {VALUES}") for modifiers in MODIFIERS],
    *[
        (
            "odd",
            "-const 'I =?= 3 || R =?= 3.0' " + " ".join(f"-format '<{form}>' {name}" for name in "SRILAEB"),
        )
        for form in CONVERSIONS
    ],
    *[(name, form) for name in ("odd", "sample") for form in ("-long", "-json", "-xml", "-long:new")],
    *[("odd", f"{form} -constraint false") for form in ("-long", "-json", "-xml", "-af:h Name")],
    *[("odd", f"{form} -attributes Name,e -limit 3") for form in ("-l", "-json", "-xml")],
    ("odd", "-af Name -const 'I > 0' -const 'R < 2'"),
    ("odd", "-af Name -const I -sort no"),
    ("odd", "-af Name I -sort I"),
    ("odd", "-af Name S -sort S"),
    ("odd", r"""-af Name -const 'S == "a\"b\c"'"""),
    ("odd", "-format '%s:' Name -af I"),
    ("odd", "-af:l Name -af I"),
    ("sample", "-af:h Name State Cpus LoadAvg Start ChildCpus"),
    ("sample", "-avail -af Name"),
    ("generated", """-const 'Memory > 9000 && State == "Unclaimed"' -af:h Name Memory LoadAvg CpuBusy"""),
    ("generated", "-af Name Disk -sort Disk -limit 20"),
    ("names", "-af Machine Name"),
    *[
        (name, options)
        for name in ("sample", "machines")
        for options in ("-total", "-compact", "-compact -tot")
    ],
    *[("machines", f"{form} -const {test}") for form in ("-total", "-compact") for test in ("false", "Cpus")],
    ("machines", "-compact -avail"),
    ("odd", "-total"),
]
DIFFERENCES = {
    ("odd", "-format '%d ' 'I * 10000000000'"): "-format %d, of a large integer",
    ("odd", "-af Name -sort '0 - I'"): "-sort, by negative numbers",
    ("odd", "-af Name -af:h I"): "-af Name -af:h I",
    ("sample", ""): "classad query FILE",
    ("any", "-compact"): "-total and -compact, of daemons' ads",
}
QUERIES += DIFFERENCES
JOBS = 25


def names_text():
    rng = random.Random(0)

    def name():
        return "".join(rng.choices("00119aB_.@-", k=rng.randint(1, 6)))

    return "".join(f'Machine = "{rng.choice(("h", name()))}"\nName = "{name()}"\n\n' for _ in range(600))


def analysed_slots():
    """Slots in every state that the summary tells apart."""
    rng = random.Random(0)
    slots = list(classad.parseAds(ads.at_fixed_time(ads.slots_text(120))))
    for slot in slots:
        if slot["SlotType"] == "Partitionable" and rng.random() < 0.5:
            slot["Memory"] = 500  # too little for most jobs, until it is drained
        if "RemoteOwner" in slot:
            slot["RemoteUser"] = rng.choice((slot["RemoteOwner"], "user0@example.org"))
        elif rng.random() < 0.1:
            slot["Offline"] = True
    del slots[
        next(place for place, slot in enumerate(slots) if slot.get("ChildName"))
    ]  # leaves dynamic slots alone
    return "".join(classad.write_ads(slots)) + (SAMPLES / "condor_status.long").read_text(encoding="utf-8")


def machines_text():
    """Slots with all that `-compact` reads, in every state."""
    rng = random.Random(0)
    states = ["Claimed"] * 8 + ["Unclaimed", "Owner", "Matched", "Preempting", "Drained", "Backfill"]
    activities = ["Busy"] * 8 + ["Idle", "Retiring", "Vacating", "Suspended", "Killing", "Benchmarking"]
    slots = list(classad.parseAds(ads.slots_text(400)))
    for slot in slots:
        slot.update(SlotTypeID=rng.choice((1, 2)), TotalLoadAvg=rng.random() * 40)
        slot["RecentJobStarts"] = rng.randrange(9)
        if slot["SlotType"] == "Static":
            slot.update(State=rng.choice(states), Activity=rng.choice(activities))
            slot["Machine"] = f"static{rng.randrange(12)}"
        elif slot["SlotType"] == "Partitionable":
            children = len(slot["ChildName"])
            slot.update(NumDynamicSlots=children, State=rng.choice(("Unclaimed", "Unclaimed", "Drained")))
            slot.update(
                ChildState=rng.choices(states, k=children), ChildActivity=rng.choices(activities, k=children)
            )
            slot["Cpus"] = rng.choice((0, slot["Cpus"]))
    return "".join(classad.write_ads(slots))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("query")
    texts = {
        "odd": ODD.lstrip(),
        "sample": (SAMPLES / "condor_status.long").read_text(encoding="utf-8"),
        "generated": analysed_slots(),
        "names": names_text(),
        "machines": machines_text(),
        "any": (SAMPLES / "condor_status.long").read_text(encoding="utf-8")
        + 'MyType = "Scheduler"\nName = "s"\n',
        "jobs": re.sub(r'"user\d*[0-4]([@"])', r'"user0\1', ads.jobs_text(JOBS)),
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    commands = [f"condor_status -ads {name} {options} > {n}.out" for n, (name, options) in enumerate(QUERIES)]
    commands += [
        f"condor_q -better-analyze {n}.0 -jobads jobs -slotads generated > {n}.analysis"
        for n in range(1, JOBS + 1)
    ]
    commands.append("condor_q -jobads jobs -af:jh Owner > ids.out")
    script = "\n".join([f"cd {folder}", *commands])
    subprocess.run([WITH_POOL, "--no-daemons", "--", "sh", "-ec", script], check=True, timeout=600)
    return folder


def case(number, query):
    marks = [differs(DIFFERENCES[query])] if query in DIFFERENCES else []
    return pytest.param(number, id=" ".join(query)[:50], marks=marks)


@pytest.mark.parametrize("number", [case(*item) for item in enumerate(QUERIES)])
def test_query_prints_what_condor_status_prints(folder, number, capsys):
    name, options = QUERIES[number]
    main(["query", "-ads", str(folder / name), *shlex.split(options)])
    assert capsys.readouterr().out == (folder / f"{number}.out").read_text(encoding="utf-8")


def test_job_ids_print_as_in_condor_q(folder, capsys):
    main(["query", str(folder / "jobs"), "-af:jh", "Owner"])
    assert capsys.readouterr().out == (folder / "ids.out").read_text(encoding="utf-8")


@pytest.mark.parametrize("number", range(1, JOBS + 1))
def test_analyze_has_the_counts_of_better_analyze(folder, number):
    job = list(classad.read_ads(folder / "jobs"))[number - 1]
    analysis = classad.Pool(classad.read_ads(folder / "generated")).analyze(job)
    report = (folder / f"{number}.analysis").read_text(encoding="utf-8")

    def count(words):
        found = re.search(rf"(\d+) slots? {words}", report)
        return int(found[1]) if found else 0

    counts = analysis.counts
    assert astuple(replace(counts, available=counts.available + counts.offline)) == (  # those it counts twice
        count("are rejected by your job"),
        count("reject your job"),
        count("match but are currently offline"),
        count("match and are already running"),
        count("match but are serving other users"),
        count("match and are willing"),
        count("would match if drained"),
    )
    ours = {clause.text: clause.alone for clause in analysis.clauses}
    ours |= {text: alone for clause in analysis.clauses for text, alone in clause.alternatives}
    steps = re.findall(r"(?m)^\[\d+\] +(\d+)(?: +\d+)?  (?![\[ \d])(.*)$", report)
    theirs = {text.replace(" is ", " =?= "): int(alone) for alone, text in steps}
    assert theirs
    assert theirs == {text: ours[text] for text in theirs}
