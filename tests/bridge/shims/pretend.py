"""A schedd that answers from a list of ads, and records the commands that it is given."""

import json
import re
from pathlib import Path

from bridge.shims.lines import Refusal
from bridge.shims.schedd import Schedd
from sgeexpr.common.runner import Result


class Pool:
    def __init__(self, queue=(), history=(), user="alice", failing=()):
        self.queue, self.history, self.failing = list(queue), list(history), failing
        self.commands, self.submitted, self.launcher = [], [], None
        self.schedd = Schedd(self, user)

    def __call__(self, argv, *, input="", **_):
        self.commands.append(argv)
        if argv[0] in self.failing:
            return Result(1, "", "Error: Can't find address\nfor schedd\n")
        if argv[0] == "condor_submit":
            self.submitted.append(input)
            if launcher := re.search(r"^executable = (/.*launcher)$", input, re.MULTILINE):
                self.launcher = Path(launcher[1]).read_bytes()
            return Result(0, "41.0 - 41.0\n")
        ads = {"condor_q": self.queue, "condor_history": self.history}.get(argv[0])
        if ads is None:
            return Result(0)
        jobs = [
            int(word) for word in argv[: argv.index("-limit") if "-limit" in argv else None] if word.isdigit()
        ]
        return Result(0, json.dumps([ad for ad in ads if not jobs or ad["ClusterId"] in jobs]))

    def answer(self, command, words, *more):
        """The lines of standard output and of standard error, and the exit status."""
        lines = []
        try:
            lines.extend(command(words.split() if isinstance(words, str) else words, self.schedd, *more))
        except Refusal as refusal:
            lines.append(refusal.line)
        output, errors = (
            "\n".join(line.text for line in lines if line.is_error == is_error).splitlines()
            for is_error in (False, True)
        )
        return output, errors, next((line.status for line in lines if line.status), 0)


def ad(job, process=0, status=1, name="job", owner="alice", **more):
    """The ad of a job that our qsub submitted, or with `name=None` of one that condor_submit did."""
    ours = {"SgeName": name, "SgeWords": "job.sh"} if name else {}
    return {
        "ClusterId": job,
        "ProcId": process,
        "JobStatus": status,
        "Owner": owner,
        "QDate": 1,
        **ours,
        **more,
    }
