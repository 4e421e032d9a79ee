"""qhost and qstat."""

import pytest

from sgeexpr import Cluster, check
from tests.known_differences import differs
from tests.recorded import CAMPUS, DATA, cases
from tests.sgeexpr.commands.running import run
from tests.sgeexpr.readers.samples import QSTAT_HEADER, host, queue, recorded, row

DUMP = CAMPUS / "dump"
RECORDED = {
    "qhost": "qhost.txt",
    "qhost -F": "qhost-F.txt",
    "qstat -f -u '*'": "qstat-f.txt",
    "qstat -F -u '*'": "qstat-F.txt",
    "qstat -g c": "qstat-g-c.txt",
}


def test_the_recorded_answers_of_qhost(campus):
    for case in cases("gridengine/cases/qhost.jsonl"):
        result = run(["qhost", *case["args"]], campus)
        listed = [line.split()[0] for line in result.lines[2:]]
        assert (result.status, listed) == (case["status"], [host.split(".")[0] for host in case["hosts"]]), (
            case
        )


@pytest.mark.parametrize("name", ["campus", "harbour", "gpulab"])
@pytest.mark.parametrize("command", RECORDED)
def test_the_recorded_listings(name, command):
    dump = DATA / "gridengine" / name / "dump"
    assert run(command, dump) == (0, (dump / RECORDED[command]).read_text(), "")


@pytest.mark.parametrize("command", ["qhost", "qstat -f -u '*'"])
def test_a_listing_alone_is_printed_as_it_was(command):
    path = DUMP / RECORDED[command]
    # A name that was cut behind a dot is read without it.
    assert run(command, path).stdout == path.read_text().replace("example. ", "example  ")


@pytest.mark.parametrize("command", ["qhost -F", "qstat -F -u '*'"])
def test_a_listing_of_resources_alone_keeps_its_values(command):
    def values(text):
        return sorted(line.strip().removesuffix(".000000") for line in text.splitlines())

    path = DUMP / RECORDED[command]
    assert values(run(command, path).stdout) == values(path.read_text())


@pytest.mark.parametrize(
    "command, dump, status, wanted",
    [
        ("qhost -F", "qhost.txt", 0, "`qhost -F`"),
        ("qhost -q", "qhost.txt", 0, "`qstat -f`"),
        ("qhost -F", "qconf-se", 0, "`qconf -sc`"),
        ("qstat -f", "qhost.txt", 2, "`qconf -sq QUEUE`"),
        ("qstat -f", "qselect.txt", 0, "`qstat -f`"),
        ("qstat -g c", "qstat-f.txt", 0, "`qhost -F`"),
        ("qstat -u bob", "qselect.txt", 0, "-u '*'`"),
    ],
)
def test_a_partial_dump_names_the_missing_command(command, dump, status, wanted):
    result = run(command, DUMP / dump)
    assert result.status == status
    assert wanted in result.stderr


def test_qstat_scales_load_values_and_qhost_does_not(tmp_path):
    text = (
        (DUMP / "qconf-se/sun1.txt")
        .read_text()
        .replace("load_scaling          NONE", "load_scaling load_avg=3")
    )
    (tmp_path / "dump").write_text(text + (DUMP / "qconf-sq/login.q.txt").read_text())
    assert run("qhost -h sun1 --format json", tmp_path).json[1]["load_avg"] == 2
    assert run("qstat -f -q '*@sun1' --format json", tmp_path).json[0]["load_avg"] == 6


def test_jobs_are_the_users_own_unless_others_are_named(campus):
    def owners(command):
        return [row["owner"] for row in run(f"{command} --format json", campus).json]

    assert owners("LOGNAME=dave qstat") == ["dave"]
    assert owners("LOGNAME=dave qstat -u 'b*,carol'") == ["carol", "bob"]
    assert owners("qstat -u '*' -q gpu.q") == ["alice"]


def test_qstat_as_json(campus):
    (row,) = run("qstat -F gpu,h_rt,s_rt -q gpu.q@gpu04 -u '*' --format json", campus).json
    assert (row["name"], row["slots_used"], row["gpu"], row["load_avg"]) == (
        "gpu.q@gpu04.hpc.example.edu",
        1,
        1,
        6,
    )
    assert row["s_rt"] > 1e308
    assert [job["job_name"] for job in row["jobs"]] == ["train"]
    (totals,) = run("qstat -g c -q gpu.q --format json", campus).json
    assert (totals["name"], totals["used"], totals["available"], totals["total"]) == ("gpu.q", 1, 143, 144)


def test_qhost_as_json(campus):
    shared, host = run("qhost -h node24 -F os -q --format json", campus).json
    assert (shared["hostname"], host["hostname"]) == ("global", "node24.hpc.example.edu")
    assert (host["os"], host["load_avg"]) == ("rocky_9.2", None)
    assert [(each["qname"], each["state"]) for each in host["queues"]] == [("all.q", "a"), ("mpi.q", "a")]
    assert run("qhost -l os=none --format json", campus).json == []


