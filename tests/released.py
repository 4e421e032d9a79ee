"""Describe what the installed packages offer to programs: names, signatures, flags and JSON keys.

`python -m tests.released` prints the description that `tests/data/released/surface.json` holds for a release.
"""

import inspect
import json
import pkgutil
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib import import_module

from tests.recorded import ROOT

PACKAGES = {"sgeexpr": "sgeexpr", "classad": "classad", "sge2condor": "bridge"}
# Classes that only the library constructs, with the attributes that the manual's words name by chance.
PRIVATE = {
    "sgeexpr.Cluster": {"access", "missing", "objects", "quotas", "settings"},
    "bridge.Translation": {"fit", "placement", "submission", "submitter"},
    **{name: set() for name in ("sgeexpr.Severity", "sgeexpr.Verdict", "bridge.Fate")},
}
JSON_COMMANDS = [
    "sgeexpr check --cluster example --user bob -l gpu=1,arch=lx-arm64",
    "sgeexpr check --cluster example --user alice -pe smp 4 -soft -l ib -hard -l h_rt=1:00:00",
    "sgeexpr check --cluster example --job 5",
    "sgeexpr check -l h_rt=10:00",
    "sgeexpr lint align.sh assemble.sh",
    "sgeexpr match a|b a c",
    "sgeexpr explain a&b",
    "sgeexpr explain SGE011",
    "sgeexpr qselect --cluster example -l gpu=8",
    "sgeexpr qhost --cluster example -F -l gpu=8",
    "sgeexpr qstat --cluster example -u *",
    "sgeexpr qstat --cluster example -f -l gpu=8",
    "sgeexpr qstat --cluster example -g c",
    "sgeexpr qconf --cluster example -sq all.q",
    "sgeexpr qmod --cluster example -d all.q@node01",
    "sgeexpr qacct -f accounting -j",
    "sgeexpr qacct -f accounting -o",
    "classad eval a=1 a+1 1/0",
    "classad match sweep.sub slots.ads",
    "classad match jobs.ads slots.ads --negotiate",
    "classad analyze jobs.ads slots.ads",
    "classad policy hang.sub --exit-code 1",
    "classad policy hang.sub hang.timeline",
    "sge2condor requirements -l h_core=0 -soft -l h=a",
    "sge2condor requirements -l h_rt=1:00",
    "sge2condor submit -R y pipeline/count.sh",
    "sge2condor submit --dag pipeline/split.sh pipeline/count.sh pipeline/merge.sh",
    "sge2condor config --cluster example",
    "sge2condor audit --cluster example --processes 1 --all pipeline align.sh accounting",
]


def parameters(name):
    """Each parameter's name, kind, and whether it may be left out; None for what has no signature."""
    target = pkgutil.resolve_name(name)
    with suppress(TypeError, ValueError):
        found = inspect.signature(target).parameters.values()
        return [[each.name, each.kind.name, each.default is not each.empty] for each in found]
    return None


def members(name):
    """The attributes of a class, the fields of its instances included."""
    target = pkgutil.resolve_name(name)
    return {*dir(target), *(field for base in target.__mro__ for field in inspect.get_annotations(base))}


def run(command, folder=None):
    program, *words = command.split()
    argv = [sys.executable, "-m", PACKAGES[program], *words]
    return subprocess.run(argv, cwd=folder, capture_output=True, text=True).stdout


def flags(command):
    """The options in a command's help, and the choices of each."""
    text = run(f"{command} --help").partition("\noptions:")[2].partition("\nexample:")[0]
    declared = " ".join(re.findall(r"^  (-\S+(?: \S+)*)", text, re.M))
    choices = re.findall(r"(--[\w-]+) \{(.*?)\}", declared)
    return {*re.findall(r"(?<!\S)--?\w[\w-]*", declared)} | {
        f"{flag}={choice}" for flag, listed in choices for choice in listed.split(",")
    }


def json_keys(command, folder):
    """The path to each key that a command prints, such as `diagnostics.span.line`."""

    def paths(value, prefix):
        if isinstance(value, list):
            for item in value:
                yield from paths(item, prefix)
        elif isinstance(value, dict):
            for key, item in value.items():
                yield prefix + key
                yield from paths(item, f"{prefix}{key}.")

    return set(paths(json.loads(run(f"{command} --format json", folder)), ""))


def _names():
    manual = " ".join(page.read_text() for page in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")])
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", manual))))
    names = {f"{package}.{name}" for package in PACKAGES.values() for name in import_module(package).__all__}
    names |= {f"sgeexpr.accounting.{name}" for name in ("records", "count_requests", "Record", "Submission")}
    for dotted in re.findall(r"\b(?:sgeexpr|classad|bridge)(?:\.\w+)+", manual):
        with suppress(ImportError, AttributeError):
            pkgutil.resolve_name(dotted)
            names.add(dotted)
    classes = sorted(name for name in names if inspect.isclass(pkgutil.resolve_name(name)))
    words -= {*dir(str), *dir(OSError)} - {"args"}
    named = {name: sorted(members(name) & words - PRIVATE.get(name, set())) for name in classes}
    methods = {
        f"{name}.{each}"
        for name in classes
        for each in named[name]
        if inspect.isroutine(getattr(pkgutil.resolve_name(name), each, None))
    }
    return {name: None if name in PRIVATE else parameters(name) for name in sorted(names | methods)}, named


def _surface():
    names, named_members = _names()
    commands = [
        f"{program} {name}"
        for program in PACKAGES
        for name in re.findall(r"^    (\w+)", run(f"{program} --help"), re.M)
    ]
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "docs/examples", folder, dirs_exist_ok=True)
        keys = {command: sorted(json_keys(command, folder)) for command in JSON_COMMANDS}
    offered = {command: sorted(flags(command)) for command in commands}
    return {"names": names, "members": named_members, "flags": offered, "json": keys}


if __name__ == "__main__":
    sections = (
        f' "{title}": {{\n'
        + ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in section.items())
        + "\n }"
        for title, section in _surface().items()
    )
    print("{\n" + ",\n".join(sections) + "\n}")
