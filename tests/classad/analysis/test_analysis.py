import json
import pickle
import random
from dataclasses import astuple
from itertools import combinations

import pytest

import classad
from classad import ClassAd, ExprTree, Pool
from classad.analysis import alike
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
        ("HasMatlab && Cpus > 4", "", [("change [1] to Cpus >= 2", 1), ("leave out [0]", 1)]),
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
        ('Flavour == "Rocky9"', "", "Flavour is not an attribute of the job or any slot"),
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
        assert pool.analyze_slot(job, now=0).matches == analysis.matches
        assert analysis.matches == len(pool.matches(job, now=0))
        assert sum(astuple(analysis.counts)) == len(pool)
        assert str(pickle.loads(pickle.dumps(analysis))) == str(analysis)
        assert json.loads(json.dumps(analysis.to_dict(), allow_nan=False))["slots"] == len(pool)


def test_a_job_that_matches_gets_a_short_answer():
    analysis = analyze("Memory > 2000")
    assert str(analysis).splitlines() == [
        "The job matches 1 of 3 slots.",
        "  1 rejected by the job's Requirements",
        "  1 rejecting the job by their own Requirements",
        "  1 matching, and willing to run the job",
    ]
    assert "Refused by Start of c" in analysis.report(verbose=True)


def test_daemons_are_not_slots_and_dynamic_slots_count_only_without_a_partitionable_one():
    slots = [
        'MyType = "Scheduler"; Start = true',
        'MyType = "StartD"',
        *["DynamicSlot = true; Start = true"] * 2,
    ]
    analysis = analyze("true", slots=slots)
    assert (analysis.slots, analysis.matches, analysis.dynamic_slots, analysis.daemons) == (2, 2, 0, 2)
    analysis = analyze("true", slots=[*slots, 'PartitionableSlot = true; Machine = "other"'])
    assert str(analysis).startswith(
        "The job matches 0 of 1 slot, not counting 2 dynamic slots and 2 daemon ads."
    )
    daemon = ClassAd('[MyType = "Scheduler"; Requirements = true]')
    assert not classad.negotiate([ClassAd("[Requirements = true]")], [daemon]).matches


GPU_SLOT = """PartitionableSlot = true; Start = WithinResourceLimits; MachineResources = "Memory GPUs";
    WithinResourceLimits = Memory >= RequestMemory && GPUs >= RequestGPUs;
    Memory = 100; TotalSlotMemory = 8000;
    GPUs = 0; TotalSlotGPUs = 1; AvailableGPUs = {}; AssignedGPUs = "GPU-1"; GPUs_GPU_1 = [Mb = 16]"""
GPU_JOB = "Memory >= RequestMemory && countMatches(MY.RequireGPUs, TARGET.AvailableGPUs) >= RequestGPUs"


def test_a_full_partitionable_slot_is_analysed_as_if_drained():
    wishes = "RequestMemory = 4000; RequestGPUs = 1; RequireGPUs = Mb >= Least; Least = "
    analysis = analyze(GPU_JOB, wishes + "8", [GPU_SLOT])
    assert (analysis.matches, analysis.counts.available_if_drained, analysis.suggestions) == (0, 1, ())
    assert [clause.alone for clause in analysis.clauses] == [0, 0]
    assert analyze(GPU_JOB, wishes + "40", [GPU_SLOT]).notes == (
        "to match 1 slot once jobs there have ended: set Least = 16",
    )


def test_a_change_to_a_slot_reaches_its_drained_copy():
    slot = ClassAd(f"[Requirements = START; {GPU_SLOT}]")
    pool, job = (
        Pool([slot] + [ClassAd()] * 9),
        ClassAd("[Requirements = true; RequestMemory = 9000; RequestGPUs = 0]"),
    )
    assert pool.analyze(job).counts.available_if_drained == 0
    slot["TotalSlotMemory"] = 9000
    assert pool.analyze(job).counts.available_if_drained == 1


