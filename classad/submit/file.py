"""The public class for a submit file."""

from __future__ import annotations

import getpass
import os
from collections.abc import Mapping

from classad.api.ad import ClassAd, ExprTree
from classad.config.configuration import Config
from classad.errors import ClassAdParseError, ClassAdTypeError
from classad.formats.source import clean_text, read_text, source_name
from classad.macros.lines import Line
from classad.macros.statements import whole
from classad.submit.reader import SubmitReader
from classad.syntax.unparse import unparse


class Submit:
    """The jobs of a submit file, with the attributes and the `Requirements` that `condor_submit` gives.

    `text` is the file's text, or a dict of its commands as `htcondor2.Submit` takes. A dict queues one job,
    unless its key `"queue"` holds the rest of a queue statement. `config` is the submitting machine's
    configuration, `owner` the user, and `env` the environment. `metronome` turns on Metronome's
    `append_requirements` and `++name`. `path` names the file, for messages and for relative names.

    `jobs` lists the ads, and `warnings` what was skipped. Raises `ClassAdParseError` for a file that
    `condor_submit` refuses.

    >>> jobs = Submit({"executable": "fit.sh", "request_memory": "2G", "queue": 3}).jobs
    >>> len(jobs), jobs[0]["RequestMemory"]
    (3, 2048)
    """

    def __init__(
        self,
        text: str | Mapping[str, object],
        config: Config | None = None,
        *,
        owner: str | None = None,
        env: Mapping[str, str] | None = None,
        metronome: bool = False,
        path: str | None = None,
    ) -> None:
        env = os.environ if env is None else env
        config = Config(env=env) if config is None else config
        setting = config.macros.seen_by("submit"), env, path, owner or _user(), metronome
        reader = SubmitReader(*setting)
        try:
            if isinstance(text, Mapping):
                _read_commands(reader, text)
            else:
                text = whole(clean_text([text], path), path)
                if text.lower().count("queue") > 1:
                    _JobCounter(*setting).read(text, path, reader.folder)
                reader.read(text, path, reader.folder)
            reader.finish()
        except ClassAdParseError as error:
            cause = next((f" ({remark.message})" for remark in reader.macros_of_the_configuration()), "")
            where = error.source, error.line, error.column, error.excerpt
            raise ClassAdParseError(error.message + cause, *where) from None
        self.jobs = reader.jobs
        self.warnings = list(dict.fromkeys(map(str, reader.remarks)))

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        config: Config | None = None,
        *,
        owner: str | None = None,
        env: Mapping[str, str] | None = None,
        metronome: bool = False,
    ) -> Submit:
        """Read the submit file at `path`. `"-"` is standard input."""
        text = whole(read_text(path), source_name(path))
        return cls(text, config, owner=owner, env=env, metronome=metronome, path=source_name(path))


class _JobCounter(SubmitReader):
    """Reads a file without making its jobs, so that too many are refused before any time is spent."""

    def add_job(self, statement: Line) -> None:
        self.jobs.append(ClassAd())


def _read_commands(reader: SubmitReader, commands: Mapping[str, object]) -> None:
    """A value is never read as statements, so a line break in one cannot add a command."""
    queue = getattr(commands, "getQArgs", str)()  # `htcondor2.Submit` keeps it apart from its commands
    for key, value in commands.items():
        if isinstance(value, list | tuple | set | dict):
            raise ClassAdTypeError(
                f"give {key} as text, as in a submit file, and not as a {type(value).__name__}"
            )
        text = unparse(value.node, old=True) if isinstance(value, ExprTree) else str(value)
        if str(key).lower() == "queue":
            queue = text
        elif value is not None:
            reader.assign(reader.name(Line(str(key)), "="), Line(text.strip()))
    first, *items = queue.strip().split("\n")
    reader.enqueue(Line(first), (Line(item.strip()) for item in items))


def _user() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):  # no name goes with this user id
        return "nobody"
