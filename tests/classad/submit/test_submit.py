"""Submit files: what needs other files, warnings, Metronome and match-time macros."""

import pytest

import classad
from classad import ClassAd, ClassAdParseError, Submit, limits
from classad.submit.reader import SubmitReader

METRONOME = 'append_requirements = (host_attribute =?= "bar")\n++job_attribute = "foo"\nqueue'


def submit(text, **options):
    return Submit("executable = x\n" + text, **options)


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("queue a, b from items.txt", ["1/one", "2/two words"]),
        ("queue a matching *.dat", ["a.dat/", "b.dat/"]),
        ("queue a matching dirs *", ["d//"]),
        ("queue a matching files [:2] (d/* *.dat a.*)", ["d/x/", "a.dat/"]),
    ],
)
def test_items_from_files_beside_the_submit_file(tmp_path, statement, expected):
    (tmp_path / "d").mkdir()
    for name in ("b.dat", "a.dat", "d/x"):
        (tmp_path / name).touch()
    (tmp_path / "items.txt").write_bytes(b"\xef\xbb\xbf1 one\r\n 2,two words \r\n")
    (tmp_path / "job.sub").write_text(f'executable = x\n+X = "$(a)/$(b)"\n{statement}', encoding="utf-8")
    assert [job["X"].replace("\\", "/") for job in Submit.load(tmp_path / "job.sub").jobs] == expected


def test_the_default_disk_request_follows_the_input_files(tmp_path):
    (tmp_path / "data").write_bytes(bytes(2_500_000))
    (job,) = submit("transfer_input_files = data\nqueue", path=str(tmp_path / "job.sub")).jobs
    assert (job["TransferInputSizeMB"], job["DiskUsage"]) == (3, 2442)


def test_folders_and_standard_input_count_as_input_files(tmp_path):
    (tmp_path / "d/e").mkdir(parents=True)
    for name in ("d/a", "d/e/b", "in"):
        (tmp_path / name).write_bytes(bytes(1500))
    text = "transfer_input_files = d/\ninput = in\nqueue\ntransfer_input = false\nqueue"
    assert [job["DiskUsage"] for job in submit(text, path=str(tmp_path / "job.sub")).jobs] == [5, 3]


def test_an_empty_request_is_that_of_the_clusters_first_job():
    jobs = submit("request_memory = $(m)\nqueue n, m from (\na 1G\nb 2G\nc\n)").jobs
    assert [job["RequestMemory"] for job in jobs] == [1024, 2048, 1024]


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("universe = parallel\nmachine_count = 2\noutput = o.$(Node)", "Out", "o.#pArAlLeLnOdE#"),
        ('transfer_output_files = ""', "TransferOutput", '""'),
        ("encrypt_input_files = a", "Requirements", "TARGET.HasFileTransfer && TARGET.HasPerFileEncryption"),
        ("transfer_input_files = box+https://h/a", "Requirements", 'stringListIMember("https",'),
    ],
)
def test_commands(text, name, expected):
    assert expected in repr(submit(text + "\nqueue").jobs[0].lookup(name))


def test_the_owner():
    (job,) = submit(
        "accounting_group = g\nqueue", owner="bob", config=classad.Config("UID_DOMAIN = x.org")
    ).jobs
    assert (job["Owner"], job["User"], job["AccountingGroup"]) == ("bob", "bob@x.org", "g.bob")


def test_a_metronome_run_specification_needs_no_executable(tmp_path):
    path = tmp_path / "run.spec"
    path.write_text('append_requirements = (Colour =?= "red")\n++Size = 2\n')
    (job,) = classad.load_ads(path, metronome=True, warn=list)
    assert job["Size"] == 2 and "Colour" in job.externalRefs(job["Requirements"])


def test_metronome_when_asked_for():
    read = submit(METRONOME, metronome=True)
    assert repr(read.jobs[0]["Requirements"]).startswith('((host_attribute is "bar")) && (TARGET.Arch')
    assert (read.jobs[0]["job_attribute"], read.warnings) == ("foo", [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (METRONOME, ["line 2: append_requirements is Metronome's", "line 3: ++job_attribute is Metronome's"]),
        ("request_cpu = 2\nqueue", ["line 2: request_cpu has no effect"]),
        ("+X = 1$(HOUR)\nqueue", ["line 2: $(HOUR) is empty here"]),
        (
            "gpus_minimum_memory = 2G\nqueue",
            ["line 2: gpus_minimum_memory has no effect without request_gpus"],
        ),
        ("requirements = a\n+Requirements = b\nqueue", ["line 2: requirements has no effect: the attribute"]),
        ("queue 0", ["line 2: this queues no job"]),
        ("", ['there is no "queue" statement']),
        ("N = 2\ngetenv = true\nqueue $(N)", []),
    ],
)
def test_warnings(text, expected):
    warnings = submit(text).warnings
    assert [warning[: len(start)] for warning, start in zip(warnings, expected, strict=True)] == expected


def test_an_error_shows_the_expanded_line_and_the_likely_cause():
    with pytest.raises(ClassAdParseError) as caught:
        submit("periodic_hold = time() - QDate > 5 * $(HOUR)\nqueue", path="job.sub")
    assert str(caught.value) == (
        "job.sub:2:36: expected an expression, found the end"
        " ($(HOUR) is empty here: only the configuration defines it)\n"
        "  PeriodicHold = time() - QDate > 5 *\n"
        "                                     ^"
    )


def test_a_command_that_lists_items_is_never_run(tmp_path):
    with pytest.raises(ClassAdParseError, match="not run"):
        submit(f"queue from touch {tmp_path / 'ran'} |")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("text", ["queue 20001", "queue 10001 in (a b)", "queue 15000\nqueue 5001"])
