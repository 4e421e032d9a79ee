"""From whatever a user has to a `Configuration`.

paths, live commands ─▶ documents ─▶ formats (one module each) ─▶ Dump ─▶ assembly ─▶ Configuration
"""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence

from sgeexpr.codes.dumps import BAD_DESCRIPTION
from sgeexpr.errors import DumpError
from sgeexpr.model import Configuration
from sgeexpr.model.dialect import Dialect
from sgeexpr.readers import formats
from sgeexpr.readers.assembly import assemble
from sgeexpr.readers.documents import Document, find_documents
from sgeexpr.readers.dump import Dump
from sgeexpr.readers.live import Live, Part

__all__ = ["EXAMPLE", "Live", "Part", "from_dict", "from_text", "load", "update"]

EXAMPLE = os.path.join(os.path.dirname(__file__), "example.txt")

Input = str | os.PathLike[str] | Live


def load(
    *inputs: Input,
    dialect: str | Dialect | None = None,
    needs_status: Callable[[Configuration], bool] | None = None,
) -> Configuration:
    """Read files, folders, archives and a live cluster; `-` is standard input. Raises DumpError.

    `needs_status` is shown the settings of a snapshot or a live cluster. If it returns False, their queue
    states and jobs are not read.
    """
    postponed: formats.Postponed = []
    dump = _read(inputs, None if needs_status is None else postponed)
    dump.dialect = Dialect.named(dialect) if dialect else dump.dialect
    if needs_status and postponed and not needs_status(settings := assemble(dump)):
        return settings
    for read in postponed:
        read()
    return assemble(dump)


def update(configuration: Configuration, *inputs: Input) -> Configuration:
    """Read changed objects or newer listings, and put them in the place of the old. Raises DumpError."""
    newer = _read(inputs)
    newer.require_content()
    return assemble((configuration.dump or Dump("")).updated(newer))


def from_text(text: str, name: str = "<text>") -> Configuration:
    """Read the output of commands from a string. Raises DumpError."""
    dump = Dump(name)
    formats.read([Document.of(name, text)], dump)
    return assemble(dump)


def from_dict(data: Mapping[str, object], dialect: str | Dialect | None = None) -> Configuration:
    """Read a cluster that plain values describe. Raises DumpError for any mistake in them."""
    from sgeexpr.readers.dicts import reading

    dump = Dump("the dict")
    known = set(reading.read(data, dump))
    dump.dialect = Dialect.named(dialect) if dialect else dump.dialect
    configuration = assemble(dump)
    for diagnostic in configuration.diagnostics:
        if diagnostic.message not in known:
            raise DumpError(BAD_DESCRIPTION(diagnostic.message))
    return configuration


def _read(inputs: Sequence[Input], postponed: formats.Postponed | None = None) -> Dump:
    dump = Dump(", ".join("<live>" if isinstance(each, Live) else os.fspath(each) for each in inputs))

    def documents() -> Iterator[Document]:
        for each in inputs:
            if isinstance(each, Live):
                yield from _ask(each, dump, postponed)
            else:
                yield from find_documents(os.fspath(each), dump.diagnostics.append)

    formats.read(documents(), dump, postponed)
    if EXAMPLE in inputs:
        dump.taken = dump.taken_at = None  # an invented cluster does not age
    return dump


def _ask(live: Live, dump: Dump, postponed: formats.Postponed | None) -> Iterator[Document]:
    from sgeexpr.readers.querying import Session

    def status() -> list[Document]:
        # The first line keeps a transcript of empty listings from counting as a file of something else.
        return [Document("<live>", f"snapshot_status\n{session.status()}")]

    session = Session(live)
    dump.may_be_empty = True
    yield Document("<live>", session.settings())
    if postponed is None:
        yield from status()
    else:
        postponed.append(lambda: formats.read(status(), dump))
