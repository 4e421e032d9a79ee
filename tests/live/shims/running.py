"""Run a shell script in a real pool, with the shims first on the PATH."""

import os
import subprocess

from bridge.cli import main
from tests.recorded import WITH_POOL

AWAIT = """
await() {
    for _ in $(seq 200); do eval "$1" >/dev/null 2>&1 && return; sleep 2; done
    echo "never came true: $1"; exit 1
}
"""


def in_pool(folder, script, settings=""):
    """`await CONDITION` is defined for the script, which runs in `folder`."""
    assert main(["shims", str(folder / "shims")]) == 0
    (folder / "pool.conf").write_text(settings)
    subprocess.run(
        [WITH_POOL, "--config", "pool.conf", "--", "bash", "-c", f"{AWAIT}HOME=$PWD\n{script}"],
        cwd=folder,
        env={**os.environ, "PATH": f"{folder / 'shims'}:{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        timeout=1200,
        check=True,
    )
