#!/usr/bin/env python3
"""An update-job-info hook: publish the age and contents of a job's output, for its policy to act on."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import classad

CHIRP = shutil.which("condor_chirp") or "/usr/libexec/condor/condor_chirp"
LAST_MATCH = classad.ExprTree('regexps(strcat("(?s:.*)(?:", Pattern, ")"), Tail, "\\\\1", Options)')
FOUND = classad.ExprTree("regexp(Pattern, Tail, Options)")


def checked_file(job):
    """The file in the scratch directory if it is there, or else in the job's initial directory."""
    scratch = Path(os.environ.get("_CONDOR_SCRATCH_DIR", "."))
    names = [job.eval("CheckfileName")] if "CheckfileName" in job else ["_condor_stdout", job["Out"]]
    places = [folder / name for name in names for folder in (scratch, Path(job["Iwd"]))]
    return next(filter(Path.is_file, places), None)


def observe(job, path):
    status = path.stat()
    yield "CheckfileLastModifiedTime", int(status.st_mtime)
    yield "CheckfileSize", status.st_size
    with path.open("rb") as file:
        file.seek(max(status.st_size - job.get("CheckfileRegexpChunkSize", 1024), 0))
        tail = file.read().decode(errors="replace").replace("\0", "")
    search = classad.ClassAd({"Tail": tail, "Options": "m" + job.get("CheckfileRegexpModifier", "")})
    if "CheckfileRegexp" in job:
        search["Pattern"] = job["CheckfileRegexp"]
        yield "CheckfileRegexpFound", FOUND.eval(search)
    if "CheckfileDataRegexp" in job:
        search["Pattern"] = job["CheckfileDataRegexp"]
        if text := LAST_MATCH.eval(search):
            yield job["CheckfileDataAttributeName"], int(text) if text.isdecimal() else text


def main():
    job = classad.parseOne(sys.stdin)
    path = checked_file(job)
    for name, value in observe(job, path) if path else ():
        if job.get(name) != value:  # each update costs the schedd a write
            literal = classad.ClassAd({"x": value}).printOld().removeprefix("x = ").rstrip()
            subprocess.run([CHIRP, "set_job_attr", name, literal], check=True)


if __name__ == "__main__":
    main()
