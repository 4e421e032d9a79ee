"""Translate Grid Engine requests for HTCondor, and say what does not carry over."""

from importlib import import_module
from typing import TYPE_CHECKING

from bridge.installation import check_classad

if TYPE_CHECKING:
    from bridge.account import Entry, Fate
    from bridge.errors import Error, SiteError
    from bridge.pool.files import config_files
    from bridge.pool.hosts import slot_ads
    from bridge.queues.ads import queue_ads
    from bridge.site import Site
    from bridge.translation import Translation, translate

__all__ = [
    "Entry",
    "Error",
    "Fate",
    "Site",
    "SiteError",
    "Translation",
    "config_files",
    "queue_ads",
    "slot_ads",
    "translate",
]

# Loaded on first use, so that each command pays only for what it needs.
_HOMES = {
    "account": ("Entry", "Fate"),
    "errors": ("Error", "SiteError"),
    "pool.files": ("config_files",),
    "pool.hosts": ("slot_ads",),
    "queues.ads": ("queue_ads",),
    "site": ("Site",),
    "translation": ("Translation", "translate"),
}

if not TYPE_CHECKING:

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                check_classad()
                globals()[name] = getattr(import_module(f"{__name__}.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
