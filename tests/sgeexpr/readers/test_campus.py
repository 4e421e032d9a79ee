"""The recorded dump of campus, whole and in parts."""

import pickle
import re

import pytest

from sgeexpr import readers
from sgeexpr.model import Consumable, Fact, Kind, QuotaUse, Scope, Type
from tests.sgeexpr.readers.samples import DUMP, by_name, configured, everything, recorded

QCONF = [path for path in DUMP.glob("qconf-*") if "instances" not in path.name]


@pytest.fixture(scope="module")
def campus():
    return readers.load(DUMP)


def test_every_file_is_recognised_and_nothing_is_missing(campus):
    assert (campus.diagnostics, campus.missing) == ((), frozenset())
    assert campus.accounting_files == (str(DUMP / "accounting"),)


def test_instances_come_in_qselects_order_without_its_output():
    assert list(by_name(readers.load(*QCONF))) == recorded("qselect.txt").split()


def test_hosts_come_in_qhosts_order(campus):
    assert list(campus.exec_hosts) == re.findall(r"<host name='(.*)'", recorded("qhost-F-q.xml"))[1:]


def test_overrides_resolve_as_the_real_qconf_resolves_them():
    def settings(path):
        instances = by_name(readers.load(*path, DUMP / "qconf-sc.txt")).items()
        return {name: (each.queue.values, each.queue.limits, each.queue.pes) for name, each in instances}

    assert settings(QCONF) == settings([DUMP / "qconf-sq-instances.txt"])


def test_conflicting_groups_make_an_instance_ambiguous():
    states = {name: each.state for name, each in by_name(readers.load(*QCONF)).items() if each.state}
    assert states == {"mpi.q@node12.hpc.example.edu": "c"}


def test_configuration_wins_over_rounded_listings(campus):
    host = campus.exec_hosts["WS2.Phys.example.edu"]
    assert (host.values["h_vmem"], host.left["h_vmem"]) == ("1500M", "1.465G")


def test_what_jobs_hold(campus):
    assert campus.global_host.left == {"matlab": "3.000000"}
    assert by_name(campus)["all.q@arm01.hpc.example.edu"].slots_used == 6
    solver = campus.jobs[1]
    assert (solver.slots, solver.pe) == ({"all.q@arm01.hpc.example.edu": 6}, "smp")
    assert solver.resources == {"h_vmem": "4G", "matlab": "2"}
    assert QuotaUse("gpu_share/2", "gpu", "3", {"users": "alice", "hosts": "gpu04"}) in campus.quota_use


def test_quota_rules(campus):
    rule = campus.quota_sets[0].rules[1]
    assert (rule.name, rule.limits, rule.users) == ("2", {"slots": "24"}, Scope(("@students",), each=True))
    assert [each.enabled for each in campus.quota_sets] == [True, True, False]


def test_objects_keep_their_fields_in_order(campus):
    written = [line.split()[0] for line in recorded("qconf-sq/gpu.q.txt").splitlines()]
    assert list(campus.objects[Kind.QUEUE]["gpu.q"]) == written


@pytest.mark.parametrize("name", ["qstat-j.txt", "qstat-j.xml", "qstat-r.xml"])
def test_a_pending_job_becomes_a_request(name):
    job = readers.load(DUMP / name).jobs[-1]
    assert (job.id, job.owner) == ("5", "alice")
    words = "-l arch=!(lx*|sol*)&*64*,h_rt=3600 -q all.q@@rack1|rack2 -soft -l infiniband=TRUE -hard"
    assert " ".join(job.words) == words


def test_the_example_is_campus(campus):
    assert everything(readers.load(readers.EXAMPLE)) == everything(campus)


def test_a_jobs_time_comes_from_whichever_listing_has_it():
    assert all(job.time for job in readers.load(readers.EXAMPLE).jobs)


def test_pickles(campus):
    assert everything(pickle.loads(pickle.dumps(readers.load(DUMP)))) == everything(campus)


@pytest.mark.parametrize("between", ["", "\n", "[alice@login ~]$ qconf\n", "login ~ % cat next\n\n"])
def test_all_files_pasted_into_one(campus, between):
    paths = sorted(path for path in DUMP.rglob("*.*") if path.is_file())
    text = between.join(path.read_text(encoding="utf-8") for path in paths)
    assert everything(readers.from_text(text)) == everything(campus)


@pytest.mark.parametrize(
    ("left_out", "facts"),
    [
        ("qconf-sc.txt", {Fact.COMPLEXES}),
        ("qconf-se/global.txt", {Fact.GLOBAL_HOST}),
        ("qconf-se/spare1*", {Fact.HOSTS}),
        ("qconf-shgrp/@empty.txt", {Fact.HOST_GROUPS}),
        ("qconf-sp/orphan.txt", {Fact.PES}),
        ("qconf-sprj/astro.txt", {Fact.PROJECTS}),
        ("qconf-su/guests.txt", {Fact.ACCESS_LISTS}),
        ("qconf-srqs.txt", {Fact.QUOTAS}),
        ("qconf-sq/all.q.txt", set()),  # its instances are given
        ("q[sh]*-*", {Fact.STATES, Fact.USAGE}),
        ("bootstrap.txt", {Fact.BOOTSTRAP}),
        ("hosts.txt", {Fact.HOSTS_TABLE}),
    ],
)
def test_what_is_left_out_is_missing(left_out, facts):
    paths = {path for path in DUMP.rglob("*") if path.is_file()} - set(DUMP.glob(left_out))
    assert readers.load(*sorted(paths)).missing == facts


@pytest.mark.parametrize("name", ["qstat-F.txt", "qstat-F.xml"])
def test_a_listing_alone_is_marked_as_rounded(campus, name):
    listed = readers.load(DUMP / name)
    assert {key: each.state for key, each in by_name(listed).items()} == {
        key: each.state for key, each in by_name(campus).items()
    }
    instance = by_name(listed)["all.q@arm01.hpc.example.edu"]
    assert (instance.queue.configured, instance.queue.complete, instance.host.complete) == (False, True, True)
    assert (instance.queue.limits["h_rt"], instance.queue.values["slots"]) == ("12:00:00", "8")
    assert (instance.host.left["h_vmem"], "h_vmem" in instance.host.values) == ("6.000G", False)
    assert listed.complexes.get("scratch")[2:6] == (Type.MEMORY, "<=", "YES", Consumable.PER_SLOT)
    assert listed.complexes.get("kernel").type is Type.RESTRING
    assert {Fact.COMPLEXES, Fact.HOSTS, Fact.QUEUES, Fact.HOST_GROUPS} <= listed.missing


def test_plain_qhost_knows_no_queues_and_few_values():
    listed = readers.load(DUMP / "qhost.txt", DUMP / "hosts.txt")
    host = listed.exec_hosts["arm01.hpc.example.edu"]
    assert (host.load["mem_total"], host.complete, listed.instances) == ("32.0G", False, ())
    assert listed.exec_hosts["node24.hpc.example.edu"].load == {}
    assert {Fact.LOAD, Fact.QUEUES} <= listed.missing


def test_bulky_xml_is_read_when_no_text_listing_has_its_facts(campus):
    others = [DUMP / name for name in ("bootstrap.txt", "qstat-f.txt", "qstat-F.xml")]
    with_xml = readers.load(*QCONF, *others)
    assert configured(with_xml) == configured(campus)
    assert [each.left for each in with_xml.instances] == [each.left for each in campus.instances]
