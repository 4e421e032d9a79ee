"""From whatever a user has to a `Configuration`.

paths, live commands ─▶ documents ─▶ formats (one module each) ─▶ Dump ─▶ assembly ─▶ Configuration
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from sgeexpr.codes.dumps import BAD_DESCRIPTION
from sgeexpr.errors import DumpError
from sgeexpr.model import Configuration
from sgeexpr.model.dialect import Dialect
from sgeexpr.readers.documents import Document, Status, find_documents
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
    postponed: list[Status] = []
    dump = _read(inputs, None if needs_status is None else postponed)
    dump.dialect = Dialect.named(dialect) if dialect else dump.dialect
    if needs_status and postponed and not needs_status(settings := _assemble(dump)):
        return settings
    _store((status() for status in postponed), dump)
    return _assemble(dump)


def update(configuration: Configuration, *inputs: Input) -> Configuration:
    """Read changed objects or newer listings, and put them in the place of the old. Raises DumpError."""
    newer = _read(inputs)
    newer.require_content()
    return _assemble((configuration.dump or Dump("")).updated(newer))


def from_text(text: str, name: str = "<text>") -> Configuration:
    """Read the output of commands from a string. Raises DumpError."""
    dump = Dump(name)
    _store([Document.of(name, text)], dump)
    return _assemble(dump)


def from_dict(data: Mapping[str, object], dialect: str | Dialect | None = None) -> Configuration:
    """Read a cluster that plain values describe. Raises DumpError for any mistake in them."""
    from sgeexpr.readers.dicts import reading

    dump = Dump("the dict")
    known = set(reading.read(data, dump))
    dump.dialect = Dialect.named(dialect) if dialect else dump.dialect
    configuration = _assemble(dump)
    for diagnostic in configuration.diagnostics:
        if diagnostic.message not in known:
            raise DumpError(BAD_DESCRIPTION(diagnostic.message))
    return configuration


def _read(inputs: Sequence[Input], postponed: list[Status] | None = None) -> Dump:
    """Read the inputs into a dump.

    If `postponed` is given, the status of a snapshot or a live cluster is added to that list, and not read.
    """
    dump = Dump(", ".join("<live>" if isinstance(each, Live) else os.fspath(each) for each in inputs))
    dump.may_be_empty = any(isinstance(each, Live) for each in inputs)

    def documents() -> Iterator[Document]:
        report = dump.diagnostics.append
        for each in inputs:
            for found in [_ask(each)] if isinstance(each, Live) else find_documents(os.fspath(each), report):
                yield found._replace(name="<example>") if each == EXAMPLE else found
                if found.status and postponed is not None:
                    postponed.append(found.status)
                elif found.status:
                    yield found.status()

    _store(documents(), dump)
    if EXAMPLE in inputs:
        dump.taken = dump.taken_at = None  # an invented cluster does not age
    return dump


def _ask(live: Live) -> Document:
    from sgeexpr.readers.querying import Session

    session = Session(live)
    return Document("<live>", session.settings(), status=lambda: Document("<live>", session.status()))


# These two load most of the package, which a command that is given no cluster can do without.
def _store(documents: Iterable[Document], dump: Dump) -> None:
    from sgeexpr.readers import formats

    formats.read(documents, dump)


def _assemble(dump: Dump) -> Configuration:
    from sgeexpr.readers.assembly import assemble

    return assemble(dump)
