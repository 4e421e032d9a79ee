"""HTCondor's XML: `<c><a n="Cpus"><i>4</i></a></c>`. Strings use the backslash escapes of new syntax."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from xml.parsers import expat

from classad import limits
from classad.errors import ClassAdParseError
from classad.formats.layout import Part, alphabetical, render
from classad.formats.memo import Memo
from classad.syntax import lexer
from classad.syntax.literals import ERROR, UNDEFINED, Scalar, to_bytes
from classad.syntax.nodes import Entries, Entry, List, Literal, Node, Record, in_order, put
from classad.syntax.parser import parse
from classad.syntax.times import AbsTime, RelTime
from classad.syntax.unparse import quote, unparse, unparse_scalar

_HEADER = '<?xml version="1.0"?>\n<!DOCTYPE classads SYSTEM "classads.dtd">\n<classads>\n'
_PROLOG = re.compile(r"(?:\s++|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*+>)*+", re.DOTALL)
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_BOOLEANS = {"t": True, "true": True, "f": False, "false": False}

_ROOT = "file"
_VALUES = frozenset({"c", "l", "i", "r", "s", "b", "e", "un", "er", "at", "rt"})
_CHILDREN = {"": {_ROOT}, _ROOT: {"classads", "c"}, "classads": {"c"}, "c": {"a"}, "a": _VALUES, "l": _VALUES}


def read(texts: Iterable[str], source: str | None) -> Iterator[Entries]:
    """The document is read inside a root of our own. That admits bare ads, and no entity declaration."""
    builder = _Builder(source)
    length = 0
    for text in chain([f"<{_ROOT}>\n"], _without_prolog(iter(texts), source)):
        try:
            builder.feed(text)
        except ClassAdParseError:
            yield from builder.finished
            raise
        length = 0 if builder.finished else length + len(text)
        if length > limits.MAX_AD_LENGTH:
            raise builder.error(f"this ad is longer than {limits.MAX_AD_LENGTH:,} characters")
        yield from builder.finished
        builder.finished.clear()
    builder.feed(f"</{_ROOT}>", last=True)
    yield from builder.finished


def write(ads: Iterable[Entries]) -> Iterator[str]:
    yield _HEADER
    for ad in ads:
        yield render(_ad(alphabetical(ad), 0), _expand) + "\n\n"
    yield "</classads>\n"


def _without_prolog(texts: Iterator[str], source: str | None) -> Iterator[str]:
    head, end = "", 0
    for text in texts:
        head += text
        found = _PROLOG.match(head, end)
        end = found.end() if found else 0
        if re.match(r"<!DOCTYPE[^>]*\[", head[end:]):
            error = ClassAdParseError.at("declarations such as <!ENTITY> are not accepted", head, end)
            raise error.within(source)
        if re.match(r"<[^?!]|[^<]", head[end : end + 2]) or len(head) > limits.MAX_AD_LENGTH // 100:
            break
    if end and end == len(head):
        raise ClassAdParseError.at("expected <classads>: is the file cut off?", head, end).within(source)
    yield re.sub(r"[^\n]", " ", head[:end]) + head[end:]
    yield from texts


class _Element:
    __slots__ = ("label", "members", "tag")

    def __init__(self, tag: str, label: str) -> None:
        self.tag = tag
        self.label = label  # the name in <a n="...">, or the value in <b v="...">
        self.members: list[tuple[str, Node]] = []


class _Builder:
    def __init__(self, source: str | None) -> None:
        self.source = source
        self.finished: list[Entries] = []
        self.open = [_Element("", "")]
        self.text: list[str] = []
        self.scalars = Memo(_scalar)
        self.shared: Entries = {}
        self.parser = expat.ParserCreate("utf-8")
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = self.end
        self.parser.CharacterDataHandler = self.text.append

    def feed(self, text: str, last: bool = False) -> None:
        try:
            self.parser.Parse(to_bytes(text), last)
        except expat.ExpatError as error:
            reason = "an element is never closed: is it cut off?" if last else expat.ErrorString(error.code)
            raise self.error(f"bad XML: {reason}") from None

    def error(self, message: str) -> ClassAdParseError:
        """The error at the tag being handled. Once a handler has raised, expat has moved past that tag."""
        line, column = self.parser.CurrentLineNumber - 1, self.parser.CurrentColumnNumber + 1
        return ClassAdParseError(message, self.source, line, column)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag not in _CHILDREN.get(self.open[-1].tag, ()):
            raise self.error(f"<{tag}> does not belong here in a file of ads")
        if len(self.open) > 2 * limits.MAX_NESTING:
            raise self.error(f"this is nested more than {limits.MAX_NESTING} deep")
        self.expect_no_text()
        self.open.append(_Element(tag, attributes.get("n" if tag == "a" else "v", "")))

    def end(self, tag: str) -> None:
        try:
            self.close(tag)
        except ClassAdParseError as error:
            raise self.error(error.message) from None

    def close(self, tag: str) -> None:
        element = self.open.pop()
        siblings, members = self.open[-1].members, element.members
        if tag not in _CHILDREN:
            siblings.append(("", self.scalars[f"{tag} {element.label}{''.join(self.text)}"]))
            self.text.clear()
            return
        self.expect_no_text()
        if tag == "a":
            if not element.label or len(members) != 1:
                raise ClassAdParseError("an <a> needs a name and one value")
            siblings.append((_unescape(element.label), members[0][1]))
        elif tag == "l":
            siblings.append(("", List(tuple(node for _, node in members))))
        elif tag == "c" and self.open[-1].tag in ("a", "l"):
            siblings.append(("", Record.of(members)))
        elif tag == "c":
            self.finished.append(self.ad(members))

    def ad(self, members: list[tuple[str, Node]]) -> Entries:
        """An attribute that is the same as in the ad before shares its entry."""
        ad: Entries = {}
        for name, node in members:
            entry = self.shared.get(name)
            put(ad, entry if entry and entry.node is node else Entry(name, node))
        self.shared = {entry.name: entry for entry in ad.values()}
        return ad

    def expect_no_text(self) -> None:
        if self.text:
            if not "".join(self.text).isspace():
                raise self.error("text stands outside a value, just before here")
            self.text.clear()


def _scalar(tagged: str) -> Node:
    tag, _, text = tagged.partition(" ")
    if tag == "e":
        return parse(text)
    if tag == "i":
        number = re.fullmatch(r"\s*(?:\+|(-))?([0-9]++)\s*", text)
        if number:
            return parse((number[1] or "") + (number[2].lstrip("0") or "0"))
    value = _value(tag, text)
    if value is None:
        raise ClassAdParseError(f'<{tag}> cannot hold "{text[:30]}"')
    return Literal(value)


def _value(tag: str, text: str) -> Scalar | None:
    match tag:
        case "s":
            return _unescape(text)
        case "b":
            return _BOOLEANS.get(text.strip())
        case "un" | "er" if not text.strip():
            return UNDEFINED if tag == "un" else ERROR
        case "at" | "rt":
            return (AbsTime if tag == "at" else RelTime).parse(text.strip())
        case "r" if re.fullmatch(r"(?ai)\s*[+-]?((\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?|inf|nan)\s*", text):
            return float(text)
    return None


def _unescape(text: str) -> str:
    if "\\" not in text:
        return text
    body = re.sub(r'(?s)(\\.)|["\\]', lambda found: found[1] or "\\" + found[0], text)
    text = lexer.unquote(f'"{body}"', old=False)
    if "\0" in text:
        raise ClassAdParseError("a string cannot hold a NUL character")
    return text


def _escape(text: str) -> str:
    return '"'.join(quote(piece)[1:-1] for piece in text.split('"')).translate(_ESCAPES)


def _ad(entries: Sequence[Entry], depth: int) -> list[Part]:
    margin = "\n" + "    " * depth
    parts: list[Part] = ["<c>"]
    for entry in entries:
        name = _escape(entry.name).replace('"', "&quot;")
        parts += f'{margin}    <a n="{name}">', (entry.node, depth + 1), "</a>"
    return [*parts, margin + "</c>"]


def _expand(node: Node, depth: int) -> list[Part]:
    match node:
        case Literal(value):
            return [_literal(value)]
        case Record(entries):
            return _ad(in_order(entries), depth)
        case List(items):
            return ["<l>", *((item, depth) for item in items), "</l>"]
    return [f"<e>{unparse(node).translate(_ESCAPES)}</e>"]


def _literal(value: Scalar) -> str:
    match value:
        case str():
            return f"<s>{_escape(value)}</s>"
        case bool():
            return '<b v="t"/>' if value else '<b v="f"/>'
        case int():
            return f"<i>{value}</i>"
        case float():
            text = unparse_scalar(value).removeprefix('real("').removesuffix('")')
            return f"<r>{text}</r>"
        case AbsTime():
            return f"<at>{value}</at>"
        case RelTime():
            return f"<rt>{value}</rt>"
    return "<un/>" if value is UNDEFINED else "<er/>"
