"""Small pieces of English for messages."""

from collections.abc import Iterable


def counted(count: int, noun: str) -> str:
    """Such as "1 slot" or "2,000 slots"."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listing(items: Iterable[object], most: int = 4) -> str:
    """Such as "a, b and c", or "a, b, c and 7 more"."""
    names = [str(item) for item in items]
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
