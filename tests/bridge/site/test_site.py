import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bridge
import classad
from bridge.account import outcomes
from bridge.site.reading import MAX_BYTES
from classad.syntax.unparse import unparse
from tests.bridge import drawing
from tests.bridge.matching import codes, picked
from tests.bridge.pool.test_translate import ALL, STOCK, short_names
from tests.recorded import DATA, cases

FIXTURE = DATA / "bridge/site-1.toml"
TEXT = FIXTURE.read_text(encoding="utf-8")
SITE = bridge.Site.load(FIXTURE)
DISK = "Disk >= 1048576"  # the default of scratch


def placement(request):
    return bridge.translate(request, site=SITE).placement


@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        ("-pe orte 4 -l mem_gb=2", f"Cpus >= 4 && Memory >= 2048 && {DISK}"),
        ("-l fpga=4,highp", f"boards >= 2 && {DISK}"),
        ("-l os=!rh*", f'(OpSysAndVer == "Rocky9" || OpSysAndVer == "Ubuntu22") && {DISK}'),
        ("-l ghz=2", f"{DISK} && countMatches(Sge_clock > 2 && Sge_clock__2 > 2,SgeQueues) > 0"),
        ("-l h=oak", f'Machine == "oak.example.org" && {DISK}'),
        ("-q gpu.q", f"TotalGPUs > 0 && {DISK}"),
        ("-q *.q", f'{DISK} && countMatches(TotalGPUs > 0 || SgeQueue =?= "all.q",SgeQueues) > 0'),
        ("-l arch=glinux", f'Arch == "INTEL" && OpSys == "LINUX" && {DISK}'),
    ],
)
def test_a_file_of_version_1_maps_requests(request_, expected):
    assert unparse(placement(request_).constraint, old=True).startswith(expected)


def test_a_file_of_version_1_shapes_jobs():
    found = placement("-pe pairs 6 -l seats=1,wallclock=2 -P astro")
    assert (found.machine_count, found.concurrency_limits, found.run_time) == (3, ("cad_seats:2",), 120)
    assert found.accounting_group == "group_physics.astro"
    assert placement("-P teaching").accounting_group is None
    assert placement("-pe smp 2").machine_count == 2
    assert outcomes.IGNORED.id in codes(placement("-l highp").account)
    assert not [entry for entry in placement("-pe orte 2 -l mem_gb=1").account if entry.fate != "exact"]


def test_a_value_that_the_file_does_not_list_is_a_loss():
    assert outcomes.NO_VALUE.id in codes(placement("-l os=plan9").account)


def test_amounts_are_tested_where_condor_submit_would_leave_them_to_the_site():
    site = bridge.Site.parse('version = 1\nqueues.wide.requirements = "cpus > 2"')
    requirements = bridge.translate("-q wide -pe smp 8 -l gpu=1", site=site).placement.requirements
    assert unparse(requirements).startswith("TARGET.cpus > 2 && TARGET.Cpus >= 8 && TARGET.Arch")


def constraint(body, request, cluster=None):
    found = bridge.translate(request, cluster, site=bridge.Site.parse(f"version = 1\n{body}")).placement
    return unparse(found.constraint, old=True), codes(entry for entry in found.account if entry.is_loss)


@pytest.mark.parametrize(
    ("request_", "machines", "is_loss"),
    [
        ("-q gpu.q", "oak70", False),
        ("-l q=gpu.q", "oak70", False),
        ("-q gpu*", "oak70", False),
        ("-q gpu.q,mac.q", "mac oak70", False),
        ("-q gpu.q@@v100,mac.q", "mac oak70", True),
        ("-q gpu.q,all.q@elm", "elm oak70", True),
        ("-q all.q", ALL, True),
        ("-q all.q|gpu.q", ALL, True),
        ("-l q=all.q|gpu.q", ALL, True),
    ],
)
def test_a_few_queues_can_be_mapped_onto_a_stock_pool(request_, machines, is_loss):
    queues = """"gpu.q".requirements = 'GPUs > 0'\n"mac.q".requirements = 'OpSys == "macOS"'"""
    translation = bridge.translate(request_, site=bridge.Site.parse(f"version = 1\n[queues]\n{queues}"))
    assert short_names(STOCK.query(translation.requirements)) == machines
    assert short_names(STOCK.matches(translation.job_ad)) == machines
    assert codes(translation.losses) == [outcomes.NO_QUEUES.id] * is_loss


@pytest.mark.parametrize(
    ("entry", "request_", "expected"),
    [
        ("to='attribute', attribute='Name', values={9='Rocky9'}", "-l x=9", 'Name == "Rocky9"'),
        ("to='attribute', attribute='Major', values={el8=8, el9=9}", "-l x=*9", "Major == 9"),
        ("to='attribute', attribute='TotalMemory'", "-l x=2G", "TotalMemory >= 2048"),
        ("to='attribute', attribute='TotalMemory'", "-l x=2048", "TotalMemory >= 2048"),
        ("to='attribute', attribute='TotalMemory', unit='1G'", "-l x=2", "TotalMemory >= 2048"),
        ("to='disk', attribute='Disk'", "-l x=1M", "Disk >= 1024"),
    ],
)
def test_the_pools_own_attributes_are_tested_in_their_types_and_units(entry, request_, expected):
    assert constraint(f"resources.x = {{{entry}}}", request_) == (expected, [])


