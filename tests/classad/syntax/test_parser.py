import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classad import ClassAdParseError
from classad.syntax import nodes
from classad.syntax.literals import ERROR, UNDEFINED, from_bytes
from classad.syntax.parser import parse, parse_assignments
from classad.syntax.times import AbsTime, RelTime
from classad.syntax.unparse import pretty, unparse

strings = st.binary(max_size=6).map(lambda data: from_bytes(data.replace(b"\0", b"")))
names = st.sampled_from(["a", "Cpus", "parent", "true", "is", "a b", "é", "it's"])
leaves = st.builds(nodes.Attribute, names, st.booleans()) | st.builds(
    nodes.Literal,
    strings
    | st.integers(-(2**63), 2**63 - 1)
    | st.sampled_from(
        [True, False, UNDEFINED, ERROR, 0.5, -1e300, -0.0, AbsTime(86400, -3600), RelTime(-90.5)]
    ),
)


def branches(trees):
    several = st.lists(trees, max_size=3).map(tuple)
    return st.one_of(
        st.builds(nodes.binary, st.sampled_from(sorted(nodes.PRECEDENCE)), trees, trees),
        st.builds(nodes.Unary, st.sampled_from("+!~"), trees),
        st.builds(nodes.Unary, st.just("-"), trees.map(nodes.Parens)),  # " -1" reads as one number
        st.builds(nodes.Conditional, trees, trees, trees),
        st.builds(nodes.Elvis, trees, trees),
        st.builds(nodes.Subscript, trees, trees),
        st.builds(nodes.Select, trees, names),
        st.builds(nodes.Call, names, several),
        st.builds(nodes.List, several),
        st.builds(nodes.Record.of, st.lists(st.tuples(names, trees), max_size=3)),
    )


def bare(tree):
    return nodes.fold(
        tree, lambda node, parts: parts[0] if type(node) is nodes.Parens else node.with_children(parts)
    )


@given(st.recursive(leaves, branches, max_leaves=8))
def test_printing_then_parsing_gives_the_same_tree(tree):
    parsed = parse(unparse(tree))
    assert bare(parsed) == bare(tree)
    assert parse(pretty(parsed)) == parsed == pickle.loads(pickle.dumps(parsed))
    assert hash(parse(unparse(parsed))) == hash(parsed)


PIECES = [*"()[]{}\"'\\.,;:?=!-+*/<>&|#01e \n\0é", "is", "f(", "true", "/*", "absTime(", "\udcff"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=20), st.booleans())
def test_any_text_parses_or_raises_our_error(text, old):
    try:
        assert isinstance(parse(text, old=old), nodes.Node)
    except ClassAdParseError as error:
        assert 1 <= error.line <= text.count("\n") + 1
        assert str(error).replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("a = 3", 3, 'expected an operator or the end of the expression, found "=" (use "==" to compare)'),
        ("1; b = 2", 4, 'expected an operator or the end of the expression, found "b"'),
        ("1;;", 3, 'expected an operator or the end of the expression, found ";"'),
        ('1 "ab', 3, "this quote is never closed"),
        ("1 /* c", 3, "this comment is never closed"),
        ("f(1 2)", 5, 'expected "," or ")", found "2"'),
        ("1 +", 4, "expected an expression, found the end"),
        ("010", 1, "an integer cannot start with 0"),
        ("9223372036854775808", 1, "this integer does not fit in 64 bits"),
        ("x ?: !y", 6, 'HTCondor needs parentheses around an operator that follows "?:"'),
        ('"a\0"', 1, "a string cannot hold a NUL character"),
        ('absTime("soon")', 9, "absTime() cannot read this time"),
    ],
)
def test_errors_say_what_and_where(text, column, message):
    with pytest.raises(ClassAdParseError) as caught:
        parse(text)
    assert (caught.value.column, caught.value.message) == (column, message)


def test_an_error_shows_its_place_in_a_file_and_survives_pickling():
    with pytest.raises(ClassAdParseError) as caught:
        parse("4\x1b")
    error = pickle.loads(pickle.dumps(caught.value.within("job.ad", 7, "Memory = ")))
    assert str(error) == (
        'job.ad:7:11: expected an operator or the end of the expression, found "\\x1b"\n'
        "  Memory = 4\\x1b\n"
        "            ^"
    )


def test_assignments_need_no_brackets():
    assert parse_assignments("a = 1; B = a + 1;") == parse("[a = 1; b = a + 1]")
