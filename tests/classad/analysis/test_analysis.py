import json
import pickle
import random
from dataclasses import astuple
from itertools import combinations

import pytest

import classad
from classad import ClassAd, ExprTree, Pool
from classad.analysis.conflict import smallest_conflict
from tests.classad import random_ads
from tests.recorded import DATA

SLOTS = [
    'Name = "a"; OpSys = "LINUX"; Memory = 1000; Cpus = 8; Machine = "a.example.org"; Start = true',
    'Name = "b"; OpSys = "LINUX"; Memory = 4000; Cpus = 2; HasMatlab = true; Start = true',
    'Name = "c"; OpSys = "WINDOWS"; Memory = 9000; Cpus = 1; MaxHours = 24;'
    " Start = Cpus > 0 && Hours < MaxHours",
]


def analyze(requirements, more="", slots=SLOTS):
    pool = Pool(ClassAd(f"[Requirements = START; {text}]") for text in slots)
    return pool.analyze(ClassAd(f"[Requirements = {requirements}; Hours = 48; {more}]"))


def changes(analysis):
    return [(suggestion.change, suggestion.slots) for suggestion in analysis.suggestions]


def test_clauses_are_counted_alone_and_in_turn():
    analysis = analyze(
        '(OpSys == "linux" && (Wishes)) && (HasMatlab || Cpus > 4)', "Wishes = Memory > 2000 && true"
    )
    assert [(clause.text, clause.alone, clause.in_turn, clause.undefined) for clause in analysis.clauses] == [
        ('OpSys == "linux"', 2, 2, 0),
        ("Memory > 2000", 2, 1, 0),
        ("true", 3, 1, 0),
        ("HasMatlab || Cpus > 4", 2, 1, 1),
    ]
    assert analysis.clauses[3].alternatives == (("HasMatlab", 1), ("Cpus > 4", 1))
    assert (analysis.matches, analysis.conflict, analysis.suggestions) == (1, (), ())


def test_the_counts_are_those_of_the_recorded_better_analyze():
    samples = DATA / "htcondor/samples"
    job = next(job for job in classad.read_ads(samples / "condor_q.long") if job["ProcId"] == 2)
    analysis = Pool(classad.read_ads(samples / "condor_status.long")).analyze(job)
    assert [clause.alone for clause in analysis.clauses] == [3, 3, 1, 3, 3, 0, 3]
    assert (analysis.slots, analysis.dynamic_slots, analysis.counts.rejected_by_job) == (3, 1, 3)
    assert changes(analysis) == [("set RequestMemory = 8192", 1)]


def test_the_conflict_is_the_smallest():
    assert analyze("Memory > 2000 && Memory > 0 && Cpus > 1 && Cpus > 4").conflict == (0, 3)
    rng = random.Random(0)
    for _ in range(200):
        passing = [rng.getrandbits(8) | rng.getrandbits(8) for _ in range(8)]

        def clash(places, passing=passing):
            return not any(all(passing[place] >> bit & 1 for place in places) for bit in range(8))

        sizes = [size for size in range(9) if any(map(clash, combinations(range(8), size)))]
        found = smallest_conflict(passing, 255)
        assert (len(found), clash(found)) == ((sizes[0], True) if sizes else (0, False))


def test_a_conflict_among_very_many_clauses_needs_each_of_them():
    everyone = 2**300 - 1
    assert smallest_conflict([everyone ^ 1 << bit for bit in range(300)] * 2, everyone) == tuple(range(300))


def test_a_refusal_names_the_clause_of_start():
    analysis = analyze("Memory > 5000")
    assert [astuple(refusal) for refusal in analysis.refusals] == [
        ("Start", "Hours < MaxHours", 1, "c", {"Hours": "48"}, {"MaxHours": "24"}, ())
    ]
    assert ("set Hours = 23", 1) in changes(analysis)


@pytest.mark.parametrize(
    ("requirements", "more", "expected"),
    [
        ("Memory >= Need", "Need = 20000", [("set Need = 4000", 1)]),  # c has more, but refuses the job
        ("Need < Memory", "Need = 20000", [("set Need = 3999", 1)]),
        ("TARGET.Memory < 500", "", [("change [0] to TARGET.Memory <= 1000", 1)]),
        ('OpSys == "LINX"', "", [('change [0] to OpSys == "LINUX"', 2)]),
        ('OpSys =?= "linux"', "", [('change [0] to OpSys =?= "LINUX"', 2)]),
        ("Cpus == 7", "", [("change [0] to Cpus == 8", 1)]),
        ("HasMatlab && Cpus > 4", "", [("leave out [0]", 1), ("change [1] to Cpus >= 2", 1)]),
        ("HasJava && Cpus > 4 && HasGpu", "", [("leave out [0], [2]", 1)]),
        ("Memory >= M && Cpus >= C", "M = 20000; C = 16", [("set M = 4000 and set C = 2", 1)]),
        ('HasJava && OpSys == "LINX"', "", [('change [1] to OpSys == "LINUX" and leave out [0]', 2)]),
        ('OpSys == "LINX" || OpSys == "OSX"', "", [('change [0] to OpSys == "LINUX"', 2)]),
    ],
)
def test_the_nearest_change_that_would_match(requirements, more, expected):
    assert changes(analyze(requirements, more)) == expected


def test_the_nearest_value_skips_many_slots_that_would_refuse():
    slots = [f"Memory = {n}; Start = Memory < 5" for n in range(100)]
    assert changes(analyze("Memory >= Need", "Need = 500", slots)) == [("set Need = 4", 1)]


