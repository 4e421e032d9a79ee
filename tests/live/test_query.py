"""`classad query` and `classad analyze` beside condor_status and condor_q, on the same files."""

import random
import re
import shlex
import subprocess
from dataclasses import astuple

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
]
DIFFERENCES = {
    ("odd", "-format '%d ' 'I * 10000000000'"): "-format %d, of a large integer",
    ("odd", "-af Name -sort '0 - I'"): "-sort, by negative numbers",
    ("odd", "-af Name -af:h I"): "-af Name -af:h I",
    ("sample", ""): "classad query FILE",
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
    slots = list(classad.parseAds(ads.slots_text(120)))
    for slot in slots:
        if "RemoteOwner" in slot:
            slot["RemoteUser"] = rng.choice((slot["RemoteOwner"], "user0@example.org"))
        elif rng.random() < 0.1:
            slot["Offline"] = True
    return "".join(classad.write_ads(slots)) + (SAMPLES / "condor_status.long").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("query")
    texts = {
        "odd": ODD.lstrip(),
        "sample": (SAMPLES / "condor_status.long").read_text(encoding="utf-8"),
        "generated": analysed_slots(),
        "names": names_text(),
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
    assert [*astuple(counts)[:-1], counts.available + counts.offline] == [  # condor_q counts those twice
        count("are rejected by your job"),
        count("reject your job"),
        count("match but are currently offline"),
        count("match and are already running"),
        count("match but are serving other users"),
        count("match and are willing"),
    ]
    ours = {clause.text: clause.alone for clause in analysis.clauses}
    ours |= {text: alone for clause in analysis.clauses for text, alone in clause.alternatives}
    steps = re.findall(r"(?m)^\[\d+\] +(\d+)  (?!\[)(.*)$", report)
    theirs = {text.replace(" is ", " =?= "): int(alone) for alone, text in steps}
    assert theirs
    assert theirs == {text: ours[text] for text in theirs}
