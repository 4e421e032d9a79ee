"""From whatever a user has to a `Configuration`.

paths ─▶ documents ─▶ formats (one module each) ─▶ Dump ─▶ build ─▶ Configuration
"""

import os
from collections.abc import Iterable

from sgeexpr.model import Configuration
from sgeexpr.readers import formats
from sgeexpr.readers.build import build
from sgeexpr.readers.documents import Document, documents
from sgeexpr.readers.dump import Dump

__all__ = ["example", "load"]


def load(*paths: str | os.PathLike[str]) -> Configuration:
    """Read files, folders and archives; `-` is standard input. Raises DumpError."""
    names = [os.fspath(path) for path in paths]
    dump = Dump(", ".join(names))
    return _read(documents(names, dump.diagnostics.append), dump)


def example() -> Configuration:
    """The bundled cluster."""
    return load(os.path.join(os.path.dirname(__file__), "example"))


def _read(found: Iterable[Document], dump: Dump) -> Configuration:
    formats.read(found, dump)
    return build(dump)