@pytest.mark.parametrize(
    ("requirements", "more", "hint"),
    [
        ("TARGET.Memroy > 1", "", "Memroy is not an attribute of any slot: did you mean Memory?"),
        (
            "Memory > Need",
            "Need = 2 * Huors",
            "Huors, which Need needs, is not an attribute of the job or any slot: did",
        ),
        ("TARGET.Hours > 1", "", "did you mean MY.Hours?"),
        ("MY.Memory > 1", "", "Memory is not an attribute of the job: did you mean TARGET.Memory?"),
        ("MaxHours > 100", "", "MaxHours is missing from some of the slots"),
        ("OpSys == LINUX", "", 'write "LINUX" for the text'),
        ("OpSys =?= 'LINUX'", "", "in single quotes"),
        ("Machine == a.example.org", "", 'write "a.example.org"'),
        ("OpSys == Wanted", "Wanted = Solaris", 'if it is text, write Wanted = "Solaris"'),
        ("Memory > Need", "Need = undefined", "Need is set to undefined in the job"),
        ('"Memory > 1"', "", "remove the quotes"),
        ('Memory > "4G"', "", "this is an error: strings can only be compared to strings"),
        ("Memory > 10000", "", "the highest Memory is 9000"),
        ('OpSys == "OSX"', "", 'slots have OpSys = "LINUX", "WINDOWS"'),
        ('regexp("^gpu", Machine)', "", 'slots have Machine = "a.example.org"'),
        ("Cpus > 8 || Memory > 9000", "", "the highest Cpus is 8\nthe highest Memory is 9000"),
    ],
)
def test_hints(requirements, more, hint):
    assert hint in "\n".join(analyze(requirements, more).clauses[0].hints)


@pytest.mark.parametrize(
    ("wish", "devices", "hint"),
    [
        (
            "Size > Least && Age < 9",
            "{A, B}",
            "nothing in TARGET.Free passes Size > Least; they have Size = 6, 8",
        ),
        ("Colour == 1", "{A, B}", "nothing in TARGET.Free passes Colour == 1; they have no Colour"),
        ("Size > 7", "{A, B}", "at most 1 of one slot's TARGET.Free pass Size > 7"),
        ("Size > 7", "{}", "no slot has anything in TARGET.Free"),
    ],
)
def test_a_wish_of_devices_is_put_to_the_devices(wish, devices, hint):
    slots = [f"Free = {devices}; A = [Size = 6; Age = 1]; B = [Size = 8; Age = 1]", "Cpus = 1"]
    (clause,) = analyze("countMatches(MY.Wish, TARGET.Free) >= 2", f"Wish = {wish}; Least = 9", slots).clauses
    assert (clause.hints, clause.job_values) == ((hint,), {"Wish": wish})


def test_notes_on_old_ads_and_an_assumed_domain():
    slots = ['Start = time() < 2000; LastHeardFrom = 1000; FileSystemDomain = "x.org"']
    assert analyze("true", slots=slots).notes == (
        "1 slot would have matched when the ads were saved: try --now 1000",
    )
    shared = "TARGET.FileSystemDomain == MY.FileSystemDomain"
    assert "FILESYSTEM_DOMAIN" in analyze(shared, 'FileSystemDomain = "localhost"', slots).notes[0]


def test_a_slots_misspelling_is_traced_too():
    (refusal,) = analyze("true", slots=["Start = TARGET.Huors < 5"]).refusals
    assert refusal.hints == ("Huors is not an attribute of the job: did you mean Hours?",)


@pytest.mark.parametrize(
    ("requirements", "note"),
    [
        (" || ".join(["Cpus == 1"] * 399), None),
        (" || ".join(["Cpus == 1"] * 400), "HTCondor cannot evaluate the job's Requirements"),
        (" || ".join(["(TARGET.Cpus == 1)"] * 398), "HTCondor cannot evaluate"),
        ("ifThenElse(false, 0, " * 165 + "true" + ")" * 165, None),
        (
            "(" * 166 + "true" + ")" * 166,
            "HTCondor cannot parse the job's Requirements: it is nested 166 deep",
        ),
    ],
    ids=["399 terms", "400 terms", "398 bracketed terms", "165 calls", "166 brackets"],
)
def test_what_htcondor_would_refuse_is_pointed_out(requirements, note):
    notes = analyze(requirements).notes
    assert notes[0].startswith(note) if note else not notes


def test_notes_on_status_and_partitionable_slots():
    slots = ["PartitionableSlot = true; Start = true; Cpus = 2; TotalSlotCpus = 8"]
    assert analyze("Cpus > 4", 'JobStatus = 5; HoldReason = "by user"', slots).notes == (
        "the job is held, so it is not looking for a slot: by user",
        "1 partitionable slot would match once enough of the jobs there have ended",
    )
    assert "refuse the dynamic slot" in analyze("Cpus > 1", "RequestCpus = 1", slots).notes[0]


def test_the_report_is_short_and_safe_for_a_terminal():
    job = ClassAd({"Requirements": ExprTree(" && ".join(['Name != "\\033[2J"'] * 500 + ["false"]))})
    report = str(Pool([ClassAd({"Name": "\x1b[2J"})]).analyze(job))
    assert "\x1b" not in report
    assert len(report.splitlines()) < 70


@pytest.mark.parametrize("seed", range(8))
def test_any_job_can_be_analysed(seed):
    rng = random.Random(seed)
    pool = Pool(random_ads.ads(rng, 20))
    for job in random_ads.ads(rng, 10):
        analysis = pool.analyze(job, now=0)
        assert analysis.matches == len(pool.matches(job, now=0))
        assert sum(astuple(analysis.counts)) == len(pool)
        assert str(pickle.loads(pickle.dumps(analysis))) == str(analysis)
        assert json.loads(json.dumps(analysis.to_dict(), allow_nan=False))["slots"] == len(pool)