CARDS = [
    'Arch = "X86_64"; Memory = 900; GPUs = 0; AvailableGPUs = {}',
    'Arch = "X86_64"; Memory = 500; GPUs = 1; AvailableGPUs = {A}; A = [Mb = 16; Level = 7; Kind = "T4"]',
    'Arch = "X86_64"; Memory = 400; GPUs = 2; AvailableGPUs = {A, A}; A = [Mb = 40; Level = 8; Kind = "A40"]',
    'Arch = "aarch64"; Memory = 9000; GPUs = 1; AvailableGPUs = {A}; A = [Mb = 96; Level = 9; Kind = "H200"]',
]


@pytest.mark.parametrize(
    ("memory", "gpus", "wish", "expected"),
    [
        (100, 1, "Level >= 7 && Mb >= Least", ["set Least = 40"]),
        (100, 1, "Level >= 7 && Mb > 50", ["set RequireGPUs = Level >= 7 && Mb >= 40"]),
        (100, 1, 'regexp("V100", Kind) && Mb > 20', ["set RequireGPUs = Mb > 20"]),
        (100, 4, "Level >= 7", ["set RequestGPUs = 2"]),
        (100, 4, "Mb >= Least", ["set Least = 40 and set RequestGPUs = 2"]),
        (800, 1, "true", ["set RequestMemory = 500"]),
        (800, 1, "Mb >= Least", ["set RequestMemory = 500 and set Least = 16"]),
    ],
)
def test_advice_never_takes_away_the_gpu_or_the_architecture(memory, gpus, wish, expected):
    more = f"RequestMemory = {memory}; RequestGPUs = {gpus}; RequireGPUs = {wish}; Least = 80"
    analysis = analyze(f'{GPU_JOB} && Arch == "X86_64"', more, [f"Start = true; {slot}" for slot in CARDS])
    assert [suggestion.change for suggestion in analysis.suggestions] == expected


@pytest.mark.parametrize(
    ("requirements", "slot"),
    [
        ("GPUs >= RequestGPUs", "Start = true; GPUs = 0"),
        ("GPUs >= RequestGPUs", "Start = true"),
        ("TARGET.GPUs > 0", "Start = true; GPUs = 0"),
        ("true", "Start = TARGET.RequestGPUs == 0"),
        ("true", 'Start = TARGET.Owner == "bob"'),
        ("true", "Start = TARGET.RequestLicences > 0"),
    ],
)
def test_no_advice_is_better_than_advice_that_defeats_the_job(requirements, slot):
    analysis = analyze(requirements, 'RequestGPUs = 1; Owner = "ada"', [slot])
    assert analysis.suggestions == ()
    assert str(analysis).endswith("still gives it what it needs.")


@pytest.mark.parametrize(
    ("slot", "hints", "advice"),
    [
        (
            "Start = Short || Long; Short = Cpus > 0 && Hours <= 4; Long = !(Hours > Most); Most = 2 * 12",
            ["Short needs Hours <= 4, but 48 is above 4", "or Long needs Hours <= Most, but 48 is above 24"],
            "set Hours = 4",
        ),
        (
            "Start = Fits =?= true; Fits = Hours =?= undefined || (Hours ?: 0) * 60 < 600",
            ["Fits needs (Hours ?: 0) * 60 < 600, but 2880 is not below 600"],
            None,
        ),
        (
            "Start = ifThenElse(Hours > 24, false, true) ?: true",
            ["the clause needs Hours <= 24, but 48 is above 24"],
            "set Hours = 24",
        ),
        (
            'Start = Cpus > 0 ? Allowed : true; Allowed = regexp("^x", Group)',
            ['Allowed needs regexp("^x",Group), but Group is "y"'],
            None,
        ),
        (
            "Start = countMatches(Hours <= Most, {Queue}) > 0; Queue = [Most = 4]",
            ["the clause needs Hours <= Most, but 48 is above 4"],
            None,
        ),
        (
            "Start = !isUndefined(TARGET.Project)",
            ["Project is not an attribute of the job"],
            'set Project = "..."',
        ),
    ],
)
def test_start_is_followed_down_to_the_comparison_that_fails(slot, hints, advice):
    analysis = analyze("true", 'Group = "y"', [f"Cpus = 1; {slot}"])
    assert [list(refusal.hints) for refusal in analysis.refusals] == [hints]
    assert [suggestion.change for suggestion in analysis.suggestions] == [advice] * bool(advice)


