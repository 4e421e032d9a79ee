"""Each format in the shapes that the forks print."""

import json

import pytest

from sgeexpr import readers
from sgeexpr.errors import DumpError
from sgeexpr.model import Consumable, Fact, Kind, Scope, Type
from sgeexpr.readers import fields
from tests.sgeexpr.readers.samples import QSTAT_HEADER, by_name, codes, group, host, queue, read, row

SPOOLED = "# Version: 8.1.9\n# \n# DO NOT MODIFY THIS FILE MANUALLY!\n# \n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("NONE", {}),
        ("a=1,b=x c=2G", {"a": "1", "b": "x", "c": "2G"}),
        ("gpu=2(gpu0 gpu1),mem=4G", {"gpu": "2", "mem": "4G"}),
        ("gpu=2(g0[device=/dev/a,id=0] g1[id=1]),x=4(0-3)", {"gpu": "2", "x": "4"}),
        ("numa=[SCC][SCC],n=2", {"numa": "[SCC][SCC]", "n": "2"}),
    ],
)
def test_assignments(text, expected):
    assert fields.assignments(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4,[@wide=48], [elm=16]", ("4", {"@wide": "48", "elm": "16"})),
        ("[elm=2][oak=3]", ("", {"elm": "2", "oak": "3"})),
        ("NONE,[@gpu=gpu=2,os=a[1]]", ("NONE", {"@gpu": "gpu=2,os=a[1]"})),
        ("make smp,[@ib=mpi mpi-24]", ("make smp", {"@ib": "mpi mpi-24"})),
    ],
)
def test_overrides(text, expected):
    assert fields.overrides(text) == expected


@pytest.mark.parametrize(
    "header",
    [
        "",
        "#name shortcut type relop requestable consumable default urgency aapre affinity\n#-----\n",
    ],
)
def test_complexes_with_extra_columns(header):
    found = read(header, "gpu gp RSMAP <= FORCED HOST 0 0 YES 0.0\n", "\n# a comment\n", host("elm"))
    assert found.complexes.get("gp")[:6] == ("gpu", "gp", Type.RSMAP, "<=", "FORCED", Consumable.PER_HOST)
    assert found.objects[Kind.COMPLEX]["gpu"]["aapre"] == "YES"
    assert found.complexes.get("h_rt")
    assert Fact.COMPLEXES in found.missing


def test_columns_go_by_the_header():
    found = read("#name shortcut type relop requestable consumable aapre default\nx x INT <= YES YES NO 3\n")
    assert found.complexes.get("x").default == "3"


def test_instances_are_created_breadth_first():
    groups = [group("@a", "@b @c h1"), group("@b", "@d h2"), group("@c", "h3"), group("@d", "h4 h2")]
    found = read(*groups, queue("q", "@a h5"))
    assert [each.host.name for each in found.instances] == ["h5", "h1", "h2", "h3", "h4"]


def test_qselects_output_gives_the_order_of_creation():
    assert list(by_name(read(queue("a", "x y"), queue("b", "x"), "\nb@x\na@y\na@x\n"))) == [
        "b@x",
        "a@y",
        "a@x",
    ]


def test_two_groups_conflict_even_if_they_agree():
    found = read(group("@a", "x y"), group("@b", "x y"), queue("q", "@a", slots="1,[@a=2],[@B=2],[Y=5]"))
    assert [(each.state, each.queue.values["slots"]) for each in found.instances] == [("c", "1"), ("", "5")]


def test_a_limit_is_not_a_capacity():
    found = read(queue("q", "x", complex_values="h_vmem=64G,vf=1G", h_vmem="8G")).instances[0].queue
    assert (found.limits["h_vmem"], found.values["h_vmem"], found.values["virtual_free"]) == (
        "8G",
        "64G",
        "1G",
    )


def test_an_override_for_an_unknown_group_leaves_the_queue_in_doubt():
    found = read(queue("q", "x", slots="1,[@lost=4]"))
    assert not found.instances[0].queue.configured
    assert Fact.HOST_GROUPS in found.missing


