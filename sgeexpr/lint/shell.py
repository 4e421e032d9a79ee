"""The structure of a shell script, from tree-sitter's grammar of bash. Nothing in the script is run."""

from __future__ import annotations

import os
import re
from bisect import bisect_right
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from sgeexpr.common.diagnostics import Source, Span

if TYPE_CHECKING:
    from tree_sitter import Language, Node

MAX_PARSED_CHARACTERS = 2**20  # what follows, such as an appended archive, is not taken for shell text

_INTERPRETER = re.compile(r"\ufeff?#![ \t]*(?:\S*/)?(?:env[ \t]+(?:-\S+[ \t]+)*)?(?:\S*/)?([\w.-]+)")
_OTHER_LANGUAGES = re.compile(
    r"(?i)\.(py|r|pl|pm|rb|jl|m|java|c|cpp|go|js|nf|smk|wdl|cfg|conf|ini|toml|ya?ml)"
)
_BLOCKS = {
    "if_statement": "an if",
    "case_statement": "a case",
    "for_statement": "a loop",
    "c_style_for_statement": "a loop",
    "while_statement": "a loop",
    "function_definition": "a function",
}
_EXPANSIONS = ("expansion", "command_substitution", "arithmetic_expansion", "process_substitution")


class HereDocument(NamedTuple):
    """The lines of a here-document, and what the shell does to them."""

    span: Span
    expands: bool  # its delimiter has no quotes
    strips_tabs: bool  # it starts with <<-


class Command(NamedTuple):
    """A simple command."""

    words: tuple[Span, ...]  # as written, with their quotes; the first is the command's name
    here_document: HereDocument | None
    output: str  # the file that its standard output goes to, as written; empty if there is none
    appends: bool
    block: int  # the same for all the commands of one block

    @property
    def name(self) -> str:
        """The program, without its folder."""
        return program_name(self.words[0])


class Script:
    """The commands, comments, strings and here-documents of one text."""

    def __init__(self, source: Source) -> None:
        from tree_sitter import Parser

        self._source = source
        # With one byte for each character, the parser's offsets are those of the text.
        text = re.sub(r"[^\x01-\x7f]", "_", source.text[:MAX_PARSED_CHARACTERS])
        self._tree = Parser(_bash()).parse(text.encode())
        self.is_understood = not self._tree.root_node.has_error and len(text) == len(source.text)
        self.commands: list[Command] = []
        self.values: list[Span] = []  # of the assignments to variables
        self.expansion_ends: dict[int, int] = {}  # by the start of each `${...}` and `$(...)`
        self._quoted: list[Span] = []
        self._inert: list[Span] = []
        self._outer_commands: list[Span] = []
        self._parents: dict[Node, Node] = {}  # `Node.parent` searches down from the root at every call
        pending = [self._tree.root_node]
        while pending:
            self._record(node := pending.pop())
            if node.type != "heredoc_body":  # the grammar is unreliable inside here-documents
                self._parents.update(dict.fromkeys(node.children, node))
                pending += reversed(node.children)

    def _record(self, node: Node) -> None:
        kind = node.type
        if kind == "command" and (command := self._command(node)):
            self.commands.append(command)
            _add_outermost(self._outer_commands, self._span(node))
        elif kind == "variable_assignment" and (value := node.child_by_field_name("value")):
            self.values += [self._span(value)] if value.type.endswith(("string", "concatenation")) else []
        elif kind in _EXPANSIONS:
            self.expansion_ends[node.start_byte] = node.end_byte
        if kind in ("heredoc_body", "string", "raw_string", "ansi_c_string"):
            _add_outermost(self._quoted, self._span(node))
        if kind in ("heredoc_body", "raw_string", "comment"):
            _add_outermost(self._inert, self._span(node))

    def _span(self, node: Node) -> Span:
        start = node.start_byte
        if node.type == "heredoc_body":  # the grammar leaves out the first line's indentation
            start = self._source.text.rfind("\n", 0, start) + 1
        return Span(self._source, start, node.end_byte)

    def _command(self, node: Node) -> Command | None:
        words = [*node.children_by_field_name("name"), *node.children_by_field_name("argument")]
        document, output, appends = None, "", False
        around = self._parents[node]
        # The grammar gives the redirections of a list's last command to the whole list.
        while around.type in ("list", "pipeline") and around.end_byte == node.end_byte:
            around = self._parents[around]
        redirects = []
        if around.type == "redirected_statement":
            redirects, around = around.children_by_field_name("redirect"), self._parents[around]
        for redirect in redirects:
            if redirect.type == "heredoc_redirect":
                document = self._here_document(redirect)
                words += redirect.children_by_field_name("argument")
                redirects += redirect.children_by_field_name("redirect")
            elif files := redirect.children_by_field_name("destination"):
                words += files[1:]  # arguments may follow a redirection
                if (operator := redirect.children[0].type) in (">", ">>"):
                    output, appends = self._span(files[0]).text, operator == ">>"
        spans = _joined(sorted(map(self._span, words), key=lambda span: span.start))
        return Command(spans, document, output, appends, around.id) if spans else None

    def _here_document(self, redirect: Node) -> HereDocument | None:
        parts = {child.type: child for child in redirect.children}
        if not {"heredoc_start", "heredoc_body"} <= parts.keys():
            return None
        is_literal = re.search(r"""['"\\]""", self._span(parts["heredoc_start"]).text)
        return HereDocument(self._span(parts["heredoc_body"]), not is_literal, "<<-" in parts)

    def quoted_at(self, offset: int) -> Span | None:
        """The string or here-document in which an offset lies."""
        return _around(self._quoted, offset)

    def command_at(self, offset: int) -> Span | None:
        """The outermost simple command in which an offset lies."""
        return _around(self._outer_commands, offset)

    def is_code(self, offset: int) -> bool:
        """Whether an offset lies outside all comments, single quotes and here-documents."""
        return _around(self._inert, offset) is None

    def block_at(self, offset: int) -> str | None:
        """The innermost `if`, `case`, loop or function around an offset, named as in "a loop"."""
        node = self._tree.root_node.descendant_for_byte_range(offset, offset)
        while node and node.type not in _BLOCKS:
            node = self._parents.get(node)
        return _BLOCKS[node.type] if node and not node.has_error else None


