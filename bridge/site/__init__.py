"""The site file, which says what a site's names become in HTCondor.

`model` is what a site file can say, `reading` and `writing` are its format, and `defaults` and
`architectures` are what holds where it says nothing.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from bridge.site.defaults import draft
from bridge.site.model import NO_SITE, Mappings

if TYPE_CHECKING:
    from sgeexpr import Cluster


class Site(Mappings):
    """What Grid Engine's resources, queues, parallel environments and projects become in one pool."""

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Site:
        """Read a site file. Raises `SiteError`, with the line of each fault, or `OSError`."""
        from bridge.site.reading import MAX_BYTES

        with open(path, "rb") as file:
            return cls.parse(file.read(MAX_BYTES + 1), os.fspath(path))

    @classmethod
    def parse(cls, text: str | bytes, name: str = "<site>") -> Site:
        """Read the content of a site file. `name` is what messages call it."""
        from bridge.site.reading import read

        return cls(**vars(read(text, name)))

    @classmethod
    def draft(cls, cluster: Cluster, site: Site | None = None) -> Site:
        """Spell out every choice that a translation makes for a cluster, keeping those that `site` makes."""
        return cls(**vars(draft(cluster, site or NO_SITE)))

    def to_toml(self) -> str:
        """Return the text of the site file, with comments that explain its tables."""
        from bridge.site.writing import write

        return write(self)
