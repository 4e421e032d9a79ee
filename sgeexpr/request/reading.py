"""Reading the options of each source: a command line, a script's directives, a request file."""

import os
import re
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from sgeexpr.codes.options import (
    BAD_ARGUMENT,
    BLANK_LINE,
    LATER_OPTION,
    MISSING_ARGUMENT,
    NOT_CHECKED,
    NOT_TEXT,
    REST_IS_DROPPED,
    STRAY_WORD,
    UNREADABLE,
    WRONG_COMMAND,
)
from sgeexpr.common.diagnostics import Diagnostic, Source, Span, Word
from sgeexpr.errors import RequestError
from sgeexpr.request import ranges, typos
from sgeexpr.request.job import STANDARD_INPUT
from sgeexpr.request.scanner import Option, scan
from sgeexpr.request.table import ALTER_SYNTAX, ENTRIES, SUBMIT_SYNTAX
from sgeexpr.request.words import WHITE_SPACE, line_words

STDIN = "<stdin>"

MAX_FILE_BYTES = 64 * 2**20
MAX_OPTION_CHARACTERS = 250_000  # in the directives and files of one request, all told
MAX_PROBLEMS = 1000  # in those
MAX_NESTED_FILES = 32
MAX_OPTION_FILES = 1000

_UTF16_MARKS = ("\udcff\udcfe", "\udcfe\udcff")
_NOT_A_COMMENT = re.compile(r"^[^#\n].*", re.MULTILINE)


def decoded(content: bytes) -> str:
    """qsub reads bytes. Those that are not UTF-8 are kept, and `encoded` gives them back."""
    return content.decode("utf-8", "surrogateescape")


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def read_stream(stream: BinaryIO, name: str) -> Source:
    content = stream.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise RequestError(UNREADABLE(f'"{name}" is larger than the limit of {MAX_FILE_BYTES >> 20} MiB'))
    return Source(name, decoded(content))


def read_file(path: str, span: Span | None = None) -> Source:
    """Raises RequestError."""
    if "\0" in path:
        raise RequestError(UNREADABLE(f'"{path}" cannot be a path', span))
    try:
        with open(path, "rb") as file:
            return read_stream(file, path)
    except OSError as error:
        raise RequestError(UNREADABLE(f'cannot read "{path}": {error.strerror}', span)) from error


