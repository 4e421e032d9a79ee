"""The conversions of the field's scripts and requests, put to the real condor_submit of two versions."""

import contextlib
import subprocess

import pytest

import bridge
import sgeexpr
from tests.bridge.submit.samples import field_requests
from tests.recorded import WITH_POOL, cases

# conda-forge's commands are those of HTCondor 25, and Debian's those of 23.
DRIVER = """
for file in *.sub; do
    "$WITH_POOL_CACHE/$0/condor_submit" -dry-run /dev/null "$file" >said 2>&1 && ! grep -q WARNING said \\
        && echo "$file" || cat "$file" said >&2
done
"""


@pytest.mark.parametrize(("build", "step"), [("bin", 1), ("sbin", 3)])
def test_dry_run_accepts_every_conversion(build, step, tmp_path, campus):
    requests = dict(list(field_requests())[::step])
    with contextlib.chdir(tmp_path):
        for name, request in requests.items():
            for suffix, cluster in (("stock", None), ("campus", campus)):
                if sgeexpr.check(request, cluster, explain=False).verdict != "rejected":
                    text = bridge.translate(request, cluster).submit
                    (tmp_path / f"{name}.{suffix}.sub").write_text(text, encoding="utf-8")
    files = sorted(path.name for path in tmp_path.glob("*.sub"))
    done = subprocess.run(
        [WITH_POOL, "--no-daemons", "--", "sh", "-c", DRIVER, build],
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
    )
    answers = cases("field/answers.jsonl")
    taken = {each.get("id") or each["script"] for each in answers if each["submitted"]} & requests.keys()
    assert {f"{name}.{suffix}.sub" for name in taken for suffix in ("stock", "campus")} <= set(files)
    assert sorted(done.stdout.split()) == files, done.stderr[-3000:]
