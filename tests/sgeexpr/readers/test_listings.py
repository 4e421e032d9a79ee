"""What status listings show of host names and of jobs' requests."""

import time

import pytest

from sgeexpr import Cluster
from sgeexpr.model import Fact
from tests.sgeexpr.readers.samples import QSTAT_HEADER, RULE, codes, group, queue, read, recorded, row

QHOST_HEADER = "HOSTNAME ARCH NCPU\n"
JOBS_HEADER = "job-ID prior name user state submit/start at queue slots\n"


def listed_job(id, state, details=""):
    return f"{id} 0.5 x ann {state} 01/02/2026 03:04:05 1\n  Full jobname: x\n{details}"


def detailed_job(*lines):
    return "".join(f"{line}\n" for line in ("job_number: 1", "job_name: x", *lines))


@pytest.mark.parametrize(
    "text",
    [
        QSTAT_HEADER + row("q@n1.a.org") + row("q@n1.b.org"),
        QHOST_HEADER + "n1.a.org lx 1\nn1.b.org lx 1\n",
        "q@n1.a.org\nq@n1.b.org\n",
        group("@all", "n1.a.org n1.b.org") + queue("q", "@all"),
    ],
)
def test_hosts_that_differ_only_in_their_domains_stay_apart(text):
    assert list(read(text).exec_hosts) == ["n1.a.org", "n1.b.org"]


@pytest.mark.parametrize("name, ignore_fqdn", [("n1", True), ("n1.a.org", False)])
def test_qhost_shows_domains_only_where_they_count(name, ignore_fqdn):
    assert read(QHOST_HEADER, f"{name} lx 1\n").naming.ignore_fqdn is ignore_fqdn


def test_names_cut_at_another_width():
    rows = QSTAT_HEADER + f"{RULE}all.q@compute-node-with-a-very-long- BIP 0/0/8 0.5 lx-amd64\n" * 2
    assert codes(read(rows)) == ["SGE506"]
    hosts = [f"compute-node-with-a-very-long-name{n}" for n in (1, 2)]
    whole = read(queue("all.q", " ".join(hosts)), rows)
    assert (list(whole.exec_hosts), codes(whole), Fact.STATES in whole.missing) == (hosts, [], False)


def test_the_reasons_of_explain_are_no_resources():
    reasons = " alarm hl:np_load_avg=2.5 load-threshold=1.75\n error: no value for tmp_free\n"
    found = read(QSTAT_HEADER, row("q@elm", "a", used=1), reasons)
    assert ("np_load_avg" in found.exec_hosts["elm"].load, Fact.USAGE in found.missing) == (False, True)


def test_qhost_cut_inside_the_name_of_a_resource():
    assert codes(read(QHOST_HEADER, "elm lx 1\n   hl:arch=lx\n   hl:virtua")) == ["SGE503"]


def test_a_checkpointing_environment_in_a_listing():
    (job,) = read(JOBS_HEADER, listed_job(1, "qw", "  Checkpoint Env.:  blcr\n")).jobs
    assert (job.name, job.words) == ("x", ("-ckpt", "blcr"))


@pytest.mark.parametrize(
    "text",
    [
        JOBS_HEADER + listed_job(1, "hqw", "  Predecessor Jobs (request): a*\n  Predecessor Jobs: 3, 4\n"),
        detailed_job("jid_predecessor_list (req): a*", "jid_predecessor_list: 3,4"),
        "<job_info><job_info><job_list><full_job_name>x</full_job_name><state>hqw</state>"
        "<predecessor_jobs>3</predecessor_jobs><predecessor_jobs>4</predecessor_jobs>"
        "</job_list></job_info></job_info>",
    ],
)
def test_the_jobs_that_one_waits_for(text):
    assert read(text).jobs[0].words == ("-hold_jid", "3,4")


@pytest.mark.parametrize("awaited, is_held", [(2, False), (3, True)])
def test_a_job_that_waits_for_one_outside_the_dump_counts_as_held(tmp_path, awaited, is_held):
    jobs = JOBS_HEADER + listed_job(1, "hqw", f"  Predecessor Jobs: {awaited}\n") + listed_job(2, "qw")
    (tmp_path / "jobs").write_text(jobs)
    assert bool(Cluster.load(tmp_path).job(1).request.all("-h")) is is_held


def test_a_start_time():
    moment = int(time.mktime((2030, 1, 1, 0, 0, 0, 0, 0, -1)))
    xml = recorded("qstat-j.xml").replace("<JB_execution_time>0", f"<JB_execution_time>{moment}")
    for text in (detailed_job("execution_time: Tue Jan  1 00:00:00 2030"), xml):
        assert "-a 203001010000.00" in " ".join(read(text).jobs[0].words)


def test_another_listing_gives_the_states_of_rows_that_are_left_out():
    hosts = [f"compute-node-with-a-long-name{n}" for n in (1, 2)]
    rows = QSTAT_HEADER + "".join(row(f"all.q@{name}") for name in hosts)
    by_host = QHOST_HEADER + "".join(f"{name} lx 1\n  all.q BIP 0/0/8 d\n" for name in hosts)
    configured = queue("all.q", " ".join(hosts), seq_no=f"1,[{hosts[1]}=0]")
    assert Fact.STATES in read(rows).missing & read(configured, rows).missing
    assert Fact.STATES not in read(configured, rows, by_host).missing


def test_a_loop_behind_a_prompt():
    loop = "[ann@head ~]$ for q in $(qconf -sql); do qconf -sq $q; done\n"
    assert codes(read(group("@all", "elm"), loop, queue("all.q", "@all"))) == []
