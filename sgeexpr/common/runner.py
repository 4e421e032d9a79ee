"""Running a scheduler's commands. Code that does so takes a `Runner`, so that a test can replace it."""

import os
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from sgeexpr.common.files import decode

DEFAULT_TIMEOUT = 120.0  # seconds


class Result(NamedTuple):
    """How a command ended, and what it printed on standard output and standard error."""

    status: int
    output: str = ""
    errors: str = ""


class Runner(Protocol):
    """Anything that can stand in for `run`."""

    def __call__(
        self,
        argv: Sequence[str],
        *,
        environment: Mapping[str, str] | None = None,
        input: str = "",
        timeout: float | None = DEFAULT_TIMEOUT,
    ) -> Result: ...


def run(
    argv: Sequence[str],
    *,
    environment: Mapping[str, str] | None = None,
    input: str = "",
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Result:
    """Run a command with no shell, adding `environment` to this process's own.

    Raises `TimeoutError` if it takes over `timeout` seconds, and another `OSError` if it cannot be started.
    """
    import subprocess

    try:
        done = subprocess.run(
            argv,
            input=os.fsencode(input),
            capture_output=True,
            timeout=timeout,
            env={**os.environ, **(environment or {})},
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise TimeoutError(f"{argv[0]} timed out after {timeout:g} s") from None
    return Result(done.returncode, decode(done.stdout), decode(done.stderr))
