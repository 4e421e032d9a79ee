"""Where the recorded answers of the real schedulers, and the tools that ask them, live."""

import json
from pathlib import Path

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests/data"
CAMPUS = DATA / "gridengine/campus"
TOOLS = ROOT / "tests/live/tools"
WITH_CELL = TOOLS / "gridengine/with-cell"
WITH_POOL = TOOLS / "htcondor/with-pool"


def cases(path):
    """The objects of a JSON-lines file under tests/data."""
    with (DATA / path).open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
