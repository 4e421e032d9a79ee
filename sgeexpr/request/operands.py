"""Command lines on which the wrong word ends up as the script."""

from collections.abc import Iterator, Sequence

from sgeexpr.codes.options import MISSING_ARGUMENT, STRAY_WORD
from sgeexpr.common.diagnostics import Diagnostic, Word
from sgeexpr.request import typos
from sgeexpr.request.scanner import Option
from sgeexpr.request.table import SUBMIT_SYNTAX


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


def unwanted(command: str, operands: Sequence[Word]) -> Iterator[Diagnostic]:
    if operands and command == "qlogin":
        yield STRAY_WORD("qlogin takes no command", operands[0].span, "run a command with qrsh")
