import pytest

from sgeexpr import accounting
from tests.known_differences import differs
from tests.recorded import CAMPUS
from tests.sgeexpr.accounting.samples import classic, json_line, univa, varied
from tests.sgeexpr.commands.running import run

PLACES = [
    "all.q@node01.hpc.example.edu",
    "all.q@sun1",
    "chem.q@ws1.chem.example.edu",
    "gpu.q@gpu01.hpc.example.edu",
    "old.q@gone",
]


@pytest.fixture
def qacct(tmp_path):
    lines = [
        classic(
            qname=place.split("@")[0],
            hostname=place.split("@")[1],
            job_number=n,
            start_time=1700000000 + n * 86400,
        )
        for n, place in enumerate(PLACES, 1)
    ]

    def qacct(args, cluster=None, text=None):
        (tmp_path / "accounting").write_text(text or "".join(lines))
        return run(f"qacct -f {tmp_path / 'accounting'} {args}", cluster)

    return qacct


def test_the_recorded_listing():
    def without_times(text):
        return [line for line in text.splitlines() if not line.startswith("qsub_time")]  # in local time

    result = run("qacct -j", CAMPUS / "dump")
    assert without_times(result.stdout) == without_times((CAMPUS / "dump/qacct-j.txt").read_text())


def test_the_summary(qacct):
    text = classic() + univa(owner="somebody_else") + json_line()
    assert [line[:55] for line in qacct("-o", text=text).lines] == [
        "OWNER             WALLCLOCK         UTIME         STIME",
        "=" * 55,
        "alice                  7200      7000.500         0.000",
        "somebody_else          3600      3500.250         0.000",
    ]
    assert qacct("--format json", text=text).json == [
        {
            "ru_wallclock": 10800,
            "ru_utime": 10500.75,
            "ru_stime": 0,
            "cpu": 10538.25,
            "mem": 22.5,
            "io": 0.75,
            "iow": 0,
        }
    ]


@pytest.mark.parametrize(
    "args, jobs",
    [
        ("-q all.q", [1, 2]),
        ("-q '[!a]*'", [3, 4, 5]),  # a C pattern, and no expression
        ("-q '[g|o]*'", [4, 5]),
        ("-q '*@*.chem.*'", [3]),  # as an expression it would lose its domain, and match all
        ("-q 'chem.q|old.q'", [3, 5]),
        ("-q '!all.q'", [3, 4, 5]),
        ("-q 'all.q@!sun*'", [1]),
        ("-q all.q@node01", [1]),
        ("-q chem.q,old.q -q gpu.q", [3, 4, 5]),
        ("-q '*@@gpu|@Solaris'", [2, 4]),
        ("-l 'arch=lx*&*64'", [1, 4]),
        ("-h WS1", [3]),
        ("-b 202311171000", [3, 4, 5]),
        ("-e 202311171000 -d 1", [2]),
        ("-o bob", []),
    ],
)
def test_filters(qacct, campus, args, jobs):
    assert [row["job_number"] for row in qacct(f"{args} -j --format json", campus).json] == jobs


def test_records_of_vanished_queues_are_counted(qacct, campus):
    assert "left out 1 record" in qacct("-l arch=*", campus).stderr


@pytest.mark.parametrize(
    "args, status, message",
    [
        ("-j 99", 1, 'found no finished job "99"'),
        ("-l arch=*", 2, "name a dump"),
        ("-q 'a|'", 2, "SGE001"),
        ("-t 1", 2, "-t needs -j"),
        ("-b 12", 2, "MMDDhhmm"),
        ("-slots many", 2, "whole number"),
        ("-f /no/such/file", 2, "No such file"),
    ],
)
def test_faults(qacct, args, status, message):
    result = qacct(args)
    assert (result.status, result.stdout) == (status, "")
    assert message in result.stderr


def test_with_no_file_it_asks_for_one():
    assert "-f FILE" in run("qacct -o", None).stderr


def test_a_bad_line_is_reported_and_the_rest_is_summed(qacct):
    result = qacct("--format json", text=classic() + "cut:sh\n" + classic())
    assert (result.status, result.json[0]["ru_wallclock"]) == (0, 7200)
    assert "accounting:2: skipped this line" in result.stderr


def test_control_characters_do_not_reach_the_terminal(qacct):
    assert "jobname      \\x1b[2J" in qacct("-j", text=classic(job_name="\x1b[2J")).stdout


def test_its_listing_reads_back(qacct, tmp_path):
    (tmp_path / "listing").write_text(listing := qacct("-j", text=varied(PLACES, 50)).stdout)
    assert len(list(accounting.records(tmp_path / "listing"))) == 50
    assert run(f"qacct -j -f {tmp_path / 'listing'}", None).lines[:-1] == listing.splitlines()[:-1]


@pytest.mark.parametrize(
    "args, start",
    [("-slots 1", "SLOTS    W"), ("-slots 1 -ar", "SLOTS AR        W"), ("-slots -j -d 1", "SLOTS    W")],
)
def test_a_column_of_numbers_is_wider_in_a_table_of_groups(qacct, args, start):
    assert qacct(args, text=classic(slots=1)).lines[0].startswith(start)


def test_a_job_that_only_its_instance_rules_out_counts_as_found(qacct, campus):
    assert qacct("-j 1 -l gpu=1", campus)[:2] == (0, "")


@differs("qacct -q all.q@node01")
def test_a_short_host_name(qacct):
    assert qacct("-q all.q@node01 --format json").json == []


@differs("qacct -l ib")
def test_a_bare_boolean(qacct, campus):
    assert qacct("-l ib", campus).status == 1


def test_the_fraction_of_ru_maxrss_is_dropped(qacct):
    assert "ru_maxrss    1.703KB" in qacct("-j", text=classic(ru_maxrss=1744.9)).lines
