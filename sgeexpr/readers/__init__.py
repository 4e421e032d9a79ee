"""From whatever a user has to a `Configuration`.

paths ─▶ documents ─▶ formats (one module each) ─▶ Dump ─▶ assembly ─▶ Configuration
"""

import os
from collections.abc import Iterable, Mapping

from sgeexpr.codes.dumps import BAD_DESCRIPTION
from sgeexpr.errors import DumpError
from sgeexpr.model import Configuration
from sgeexpr.readers import formats
from sgeexpr.readers.assembly import assemble
from sgeexpr.readers.documents import Document, find_documents
from sgeexpr.readers.dump import Dump

__all__ = ["example", "from_dict", "from_text", "live", "load"]


def load(*paths: str | os.PathLike[str]) -> Configuration:
    """Read files, folders and archives; `-` is standard input. Raises DumpError."""
    names = [os.fspath(path) for path in paths]
    dump = Dump(", ".join(names))
    return _read(find_documents(names, dump.diagnostics.append), dump)


def from_text(text: str, name: str = "<text>") -> Configuration:
    return _read([Document.of(name, text)], Dump(name))


def example() -> Configuration:
    """The bundled cluster."""
    return load(os.path.join(os.path.dirname(__file__), "example.txt"))


def live() -> Configuration:
    """Ask the Grid Engine that this host belongs to."""
    from sgeexpr.readers.querying import transcript

    return from_text(transcript(), "<live>")


def from_dict(data: Mapping[str, object]) -> Configuration:
    """A cluster that is described in full by plain values. Raises DumpError for any mistake in them."""
    from sgeexpr.readers.formats import dicts

    dump = Dump("the dict")
    dicts.read(data, dump)
    configuration = assemble(dump)
    if configuration.diagnostics:
        raise DumpError(BAD_DESCRIPTION(configuration.diagnostics[0].message))
    return configuration


def _read(found: Iterable[Document], dump: Dump) -> Configuration:
    formats.read(found, dump)
    return assemble(dump)
