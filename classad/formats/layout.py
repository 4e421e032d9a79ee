"""What the formats have in common."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from classad.syntax.nodes import Entries, Entry, Node

SPACE = r"[\s\ufeff]*+"  # files that were joined keep their byte-order marks
COMMENT = r"(?:#|//)"
BANNER = r"(?:\*\*\*|--)"  # `*** Offset = 0` in a history file, `-- Schedd: ...` from condor_q

Part = str | tuple[Node, int]
"""Finished text, or a node with its depth of indentation."""


def alphabetical(ad: Entries) -> list[Entry]:
    """The entries in the order of `condor_status -long`."""
    return [ad[key] for key in sorted(ad)]


def render(parts: Sequence[Part], expand: Callable[[Node, int], Sequence[Part]]) -> str:
    """Join `parts`, replacing each node by what `expand` makes of it, to any depth."""
    text = []
    pending = list(reversed(parts))
    while pending:
        part = pending.pop()
        if isinstance(part, str):
            text.append(part)
        else:
            pending += reversed(expand(*part))
    return "".join(text)


def listed(ads: Iterable[str], opening: str, closing: str) -> Iterator[str]:
    """Ads in a list as the tools print it, with each bracket and comma on a line of its own."""
    before = opening
    for ad in ads:
        yield f"{before}\n{ad}\n"
        before = ","
    if before != opening:
        yield closing + "\n"
