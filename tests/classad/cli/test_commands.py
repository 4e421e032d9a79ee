import io
import json
import shlex
import subprocess
import sys

import pytest

from classad.cli import main
from classad.listing.fields import natural_key
from tests.recorded import DATA, ROOT

SAMPLES = DATA / "htcondor/samples"


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.chdir(ROOT / "docs/examples")

    def run(line, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            status = main(shlex.split(line))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_autoformat_is_as_recorded(run):
    columns = "Name SlotType State Cpus Memory LoadAvg Queues host_attribute"
    expected = (SAMPLES / "condor_status-af.txt").read_text(encoding="utf-8")
    assert run(f"query -ads {SAMPLES}/condor_status.long -af:h {columns}") == (0, expected, "")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("-af N", "2\n1\n"),
        ("-sort no -af N", "1\n2\n"),
        ("--constraint N>1 --limit 1 --af:l N", "N = 2\n"),
        ("-sort -N -af N", "2\n1\n"),
        ("-const -N<-1 -af N", "2\n"),
        ("-limit 1 -af:lrn N E", "N = 1\n E = N + 1\n"),
        ("-lim 1 -af:V,t Name E", '"s10",\t2\n'),
        ("-limit 1 -format '%-4s|' Name -format '%.1f%%\\n' E", "s10 |2.0%\n"),
        ("-limit 1 -l -attributes e,Absent", "E = N + 1\n\n"),
        ("-limit 1 -long:new -at N", "{\n[ N = 1 ]\n}\n"),
        ("--now 7 -limit 1 -af time()", "7\n"),
        ("-af N E --format jsonl", '{"N": 2, "E": null}\n{"N": 1, "E": 2}\n'),
    ],
)
def test_query_options(run, options, expected):
    ads = 'Name = "s10"\nN = 1\nE = N + 1\n\nName = "s9"\nN = 2\n'
    assert run(f"query - {options}", ads) == (0, expected, "")


@pytest.mark.parametrize("name", ["condor_status", "condor_q"])
def test_the_default_table_is_the_same_from_skimmed_and_whole_ads(run, name):
    path = f"{SAMPLES}/{name}.long"
    assert run(f"query {path}") == run(f"query -ads:long {path}")


def test_names_sort_naturally():
    names = ["a", "a01", "a1", "a1_2", "a1_10", "a2", "a10", "aB", "a_", "ab"]
    assert list(map(natural_key, names)) == sorted(set(map(natural_key, names)))


def test_no_match_is_a_finding_and_still_json(run):
    assert run("query slots.ads -constraint false --format json") == (1, "[]\n", "")


def test_ads_that_cannot_be_sorted_are_not_dropped_unsaid(run):
    assert run("query slots.ads -sort GPUs -af GPUs") == (
        0,
        "2\n",
        "left out, as -sort gives undefined: 3 ads\n",
    )


def test_a_table_shows_control_characters_as_escapes(run):
    assert "a\\x1b[2J\\nb" in run("query -", '[Name = "a\\033[2J\\nb"]')[1]


def test_query_does_not_load_numpy():
    code = "import sys, classad.cli.query; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("query", "name a file of ads"),
        ("query absent.ads", "absent.ads: No such file"),
        ("query slots.ads -constraint 'a >'", "-constraint:1:4: expected an expression"),
        ("query slots.ads -af", "-af takes one or more expressions"),
        ("query slots.ads -af:z Name", "modifiers"),
        ("query slots.ads -format '%s %s' Name", "give one of"),
        ("query slots.ads -format %99999999999s Name", "at most 9,999"),
        ("query slots.ads -format %s", "expected 2 arguments"),
        ("query slots.ads -long:yaml", "the format is one of"),
        ("match slots.ads jobs.ads", "name the jobs first"),
        ("match - -", "only one file"),
        ("match - slots.ads", "<stdin>: there are no ads"),
        ("match jobs.ads slots.ads --negotiate --priority bob", "USER=NUMBER"),
        ("analyze jobs.ads slots.ads --job 99", "has no job 99"),
        ("analyze jobs.ads slots.ads -constraint false", "no job in jobs.ads meets"),
    ],
)
def test_misuse(run, line, message):
    status, out, err = run(line)
    assert (status, out) == (2, "")
    assert message in err


def test_match_as_json(run):
    status, out, _ = run("match jobs.ads slots.ads --job 11.0 --job 12 --limit 1 --format json")
    assert status == 1
    assert json.loads(out) == [
        {"job": "11.0", "matches": 3, "slots": [{"name": "slot1@lab.example.org", "rank": 1800000.0}]},
        {"job": "12.0", "matches": 0, "slots": []},
    ]