@pytest.mark.parametrize(
    "command, message",
    [
        ("qstat -f -xml", "use --format json"),
        ("qstat -j 5", "-j is not supported offline"),
        ("qstat -g t", "-g"),
        ("qhost -j", "it takes -l -h -F -q -ncb"),
        ("qhost -Z", 'unknown option "-Z"'),
        ("qhost node01", "belongs to no option"),
        ("qhost -l", "must be followed by"),
    ],
)
def test_what_is_not_supported_is_refused(campus, command, message):
    result = run(command, campus)
    assert (result.status, result.stdout) == (2, "")
    assert message in result.stderr


@differs("qstat -g c -pe orphan")
def test_totals_for_a_parallel_environment_in_no_queue(campus):
    assert run("qstat -g c -pe orphan", campus).stdout == (DUMP / "qstat-g-c.txt").read_text()


def test_a_configured_value_in_a_column_is_no_load_value(tmp_path):
    host = (DUMP / "qconf-se/node24.hpc.example.edu.txt").read_text().replace("rack=r3", "arch=dead")
    (tmp_path / "host").write_text(host)
    (tmp_path / "listing").write_text(run("qhost -h node24", tmp_path).stdout)
    sources = [line.strip() for line in run("qhost -F", tmp_path).lines]
    assert sources.index("hf:arch=dead") > sources.index("hf:os=rocky_9.2")


@differs("qselect -qs u")
def test_the_status_of_an_empty_selection_beside_a_queue_without_hosts():
    cluster = Cluster.from_dict({"hosts": ["elm"], "queues": {"all.q": {}, "none.q": {"hosts": []}}})
    assert run("qselect -qs u", cluster).status == 0


def test_qhost_rounds_a_size_twice(tmp_path):
    (tmp_path / "dump").write_text(host("elm", load="mem_total=71321.5M"))
    assert "69.7G" in run("qhost", tmp_path).stdout


def test_alarms_under_load_scaling(tmp_path):
    def scaled(name, load, factor):
        return host(name, load=f"np_load_avg={load},cpu=1").replace("NONE", f"np_load_avg={factor}", 1)

    (tmp_path / "dump").write_text(
        recorded("qconf-sc.txt")
        + (host("global") + scaled("up", 0.75, 3) + scaled("down", 2.1875, 0.1))
        + queue("q", "up down", load_thresholds="np_load_avg=1.75", suspend_thresholds="np_load_avg=2")
        + (QSTAT_HEADER + row("q@down", "aA") + row("q@up", "aA"))
    )
    assert [str(each) for each in check("", Cluster.load(tmp_path)).available] == ["q@down"]
    assert run("qselect -qs a", tmp_path).lines == run("qselect -qs A", tmp_path).lines == ["q@down"]
    assert [each["queues"][0]["state"] for each in run("qhost -q --format json", tmp_path).json[1:]] == [
        "aA",
        "",
    ]
    assert run("qstat -g c --format json", tmp_path).json[0]["available"] == 1
    shown = run("qstat -F np_load_avg --format json", tmp_path).json
    assert [(each["state"], each["np_load_avg"]) for each in shown] == [("aA", 0.219), ("aA", 2.25)]


def test_what_qstat_has_scaled_is_not_scaled_again(tmp_path):
    spooled = host("elm").replace("NONE", "np_load_avg=3", 1) + queue("q", "elm")
    (tmp_path / "dump").write_text(spooled + QSTAT_HEADER + row("q@elm") + " hl:np_load_avg=2.250000\n")
    assert run("qstat -F np_load_avg --format json", tmp_path).json[0]["np_load_avg"] == 2.25


@pytest.mark.parametrize(
    "details, listed_under",
    [
        ("", ["a.q", "b.q"]),
        ("<hard_req_queue>a.q</hard_req_queue>", ["a.q"]),
        ("<hard_req_queue>b.q@elm</hard_req_queue>", ["b.q"]),
        ("<hard_req_queue>*.q</hard_req_queue>", []),
        ("<JB_project>sky</JB_project>", ["b.q"]),
    ],
)
def test_the_pending_jobs_that_a_filter_keeps(tmp_path, details, listed_under):
    (tmp_path / "queues").write_text(queue("a.q", "elm") + queue("b.q", "elm", projects="sky"))
    (tmp_path / "jobs").write_text(
        "<job_info><job_info><job_list><JB_job_number>1</JB_job_number><JB_owner>root</JB_owner>"
        f"<state>qw</state><full_job_name>x</full_job_name>{details}</job_list></job_info></job_info>"
    )
    assert [name for name in ("a.q", "b.q") if run(f"qstat -q {name}", tmp_path).stdout] == listed_under


def test_long_names_are_as_wide_as_the_longest_of_the_cluster(campus):
    whole, filtered = (run(f"SGE_LONG_QNAMES=-1 qstat -f {args}", campus) for args in ("", "-q all.q@sun1"))
    assert filtered.lines[0] == whole.lines[0]
