"""One value of a dict that describes a cluster, checked as it is read."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from functools import cache
from numbers import Real
from types import UnionType
from typing import Any, NoReturn, get_args, get_origin, get_type_hints

from sgeexpr.codes.dumps import BAD_DESCRIPTION
from sgeexpr.common.diagnostics import Word, did_you_mean
from sgeexpr.errors import DumpError
from sgeexpr.model import Type
from sgeexpr.readers import fields
from sgeexpr.values import BadValue, parse_number

_WITH_IDS = re.compile(r"\d+\([\w .-]+\)")
_LOAD_TEXT = re.compile(r"[^\s,=]+(?: [^\s,=]+)*")
_WORD = re.compile(r"[^\s,=\[\]]+")
_NAME = re.compile(r"@?[^\s,=\[\]@]+")
_hints = cache(get_type_hints)


class Node:
    """A value of the description, which knows its path for the sake of messages."""

    def __init__(self, value: object, path: str) -> None:
        self.value = value
        self.path = path

    def refuse(self, problem: str, word: str = "", known: Collection[str] = ()) -> NoReturn:
        fix = did_you_mean(Word.of(word), known)
        message = f"{self.path}: {problem}" if self.path else problem
        raise DumpError(BAD_DESCRIPTION(message, fix=fix and fix.description))

    def table(self, known: Collection[str] | None = None) -> dict[str, Node]:
        """A dict's entries, whose keys must be names. A list of names counts as a dict of empty entries."""
        if isinstance(self.value, list | tuple):
            return {name: Node(None, f"{self.path}[{name!r}]") for name in self.words()}
        table = {}
        for key, value in self._mapping().items():
            if not (isinstance(key, str) and _NAME.fullmatch(key)):
                self.refuse(f"{key!r} cannot be a name")
            if known is not None and key not in known:
                self.refuse(f'unknown key "{key}"; expected one of {", ".join(known)}', key, known)
            table[key] = Node(value, f"{self.path}[{key!r}]" if self.path else key)
        return table

    def word(self) -> str:
        if not isinstance(self.value, str | Real):  # which takes in numpy's numbers
            self.refuse(f"expected a text, a number or a bool, not {type(self.value).__name__}")
        if self.value != self.value:
            self.refuse("NaN is no value; leave the key out")
        text = str(self.value).upper() if isinstance(self.value, bool) else str(self.value)
        if not _WORD.fullmatch(text):
            self.refuse(f"{text!r} is empty, or holds a blank, a comma, = or a bracket")
        return text

    def offer(self, *, is_load: bool = False) -> str:
        """A resource's value. An RSMAP's may have ids, as in `2(0 1)`, and a load value may hold blanks."""
        pattern = _LOAD_TEXT if is_load else _WITH_IDS
        return self.value if isinstance(self.value, str) and pattern.fullmatch(self.value) else self.word()

    def require_type(self, type: Type) -> None:
        try:
            if not type.is_text:
                parse_number(self.offer().partition("(")[0] if type is Type.RSMAP else self.word(), type)
        except BadValue as error:
            self.refuse(f"{self.value!r} is not a valid {type}: {error.reason}")

    def items(self) -> list[Node]:
        if isinstance(self.value, list | tuple | set | frozenset):
            values = self.value if isinstance(self.value, list | tuple) else sorted(self.value, key=str)
            return [Node(each, f"{self.path}[{index}]") for index, each in enumerate(values)]
        return [] if self.value is None else [self]

    def words(self) -> list[str]:
        if isinstance(self.value, str):
            return [Node(name, self.path).word() for name in fields.names(self.value)]
        return [item.word() for item in self.items()]

    def has(self, key: str) -> bool:
        """Whether this is a dict with that key."""
        return isinstance(self.value, Mapping) and key in self.value

    def entries(self) -> dict[str, Node]:
        """A dict's entries, whose keys may be any text."""
        return {str(key): Node(each, f"{self.path}[{key!r}]") for key, each in self._mapping().items()}

    def _mapping(self) -> Mapping[object, object]:
        if not isinstance(self.value, Mapping | None):
            self.refuse(f"expected a dict, not {type(self.value).__name__}")
        return self.value or {}

    def text(self) -> str:
        """Any text, or else a number or a bool as qconf prints it."""
        return self.value if isinstance(self.value, str) else self.word()

    def typed(self, hint: Any) -> Any:
        """The value as a named tuple, a mapping, a sequence or a scalar, as a type hint says."""
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is UnionType:
            return None if self.value is None else self.typed(arguments[0])
        if origin in (Mapping, dict):
            return {key: each.typed(arguments[1]) for key, each in self.entries().items()}
        if origin:
            return (list if origin is list else tuple)(each.typed(arguments[0]) for each in self.items())
        if hasattr(hint, "_fields"):
            table = self.table(hint._fields)
            for name in hint._fields:
                if name not in table and name not in hint._field_defaults:
                    self.refuse(f'"{name}" is missing')
            return hint(**{name: each.typed(_hints(hint)[name]) for name, each in table.items()})
        if not isinstance(self.value, int | float if hint is float else hint):
            self.refuse(f"expected {hint.__name__}, not {type(self.value).__name__}")
        return self.value