BUNDLES = bridge.Site.parse("""
version = 1
resources."rt_G.large" = { to = "bundle", cores = 20, gpus = 4, memory = "240G" }
resources.rt_F = { to = "bundle", per = "host", cores = 40, memory = "360G", disk = "1G" }
""")


@pytest.mark.parametrize(
    ("request_", "requests", "machines", "slots"),
    [
        ("-l rt_G.large=1", {"cpus": 20, "gpus": 4, "memory": 245760}, 1, 20),
        ("-l rt_G.large=2,h_vmem=1G", {"cpus": 40, "gpus": 8, "memory": 491520}, 1, 40),
        ("-l rt_F", {"cpus": 40, "memory": 368640, "disk": 2**20}, 1, 40),
        ("-l rt_F=3", {"cpus": 40, "memory": 368640, "disk": 2**20}, 3, 120),
        ("-l rt_F=2 -t 1-4", {"cpus": 80, "memory": 737280, "disk": 2**21}, 1, 80),
    ],
)
def test_a_bundle_gives_a_job_its_size(request_, requests, machines, slots):
    found = bridge.translate(request_, site=BUNDLES).placement
    assert {name: node.value for name, node in found.requests.items()} == requests
    assert (found.machine_count, found.slots) == (machines, slots)
    assert vars(bridge.Site.parse(BUNDLES.to_toml())) == vars(BUNDLES)


def test_what_is_no_amount_is_not_booked():
    assert constraint("resources.x.to = 'memory'", "-l x=4GB") == ("true", [outcomes.UNMAPPED.id])


def test_a_queues_expression_means_the_same_in_every_version():
    site = bridge.Site.parse("version = 1\nqueues.a.requirements = 'A ?: 1 > 3'")
    for each in (site, bridge.Site.parse(site.to_toml())):
        assert unparse(each.queues["a"]) == "(A ?: (1)) > 3"


@pytest.mark.parametrize(
    ("name", "request_", "is_accepted"),
    [("skylake", "lx*", True), ("skylake", "!skylake", False), ("lx24-amd64", "!lx24*", False)],
)
def test_a_sites_architecture_replaces_only_another_release_of_its_name(name, request_, is_accepted):
    found, _ = constraint(
        f"architectures.{name} = {{arch='X86_64', opsys='LINUX'}}", f"-l arch=lx*&{request_}"
    )
    assert classad.ExprTree(found).eval(classad.ClassAd({"Arch": "X86_64", "OpSys": "LINUX"})) is is_accepted


def test_a_listed_group_cannot_be_claimed(campus):
    def admitted(site, user):
        job = bridge.translate("-q chem.q -P chem_sim", campus, site=site, user=user, groups=["chem"])
        return bool(picked(job))

    site = bridge.Site.parse('version = 1\nunix_groups.chem = ["carol"]')
    assert [admitted(site, "carol"), admitted(site, "bob"), admitted(None, "bob")] == [True, False, True]


def test_writing_then_reading_changes_nothing():
    assert vars(bridge.Site.parse(SITE.to_toml())) == vars(SITE)


@pytest.mark.parametrize("name", drawing.CLUSTERS)
def test_a_draft_says_what_holds_anyway(name):
    cluster = drawing.cluster(name)
    draft = bridge.Site.parse(bridge.Site.draft(cluster).to_toml())
    assert bridge.config_files(cluster, draft) == bridge.config_files(cluster)


def test_a_draft_stands_in_for_the_dump(campus):
    site = bridge.Site.parse(bridge.Site.draft(campus).to_toml())
    asked = [case["args"] for case in cases("gridengine/cases/verify.jsonl") if case.get("eligible")][::8]
    for args in (*asked, "-l arch=sol-legacy", "-l arch=!lx*"):
        with_dump = picked(bridge.translate(args, campus, user="alice"))
        alone = bridge.translate(args, site=site, user="alice")
        assert picked(alone, campus) == with_dump, args


