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
from classad.macros.lines import Line
from classad.macros.statements import Reader, whole
from classad.macros.table import Macros, items

_ENVIRONMENT_PREFIX = "_CONDOR_"
_IGNORED_FILE = re.compile(r"^[.#]|(~|\.(pl|py|sh|rpmsave|rpmnew|dpkg-old|dpkg-dist|cfsaved))$")


class Config(Mapping[str, str]):
    """The macros of an HTCondor configuration, with the values that `condor_config_val` prints.

    `env` stands for the environment, which `$ENV()` and `_CONDOR_` overrides read.
    `warnings` lists what was skipped or assumed.
    """

    def __init__(
        self, text: str = "", *, env: Mapping[str, str] | None = None, path: str | None = None
    ) -> None:
        """`path` names the file that the text is from, for messages and for relative names."""
        env = dict(os.environ if env is None else env)
        folder = Path(path or "").parent
        self.macros = Macros(defaults.CONFIG | {"CONFIG_ROOT": str(folder.absolute())}, env)
        reader = Reader(self.macros)
        reader.read(whole(clean_text([text], path), path), path, folder)
        _read_local_files(reader, folder)
        for name, value in env.items():
            if name.upper().startswith(_ENVIRONMENT_PREFIX):
                self.macros.define(name[len(_ENVIRONMENT_PREFIX) :], Line(value))
        self.warnings = reader.warnings

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, env: Mapping[str, str] | None = None) -> Config:
        """Read a file, or a folder such as `config.d`."""
        if os.path.isdir(path):
            return cls("LOCAL_CONFIG_DIR = .", env=env, path=os.path.join(path, "condor_config"))
        return cls(whole(read_text(path), source_name(path)), env=env, path=source_name(path))

    def slots(self) -> list[ClassAd]:
        """The ads that an idle machine with this configuration would advertise."""
        ads, warnings = slot_ads(self.macros.seen_by("startd"))
        self.warnings = list(dict.fromkeys(self.warnings + warnings))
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


def _read_local_files(reader: Reader, folder: Path) -> None:
    """A copy of a configuration often comes without these files, so a missing one is only a warning."""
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
                for path in _files_at(folder / name):
                    reader.include(path, value)
            else:
                reader.warn(value, f"{name}, which {setting} names, is not here")


def _files_at(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return [file for file in sorted(path.iterdir()) if file.is_file() and not _IGNORED_FILE.search(file.name)]
