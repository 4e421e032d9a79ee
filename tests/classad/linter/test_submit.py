import pytest

import classad


def job(lines, queue="queue"):
    return f"executable = fit.sh\n{lines}\n{queue}\n"


def test_mistakes_in_commands(lint):
    lines = """\
requirements = OpSysMajorVer == 9
requirements = HasScratch
request_memory = 2
request_disk = 50
request_cpu = 4
arguments = $(sample) # the input
output = run.txt
log = run.txt
error = $(smaple).err"""
    assert lint(job(lines, "queue sample in (a b c)")) == [
        ("CAD106", "requirements", "to keep both, write requirements = ($(requirements)) && ..."),
        ("CAD109", "2", "give a unit, as in 2GB"),
        ("CAD109", "50", "give a unit, as in 50GB"),
        ("CAD102", "request_cpu", 'did you mean "request_cpus"?'),
        ("CAD107", "# the input", "put it on a line of its own"),
        ("CAD111", "run.txt", "give the log a name of its own"),
        ("CAD110", "run.txt", "put $(Process) in the name"),
        ("CAD104", "$(smaple)", "did you mean $(sample)?"),
    ]


def test_mistakes_in_expressions(lint):
    lines = """\
requirements = (HAS_SINGULARTY == true || OpSys == "LINUX") && \\
    GLIDEIN_Site != "UNL" && IsBlackHole != true
rank = Memroy
periodic_hold = (JobStatus == 2) && (MemoryUsge > RequestMemory)
periodic_remove = JobStatus == "Held\""""
    assert lint(job(lines)) == [
        ("CAD204", "HAS_SINGULARTY", 'did you mean "HAS_SINGULARITY"?'),
        ("CAD207", 'GLIDEIN_Site != "UNL"', 'write GLIDEIN_Site =!= "UNL"'),
        ("CAD206", "IsBlackHole != true", "write IsBlackHole =!= true"),
        ("CAD204", "Memroy", 'did you mean "Memory"?'),
        ("CAD204", "MemoryUsge", 'did you mean "MemoryUsage"?'),
        ("CAD202", 'JobStatus == "Held"', "write 5, the number for held"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        job("universe = scheduler\ncopy_to_spool = false"),
        job("universe = docker\ndocker_image = debian\ndocker_pull_policy = always"),
        job("notification = start"),
        job("request_GPUMemory = 4000\nrequest_tpus = 1"),
        job("request_cpus = {ncpus}"),
        job("output = $Fn(file).out", "queue file matching *.txt"),
        job("arguments = \"-c 'sort in > out'\""),
        job("environment = \"A='x;B=y' C=1\""),
        job("transfer_input_files = my data.txt, https://example.org/get?all=*"),
        job("requirements = Has_MPI =?= true"),
        job("arguments = $(a) $(b)", "queue from TABLE t.csv"),
        job("output = a.out", "queue\noutput = b.out\nqueue"),
        job("log = all.log\noutput = $(name).out", "queue name from names.txt"),
        job('arguments = "--colour #ff0000"'),
        job("periodic_release = HoldReasonCode == 34 && NumHolds < 3"),
        job("arguments = $(x)", "queue 20001 x in (a)"),
    ],
)
def test_a_valid_file_draws_nothing(text, lint, tmp_path):
    (tmp_path / "t.csv").write_text("a,b\n1,2\n3,4\n")
    assert lint(text) == []


