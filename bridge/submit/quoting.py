"""Quoting, so that a user's text reaches the job unchanged through a submit file.

A submit file can spell most text, but not all: nothing stands for a line feed or a final backslash, and
`$$(` is expanded again when the job is matched. `is_plain` tells the two kinds apart. The other kind is
handed to /bin/sh in octal escapes.
"""

import re
import shlex
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sgeexpr.common.diagnostics.text import printable


class Macro(NamedTuple):
    """A submit macro, for a value that is not known until the job is submitted or matched."""

    spelling: str


Text = tuple[str | Macro, ...]

JOB_ID = Macro("$(Cluster)")
TASK_ID = Macro("$INT(task_id)")
HOST = Macro("$$(Machine)")
HOME = Macro("$ENV(HOME)")
USER = Macro("$ENV(USER)")
SUBMIT_FOLDER = Macro("$Ffpb(any_file)")  # holds only in a file that has no initialdir
SUBMIT_PATH = Macro("$ENV(PATH)")
SUBMIT_SHELL = Macro("$ENV(SHELL)")
SUBMIT_HOST = Macro("$$([SgeSubmitHost])")
QUEUE = Macro("$$([SgeQueueName])")
RESTARTED = Macro("$$([SgeRestarted])")
SCRIPT = Macro("$(script:/bin/false)")
OF_SUBMITTER = {"HOME": HOME, "USER": USER, "PATH": SUBMIT_PATH, "SHELL": SUBMIT_SHELL}

_LIKE_A_MACRO = re.compile(r"\$(?=\w*\()")
# $(DOLLAR) is right only before a body that holds nothing else to expand, and never after another dollar.
_UNSPELLABLE = re.compile(r"[\t\n]|\$\$\w*[(\[]|\$\w*\((?![^$()]*\))|\$\(DOLLAR", re.IGNORECASE)
_OPEN_END = re.compile(r"\$\w*\Z")
_UNSAFE_IN_PATH = re.compile(r"""[\\"]|\A\s|\s\Z|://""")
_BARE_WORD = re.compile(r"[\w@%+=:,./-]+")
_DECODER = '_sge2condor=`printf %b "$0"` && eval "$_sge2condor"'
_TO_ESCAPE = re.compile(r"[^ -~]|\\|\$(?![{\w]\w*[^(\[\w])")


def joined(*parts: str | Macro | Text) -> Text:
    """Concatenate parts. Neighbouring strings are merged, since together they may look like a macro."""
    pieces = [piece for part in parts for piece in ((part,) if isinstance(part, str | Macro) else part)]
    text: list[str | Macro] = []
    for piece in filter(None, pieces):
        if text and isinstance(text[-1], str) and isinstance(piece, str):
            text[-1] += piece
        else:
            text.append(piece)
    return tuple(text)


def literal(text: Text) -> str | None:
    """The text, if it holds no macro."""
    return None if any(isinstance(piece, Macro) for piece in text) else "".join(map(str, text))


def is_plain(text: Text) -> bool:
    """Whether a submit file can spell the text inside `arguments` or `environment`."""
    return not any(
        printable(piece) != piece
        or _UNSPELLABLE.search(piece)
        or (position < len(text) and _OPEN_END.search(piece))
        for position, piece in enumerate(text, 1)
        if isinstance(piece, str)
    )


def is_plain_value(text: Text) -> bool:
    """Whether the text can be the whole value of a submit command, where it cannot be quoted."""
    return is_plain(text) and not _UNSAFE_IN_PATH.search(spelt(text))


def spelt(text: Text) -> str:
    """The text as a submit file spells it, with whatever looks like a macro escaped."""
    return "".join(
        piece.spelling if isinstance(piece, Macro) else _LIKE_A_MACRO.sub("$(DOLLAR)", piece)
        for piece in text
    )


def quoted(text: Text) -> str:
    """The text as one word of `arguments` or `environment`, for use inside their double quotes."""
    word = spelt(text)
    is_bare = text in ((JOB_ID,), (TASK_ID,), (HOST,), (QUEUE,), (RESTARTED,)) or _BARE_WORD.fullmatch(word)
    return word if is_bare else "'" + word.replace("'", "''").replace('"', '""') + "'"


def comment(line: str) -> str:
    """One comment line. It never ends in a backslash, which would continue it on the next line."""
    line = printable(line).replace("\n", "\\n").replace("\t", "\\t").rstrip()
    return f"# {line}".rstrip() + " ." * line.endswith("\\")


class ShellCode:
    """Commands for /bin/sh. Macros reach them as arguments, so that their values too stay text."""

    def __init__(self, known: Mapping[Macro, str] | None = None) -> None:
        """`known` holds the values of macros that need not be left to condor_submit."""
        self.commands: list[str] = []
        self._known = known or {}
        self._macros: dict[Macro, int] = {}

    @property
    def macros(self) -> list[Text]:
        """The arguments that the commands expect, from $1 on."""
        return [(macro,) for macro in self._macros]

    def word(self, text: Text) -> str:
        """The text as one quoted shell word."""
        return "".join(map(self._piece, text)) or "''"

    def words(self, texts: Iterable[Text]) -> str:
        return " ".join(map(self.word, texts))

    def _piece(self, piece: str | Macro) -> str:
        if isinstance(piece, str):
            return shlex.quote(piece)
        if piece in self._known:
            return shlex.quote(self._known[piece])
        return f'"${{{self._macros.setdefault(piece, len(self._macros) + 1)}}}"'

    def argv(self) -> list[Text]:
        """The command line on which /bin/sh runs the commands, for as long as each succeeds."""
        code = " && ".join(self.commands)
        if is_plain((code,)):
            return [("/bin/sh",), ("-c",), (code,), ("sh",), *self.macros]
        return [("/bin/sh",), ("-c",), (_DECODER,), (_TO_ESCAPE.sub(_octal, code),), *self.macros]


def _octal(found: re.Match[str]) -> str:
    return "".join(f"\\0{byte:03o}" for byte in found[0].encode("utf-8", "surrogateescape"))