def test_too_many_jobs_are_refused_before_they_are_made(text, monkeypatch):
    made = []
    monkeypatch.setattr(SubmitReader, "add_job", lambda reader, _: made.append(reader.jobs.append(None)))
    with pytest.raises(ClassAdParseError, match=r"queues 20,00\d jobs, and the limit is 20,000"):
        submit(text)
    assert made == []


def test_a_queue_at_the_limit_is_read(monkeypatch):
    monkeypatch.setattr(limits, "MAX_QUEUED_JOBS", 3)
    assert len(submit("queue 3").jobs) == 3


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("universe = scheduler\ncopy_to_spool = false", "JobUniverse", 7),
        ("universe = docker\ndocker_image = d\ndocker_pull_policy = always", "DockerPullPolicy", "always"),
        ("notification = start", "JobNotification", 4),
        ("request_memory = 1G, 2G", "RequestMemory", 1024),
        ("request_memory = 1G\nretry_request_memory = 2G", "RequestMemory", 1024),
        ("ProjectName = demo\nuse_oauth_services = box\nbox_oauth_resource_a = b", "ProjectName", "demo"),
    ],
)
def test_a_valid_file_draws_no_warning(text, name, expected):
    read = submit(text + "\nqueue")
    assert (read.jobs[0][name], read.warnings) == (expected, [])


def test_a_table_names_its_own_columns(tmp_path):
    (tmp_path / "t.csv").write_text("a,b\n1,two words\n3 , 4\n")
    read = submit('+X = "$(a)/$(b)"\nqueue from TABLE t.csv', path=str(tmp_path / "job.sub"))
    assert ([job["X"] for job in read.jobs], read.warnings) == (["1/two words", "3/4"], [])


def test_a_sites_own_commands_and_templates():
    config = classad.Config(
        'EXTENDED_SUBMIT_COMMANDS @=end\nFlavour = "text"\nLong = true\n@end\n'
        "SUBMIT_TEMPLATE_NAMES = Big\nSUBMIT_TEMPLATE_Big @=end\nrequest_cpus = $(1:8)\n@end"
    )
    read = submit("flavour = mild\nlong = true\nuse TEMPLATE : Big(4)\nqueue", config=config)
    assert [read.jobs[0][name] for name in ("Flavour", "Long", "RequestCpus")] == ["mild", True, 4]
    assert read.warnings == []


def test_a_dict_gives_the_jobs_that_its_text_would():
    commands = {"executable": "x", "request_cpus": 2, "+A": '"$(n)"', "MY.B": classad.ExprTree('"a\\\\b"')}
    read = Submit(commands | {"stream_output": True, "log": None, "queue": "n from (\np\nq\n)"})
    assert [(job["RequestCpus"], job["A"], job["B"], job["StreamOut"]) for job in read.jobs] == [
        (2, "p", "a\\b", True),
        (2, "q", "a\\b", True),
    ]
    assert (len(Submit({"executable": "x"}).jobs), read.warnings) == (1, [])


def test_a_value_of_a_dict_stays_one_value():
    (job,) = Submit({"executable": "x", "description": "a\nrequest_cpus = 9\nqueue 5\\"}).jobs
    assert (job["JobDescription"], job["RequestCpus"]) == ("a\nrequest_cpus = 9\nqueue 5\\", 1)
    with pytest.raises(ClassAdParseError, match="command = value"):
        Submit({"executable": "x", "two words": 1})


def test_match_time_macros():
    slot = ClassAd({"Name": 'slot"1', "Memory": 2048})
    text = (
        'arguments = $$(Name) $$(Rack:none) $$([TARGET.Memory / Half])\n+Half = 2\n+L = {"$$(memory)"}\nqueue'
    )
    (job,) = submit(text).jobs
    matched = classad.matched_job(job, slot)
    assert (matched["Args"], matched["L"]) == ('slot"1 none 1024', ["2048"])
    with pytest.raises(classad.ClassAdEvaluationError, match="the slot has no Name"):
        classad.matched_job(job, ClassAd())


def test_a_list_in_a_dict_is_refused_rather_than_printed():
    with pytest.raises(TypeError, match="give transfer_input_files as text"):
        Submit({"executable": "a", "transfer_input_files": ["a", "b"]})


def test_the_real_bindings_submit_keeps_its_queue_statement():
    htcondor2 = pytest.importorskip("htcondor2")
    jobs = Submit(htcondor2.Submit("executable = a\narguments = $(n)\nqueue n in (4, 5)")).jobs
    assert [job["Args"] for job in jobs] == ["4", "5"]


def test_a_pasted_no_break_space_is_named():
    with pytest.raises(ClassAdParseError, match="no-break space"):
        submit("request_memory\xa0= 4G")


@pytest.mark.parametrize(("value", "name"), [("", "Arguments"), ("$(a)", "Arguments"), ("$(a) $(b)", "Args")])
def test_only_arguments_that_expand_to_blanks_count_as_given(value, name):
    (job,) = Submit(f"executable = a\narguments = {value}\nqueue").jobs
    assert {key: job[key] for key in ("Args", "Arguments") if key in job} == {name: ""}


def test_a_java_job_takes_its_class_file_and_jars_as_inputs():
    text = "universe = java\nexecutable = /w/A.class\njar_files = b.jar, c.jar\ntransfer_input_files = d\n"
    (job,) = Submit(text + "arguments = A\nqueue").jobs
    assert (job["Cmd"], job["TransferInput"]) == ("java", "d,/w/A.class,b.jar,c.jar")