@pytest.mark.parametrize(
    ("line", "code", "part"),
    [
        ("arguments = in.txt > out.txt", "CAD112", ">"),
        ("transfer_input_files = a.txt, data/*.csv", "CAD112", "data/*.csv"),
        ("transfer_input_files = a.txt b.txt, c.txt", "CAD108", "a.txt b.txt"),
        ("executable = /usr/bin/python3 fit.py", "CAD108", "fit.py"),
        ('output = "fit.out"', "CAD108", '"fit.out"'),
        ('environment = "A=1;B=2"', "CAD108", ";B="),
        ("environment = A=1 B=2", "CAD108", "B="),
        ("when_to_transfer_files = ON_EXIT", "CAD102", "when_to_transfer_files"),
        ("queue n from seq 0 9", "CAD101", "seq 0 9"),
        ("request_cpus = ${Cores}", "CAD114", "request_cpus = ${Cores}"),
    ],
)
def test_a_line_written_as_for_a_shell_or_a_template(line, code, part, lint):
    assert [found[:2] for found in lint(f"shell = true\n{line}\nqueue\n")] == [(code, part)]


@pytest.mark.parametrize("lines", ["Memory > 1 &&\n  (Cpus == 2)", "Memory > 1\n  && Cpus == 2"])
def test_a_missing_backslash_is_one_finding(lines, lint):
    assert [found[::2] for found in lint(job(f"requirements = {lines}"))] == [
        ("CAD101", 'end that line with "\\"')
    ]


def test_a_refused_queue_statement_hides_no_other_mistake(lint):
    found = lint(job("arguments = $(x)\nrequest_memory = 4", "queue x in (a b"))
    assert [code for code, _, _ in found] == ["CAD109", "CAD101"]


def test_a_script_is_one_finding(lint):
    assert [found[:2] for found in lint("#!/bin/bash\n#SBATCH -n 1\ncd data\n./fit\n")] == [
        ("CAD101", "#!/bin/bash")
    ]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("request_disk = 1 GiB", "write 1 GB, which is a power of 1024 here"),
        ("request_memory = 2147483648", "give a unit, as in 2GB"),
        ("+Image = /cvmfs/a.sif", 'write "/cvmfs/a.sif"'),
        ("request_gpus = 1\nrequire_gpus = Capabilty > 7", 'did you mean "Capability"?'),
        ('rank = Machine == "a" * 1000', "put the comparison in parentheses"),
        ("periodic_hold = isDefined(NumHolds)", "write !isUndefined(...)"),
    ],
)
def test_the_advice_is_what_the_author_meant(line, advice, lint):
    assert [found[2] for found in lint(job(line))] == [advice]


def test_a_slot_may_have_the_plural_of_a_jobs_attribute(lint):
    assert lint(job('+Project = "a"\nrequirements = member(Project, Projects)')) == []
    assert [code for code, _, _ in lint(job('+Project = "a"\nrank = MY.Projects'))] == ["CAD204"]


def test_each_refused_line_is_reported(lint):
    found = lint(job("request_memory = 4GiB\nnotification = sometimes\nrank = Memroy"))
    assert [code for code, _, _ in found] == ["CAD101", "CAD101", "CAD204"]


def test_a_mistake_in_a_macro_is_shown_where_it_is_written(lint):
    assert lint(job("Test = OpSys == LINUX\nrequirements = $(Test)")) == [
        ("CAD201", "LINUX", 'write "LINUX"')
    ]


def test_a_dag_beside_the_file_may_set_a_macro(lint, tmp_path):
    (tmp_path / "all.dag").write_text('JOB a job.sub\nVARS a sample="x"\n')
    assert lint(job("arguments = $(sample) $(seed)")) == [("CAD105", "$(seed)", None)]


def test_a_site_has_its_own_commands(lint):
    config = classad.Config('EXTENDED_SUBMIT_COMMANDS @=end\nFlavour = "text"\n@end', env={})
    assert lint(job("Flavour = long"), config=config) == []


def test_no_command_is_run(lint, tmp_path):
    found = lint(job(f"include command : touch {tmp_path}/ran", f"queue from touch {tmp_path}/ran |"))
    assert [code for code, _, _ in found] == ["CAD114"]
    assert not (tmp_path / "ran").exists()


