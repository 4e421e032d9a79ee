"""The commands that are installed. Those that need `classad` start only if that package is still ours.

A distribution that is installed after ours replaces `classad/__init__.py`, and removing it deletes the file.
Nothing inside that package can then be relied on to run, so the commands start here.
"""

import sys
from importlib import import_module

SHIMS = ("qsub", "qstat", "qdel", "qacct", "qhold", "qrls")  # that `sge2condor shims` writes


def check_classad() -> None:
    """Raise `ImportError` unless `import classad` gives this distribution's package, whole."""
    cause = None
    try:
        if "Pool" in dir(import_module("classad")):
            return
    except Exception as problem:  # the other package may fail in any way
        cause = problem
    raise ImportError(
        "sgeexpr's `classad` package is damaged or hidden by another of that name, which htcondor 24 and "
        "older and the `classad` distribution both install. Give sgeexpr an environment of its own, or "
        "uninstall the other and then reinstall sgeexpr with --force-reinstall. htcondor 25 does not clash."
    ) from cause


def run_classad() -> int:
    return _run("classad", "classad.cli")


def run_sge2condor() -> int:
    return _run("sge2condor", "bridge.cli")


def _run(command: str, module: str) -> int:
    try:
        check_classad()
    except ImportError as problem:
        print(f"{command}: {problem}", file=sys.stderr)
        return 2
    return int(import_module(module).main())
