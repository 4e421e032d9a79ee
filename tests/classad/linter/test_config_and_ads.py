import pytest

import classad


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("use POLICY : Hold_If_Memory_Exceeded\nuse FEATURE : GPUs", []),
        ("START = $(FromAnotherFile) && SiteAttribute", []),
        ("use FEATURE : OAUTH\nSTARTD_ATTRS = SetElsewhere\nMAX_LOG = 1\nMAX_LOG = 2", []),
        (
            "HasScratch = true\nSTARTD_ATTRS = HasScrach",
            [("CAD104", "HasScrach", 'did you mean "HasScratch"?')],
        ),
        (
            "START = Cpus > 1\nSTART = Memory > 1",
            [("CAD106", "START", "to keep both, write START = ($(START)) && ...")],
        ),
        ("use FEATURE : GPU", [("CAD101", "GPU", 'did you mean "FEATURE : GPUs"?')]),
        ("STARTD_ATRS = Rack\nRack = 1", [("CAD102", "STARTD_ATRS", 'did you mean "STARTD_ATTRS"?')]),
        ("Rack = r12\nSTARTD_ATTRS = Rack", [("CAD201", "r12", 'write "r12"')]),
        ("Has_h_core = 1\nSTARTD_ATTRS = Has_h_core Has_m_core", []),
        ("START = Owner == alice", [("CAD201", "alice", 'write "alice"')]),
        (
            "Limit = 4\nSTART = RequestCpus < Limit",
            [("CAD205", "Limit", "write $(Limit), or publish it with STARTD_ATTRS")],
        ),
        ("START = true # for now", [("CAD101", "# for now", "put it on a line of its own")]),
    ],
)
def test_configuration(text, expected, lint):
    assert lint(text, "site.conf") == expected


def test_a_submit_machines_configuration_is_no_submit_file(lint):
    assert lint("DAEMON_LIST = MASTER, SCHEDD", "condor_config.submit") == []


JOB = '[MyType = "Job"; Requirements = TARGET.Memory > 1 && OpSys == LINUX]'


@pytest.mark.parametrize(
    ("format", "place"),
    [("long", "LINUX"), ("new", "LINUX"), ("json", "Requirements"), ("xml", "Requirements")],
)
def test_an_expression_that_many_ads_share_is_reported_once(format, place, lint):
    text = "".join(classad.write_ads([classad.ClassAd(JOB)] * 3, format=format))
    assert lint(text, "jobs.ads") == [("CAD201", place, 'write "LINUX"')]


def test_a_system_policy_sees_no_memory_even_where_the_setting_is_made(lint):
    found = lint("MEMORY = 4096\nSYSTEM_PERIODIC_HOLD = MemoryUsage > Memory\n", "site.conf")
    assert found == [("CAD205", "Memory", "did you mean RequestMemory?")]


def test_a_misspelt_unit_of_time(lint):
    found = lint("START = KeyboardIdle > 15 * $(MINUT)\n", "site.conf")
    assert found == [("CAD104", "$(MINUT)", "did you mean $(MINUTE)?")]


def test_a_request_in_quotes_in_an_ad(lint):
    assert lint('RequestMemory = "4096"\n', "job.ads") == [("CAD203", '"4096"', "remove the quotes")]


@pytest.mark.parametrize(
    ("name", "gap", "severity"),
    [("START", 0, "warning"), ("START", 9, "note"), ("STARTD_ATTRS", 9, "warning")],
)
def test_a_setting_that_is_replaced_far_below_may_be_an_override(tmp_path, name, gap, severity):
    (tmp_path / "site.conf").write_text(f"{name} = Cpus\n" + "\n" * gap + f"{name} = Disk\n")
    assert [(each.code, each.severity) for each in classad.lint(tmp_path / "site.conf")] == [
        ("CAD106", severity)
    ]