def test_a_comment_switches_off_the_next_statement_or_the_file(lint):
    lines = "# classad: ignore[CAD204]\nrank = 1 + \\\n  Memroy\nrequirements = Memroy > 1\nrequest_disk = 1"
    assert [text for _, text, _ in lint(job(lines))] == ["Memroy", "1"]
    assert [text for _, text, _ in lint(job(lines) + "# classad: ignore-file[CAD204]\n")] == ["1"]


SLOTS = """
[PartitionableSlot = true; Memory = 100; TotalSlotMemory = 8192; Site = "north"; HasScratch = true]
[Memory = 4096]
[MyType = "Scheduler"; Memory = 65536]
"""


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("rank = HasScrach", [("CAD301", "HasScrach", 'did you mean "HasScratch"?')]),
        ('requirements = Site == "nort" || true', [("CAD302", 'Site == "nort"', 'did you mean "north"?')]),
        ('requirements = Site != "south"', [("CAD206", 'Site != "south"', 'write Site =!= "south"')]),
        ("request_memory = 16GB", [("CAD302", "16GB", "the largest has 8,192 MiB")]),
        ("request_memory = 8GB", []),
        (
            "rank = CUDACapability",
            [("CAD301", "CUDACapability", 'test Capability in "require_gpus" instead')],
        ),
        ("requirements = Broken =!= true", []),
    ],
)
def test_against_slots(line, expected, lint):
    assert lint(job(line), slots=SLOTS) == expected


@pytest.mark.parametrize(
    ("line", "finding"),
    [
        ("request_memory = 0.5", ("CAD109", "0.5", "give a unit, as in 0.5GB")),
        ("request_memory = 4 gigs", ("CAD101", "gigs", "write 4 GB, which is a power of 1024 here")),
        ("request_memory: 4GB", ("CAD101", "request_memory: 4GB", "write request_memory = 4GB")),
        ("memory = 4GB", ("CAD102", "memory", 'did you mean "request_memory"?')),
        ("+request_cpus = 4", ("CAD102", "+request_cpus", 'did you mean "request_cpus"?')),
        ("+Project = deep sea", ("CAD101", "sea", 'write "deep sea"')),
        ("arguments = $(ProcessId)", ("CAD104", "$(ProcessId)", "did you mean $(Process)?")),
        ("output = out.$(Process", ("CAD104", "$(Process", 'add ")" after its name')),
        ("transfer_input_files = a,\n  b.txt", ("CAD101", "b.txt", 'end that line with "\\"')),
        ("periodic_remove = JobStatus == HELD", ("CAD201", "HELD", "write 5")),
        ("requirements = Cpus > 2 & Memory > 99", ("CAD203", "Cpus > 2 & Memory > 99", 'write "&&"')),
        ("requirements = Cpus > 8 && Cpus < 4", ("CAD208", "Cpus < 4", "correct one of the limits")),
    ],
)
def test_one_finding_says_what_was_meant(lint, line, finding):
    assert lint(job(line, "queue 2")) == [finding]


def test_a_macro_that_is_named_after_a_resource_may_be_used(lint):
    assert lint(job("memory = 4GB\nrequest_memory = $(memory)")) == []
    assert [each[0] for each in lint(job("memory = 4GB\ninclude : site.inc"))] == ["CAD114"]


def test_a_refused_queue_statement_hides_no_other_refusal(lint):
    found = lint(job("universe = vanila", "queue 5 jobs"))
    assert [each[:2] for each in found] == [("CAD101", "universe = vanila"), ("CAD101", "queue 5 jobs")]


@pytest.mark.parametrize(
    ("line", "severity"),
    [
        ("request_memory = 32", "warning"),
        ("request_memory = 50", "note"),
        ("request_disk = 4096", "warning"),
        ("request_disk = 10240", "note"),
    ],
)
def test_a_bare_size_that_a_tiny_job_may_mean_is_a_note(tmp_path, line, severity):
    (tmp_path / "job.sub").write_text(job(line))
    assert [each.severity for each in classad.lint(tmp_path / "job.sub")] == [severity]
