"""A snapshot, a saved configuration and a spool folder of the running campus, against the recorded dump."""

import subprocess
import sys

import pytest

from sgeexpr import Cluster
from sgeexpr.model import Fact
from tests.recorded import CAMPUS, WITH_CELL, cases
from tests.sgeexpr.readers.samples import DUMP, configured, everything

# save_sge_config.sh wants the layout of a vendor's installation, which Debian's packages lack.
SCRIPT = """
cd "$1"
# Defaults that must hide nothing.
echo '-s r -q gpu.q -l gpu=1 -pe mpi -U bob -g c' > /var/spool/home/bob/.sge_qstat
echo '-l gpu -h node01 -q x' > /var/spool/home/bob/.sge_qquota
as-user bob "$2" -m sgeexpr snapshot --quiet snapshot
echo '-f -ne -t -xml' > /var/spool/home/bob/.sge_qstat
as-user bob "$2" -m sgeexpr snapshot --quiet without-idle-queues
echo '-qs d' > /var/spool/home/bob/.sge_qstat
as-user bob "$2" -m sgeexpr snapshot --quiet refused 2> refusal.txt || true
rm /var/spool/home/bob/.sge_q*

as-user bob "$2" -m sgeexpr check --cluster live -P chem_sim > bob.txt || true
as-user bob qsub -w v -b y -P chem_sim true >> bob.txt 2>&1 || true
as-user bob "$2" -m sgeexpr qselect --cluster live -l gpu=8 > live.txt
qselect -l gpu=8 > real.txt
cp -r "$SGE_ROOT/qmaster" "$SGE_ROOT/default/common" .

mkdir -p root/util root/bin/any root/utilbin/any
echo 'echo any' > root/util/arch
echo 'hostname' > root/utilbin/any/gethostname
chmod +x root/util/arch root/utilbin/any/gethostname
ln -s "$SGE_ROOT/default" root/
ln -s "$SGE_ROOT/bin/qconf" "$SGE_ROOT/bin/qhost" root/bin/any/
tools=$SGE_ROOT/pkg/usr/share/gridengine/util/upgrade_modules
SGE_ROOT=$PWD/root sh "$tools/save_sge_config.sh" saved

printf 'calendar_name night\\nyear NONE\\nweek mon-fri=6-20\\n' > new
qconf -Acal new
qconf -mattr queue calendar night all.q@node21
qrsub -a 203001010000 -d 2:0:0 -N upgrade -pe smp 4 -q all.q@node20 -l h_vmem=1G -u 'alice,!bob'
qrstat -ar 1 -xml > reservation.xml
job() { as-user alice qsub -terse -b y "$@" sleep 9999; }
job -N held -h -v SECRET=hunter2 > held.txt
qhold -h o held
job -N after -hold_jid held
job -N later -a 203001021030 -t 1-9 -tc 2
as-user bob "$2" -m sgeexpr snapshot --quiet later

# A queue made last, on groups that nest and overlap.
group() { printf 'group_name %s\\nhostlist %s\\n' "$1" "$2" > new; qconf -Ahgrp new; }
group @deep 'node20 node03'
group @middle '@deep sun2 node20'
group @side 'gpu02 gpu01'
group @top '@middle @side node09'
group @other 'node15 @deep'
qconf -sq highmem.q | sed 's/^qname.*/qname z.q/; s/^hostlist.*/hostlist @top sun1 @other bigmem2/
    s/^slots.*/slots 3,[@deep=2],[@other=2]/' > new
qconf -Aq new || qconf -sq z.q  # it exits 1 here, although it adds the queue
{ qconf -sq z.q; for name in $(qconf -shgrpl); do qconf -shgrp "$name"; done; } > nested.txt
qselect -q z.q > order.txt
qselect -q z.q -qs c > ambiguous.txt
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cell")
    subprocess.run([WITH_CELL, CAMPUS, "--", "sh", "-ec", SCRIPT, "sh", folder, sys.executable], check=True)
    return folder


@pytest.fixture(scope="module")
def campus():
    return Cluster.load(DUMP)


def lines(path):
    return path.read_text(encoding="utf-8").split()


def test_a_snapshot_holds_all_that_the_recorded_dump_does(folder, campus):
    assert everything(Cluster.load(folder / "snapshot")) == everything(campus)


def test_defaults_that_hide_idle_queues_hide_nothing_from_a_snapshot(folder, campus):
    def status(cluster):
        found = everything(cluster)
        return [each[:2] for each in found["states"]], found["jobs"], found["missing"], found["diagnostics"]

    assert status(Cluster.load(folder / "without-idle-queues")) == status(campus)


def test_a_default_that_cannot_be_undone_is_named(folder):
    assert ".sge_qstat holds -qs" in (folder / "refusal.txt").read_text(encoding="utf-8")
    assert not (folder / "refused").exists()


def test_a_live_cluster_means_the_caller(folder):
    ours, *_, real = (
        (folder / "bob.txt").read_text(encoding="utf-8").replace("Exiting.", "").strip().split("\n")
    )
    assert (ours.split(":")[0], "no access to project" in real) == ("rejected", True)


def test_a_snapshot_holds_calendars_and_reservations(folder):
    later = Cluster.load(folder / "later")
    assert (later.calendars["night"].week, later.diagnostics) == ("mon-fri=6-20", ())
    assert later.select("-q all.q@node21")[0].queue.calendar == "night"
    (reserved,) = later.reservations
    assert reserved[1:6] == ("upgrade", "root", "w", "2030-01-01T00:00:00", "2030-01-01T02:00:00")
    assert (sum(reserved.slots.values()), *reserved[7:]) == (4, {"h_vmem": "1G"}, "smp", ("alice",), ("bob",))
    assert Cluster.load(folder / "reservation.xml").reservations == later.reservations


def test_a_snapshot_says_what_keeps_a_job_back_and_holds_no_secret(folder):
    jobs = {job.name: job for job in Cluster.load(folder / "later").jobs}
    assert (jobs["held"].holds, jobs["after"].holds) == ("uo", "")
    assert jobs["after"].predecessors == tuple(lines(folder / "held.txt"))
    assert (jobs["later"].start_after, jobs["later"].task_limit) == ("2030-01-02T10:30:00", 2)
    assert "hunter2" not in (folder / "later/snapshot.txt").read_text(encoding="utf-8")


def test_cluster_live(folder):
    assert lines(folder / "live.txt") == lines(folder / "real.txt") != []


@pytest.mark.parametrize(
    ("paths", "also_missing"),
    [(["saved"], set()), (["qmaster", "common"], {Fact.LOAD})],
    ids=["saved", "spool"],
)
def test_a_saved_configuration_lacks_only_the_state(folder, campus, paths, also_missing):
    saved = Cluster.load(*(folder / path for path in paths))
    assert configured(saved) == configured(campus)
    assert saved.missing == {Fact.STATES, Fact.USAGE, Fact.HOSTS_TABLE} | also_missing
    assert not saved.diagnostics
    assert sorted(saved.submit_hosts) == sorted(Cluster.load(folder / "snapshot").submit_hosts) != []


@pytest.mark.parametrize("name", ["snapshot", "saved"])
def test_qselect_answers_as_on_the_recorded_dump(folder, campus, name):
    cluster = Cluster.load(folder / name)
    for case in cases("gridengine/cases/select.jsonl"):
        if case["instances"] and not case["stderr"] and (name == "snapshot" or "-qs" not in case["args"]):
            ours, expected = (list(map(str, each.select(case["args"]))) for each in (cluster, campus))
            assert ours == expected, case["args"]


def test_order_and_ambiguity_under_nested_groups(folder):
    instances = Cluster.load(folder / "nested.txt").instances
    assert [str(each) for each in instances] == lines(folder / "order.txt")
    assert [str(each) for each in instances if "c" in each.state] == lines(folder / "ambiguous.txt")