def test_a_jobs_clause_is_followed_into_the_slot():
    (clause,) = analyze(
        "TARGET.Admits", slots=['Name = "n"; Admits = TARGET.Hours <= Most; Most = 4']
    ).clauses
    assert clause.hints == ("on n, Admits needs TARGET.Hours <= Most, but 48 is above 4",)


def test_parts_of_a_wish_that_no_one_device_meets_together():
    slots = ['Queues = {A, B}; A = [Queue = "short"; Most = 4]; B = [Queue = "long"; Most = 99]']
    (clause,) = analyze(
        "countMatches(MY.Wish, Queues) > 0", 'Wish = Queue == "short" && Most >= 5', slots
    ).clauses
    assert clause.hints == ('those in Queues that pass Queue == "short" fail Most >= 5; they have Most = 4',)


def test_like_jobs_are_analysed_once_and_others_each_for_itself(monkeypatch):
    pool = Pool(ClassAd(f"[Requirements = START; {text}]") for text in SLOTS)
    pool.advertise(ClassAd('[Name = "d"; Memory = 9; Requirements = eval(strcat("Sec", "ret")) == 1]'))
    text = "[ClusterId = 1; ProcId = {0}; Args = {0}; Hours = {1}; Secret = {2}; Requirements = Memory > 0]"
    jobs = [ClassAd(text.format(n, 48 if n < 50 else 1, int(n == 70))) for n in range(100)]
    expected, calls, real = [pool.analyze(job, now=0) for job in jobs], [], alike.analyze
    monkeypatch.setattr(alike, "analyze", lambda *arguments: calls.append(1) or real(*arguments))
    assert list(pool.analyze_each(jobs, now=0)) == expected
    assert ([expected[n].matches for n in (0, 50, 70)], len(calls)) == ([2, 3, 4], 3)


def test_a_slot_is_analysed_against_the_jobs():
    jobs = Pool(
        ClassAd(f"[ClusterId = {n}; ProcId = 0; Hours = {hours}; Requirements = Memory > {memory}]")
        for n, (hours, memory) in enumerate([(1, 1), (48, 1), (1, 99_999)])
    )
    analysis = jobs.analyze_slot(ClassAd(f"[Requirements = START; {SLOTS[2]}]"))
    assert (analysis.matches, analysis.accepted_by_slot, analysis.accepting_slot) == (1, 2, 2)
    assert [(clause.text, clause.alone, clause.hints) for clause in analysis.clauses] == [
        ("Cpus > 0", 3, ()),
        ("Hours < MaxHours", 2, ("for job 1.0, the clause needs Hours < MaxHours, but 48 is not below 24",)),
    ]


def test_a_job_that_lacks_an_attribute_and_asks_too_much_is_told_both():
    slots = ["Memory = 8; Start = !isUndefined(TARGET.Project)"]
    assert changes(analyze("Memory >= Need", "Need = 9", slots)) == [
        ('set Project = "..." and set Need = 8', 1)
    ]


def test_what_is_left_of_a_busy_slot_is_not_the_only_advice():
    analysis = analyze("Memory >= RequestMemory", "RequestMemory = 9000; RequestGPUs = 0", [GPU_SLOT])
    assert changes(analysis) == [("set RequestMemory = 100", 1)]
    assert analysis.notes == ("to match 1 slot once jobs there have ended: set RequestMemory = 8000",)
