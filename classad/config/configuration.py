"""A configuration file."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from classad.api.ad import ClassAd
from classad.config import defaults
from classad.config.slots import slot_ads
from classad.formats.source import clean_text, read_text, source_name
from classad.macros.lines import Concern, Line
from classad.macros.statements import Reader, whole
from classad.macros.table import PLAIN_REFERENCE, Macros, items

_ENVIRONMENT_PREFIX = "_CONDOR_"
_IGNORED_FILE = re.compile(r"^[.#]|(~|\.(pl|py|sh|rpmsave|rpmnew|dpkg-old|dpkg-dist|cfsaved))$")
_NOT_APPLIED = {  # settings that change what a real pool does, and how
    r"job_transform_\w+": "the real schedd may change each job as it is submitted",
    r"submit_requirement_\w+": "the real schedd may refuse a job as it is submitted",
    r"max_jobs_(per_owner|per_submission|submitted)": "the real schedd may refuse to queue so many jobs",
    r"job_router_(route\w+|entries\w*)": "the real job router may change or move jobs",
    r"system_periodic_vacate\w*": "HTCondor reads it, but never tests it either",
    r"system_on_vacate_cool_down": "the real schedd may make an evicted job wait",
    r"system_job_machine_attrs": "real jobs record attributes of the slots that they ran on",
    r"startd_cron_joblist": "real slots also have the attributes that its programs print",
    r"(preempt|suspend|want_suspend)_(vanilla|vm)": "real slots have a policy for that universe alone",
    r"classad_user_(libs|python_modules|mapfile_\w+|mapdata_\w+)": "real functions may give other values",
}


class Config(Mapping[str, str]):
    """The macros of an HTCondor configuration, with the values that `condor_config_val` prints.

    `env` stands for the environment, which `$ENV()` and `_CONDOR_` overrides read. `path` names the file
    that the text is from, for messages and for relative names. `warnings` lists what was skipped or assumed.
    Raises `ClassAdParseError` for a file that HTCondor refuses.

    >>> Config("use ROLE : Execute\\nDAEMON_LIST = $(DAEMON_LIST) DEFRAG")["DAEMON_LIST"]
    'MASTER STARTD DEFRAG'
    """

    def __init__(
        self, text: str = "", *, env: Mapping[str, str] | None = None, path: str | None = None
    ) -> None:
        env = dict(os.environ if env is None else env)
        self.macros = built_in_macros(path, env)
        reader = Reader(self.macros)
        read_with_local_files(reader, whole(clean_text([text], path), path), path)
        for name, value in env.items():
            if name.upper().startswith(_ENVIRONMENT_PREFIX):
                self.macros.define(name[len(_ENVIRONMENT_PREFIX) :], Line(value))
        self.warnings = [*map(str, reader.remarks), *_without_value(reader), *_not_applied(self.macros)]

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, env: Mapping[str, str] | None = None) -> Config:
        """Read a file, or a folder such as `config.d`."""
        if os.path.isdir(path):
            return cls("LOCAL_CONFIG_DIR = .", env=env, path=os.path.join(path, "condor_config"))
        return cls(whole(read_text(path), source_name(path)), env=env, path=source_name(path))

    def slots(self) -> list[ClassAd]:
        """The ads that an idle machine with this configuration would advertise."""
        ads, remarks = slot_ads(self.macros.seen_by("startd"))
        self.warnings = list(dict.fromkeys([*self.warnings, *map(str, remarks)]))
        return ads

    def __getitem__(self, name: str) -> str:
        value = self.macros.seen_by("tool").get(name)
        if value is None:
            raise KeyError(name)
        return value.text

    def __iter__(self) -> Iterator[str]:
        """The names that the files give a value. HTCondor's defaults can be looked up too."""
        return (macro.name for macro in self.macros.defined.values() if macro.name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def built_in_macros(path: str | None, env: Mapping[str, str]) -> Macros:
    """The macros that there are before the file at `path` is read."""
    return Macros(defaults.CONFIG | {"CONFIG_ROOT": str(Path(path or "").parent.absolute())}, env)


def _without_value(reader: Reader) -> Iterator[str]:
    """Warn of each macro that a line needs, and that only the real machine could supply."""
    macros = reader.macros
    assumed = {name: macros.defaults[name.lower()] for name in ("LOCAL_DIR", "RELEASE_DIR")}
    seen: set[str] = set()
    for name, value in reader.assignments:
        for written in PLAIN_REFERENCE.findall(value.text):
            for needed in macros.needed_by(written, seen):
                raw = macros.raw(needed)
                is_assumed = raw is not None and raw is assumed.get(needed.upper())
                if is_assumed or (raw is None and (needed != "TILDE" or needed == written)):
                    chain = " and so ".join(f"$({each})" for each in dict.fromkeys([written, needed]))
                    taken = (raw and macros.expand(raw)) or "empty"
                    yield value.warning(
                        f"{name} needs {chain}, which is {taken} here; the real machine may differ"
                    )


def _not_applied(macros: Macros) -> Iterator[str]:
    for pattern, difference in _NOT_APPLIED.items():
        setting = re.compile(rf"(\w+\.)?{pattern}")
        for key, (name, value) in macros.defined.items():
            if value.text and setting.fullmatch(key):
                yield value.warning(f"{name} is not applied: {difference}")
                break


def read_with_local_files(reader: Reader, text: str, path: str | None) -> None:
    """A copy of a configuration often comes without its local files, so a missing one is only a warning."""
    folder = Path(path or "").parent
    reader.read(text, path, folder)
    seen: set[str] = set()
    for setting in ("LOCAL_CONFIG_DIR", "LOCAL_CONFIG_FILE") * 2:  # the first files may name further ones
        value = reader.macros.get(setting) or Line("")
        is_command = value.text.rstrip().endswith("|")
        for name in [value.text] if is_command else items(value.text):
            if name in seen:
                continue
            seen.add(name)
            if is_command:
                reader.skip_command(value)
            elif os.path.exists(folder / name):
                for file in _files_at(folder / name):
                    reader.include(file, value)
            else:
                reader.warn(value, f"{name}, which {setting} names, is not here", Concern.SKIPPED)


def _files_at(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return [file for file in sorted(path.iterdir()) if file.is_file() and not _IGNORED_FILE.search(file.name)]