@lru_cache(maxsize=8)
def parsed(source: Source) -> Script:
    """Parse a script. The first call loads the parser, so callers first test the text more cheaply."""
    return Script(source)


def program_name(word: Span) -> str:
    """The program that a word names, without its quotes and its folder."""
    return word.text.strip("\"'").rpartition("/")[2]


def interpreter(source: Source) -> str | None:
    """The name of the program that the `#!` line calls."""
    found = _INTERPRETER.match(source.text)
    return found[1] if found else None


def is_shell(source: Source) -> bool:
    """Whether a file is a shell script, by its `#!` line or else by its name."""
    if program := interpreter(source):
        return program.endswith("sh")
    return not _OTHER_LANGUAGES.fullmatch(os.path.splitext(source.name)[1])


def assigns(source: Source, name: str) -> bool:
    """Whether a script seems to give a variable a value of its own, or passes it on with -v."""
    by_operator = rf"\b{name}:?=|(?<!\$)\b{name} +=[^=~]"
    by_command = rf"(?:\b(?:for|foreach|read|set|setenv)\b[^\n$;]* |#\$.* -v +(?:\S*,)?){name}\b"
    return bool(re.search(f"{by_operator}|{by_command}", source.text))


@cache
def _bash() -> Language:
    import tree_sitter_bash
    from tree_sitter import Language

    return Language(tree_sitter_bash.language())


def _joined(spans: list[Span]) -> tuple[Span, ...]:
    """Join the spans that touch, since the grammar sometimes cuts a word after an expansion."""
    words: list[Span] = []
    for span in spans:
        if words and words[-1].end == span.start:
            words[-1] = words[-1].to(span)
        elif span.start < span.end:
            words.append(span)
    return tuple(words)


def _add_outermost(spans: list[Span], span: Span) -> None:
    if not spans or span.start >= spans[-1].end:
        spans.append(span)


def _around(spans: list[Span], offset: int) -> Span | None:
    before = bisect_right(spans, offset, key=lambda span: span.start)
    return spans[before - 1] if before and offset < spans[before - 1].end else None