def test_flocking_names_the_pool(run):
    status, out, _ = run(
        "match jobs.ads - slots.ads --flock --job 15 --format json", "[Requirements = false]"
    )
    assert (status, json.loads(out)["matches"][0]["pool"]) == (0, "slots.ads")


def test_a_submit_file_is_matched_against_a_configuration(run, tmp_path):
    (tmp_path / "site.conf").write_text(
        'START = Project == "x"\nNUM_CPUS = 2\nMEMORY = 4096\n', encoding="utf-8"
    )
    submit = 'executable = /bin/true\n+Project = "{}"\nqueue 2\n'
    assert run(f"match - {tmp_path}/site.conf --negotiate", submit.format("x"))[0] == 0
    status, out, _ = run(f"analyze - {tmp_path}/site.conf", submit.format("y"))
    assert status == 1
    assert 'set Project = "x"' in out
    assert out.endswith("Job 1.1: the same as 1.0.\n")


def test_analyze_takes_the_idle_jobs(run):
    status, out, err = run(f"analyze {SAMPLES}/condor_q.json {SAMPLES}/condor_status.xml --format json")
    assert (status, [analysis["job"] for analysis in json.loads(out)]) == (1, ["2.2"])
    assert "not idle: 3 jobs" in err


def test_totals_are_those_that_condor_status_printed(run):
    recorded = (SAMPLES / "condor_status.txt").read_text(encoding="utf-8")
    status, out, _ = run(f"query {SAMPLES}/condor_status.long -total")
    assert (status, out.count("\n")) == (0, 6) and recorded.endswith(out)
    assert run(f"query {SAMPLES}/condor_q.long -totals")[1] == (
        "Total for query: 4 jobs; 0 completed, 0 removed, 1 idle, 2 running, 1 held, 0 suspended\n"
    )


def test_compact_has_a_line_for_each_type_of_slot_on_a_machine(run):
    expected = """\
Machine          Platform     Slots Cpus Gpus  TotalGb FreCpu  FreeGb  CpuLoad ST Jobs/Min MaxSlotGb

pool.example.org x64/Debian12    2S    1          2.00      1     2.00    0.20 **     0.40      2.00
   slot3         x64/Debian12    1     6         12.00      4     8.00    0.20 **     0.20      4.00
"""
    assert run(f"query {SAMPLES}/condor_status.long -compact")[1].startswith(expected)


@pytest.mark.parametrize(
    "line", ["query - -total", "query - -compact", "analyze jobs.ads -", "match jobs.ads -"]
)
def test_daemons_are_not_slots(run, line):
    slots = (SAMPLES / "condor_status.long").read_text(encoding="utf-8")
    daemon = 'MyType = "Scheduler"\nName = "s"\nMemory = 99999\nRequirements = true\n\n'
    _, out, err = run(line, daemon + slots)
    assert out == run(line, slots)[1]
    assert "left out, as not slots: 1 daemon ad" in err


def test_reverse_has_the_counts_of_the_recorded_analysis(run):
    files = f"{SAMPLES}/condor_q.long {SAMPLES}/condor_status.long"
    status, out, _ = run(f"analyze {files} -reverse -machine slot2@pool.example.org --format json")
    (found,) = json.loads(out)
    assert [status, *map(found.get, ("jobs", "matches", "accepted_by_slot", "accepting_slot"))] == [
        1,
        1,
        0,
        1,
        0,
    ]
    assert "no slot has the Name or Machine 'x'" in run(f"analyze {files} -reverse -machine x")[2]


def test_a_run_of_like_jobs_gets_one_line(run):
    submit = "executable = /bin/true\narguments = $(Process)\nrequest_memory = 9T\nqueue 50\n"
    assert run("analyze - slots.ads", submit)[1].endswith("The next 49 jobs, 1.1 to 1.49: the same as 1.0.\n")
    assert json.loads(run("analyze - slots.ads --format json", submit)[1])[49]["job"] == "1.49"


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("query - -constraint 'Kind == \"ROOT\"'", 'write Kind = "ROOT"'),
        ("query - -af Kind", 'write Kind = "ROOT"'),
        ("eval -quiet -my-file - Kind", 'write Kind = "ROOT"'),
        ("query - -constraint \"Owner == 'ada'\"", 'write "ada"'),
        ("eval -quiet -my-file - 'Owner == ada'", 'write "ada"'),
    ],
)
def test_a_word_without_quotes_is_explained(run, line, advice):
    assert run(line, 'Owner = "ada"\nKind = ROOT\n')[2].endswith(
        f"names an attribute: for the text, {advice}\n"
    )


def test_a_missing_attribute_is_not_taken_for_a_word(run):
    assert run("query - -constraint 'Site == \"x\" || Cpus == Need'", "Cpus = 1\n") == (1, "", "")