@given(st.text("a.\"'\\\n$( é\x7f", min_size=1, max_size=6))
def test_any_name_survives(name):
    site = bridge.Site(projects={name: "x"}, unix_groups={name: (name,)})
    assert vars(bridge.Site.parse(site.to_toml())) == vars(site)


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + TEXT.encode(),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace(" = ", "\t=\t").encode(),
    ],
    ids=["bom", "utf-16", "crlf", "cr", "tabs"],
)
def test_it_reads_however_it_was_saved(content):
    assert vars(bridge.Site.parse(content)) == vars(SITE)


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        ("[resources.x\n", 2, "this is not TOML"),
        ("[resource.a]", 2, 'did you mean "resources"?'),
        ("resources = 1", 2, "expected a table"),
        ("[resources.x]\nper = 'job'", 2, '"to" is missing'),
        ("[resources.x]\n\nto = 'memroy'", 4, 'did you mean "memory"?'),
        ("[resources.x]\nto = 'memory'\nunit = '1GB'", 4, "write 1G"),
        ("[resources.x]\nto = 'memory'\nunit = 0", 4, "above zero"),
        ("[resources.x]\nto = 'memory'\nname = 'x'", 4, 'means nothing with to = "memory"'),
        ("[resources.x]\nto = 'attribute'\nattribute = 'a b'", 4, "letters, digits"),
        ("[resources.x]\nto = 'attribute'\nattribute = 'true'", 4, "keyword"),
        ("[resources.x]\nto = 'attribute'\nvalues = {a = 'b'}", 4, "name the attribute"),
        ("[resources.x]\nto = 'attribute'\nrelop = '<'", 4, 'needs a "type"'),
        ("[resources.x]\nto = 'disk'\ntype = 'INT'\ndefault = -1", 5, "amount of a consumable"),
        ("[resources.x]\nto = 'disk'\ntype = 'STRING'", 4, "cannot be a text"),
        ("[resources.x]\nto = 'machine_resource'\nname = 'Cpus'", 4, "its own use"),
        ("[resources.x]\nto = 'bundle'", 2, "needs a size"),
        ("[resources.x]\nto = 'bundle'\nmemory = 240", 4, "give it a unit"),
        ("[resources.x]\nto = 'gpus'\ncores = 2", 4, "means nothing"),
        ("[resources.hostname]\nto = 'ignore'", 2, "fixed meaning"),
        (
            "[resources]\nx = {to='disk', attribute='Sge_a'}\nb = {to='disk', attribute='Sge_A'}",
            4,
            "x has this",
        ),
        ("[queues.all.q]", 2, 'needs quotation marks: "all.q"'),
        ("[queues.a]\nrequirements = 'Cpus >'", 3, "no ClassAd expression"),
        ("[queues.a]\nrequirements = 'MY.x'", 3, "leave out MY."),
        ("[queues.a]\nrequirements = '\"Cpus > 1\"'", 3, "inner quotation marks"),
        ("[queues.a]\nrequirements = 'regex(A, B)'", 3, 'did you mean "regexp"?'),
        ("[pes.a]\nslots_per_host = 0", 3, "from 1 to"),
        ("[projects.a]\naccounting_group = 'a b'", 3, "letters, digits"),
        ("[architectures.a]\narch = 'x'", 2, '"opsys" is missing'),
        ("[unix_groups]\na = 'carol'", 3, "a list of users"),
        ("a = " + "[" * 100_000, 2, "nests too deeply"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_shown_with_its_line(body, line, message):
    with pytest.raises(bridge.SiteError) as caught:
        bridge.Site.parse(f"version = 1\n{body}", "site.toml")
    assert str(caught.value).startswith(f"site.toml:{line}:")
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "write version = 1"),
        ("version = 2", "reads version 1, not 2"),
        (b"version = 1\n# caf\xe9", "<site>:2: this is not UTF-8"),
        ("#" * (MAX_BYTES + 1), "longer than"),
    ],
    ids=["empty", "later", "latin-1", "long"],
)
def test_a_file_is_refused_whole(content, message):
    with pytest.raises(bridge.SiteError, match=message):
        bridge.Site.parse(content)


def test_a_pasted_blank_is_named():
    with pytest.raises(bridge.SiteError, match="no-break space"):
        bridge.Site.parse("version\xa0= 1")


def test_an_entry_that_does_not_suit_the_cluster_is_refused(campus):
    for entry, message in (
        ("os]\nto = 'memory'", "cannot be a text"),
        ("scr]\nto = 'disk'", "write scratch"),
        ("gpu]\nto = 'attribute'\nattribute = 'A'\nvalues = {1 = 'a'}", "is for texts"),
        ("os]\nto = 'attribute'\nattribute = 'Sge_Rack'", "rack has this attribute too"),
        ("fpga]\nto = 'machine_resource'\nname = 'power'", "power has this name too"),
    ):
        with pytest.raises(bridge.SiteError, match=message):
            bridge.config_files(campus, bridge.Site.parse(f"version = 1\n[resources.{entry}"))


@given(st.integers(0, len(TEXT)), st.integers(0, 12), st.text("\"'=[]{}.,\n0a-", max_size=2))
def test_a_damaged_file_is_read_or_refused(start, length, noise):
    try:
        site = bridge.Site.parse(TEXT[:start] + noise + TEXT[start + length :])
    except bridge.SiteError as error:
        assert error.span.file == "<site>"
    else:
        assert bridge.Site.parse(site.to_toml()).to_toml() == site.to_toml()