def test_short_and_full_names_are_one_host():
    found = read("ignore_fqdn false\n", host("Elm.a.org"), group("@g", "elm"), queue("q", "ELM.a.org"))
    assert (list(found.exec_hosts), found.host_groups["@g"]) == (["Elm.a.org"], ("Elm.a.org",))


def test_namesakes_show_that_domains_count():
    assert read(host("elm.a.org")).naming.ignore_fqdn
    found = read(host("elm.a.org"), host("elm.b.org"))
    assert (found.naming.ignore_fqdn, len(found.exec_hosts)) == (False, 2)


def test_aliases():
    found = read(host("elm"), "10.0.0.1 elm-ib elm2 # fast\n::1 ip6\n", "$ cat host_aliases\nelm elm-ib\n")
    assert found.hosts_table == {"elm": "elm", "elm-ib": "elm", "elm2": "elm", "ip6": "ip6"}


LONG = "a_rather_long_queue.q"


def test_names_that_qstat_cut_alike_stand_in_sorted_order():
    rows = [row(f"{LONG}@compute-01"), row(f"{LONG}@compute-02", "d")]
    found = read(queue(LONG, "compute-02 compute-01"), QSTAT_HEADER, *rows)
    assert [(each.host.name, each.state) for each in found.instances] == [
        ("compute-02", "d"),
        ("compute-01", ""),
    ]
    assert not found.diagnostics


def test_cut_names_that_nothing_explains_are_reported():
    found = read(QSTAT_HEADER, row(f"{LONG}@compute-01"), row(f"{LONG}@compute-02"), row("q@elm"))
    assert (list(by_name(found)), codes(found)) == (["q@elm"], ["SGE506"])
    assert Fact.STATES in found.missing


def test_a_listings_order_is_kept_beside_qselects():
    found = read(QSTAT_HEADER, row("b@elm"), row("a@elm"))
    assert [(str(each), each.listed_at) for each in found.instances] == [("a@elm", 1), ("b@elm", 0)]


def test_another_row_completes_a_cut_domain():
    found = read(QSTAT_HEADER, row(f"{LONG}@elm.example.org"), row("q@elm.example.org"))
    assert (list(found.exec_hosts), codes(found)) == (["elm.example.org"], [])


def test_requests_in_qstats_text():
    found = read(
        QSTAT_HEADER,
        row("q@elm", used=1),
        "     12 0.55000 long_job_n ann          r     03/31/2026 23:59:00     1 7\n",
        row("q@oak", used=2),
        "     12 0.55000 long_job_n ann          r     03/31/2026 23:59:00     2 7\n",
        "       Full jobname:     long_job_name\n       Master Queue:     q@oak\n",
        "       Requested PE:     mpi* 2-4\n       Granted PE:       mpi 3\n",
        "       Hard Resources:   h_vmem=4G (0.000000)\n                         scratch=1G (default)\n",
        "       Soft Resources:   os=rh*\n       Hard requested queues: q, r\n",
    )
    (job,) = found.jobs
    assert (job.name, job.tasks, job.pe, job.time) == ("long_job_name", "7", "mpi", "2026-03-31T23:59:00")
    assert (list(job.slots.items()), job.slot_count) == ([("q@oak", 2), ("q@elm", 1)], 3)
    assert " ".join(job.words) == "-l h_vmem=4G -q q,r -pe mpi* 2-4 -soft -l os=rh* -hard"


@pytest.mark.parametrize(
    ("line", "project"),
    [
        ("8 0.50000 sim ann hqw 03/31/2026 23:59:00        2 1-9:2", None),
        ("8 0.50000 0.50000 sim ann astro defaultdep hqw     0 0 0 0 0 0.00    2 1-9:2", "astro"),
        ("8 0.50000 0.1 0.2 0.3 0 sim ann hqw 03/31/2026 23:59:00.123   fast.default 2 1-9:2", None),
    ],
)
def test_job_rows_with_more_columns(line, project):
    (job,) = read("job-ID prior name\n", line, "\n").jobs
    assert (job.name, job.owner, job.state, job.project) == ("sim", "ann", "hqw", project)
    assert (job.slot_count, job.tasks) == (2, "1-9:2")