class OptionReader:
    """Reads the sources of one request, with -@ files put in place, and gathers what is wrong with them.

    Its methods raise RequestError only past a limit, where reading on is pointless.
    """

    def __init__(self, command: str, *, reads_files: bool) -> None:
        self.diagnostics: list[Diagnostic] = []
        self._command = command
        self._alters = command in ("qalter", "qresub")
        self._syntax = ALTER_SYNTAX if self._alters else SUBMIT_SYNTAX
        self._reads_files = reads_files
        self._open_files: list[str] = []
        self._characters = self._files = 0

    def command_line(
        self, words: Sequence[Word], script: Word | None = None
    ) -> tuple[list[Option], list[Word]]:
        """The options, and the script with its arguments (for qalter, the jobs). `script` follows `words`."""
        found = scan(words, self._syntax, stop_at_operand=not self._alters)
        if found.operands and found.operands[0].text == "--":  # the script comes from standard input
            found.operands[0] = Word(STANDARD_INPUT, found.operands[0].span)
        if script:
            found.operands.append(script)
        self.diagnostics += found.diagnostics
        if self._command == "qrsh" and not found.operands:
            self._command = "qrlogin"
        options = []
        for option in self._in_context(found.options):
            if reason := self._why_qsub_stops(option):
                message = f"{reason}, so {self._command} silently ignores the rest of the command line"
                code = UNREADABLE if option.name == "-@" else BAD_ARGUMENT
                self.diagnostics.append(code(message, option.span))
            else:
                options += self._expanded(option)
        return self._taken(options), found.operands

    def script(self, source: Source, prefix: str) -> list[Option]:
        """The whole file is scanned, but only column one."""
        if not source.text:
            raise RequestError(UNREADABLE("the script is empty", Span(source, 0, 0)))
        self._check_is_text(source)
        options = []
        for found in re.finditer(f"^({re.escape(prefix)}).*", source.text, re.MULTILINE) if prefix else ():
            words = self._words(source, found.end(1), found.end())
            if words and (comment := typos.commented_out(words, Span(source, *found.span(1)))):
                self.diagnostics.append(comment)
            else:
                options += self._line(words)
        return self._taken(options, strict=self._command == "qsub")

    def defaults(self, source: Source) -> list[Option]:
        """An sge_request file serves all commands, and the interactive ones skip what is not for them."""
        return self._taken(self._request_file(source), strict=self._command == "qsub")

    def _request_file(self, source: Source) -> list[Option]:
        if not self._check_is_text(source):
            return []
        options = []
        for found in _NOT_A_COMMENT.finditer(source.text):
            words = self._words(source, *found.span())
            options += self._line(words)
            if not found[0].partition("#")[0].strip(WHITE_SPACE):
                message = "qsub 8.1.9 fails on a line of white space, with or without a comment after it"
                advice = "take out the white space; a carriage return counts as some"
                self.diagnostics.append(BLANK_LINE(message, Span(source, *found.span()), advice))
        return options

    def _check_is_text(self, source: Source) -> bool:
        nul = source.text.find("\0")
        if nul < 0:
            return True
        if source.text.startswith(_UTF16_MARKS) or source.text[:8].count("\0") == 4:
            what, advice = "is in UTF-16", "save it as UTF-8"
        else:
            what, advice = "holds a NUL byte", "if it is a program, submit it with -b y"
        message = f"the file {what}, which Grid Engine cannot read"
        self.diagnostics.append(NOT_TEXT(message, Span(source, nul, nul + 1), advice))
        return False

    def _words(self, source: Source, start: int, end: int) -> list[Word]:
        self._characters += end - start + 1
        if self._characters > MAX_OPTION_CHARACTERS:
            message = f"the options run past the limit of {MAX_OPTION_CHARACTERS:,} characters"
            raise RequestError(UNREADABLE(message, Span(source, start, end)))
        if len(self.diagnostics) >= MAX_PROBLEMS:
            raise RequestError(
                UNREADABLE(f"reading stops after {MAX_PROBLEMS:,} problems", Span(source, start, end))
            )
        return line_words(source, start, end)

    def _line(self, words: Sequence[Word]) -> list[Option]:
        found = scan(words, self._syntax)
        problems = [*found.diagnostics, *self._strays(words, found.operands)]
        options = []
        for option in self._in_context(found.options):
            if reason := self._why_qsub_stops(option):
                message = f"{reason}, so qsub silently drops this option and the rest of the line"
                problems = [each for each in problems if each.span and each.span.start < option.span.start]
                problems.append(REST_IS_DROPPED(message, option.span))
                break
            if option.name == "-help":
                problems.append(WRONG_COMMAND("-help is for the command line only", option.span))
            options += self._expanded(option)
        self.diagnostics += problems
        return options

    def _strays(self, words: Sequence[Word], operands: Sequence[Word]) -> Iterator[Diagnostic]:
        """One error for each run of stray words, and one more for each further item of a broken list."""
        strays = {word.span.start for word in operands}
        for before, word, after in zip([None, *words], words, [*words[1:], None], strict=False):
            follows_stray = before is not None and before.span.start in strays and before.text[-1:] != ","
            if word.span.start in strays and not follows_stray:
                yield typos.stray_word(word, before, after, self._syntax)

    def _in_context(self, options: Sequence[Option]) -> Iterator[Option]:
        """-soft and -scope last to the end of their line."""
        hard, scope = True, "global"
        for option in options:
            if option.name in ("-hard", "-soft"):
                hard = option.name == "-hard"
            elif option.name == "-scope":
                scope = option.args[0].text.lower()
            yield option if hard and scope == "global" else option._replace(hard=hard, scope=scope)

    def _why_qsub_stops(self, option: Option) -> str | None:
        if option.name == "-t" and not ranges.task_range(option.args[0]):
            return f'the task range "{option.args[0]}" has no upper end'
        if option.name == "-pe" and not ranges.slot_ranges(option.args[1]):
            return "the number of slots is empty"
        if option.name == "-@" and self._reads_files and not os.path.isfile(option.args[0].text):
            return f'there is no file "{option.args[0]}"'
        return None

    def _expanded(self, option: Option) -> list[Option]:
        if option.name != "-@":
            return [option]
        name = option.args[0]
        if not self._reads_files:
            self.diagnostics.append(NOT_CHECKED(f'the options in "{name}" were not read', option.span))
            return []
        path = os.path.realpath(name.text)
        self._files += 1
        if path in self._open_files:
            raise RequestError(UNREADABLE(f'"{name}" includes itself, which makes qsub crash', name.span))
        if len(self._open_files) >= MAX_NESTED_FILES or self._files > MAX_OPTION_FILES:
            limits = f"{MAX_OPTION_FILES:,} files, nested {MAX_NESTED_FILES} deep"
            raise RequestError(UNREADABLE(f"-@ runs past the limit of {limits}", name.span))
        self._open_files.append(path)
        options = self._request_file(read_file(name.text, name.span))
        self._open_files.pop()
        return options

    def _taken(self, options: Sequence[Option], strict: bool = True) -> list[Option]:
        """The options that this command takes."""
        taken = []
        for option in options:
            entry = ENTRIES[option.name]
            if self._command in entry.commands:
                taken.append(option)
                if entry.fork:
                    message = f"{option.name} is an option of {entry.fork}; Son of Grid Engine refuses it"
                    self.diagnostics.append(LATER_OPTION(message, option.span))
            elif strict:
                command = "qrsh without a command" if self._command == "qrlogin" else self._command
                self.diagnostics.append(WRONG_COMMAND(f"{command} does not take {option.name}", option.span))
        return taken


def misread_script(options: Sequence[Option], operands: Sequence[Word]) -> Iterator[Diagnostic]:
    """The error, if the first operand is plainly a piece of the option before it, and so no file."""
    if not options or not operands or not options[-1].args:
        return
    option, script = options[-1], operands[0]
    before = option.args[-1]
    if before.span.source is not script.span.source:
        return
    swallowed = SUBMIT_SYNTAX.get(before.text)
    if swallowed and swallowed.arguments:
        message = f'{option.name} lacks its argument: it takes "{before}", and "{script}" becomes the script'
        yield MISSING_ARGUMENT(message, option.span)
    elif typos.is_unit(script, before) or script.text[:1] in (",", "=") or _is_next_item(script, before):
        yield typos.stray_word(script, before, operands[1] if operands[1:] else None, ())


def _is_next_item(script: Word, before: Word) -> bool:
    return before.text.endswith(",") and (
        "=" in script.text or "@" in script.text or script.text.endswith(".q")
    )


def unwanted_command(command: str, operands: Sequence[Word]) -> Iterator[Diagnostic]:
    if operands and command == "qlogin":
        yield STRAY_WORD("qlogin takes no command", operands[0].span, "run a command with qrsh")
