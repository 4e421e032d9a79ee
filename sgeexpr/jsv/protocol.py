"""Grid Engine's JSV protocol: START, a line for each of a job's parameters, BEGIN, and one answer.

Grid Engine escapes nothing, so a value with newlines (an awk program, a here-document) arrives as further
lines, which may read BEGIN, START or QUIT. Two rules keep the answers in step. Only one answer follows each
START, and a BEGIN that could be part of a value counts only if Grid Engine then falls silent.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from threading import Thread
from typing import NamedTuple

from sgeexpr.common.diagnostics.text import printable

MAX_REPLY_CHARACTERS = 1500
SILENCE_SECONDS = 1.0
SILENCE = ""  # stands for a pause among the lines

# The parameters that Grid Engine sends after the command and its arguments.
_AFTER_THE_COMMAND = re.compile(
    r"(?:global_|master_|slave_)?[lq]_(?:hard|soft)|(?:pe|t|c|binding)_\w+|hold_jid(?:_ad)?|master[lq]"
    r"|[aAbehijmMNopPrRSVw]|a[cr]|ckpt|cwd|display|dl|js|notify|shell|tc"
)
# These hold a user's own text, and are never the last parameter.
_NEVER_LAST = re.compile(r"CMD\w+|ac|A|cwd|e|i")


class Answer(NamedTuple):
    """What Grid Engine is told of a job: a reason to refuse it, or perhaps a warning to log."""

    refusal: str | None = None
    warning: str | None = None


@dataclass
class _SentJob:
    """A job's parameters by name. A value keeps the newlines that it was sent with."""

    _lines: dict[str, list[str]] = field(default_factory=dict)
    _latest: str = ""
    _arguments: int = 0

    @property
    def parameters(self) -> dict[str, str]:
        return {name: "\n".join(lines) for name, lines in self._lines.items()}

    def take(self, line: str) -> None:
        """Start the next parameter, or add the line to the value of the latest one."""
        command, name, value = [*line.split(" ", 2), "", ""][:3]
        if command == "PARAM" and self._may_come_next(name):
            self._lines[name], self._latest = [value], name
            self._arguments += name == f"CMDARG{self._arguments}"
        elif self._latest and command != "ENV":
            self._lines[self._latest].append(line)

    def _may_come_next(self, name: str) -> bool:
        if self.is_between_values:
            return True
        if name in ("CMDARGS", f"CMDARG{self._arguments}"):
            return True
        announced = self._lines.get("CMDARGS", ["0"])[0]
        awaits_arguments = announced.isdecimal() and announced != str(self._arguments)
        return not awaits_arguments and bool(_AFTER_THE_COMMAND.fullmatch(name))

    @property
    def is_between_values(self) -> bool:
        """Whether the next line is Grid Engine's own, and not one more line of a user's text."""
        # The job's name is made from its command, and can be the last parameter.
        texts = (self._latest, "CMDNAME") if self._latest == "N" else (self._latest,)
        spans_lines = any(len(self._lines.get(name, ())) > 1 for name in texts)
        return not (spans_lines or _NEVER_LAST.fullmatch(self._latest))


def converse(lines: Iterable[str], judge: Callable[[dict[str, str]], Answer]) -> Iterator[str]:
    """Yield the replies to Grid Engine's lines, for any number of jobs."""
    remaining = iter(lines)
    for line in remaining:
        command = line.rstrip("\r\n")
        if command == "QUIT":
            return
        if command == "START":
            yield "STARTED"
            if (parameters := _read_job(remaining)) is not None:
                yield from _replies(judge(parameters))


def _read_job(lines: Iterator[str]) -> dict[str, str] | None:
    """Read up to the BEGIN that ends a job. Return None if the input ends without one."""
    job, text = _SentJob(), ""
    has_begin = False
    for line in lines:
        if line == SILENCE:
            if text == "BEGIN":
                break
            continue
        text = line.rstrip("\r\n")
        if text == "BEGIN":
            if job.is_between_values:
                return job.parameters
            has_begin = True
        job.take(text)
    return job.parameters if has_begin else None


def _replies(answer: Answer) -> Iterator[str]:
    if answer.warning:
        yield _one_line(f"LOG WARNING {answer.warning}")
    yield _one_line(f"RESULT STATE REJECT {answer.refusal}") if answer.refusal else "RESULT STATE ACCEPT"


def _one_line(reply: str) -> str:
    text = printable(" ".join(reply.split()))
    return text if len(text) <= MAX_REPLY_CHARACTERS else text[:MAX_REPLY_CHARACTERS] + "..."


def lines_of(descriptor: int) -> Iterator[str]:
    """Yield the lines of an open file as they arrive, and `SILENCE` whenever none has come for a while."""
    arrived: SimpleQueue[bytes] = SimpleQueue()

    def read() -> None:
        # A file of its own, since the interpreter cannot close `sys.stdin` while a thread reads it.
        with open(os.dup(descriptor), "rb") as file:
            for line in file:
                arrived.put(line)
        arrived.put(b"")

    Thread(target=read, daemon=True).start()
    while True:
        try:
            line = arrived.get(timeout=SILENCE_SECONDS)
        except Empty:
            yield SILENCE
            continue
        if not line:
            return
        yield line.decode("utf-8", "surrogateescape")