@pytest.mark.parametrize("used", [2, 3])
def test_the_masters_line_counts_only_if_it_takes_a_slot(used):
    task = "<job_list><JB_job_number>1</JB_job_number><state>r</state><slots>1</slots></job_list>"
    listing = f"<Queue-List><name>q@elm</name><slots_used>{used}</slots_used>{task * 3}</Queue-List>"
    assert read(f"<job_info><queue_info>{listing}</queue_info></job_info>").jobs[0].slots == {"q@elm": used}


def test_an_old_qhost_with_queues_and_a_dead_host():
    found = read(
        "HOSTNAME ARCH NCPU LOAD MEMTOT MEMUSE SWAPTO SWAPUS\n-----\n",
        "global - - - - - - -\n    Host Resource(s):      gc:seats=4.000000\n",
        "elm lx24-amd64 8 0.50 15.6G 1.0G 2.0G 0.0\n   hf:wait=2:01:00:00\n   all.q BIP 3/8 d\n",
        "oak - - - - - - -\n",
    )
    elm = found.exec_hosts["elm"]
    assert (elm.load["num_proc"], elm.values, found.exec_hosts["oak"].load) == ("8", {"wait": "49:00:00"}, {})
    assert found.global_host.left == {"seats": "4.000000"}
    assert [(str(each), each.slots_used, each.state) for each in found.instances] == [("all.q@elm", 3, "d")]


def test_a_long_architecture_runs_into_the_next_column():
    load = read("HOSTNAME ARCH NCPU LOAD\nelm lx-a-very-lon2048 0.5\n").exec_hosts["elm"].load
    assert load == {"arch": "lx-a-very-lon", "num_proc": "2048", "load_avg": "0.5"}


def test_requests_meet_load_values_unscaled():
    elm = read(host("elm", load="num_proc=8").replace("scaling NONE", "scaling num_proc=2")).exec_hosts["elm"]
    assert (elm.load, elm.load_scaling) == ({"num_proc": "8"}, {"num_proc": "2"})


def test_quota_rules_with_names_lists_and_continuations():
    (rule,) = (
        read(
            "{\nname s\nenabled true\nlimit name cap users {*, !@staff} queues a.q, b.q \\\n",
            "   to slots=$num_proc*2,gpu=1\n}\n",
        )
        .quota_sets[0]
        .rules
    )
    assert (rule.name, rule.limits) == ("cap", {"slots": "$num_proc*2", "gpu": "1"})
    assert (rule.users, rule.queues) == (Scope(("*", "!@staff"), True), Scope(("a.q", "b.q")))


