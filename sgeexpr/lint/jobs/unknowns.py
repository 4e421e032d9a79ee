"""Taking out of a request the options whose arguments are only filled in later."""

import re
from collections.abc import Iterator, Sequence

from sgeexpr.codes import lint as codes
from sgeexpr.codes import options
from sgeexpr.common.diagnostics import Diagnostic, Source, Word
from sgeexpr.lint.amounts import JOB_MEMORY
from sgeexpr.lint.jobs.excerpts import UNKNOWN, Excerpt
from sgeexpr.request.lists import split_resources
from sgeexpr.request.table import SUBMIT_SYNTAX
from sgeexpr.request.typos import looks_like_option
from sgeexpr.request.words import command_line, line_words

EVERY_OPTION = frozenset(SUBMIT_SYNTAX)

_STAND_IN = "$_"  # valid in a script's commands, in a path and in a job's name
_HOLDS_OPTIONS = re.compile(
    r"(?i)opt|arg|flag|param|hold|dep|res|req|extra|queue|mem|slot|sge|qsub_|mail|array"
)
_NAMES_A_SCRIPT = re.compile(r"(?i)script|file|job|cmd|command|path|/|\.")
# The qsub of some sites is a wrapper that takes the group to charge.
_WRAPPER_OPTIONS = {"-g": 1}


class UnknownParts:
    """Takes the unknown parts out of one job's directives and command line, and records their options."""

    def __init__(self) -> None:
        self.options: set[str] = set()
        self.findings: list[Diagnostic] = []  # mistakes that remain whatever is filled in

    def out_of_directives(self, script: Excerpt) -> Excerpt:
        """A script without the unknown parts of its directives."""
        source = Source("", script.text)
        cuts: list[tuple[int, int]] = []
        for line in re.finditer(rf"(?m)^#\$(.*{UNKNOWN}.*)", script.text):
            cuts += self._cuts(script, line_words(source, *line.span(1)), is_directive=True)
        if re.search(rf"(?m)^#?{UNKNOWN}", script.text):  # this may become a directive
            self.options |= EVERY_OPTION
        known = script.edited((*cut, "") for cut in cuts)
        return known.sub(f"(?<=#){UNKNOWN}", " ").sub(UNKNOWN, _STAND_IN)  # "#$_" would be a directive

    def out_of_command_line(self, arguments: Excerpt) -> Excerpt:
        """The arguments of qsub without their unknown parts."""
        cuts = self._cuts(arguments, command_line(arguments.text), is_directive=False)
        return arguments.edited((*cut, "") for cut in cuts).sub(UNKNOWN, _STAND_IN)

    def _cuts(self, text: Excerpt, words: Sequence[Word], *, is_directive: bool) -> Iterator[tuple[int, int]]:
        at = 0
        while at < len(words):
            word, at = words[at], at + 1
            if word.text in SUBMIT_SYNTAX:
                arguments = _arguments(word.text, words[at : at + 3])
                at += len(arguments)
                if any(UNKNOWN in argument.text for argument in arguments):
                    yield from self._option_cuts(text, word, arguments)
            elif word.text in _WRAPPER_OPTIONS and not is_directive:
                at = min(at + _WRAPPER_OPTIONS[word.text], len(words))
                yield word.span.start, words[at - 1].span.end
            elif UNKNOWN in word.text:
                self.options |= EVERY_OPTION
                written = text.origin(word.span.start, word.span.end).text
                if is_directive or word.text.startswith("-"):
                    yield word.span.start, words[-1].span.end
                    return
                if not _HOLDS_OPTIONS.search(written) or _NAMES_A_SCRIPT.search(written):
                    yield word.span.end, words[-1].span.end  # it may be the script, and these its arguments
                    return
                yield word.span.start, word.span.end
            elif looks_like_option(word.text):  # it is reported, and what seem to be its arguments are not
                while at < len(words) - 1 and not looks_like_option(words[at].text):
                    at += 1
            elif not is_directive:
                return  # the script

    def _option_cuts(self, text: Excerpt, name: Word, arguments: Sequence[Word]) -> Iterator[tuple[int, int]]:
        self.options.add(name.text)
        items = [item.word for item in split_resources(arguments[0])] if name.text == "-l" else arguments
        unknown = [item for item in items if UNKNOWN in item.text]
        self.findings += filter(None, (_certain_mistake(text, name.text, item) for item in unknown))
        if name.text == "-l" and len(unknown) < len(items):  # the other items of the list still count
            for item in unknown:
                offsets = item.offsets or range(item.span.start, item.span.end)
                yield from ((at - (text.text[at - 1] == "\\"), at + 1) for at in offsets)
        else:
            yield name.span.start, arguments[-1].span.end


def _arguments(option: str, following: Sequence[Word]) -> Sequence[Word]:
    syntax = SUBMIT_SYNTAX[option]
    count = len(syntax.arguments) + bool(syntax.optional and following and syntax.optional(following[0].text))
    is_one_variable = option == "-pe" and following[1:] and following[0].text == UNKNOWN
    if is_one_variable and not re.match(rf"[0-9{UNKNOWN}]", following[1].text):
        count = 1  # it holds both the name and the slots
    return following[:count]


def _certain_mistake(text: Excerpt, option: str, item: Word) -> Diagnostic | None:
    span = text.origin(item.span.start, item.span.end)
    if option == "-N" and re.match("[0-9]", item.text):
        return options.BAD_NAME(
            f"the job name {span.text} starts with a digit", span, "start it with a letter"
        )
    if option == "-t" and item.text.startswith("0-"):
        advice = "start at 1, and take 1 from $SGE_TASK_ID in the script"
        return options.STARTS_AT_ZERO("task numbers start at 1", span, advice)
    found = re.fullmatch(rf"(\w+)={UNKNOWN}(?i:([kmgt])i?b)", item.text)
    if option == "-l" and found and found[1] in JOB_MEMORY:
        message = f"{span.text} is no size to Grid Engine, whose units have one letter"
        return codes.NOT_AN_AMOUNT(message, span, f'end it with "{found[2].upper()}"')
    return None
