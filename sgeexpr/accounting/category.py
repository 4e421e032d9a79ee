"""From a record's category, which only looks like a command line, to options that qsub takes."""

import re
from collections.abc import Iterator

_OPTION = re.compile(r"(?:^| +)(-[A-Za-z_]+)(?= |$)")
_ABOUT_THE_OWNER = ("-U", "-u")  # the access lists that hold the user, and the user if a quota counts by user
_LISTS = ("-l", "-q", "-masterq", "-masterl")  # one word, even with blanks in it


def request_words(category: str, project: str | None) -> tuple[str, ...]:
    """A category names the project only if some queue or quota does, so it is added."""
    _, *parts = _OPTION.split(category)
    names = parts[::2]
    words = [word for name, text in zip(names, parts[1::2], strict=True) for word in _option(name, text[1:])]
    return (*words, "-P", project) if project and "-P" not in names else tuple(words)


def _option(name: str, text: str) -> Iterator[str]:
    if name == "-binding":
        yield from _binding(text.split())
    elif name in _LISTS:
        yield from (name, text)
    elif name not in _ABOUT_THE_OWNER:
        yield from ("-now" if name == "-I" else name, *text.split())


def _binding(words: list[str]) -> list[str]:
    """Univa spells out a structure: [instance] strategy, amount, socket, core, step, explicit cores."""
    if len(words) < 6:
        return ["-binding", *words]
    *instance, strategy, amount, socket, core, step, explicit = words
    spellings = {
        "linear_automatic": f"linear:{amount}",
        "linear": f"linear:{amount}:{socket},{core}",
        "striding_automatic": f"striding:{amount}:{step}",
        "striding": f"striding:{amount}:{step}:{socket},{core}",
        "explicit": f"explicit:{explicit.removeprefix('explicit:')}",
    }
    if strategy == "no_job_binding":
        return []
    return ["-binding", *instance, spellings.get(strategy, f"{strategy}:{amount}")]
