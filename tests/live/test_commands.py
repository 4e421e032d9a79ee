"""Each offline command beside the real command. The snapshot and the real answers come from one cell."""

import json
import re
import shlex
import subprocess
import sys
from typing import NamedTuple

import pytest

from sgeexpr import Cluster
from sgeexpr.model import Kind
from sgeexpr.readers.fields import names, overrides
from tests.recorded import CAMPUS, TOOLS, WITH_CELL
from tests.sgeexpr.accounting.samples import varied
from tests.sgeexpr.commands.running import run


def commands(prefix, *lines):
    return [f"{prefix} {args.strip()}".strip() for line in lines for args in line.split(";")]


FILTERS = commands(
    "",
    "; -q 'all.q@@rack1|@rack2'; -q 'gpu.q|short.q@gpu0[24]'; -q nosuch; -q 'a|'; -q 'nosuch,long.q'",
    "-l gpu=1; -l 'os=rh*&!rh_7*,h_rt=1:0:0'; -l os=none; -l nosuch; -l arch=lx-arm64 -q all.q",
    "-pe mpi; -pe smp -q all.q; -pe nosuch; -U bob; -U erin -q all.q; -qs d; -qs acE; -qs s",
    "-q chem.q -pe mpi_16; -q all.q; -q all.q@node20",
)
QSTAT = [
    *(f"qstat {form} {args}" for form in ("-f -u '*'", "-g c", "-u '*'") for args in FILTERS),
    *commands("qstat", "; -f; -F -u '*'; -F h_vmem,os,s,nosuch,mf; -F os -F rack; -f -ne -u bob,alice"),
    *commands("qstat", "-f -ne -u '*'; -u 'a*'; -u dave -F gpu -l gpu=2"),
    *(f"SGE_LONG_QNAMES={width} qstat {form}" for width in (-1, 5, 20, 44) for form in ("-f", "-g c")),
    *commands("qstat -explain", "aAcE; a -q all.q; cE -u '*'; a -F np_load_avg -qs a"),
    "SGE_LONG_QNAMES=40 qstat -u '*'",
    "SGE_LONG_QNAMES=-1 qstat -f -q all.q@sun1",
]
QHOST = commands(
    "qhost",
    "; -F; -q; -F -q; -ncb; -F os,mf,nosuch -ncb; -F site -F rack -h arm01; -F nosuch; -h node01,WS2,sun2 -F",
    "-l gpu=1 -q -F gpu; -l 'os=rh*|suse*' -F os; -l mem_free=100G; -l matlab=3; -l matlab=4; -l h=node24 -F",
    "-l os=none; -l nosuch=1; -h nosuch; -l 'os=a|'",
)
QCONF = commands(
    "qconf",
    "-sc; -sql; -sel; -shgrpl; -spl; -sul; -sprjl; -suserl; -srqsl; -srqs; -sconf; -sconf global; -ssconf",
    "-sq '*'; -sq '*@*'; -sq all.q; -sq long.q,gpu.q; -sq 'all.q@node01|node02'; -sq 'all.q@@rack1|@rack2'",
    "-sq long.q,nosuch,long.q; -sq nosuch; -sq all.q@nosuch; -sq short.q@node01,login.q,chem.q@ws1,chem.q",
    "-se global; -se node01; -se WS2; -se nosuch; -se 'node0*'; -shgrp @no; -shgrp @RACK1; -sp no; -sprj no",
    "-su staff,students; -su no; -srqs gpu_share,switched_off; -srqs no; -sql -spl",
    "-shgrp_tree @allhosts; -shgrp_resolved @allhosts; -shgrp_tree @empty; -shgrp_resolved @empty",
    "-se nosuch -sql",
) + commands("SGE_SINGLE_LINE=1 qconf", "-sq '*'; -se node01; -shgrp @rack3; -sconf")
QCONF += [
    "qconf "
    + " ".join(f"{show} {name}" for name in (CAMPUS / f"dump/qconf{listing}.txt").read_text().split())
    for show, listing in {
        "-se": "-sel",
        "-shgrp": "-shgrpl",
        "-sp": "-spl",
        "-su": "-sul",
        "-sprj": "-sprjl",
    }.items()
]
QACCT = commands(
    "qacct -f accounting",
    "; -j; -o; -u; -g; -q; -h; -P; -D; -A; -pe; -slots; -ar; -h -q -o -g -P -D -pe -slots -ar; -m; -m -o",
    "-o bob; -o nosuch",
    "-o bob -o alice; -g chem -o; -P NONE; -P ml_lab -pe smp; -A grant_17; -slots 4; -ar 7",
    "-A -o; -slots 0; -slots 4 -o; -ar 7 -o; -o nosuch -slots -ar; -l p=1 -j 7; -l s=1 -j 'a*'",
    "-h node09; -h gone; -h GPU02.x; -h nosuch; -q all.q; -q 'all.q@node0*'; -q '[!a]*'; -q '*.q'",
    "-q 'all.q@@rack1'; -q '*@@gpu|@rack3'; -q '*@@nosuch'; -q '*@*.chem.*'; -q all.q -q gpu.q; -q nosuch",
    "-q gpu.q -h gpu05; -q all.q@sun1; -l gpu=1; -l 'os=rh*&!rh_7*' -h; -l h_rt=24:0:0 -q; -l mem_free=1G",
    "-l slots=0 -h -q; -l gpu=1 -q gpu.q",
    "-l nosuch=1; -l gpu=1 -j; -j 6; -j 5 -t 1-3:2; -j 5 -t 9; -j 9999; -j 'a*'; -j '[!a]*' -o bob; -j zz",
    "-j -o carol; -j -q long.q; -b 202311180000; -e 2311180000 -o; -b 202311170000 -e 202311191200.30 -j",
    "-E -b 202311180000; -b 202311160000 -d 2; -e 202311200000 -d 1; -d 1; -d 20000 -g",
)
READING = QSTAT + QHOST + QCONF + QACCT

