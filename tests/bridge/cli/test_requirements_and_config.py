import io
import json

import pytest

import classad
from bridge.cli import main
from tests.recorded import DATA

EXAMPLE = ("--cluster", "example")


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in ("SGEEXPR_CLUSTER", "SGE2CONDOR_SITE", "SGE_ROOT"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    return lambda *argv: (main(argv), *capsys.readouterr())


def test_the_constraint_goes_to_stdout_and_the_account_to_stderr(run):
    status, out, err = run("requirements", "--verbose", "-l", "h_vmem=2G", "-cwd")
    assert (status, out) == (0, "Memory >= 2048\n")
    assert err.splitlines() == [
        "exact S2C102: -l h_vmem=2G: request_memory = 2048 MiB",
        "assumption S2C121: -l h_vmem=2G: the amount is taken to be per slot",
        "left to `sge2condor submit`: -cwd",
    ]


def test_strict_fails_on_a_loss_but_not_on_an_assumption(run):
    assert run("requirements", "--strict", "-l", "h_vmem=2G")[0] == 0
    assert run("requirements", "--strict", "-q", "long.q")[0] == 1
    assert run("config", "--strict", *EXAMPLE)[0] == 1


def test_json_has_everything(run):
    result = json.loads(run("requirements", "--format", "json", "-l", "h_core=0", "-soft", "-l", "h=a.b")[1])
    assert result["rank"] == 'int(TARGET.Machine == "a.b" =?= true)'
    assert [(loss["fate"], loss["span"]["text"]) for loss in result["losses"]] == [
        ("approximated", "h_core=0")
    ]
    assert "Requirements" in classad.parseOne(result["job_ad"])


def test_a_rejected_request_prints_no_constraint(run):
    status, out, err = run("requirements", *EXAMPLE, "-l", "h_vmen=2G")
    assert (status, out) == (1, "")
    assert "did you mean" in err


def test_a_script_comes_from_standard_input(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"#$ -pe smp 4\n")))
    assert run("requirements", "-")[1] == "Cpus >= 4\n"


def test_the_site_comes_from_the_environment(run, monkeypatch):
    monkeypatch.setenv("SGE2CONDOR_SITE", str(DATA / "bridge/site-1.toml"))
    assert run("requirements", "-q", "gpu.q")[1].startswith("TotalGPUs > 0")
    assert run("requirements", "--site", "none.toml")[0] == 2


def test_both_sides_of_the_queues_target_can_be_printed(run):
    queues = classad.parseAds(run("config", *EXAMPLE, "--ads", "queues")[1])
    job = run("requirements", *EXAMPLE, "--target", "queues", "--ad", "-l", "highmem,h=bigmem1")[1]
    matched = classad.Pool(queues).matches(classad.parseOne(job))
    assert [ad["Name"] for ad in matched] == ["highmem.q@bigmem1.hpc.example.edu"]


def test_config_prints_one_file(run):
    assert "\nversion = 1\n" in run("config", *EXAMPLE)[1]
    assert "\nMATLAB_LIMIT = 5\n" in run("config", *EXAMPLE, "--central-manager")[1]
    assert run("config", *EXAMPLE, "--host", "NODE07")[1].startswith("# For the host node07.hpc.example.edu.")
    with pytest.raises(SystemExit, match="2"):
        run("config", *EXAMPLE, "--host", "node7")


def test_config_replaces_no_file_unasked(run, tmp_path):
    site, host = tmp_path / "out/site.toml", tmp_path / "out/hosts/sun1.conf"
    site.parent.mkdir()
    site.write_text("mine", encoding="utf-8")
    status, _, err = run("config", *EXAMPLE, "--output", "out")
    assert (status, site.read_text(encoding="utf-8"), host.exists()) == (2, "mine", False)
    assert "--force" in err
    assert run("config", *EXAMPLE, "--output", "out", "--force")[0] == 0
    assert host.exists()


def test_config_keeps_the_site_file_that_it_was_given(run, tmp_path):
    site = tmp_path / "site.toml"
    site.write_text("version = 1 # mine\n", encoding="utf-8")
    assert run("config", *EXAMPLE, "--site", "site.toml", "--output", ".")[0] == 0
    assert site.read_text(encoding="utf-8") == "version = 1 # mine\n"


@pytest.mark.parametrize(
    ("entry", "meant"),
    [
        ("resources.h_vmen.to = 'memory'", "h_vmem"),
        ("queues.'gpu.Q' = {}", "gpu.q"),
        ("pes.smpp.slots_per_host = 1", "smp"),
        ("projects.astor.accounting_group = 'a'", "astro"),
    ],
)
def test_a_misspelt_entry_draws_a_warning(run, tmp_path, entry, meant):
    (tmp_path / "site.toml").write_text(f"version = 1\n{entry}", encoding="utf-8")
    status, _, err = run("requirements", *EXAMPLE, "--site", "site.toml")
    assert (status, "warning S2C903" in err, f'did you mean "{meant}"?' in err) == (0, True, True)


def test_a_draft_draws_no_warning(run, tmp_path):
    (tmp_path / "site.toml").write_text(run("config", *EXAMPLE)[1], encoding="utf-8")
    assert "S2C903" not in run("config", *EXAMPLE, "--site", "site.toml")[2]
