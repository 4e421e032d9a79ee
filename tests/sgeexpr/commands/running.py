"""Running an offline command as a user would type it."""

import io
import json
import os
import shlex
from contextlib import redirect_stderr, redirect_stdout
from itertools import takewhile
from typing import NamedTuple
from unittest import mock

from sgeexpr.cli import main


class Result(NamedTuple):
    status: int
    stdout: str
    stderr: str

    @property
    def lines(self):
        return self.stdout.splitlines()

    @property
    def json(self):
        return json.loads(self.stdout)


def run(command, cluster="example"):
    """`command` may start with variables, as in a shell. `cluster` is a path, or a cluster already loaded."""
    words = shlex.split(command) if isinstance(command, str) else command
    settings = list(takewhile(lambda word: "=" in word, words))
    environment = {"LOGNAME": "root", **dict(each.split("=") for each in settings)}
    stdout, stderr = io.StringIO(), io.StringIO()
    with mock.patch.dict(os.environ), redirect_stdout(stdout), redirect_stderr(stderr):
        for name in [name for name in os.environ if name.startswith("SGE")]:
            del os.environ[name]
        os.environ.update(environment)
        try:
            status = _main(words[len(settings) :], cluster)
        except SystemExit as exit:
            status = exit.code
    return Result(status, stdout.getvalue(), stderr.getvalue())


def _main(words, cluster):
    if cluster is None or isinstance(cluster, str | os.PathLike):
        return main([*words, *(["--cluster", str(cluster)] if cluster else [])])
    with mock.patch("sgeexpr.cluster.Cluster.load", return_value=cluster):
        return main([*words, "--cluster", "loaded"])
