"""The pyparsing grammar. Importing this module is slow, so it happens only for a text that needs it.

    expression = term { ("&" | "|") term }
    term       = { "!" | "(" } operand { ")" }
    operand    = any characters but ! & | ( ) and space

It is flat, since Grid Engine takes far more nested parentheses than a recursive grammar has stack for.
The parser pairs them and applies precedence.
"""

import pyparsing as pp


class Mismatch(Exception):
    """The text leaves the grammar at this offset."""

    def __init__(self, offset: int) -> None:
        super().__init__(offset)
        self.offset = offset


def _token(name: str, element: pp.ParserElement) -> pp.ParserElement:
    def with_offset(text: str, offset: int, found: pp.ParseResults) -> list[tuple[str, int]]:
        return [(found[0], offset)]

    return element.set_name(name).set_whitespace_chars(" ").set_parse_action(with_offset)


_OPENER = _token("! or (", pp.Char("!("))
_OPERAND = _token("operand", pp.Regex(r"[^!&|() ]+"))
_CLOSER = _token(")", pp.Char(")"))
_OPERATOR = _token("& or |", pp.Char("&|"))
_END = pp.StringEnd().set_whitespace_chars(" ")

_TERM = pp.ZeroOrMore(_OPENER) + _OPERAND + pp.ZeroOrMore(_CLOSER)
_EXPRESSION = (_TERM + pp.ZeroOrMore(_OPERATOR - _TERM) + _END).parse_with_tabs()
_EXPRESSION.streamline()  # now, so that threads find nothing left to change


def tokens(text: str) -> list[tuple[str, int]]:
    """Each token, with its offset."""
    try:
        return list(_EXPRESSION.parse_string(text, parse_all=True))
    except pp.ParseBaseException as error:
        raise Mismatch(error.loc) from None
