import os
import sys

import parsl
from parsl.executors import HighThroughputExecutor
from parsl.providers import GridEngineProvider


@parsl.python_app
def job_number():
    import os

    return os.environ["JOB_ID"]


if __name__ == "__main__":
    activate = f"export PATH={os.path.dirname(sys.executable)}:$PATH"
    provider = GridEngineProvider(max_blocks=1, worker_init=activate, cmd_timeout=300)
    executor = HighThroughputExecutor(address="127.0.0.1", max_workers_per_node=1, provider=provider)
    with parsl.load(parsl.Config(executors=[executor], usage_tracking=False)):
        number = job_number().result(timeout=900)
        print(provider.status([number])[0].state.name)