QMOD = commands(
    "qmod",
    "-d 'all.q@@rack1|@rack2' 'chem.q|login.q@node0*' -c '*@gpu04' -cq 'long.q,*.q@@bigmem'",
    "-e 'all.q@node0[1-6],nosuch,long.q@node09' -d long.q 'a|'",
    "-usq '*@gpu0[34]' -sq 'gpu.q@!gpu01' chem.q",
)
RESCHEDULE = "qmod -f -rq '*@gpu04|sun2|node01'"
CLEAN = "qconf -cq 'chem.q|login.q@node0*,all.q@@arm'"
PURGE = commands(
    "qconf -purge queue",
    "slots all.q@arm01; '*' all.q@node03; 'h_*|slots,s*_no' all.q@@RACK3; '*' all.q@@Solaris",
)
CHANGING = [*QMOD, RESCHEDULE, CLEAN, *PURGE]

# What campus lacks.
ALTERATIONS = """
qconf -rattr exechost load_scaling np_load_avg=0.0123 node05
qconf -rattr exechost load_scaling np_load_avg=100 node02
qconf -rattr queue suspend_thresholds np_load_avg=1.8 all.q
qconf -rattr queue subordinate_list 'slots=6(all.q:2:lr,long.q)' login.q
for request in '-q all.q' '-q all*' '-q all.q@node03' '-q *@@rack1' '-P ml_lab' '-l os=rh*'; do
    (set -f; as-user alice qsub -h -b y $request true)
done
sleep 3
"""
ALTERED = [
    *commands("qselect", "-qs a; -qs A"),
    *commands("qstat", "-g c; -F np_load_avg -q all.q; -f -qs a; -explain a; -explain A"),
    *commands("qstat -u '*'", "-q all.q@node03; -q all.q@node04; -q gpu.q; -q chem.q; -U bob"),
    "qhost -q",
    "qconf -sq 'login.q@*'",
]


class Cell(NamedTuple):
    folder: object
    cluster: Cluster
    answers: dict

    def before(self, command, later=0):
        return Cluster.load(self.folder / f"snapshot.{CHANGING.index(command) + later}")


def start(folder, reading, changing=(), setup=":"):
    ask = [sys.executable, TOOLS / "gridengine/ask.py", "snapshot"]
    printed = subprocess.run(
        [WITH_CELL, CAMPUS, "--", "sh", "-ec", f'({setup}) >&2; exec "$@"', "sh", *ask],
        input=json.dumps({"reading": reading, "changing": changing}),
        cwd=folder,
        encoding="utf-8",
        stdout=subprocess.PIPE,
        check=True,
    ).stdout
    return Cell(folder, Cluster.load(folder / "snapshot"), json.loads(printed))


@pytest.fixture(scope="module")
def cell(tmp_path_factory):
    folder = tmp_path_factory.mktemp("commands")
    places = [*(CAMPUS / "dump/qselect.txt").read_text().split(), "old.q@gone.example.org"]
    (folder / "accounting").write_text(varied(places, 400))
    return start(folder, READING, CHANGING)


@pytest.fixture(scope="module")
def altered(tmp_path_factory):
    return start(tmp_path_factory.mktemp("altered"), ALTERED, setup=ALTERATIONS)


def assert_same(cell, command):
    real, ours = cell.answers[command], run(command, cell.cluster)
    assert ours.status == real["status"], ours.stderr
    assert ours.stdout == real["stdout"]
    assert "SGE303" not in ours.stderr


@pytest.mark.parametrize("command", READING, ids=lambda command: command[:80])
def test_the_output_is_the_same(cell, command, monkeypatch):
    monkeypatch.chdir(cell.folder)
    assert_same(cell, command)


@pytest.mark.parametrize("command", ALTERED)
def test_with_scaled_load_subordinates_and_held_jobs(altered, command):
    assert_same(altered, command)


@pytest.mark.parametrize("command", QMOD)
def test_qmod_names_the_same_instances(cell, command):
    real, ours = cell.answers[command], run(f"{command} --format json", cell.before(command))
    lines = re.findall(r'(changed state of|Queue instance) "(.*)"', real["stdout"])
    assert [(row["name"], row["changes"]) for row in ours.json] == [
        (name, "changed" in how) for how, name in lines
    ]
    assert ours.status == real["status"]


def test_the_same_jobs_are_rescheduled(cell):
    ours = run(f"{RESCHEDULE} --format json", cell.before(RESCHEDULE)).json
    real = re.findall(r"rescheduling of job (\d+)", cell.answers[RESCHEDULE]["stdout"])
    assert real
    assert [job for row in ours for job in row["jobs"]] == real


def test_the_same_instances_are_cleaned(cell):
    real = re.findall(r'purged queue "(.*)"', cell.answers[CLEAN]["stderr"])
    assert real
    assert run(CLEAN, cell.before(CLEAN)).lines == real


@pytest.mark.parametrize("command", PURGE)
def test_the_same_settings_are_purged(cell, command):
    def settings(cluster):
        queue = shlex.split(command)[-1].partition("@")[0]
        fields = cluster.objects[Kind.QUEUE][queue]
        members = {("hostlist", member) for member in names(fields["hostlist"])}
        return members | {(field, target) for field, text in fields.items() for target in overrides(text)[1]}

    before, after = cell.before(command), cell.before(command, later=1)
    ours = run(f"{command} --format json", before)
    assert {(row["field"], row["target"]) for row in ours.json} == settings(before) - settings(after)
    assert ours.status == cell.answers[command]["status"]
