"""What `doctor` says of the neglected cluster is what the real Grid Engine does there."""

import json
import shlex
import subprocess
import sys

import pytest

from tests.recorded import DATA, WITH_CELL

# A request, whether qsub -w p finds a place for it, and the code that names that place.
REQUESTS = [
    ("-q fine.q -pe smp 2", True, None),
    ("-q ambiguous.q@n1", True, None),
    ("-q ambiguous.q@n2", False, "SGE603"),
    *((f"-q {name}.q", False, "SGE601") for name in ("nohosts", "noslots", "notype", "nousers", "barred")),
    ("-P lab -q noproject.q", False, "SGE601"),
    ("-q partly.q@n2", False, "SGE602"),
    *((f"-pe {name} 1-", False, "SGE610") for name in ("unlisted", "noslots", "wide")),
    ("-l os=old -q old.q", False, "SGE622"),
    ("-l os=new -q old.q", False, "SGE622"),
    ("-l label=a|b", False, "SGE623"),
    ("-q small.q", False, "SGE624"),
    ("-l scratch=1G -q small.q", True, None),
    # The shadowed rule and the misspelt ones allow no slot at all, but do not apply.
    ("-q fine.q", True, None),
]


@pytest.fixture(scope="module")
def cell():
    ask = "as-user ann qsub -w p -b y {} true 2>&1 | grep -c 'verification: found'"
    lines = [ask.format(shlex.join(request.split())) for request, _, _ in REQUESTS]
    lines.append(f"{sys.executable} -m sgeexpr doctor --cluster live --format json")
    command = [WITH_CELL, DATA / "gridengine/neglected", "--", "sh", "-c", "\n".join(lines)]
    *counts, findings = subprocess.run(command, capture_output=True, text=True).stdout.split(
        "\n", len(REQUESTS)
    )
    return dict(zip((each[0] for each in REQUESTS), counts, strict=True)), json.loads(findings)


@pytest.mark.parametrize(("options", "fits", "code"), REQUESTS)
def test_qsub_finds_no_place_where_doctor_says_so(cell, options, fits, code):
    counts, findings = cell
    assert counts[options] == str(int(fits))
    name = options.split()[1 if options.startswith("-pe") else -1]
    assert fits or any(each["code"] == code and name in each["message"] for each in findings)


def test_the_commands_that_doctor_advises_end_their_findings():
    doctor = f"{sys.executable} -m sgeexpr doctor --cluster live"
    advised = r"""grep -o 'run `qconf [^`]*' | cut -c6- | sed 's/QUEUE/fine.q/'"""
    script = f"{doctor} | {advised} | sh >&2; {doctor} --format json"
    done = subprocess.run(
        [WITH_CELL, DATA / "gridengine/neglected", "--", "sh", "-c", script], capture_output=True
    )
    left = [(each["code"], each["message"]) for each in json.loads(done.stdout)]
    assert [each for each in left if each[0] in ("SGE605", "SGE620")] == []
    assert [message.split()[3] for code, message in left if code == "SGE610"] == ["wide"]