def test_a_classic_spool_folder(tmp_path):
    files = {
        "centry/gpu": "name gpu\nshortcut g\ntype INT\nrelop <=\nrequestable y\nconsumable y\ndefault 0\n",
        "exec_hosts/elm": host("elm", "gpu=2", "arch=lx-amd64"),
        "exec_hosts/template": host("template"),
        "admin_hosts/head": "hostname head\n",
        "cqueues/q": queue("q", "elm"),
        "qinstances/q/elm": "qname q\nhostname elm\nstate 260\nversion 2\n",
        "resource_quotas/s": "   name s\n   description NONE\n   enabled TRUE\n   limit users * to slots=3\n",
        "users/ann": "name ann\noticket 0\ndelete_time 0\ndefault_project astro\n",
        "usersets/d": "name d\ntype DEPT \nentries ann,@staff\n",
        "configuration": "conf_name global\nexecd_spool_dir /x\nxuser_lists d\nenforce_user auto\n",
        "managers": "root\n",
        "jobs/00/0000/0001": "\0\0\0\0\1\0\0\0",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(SPOOLED + text, encoding="utf-8")
    (tmp_path / "pe").mkdir()
    found = readers.load(tmp_path)
    assert (list(found.exec_hosts), found.instances[0].state, found.diagnostics) == (["elm"], "sd", ())
    assert found.complexes.get("g").is_consumable
    assert found.quota_sets[0].rules[0].limits == {"slots": "3"}
    assert (found.default_projects, found.access.xuser_lists) == ({"ann": "astro"}, ("d",))
    assert found.access_lists["d"][1:] == (("ann", "@staff"),)
    assert found.missing & {Fact.PES, Fact.PROJECTS, Fact.LOAD} == {Fact.PROJECTS, Fact.LOAD}


def test_open_cluster_schedulers_json():
    access = {"user_lists": None, "xprojects": None}
    export = {
        "exec_hosts": {
            name: {"hostname": name, "complex_values": {"gpu": "2(0 1)"}, **access} for name in "ab"
        },
        "host_groups": [{"group_name": "@all", "hostlist": ["a", "b"]}],
        "cluster_queues": {
            "q": {
                "hostlist": ["@all"],
                "qtype": ["BATCH", "INTERACTIVE", "[b=BATCH]"],
                "slots": ["4", "[b=2]"],
            }
        },
        "parallel_environments": {},
        "resource_quota_sets": {"s": {"enabled": True, "limits": ["users {*} to slots=3"]}},
    }
    found = read(json.dumps(export, indent=1))
    assert [(each.queue.values["slots"], len(each.queue.qtype)) for each in found.instances] == [
        ("4", 2),
        ("2", 1),
    ]
    assert (found.exec_hosts["a"].values, found.quota_sets[0].rules[0].limits) == (
        {"gpu": "2"},
        {"slots": "3"},
    )
    assert not found.missing & {Fact.PES, Fact.QUOTAS, Fact.HOSTS}


def test_qconf_saying_that_there_is_none():
    found = read(host("elm"), "$ qconf -spl\nno parallel environment defined\nNo resource quota set found\n")
    assert found.missing & {Fact.PES, Fact.QUOTAS, Fact.PROJECTS} == {Fact.PROJECTS}


def test_a_list_of_names_shows_what_is_missing():
    assert Fact.QUEUES not in read(queue("a.q", "x"), "\na.q\n").missing
    assert Fact.QUEUES in read(queue("a.q", "x"), "\na.q\nb.q\n").missing


@pytest.mark.parametrize(
    "line",
    [
        "q:elm:staff:ann:job:7:sge:0:1700000000:1700000001:1700000002:0:0:1" + ":0" * 31,
        '{"job_number":7,"qname":"q"}',
    ],
)
def test_accounting_files_are_recognised_and_not_read(tmp_path, line):
    path = tmp_path / "any name"
    path.write_text(f"{line}\n", encoding="utf-8")
    assert readers.load(path).accounting_files == (str(path),)


def test_the_later_of_two_objects_holds():
    found = read(host("elm", "x=1"), host("elm", "x=2"))
    assert (found.exec_hosts["elm"].values, codes(found)) == ({"x": "2"}, ["SGE505"])


def test_a_newer_snapshot_is_refused():
    with pytest.raises(DumpError, match=r"dump\.txt:1:18: error SGE507: this snapshot has format 2"):
        read("sgeexpr_snapshot 2\n", host("elm"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", None),
        ("$ qconf -ss\nelm\nlogin\n", ("elm.example.org", "login")),
        ("no submit host defined\n", ()),
    ],
)
def test_submit_hosts(text, expected):
    found = read(host("elm.example.org"), text)
    assert (found.submit_hosts, codes(found)) == (expected, [])


@pytest.mark.parametrize(("names", "is_missing"), [("", True), ("$ qconf -shgrpl\n@all\n", False)])
def test_a_quota_may_name_a_group_that_does_not_exist(names, is_missing):
    found = read(group("@all", "elm"), "{\nname cap\nlimit hosts @gone to slots=1\n}\n", names)
    assert (Fact.HOST_GROUPS in found.missing) == is_missing
    assert found.dump.quota_spans["cap"].text == "name cap"
