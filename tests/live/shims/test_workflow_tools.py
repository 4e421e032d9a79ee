"""Real workflow tools, set up as for Grid Engine, in a real pool."""

import shlex
import shutil
import sys
from pathlib import Path

from tests.live.shims.running import in_pool
from tests.recorded import DATA


def printed_by(tool, folder):
    """What the tool's example prints. The tool must have deleted its workers by the end."""
    shutil.copy(DATA / f"drivers/with_{tool}.py", folder)
    in_pool(
        folder,
        f"""set -e
        export PATH=$PATH:{shlex.quote(str(Path(sys.executable).parent))}
        {shlex.quote(sys.executable)} with_{tool}.py >printed
        await '[ -z "$(condor_q -af ClusterId)" ]'
        """,
    )
    return (folder / "printed").read_text()


def test_a_computation_returns_from_dask(tmp_path):
    assert printed_by("dask", tmp_path) == "5050\n"


def test_parsl_runs_a_task_and_sees_its_job_running(tmp_path):
    assert printed_by("parsl", tmp_path) == "RUNNING\n"
