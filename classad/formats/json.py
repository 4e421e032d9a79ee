r"""JSON: a list of objects, or objects one after another (JSON lines).

What JSON has no value for is written `"\/Expr(a + 1)\/"`. Only the escaped slashes tell that from a
string, so they are marked before Python's decoder removes them.
"""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from classad.errors import ClassAdParseError
from classad.formats.brackets import BracketReader, Punctuation
from classad.formats.layout import Part, alphabetical, listed, render
from classad.formats.long import constant
from classad.syntax.literals import UNDEFINED
from classad.syntax.nodes import Entries, Entry, List, Literal, Node, Record, in_order
from classad.syntax.parser import parse
from classad.syntax.unparse import unparse, unparse_scalar

_ESCAPE = re.compile(r'"\\/Expr\(|\\u0000|\\.')
# Without escapes, a constant reads as in the long form.
_PLAIN = re.compile(r'(?a)\{\s*+"(\w++)": ((?!0\d)[^\\]*)\}')
_MARK = "\0\0Expr("  # as long as what it replaces, and no input holds a NUL
_quote = json.JSONEncoder(ensure_ascii=False).encode


def read(texts: Iterable[str], source: str | None) -> Iterator[Entries]:
    return BracketReader(texts, source, Punctuation("{}", "[]", ",", _parse_attribute)).ads()


def write(ads: Iterable[Entries]) -> Iterator[str]:
    return listed((_object_text(alphabetical(ad), indented=True) for ad in ads), "[", "]")


def write_lines(ads: Iterable[Entries]) -> Iterator[str]:
    return (_object_text(alphabetical(ad), indented=False) + "\n" for ad in ads)


def write_ad(ad: Entries) -> str:
    """The text of `ClassAd.printJson()`."""
    return _object_text(in_order(ad), indented=True)


def _parse_attribute(text: str) -> Iterable[Entry]:
    if (plain := _PLAIN.fullmatch(text)) and (value := constant(plain[2])) is not None:
        return [Entry(plain[1], Literal(value))]
    try:
        record: Record = _decode(_ESCAPE.sub(_mark, text))
    except json.JSONDecodeError as error:
        reason = error.msg.removesuffix(" at").removesuffix(" starting")
        raise ClassAdParseError.at(f"bad JSON: {reason[0].lower()}{reason[1:]}", text, error.pos) from None
    except RecursionError:
        raise ClassAdParseError("this is nested too deeply") from None
    except ClassAdParseError as error:  # its position is within a decoded string
        raise ClassAdParseError.at(error.message, text, text.find('"')) from None
    return record.entries.values()


def _mark(escape: re.Match[str]) -> str:
    if escape[0] == r"\u0000":
        raise ClassAdParseError("a string cannot hold a NUL character")
    return '"' + _MARK if escape[0][0] == '"' else escape[0]


def _record(pairs: list[tuple[str, Any]]) -> Record:
    if not all(name for name, _ in pairs):
        raise ClassAdParseError("an attribute needs a name")
    return Record.of((name.replace("\0\0", "/"), _node(value)) for name, value in pairs)


def _node(value: Any) -> Node:
    if isinstance(value, Node):
        return value
    if isinstance(value, list):
        return List(tuple(map(_node, value)))
    if isinstance(value, str) and "\0" in value:
        if value.startswith(_MARK) and value.endswith(")/"):
            return parse(value[len(_MARK) : -2])
        value = value.replace("\0\0", "/")
    return Literal(UNDEFINED if value is None else value)


_decode = json.JSONDecoder(object_pairs_hook=_record, parse_int=parse, strict=False).decode


def _object_text(entries: Sequence[Entry], *, indented: bool) -> str:
    return render(_object(entries, 0, indented), partial(_expand, indented=indented))


def _expand(node: Node, depth: int, *, indented: bool) -> list[Part]:
    if isinstance(node, Record):
        return _object(in_order(node.entries), depth, indented)
    if isinstance(node, List):
        return _container("[]", [("", item) for item in node.items], depth, indented)
    return [_scalar(node)]


def _object(entries: Sequence[Entry], depth: int, indented: bool) -> list[Part]:
    return _container("{}", [(_quote(entry.name) + ": ", entry.node) for entry in entries], depth, indented)


def _container(brackets: str, members: list[tuple[str, Node]], depth: int, indented: bool) -> list[Part]:
    margin = "\n" + "  " * depth if indented else ""
    before, between = (margin + "  ", f",{margin}  ") if indented else ("", ", ")
    parts: list[Part] = [brackets[0]]
    for label, node in members:
        parts += before + label, (node, depth + 1)
        before = between
    return [*parts, margin + brackets[1]]


def _scalar(node: Node) -> str:
    if isinstance(node, Literal):
        value = node.value
        if value is UNDEFINED:
            return "null"
        if isinstance(value, str):
            return _quote(value)
        if isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
            return unparse_scalar(value, old=True)
    return rf'"\/Expr({_quote(unparse(node))[1:-1]})\/"'
