import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sgeexpr.common.diagnostics import Word
from sgeexpr.errors import ExpressionError
from sgeexpr.wildcard import Expression, HostNaming, findings, glob, matches, parser, tree
from sgeexpr.wildcard.descriptions import describe
from tests.known_differences import differs
from tests.recorded import cases
from tests.sgeexpr.wildcard.answers import wildcard_differences
from tests.sgeexpr.wildcard.strategies import expressions, noise


def test_recorded_answers():
    recorded = cases("gridengine/cases/wildcard.jsonl")
    assert len(recorded) > 3000
    assert wildcard_differences(recorded) == []


@pytest.mark.parametrize(
    ("text", "column", "message", "advice"),
    [
        ("a|", 3, 'expected a name or pattern after "|", found the end', None),
        (" &a", 2, 'expected a name or pattern at the start, found "&"', None),
        ("a&(b|)", 6, 'expected a name or pattern after "|", found ")"', None),
        ("a\t|(b", 4, 'expected ")" to close this "("', None),
        ("a)", 2, 'found ")" with no "(" before it', None),
        ("a&&b", 3, 'expected a name or pattern after "&", found "&"', 'write a single "&"'),
        ("(a b*)", 4, 'expected "&", "|" or ")", found "b*"', 'a blank ends a pattern; "?" matches one'),
        ("a*!b", 3, 'expected "&", "|" or the end, found "!"', 'write "&!" for "but not"'),
        (
            "[!a]",
            2,
            'expected "&", "|" or the end, found "!"',
            'write "[^a]": "!" is an operator even inside brackets',
        ),
        (
            "n(1|2)",
            2,
            'expected "&", "|" or the end, found "("',
            'parentheses hold whole patterns: write "n1|n2"',
        ),
        (
            "a\\)",
            3,
            'found ")" with no "(" before it',
            'no backslash or bracket makes ")" an ordinary character; "?" matches it',
        ),
    ],
)
def test_errors_say_what_was_expected(text, column, message, advice):
    with pytest.raises(ExpressionError) as raised:
        Expression.parse(text)
    (error,) = pickle.loads(pickle.dumps(raised.value)).diagnostics
    assert (error.span.column, error.message, error.fix and error.fix.description) == (
        column,
        message,
        advice,
    )


def test_an_error_points_into_the_word_given():
    for name in ("first.sh", "second.sh"):
        with pytest.raises(ExpressionError) as raised:
            Expression.parse(Word.of("#!/bin/sh\n#$ -l os=rh[!7]", name).slice(19))
        assert (str(raised.value.span), raised.value.span.text) == (f"{name}:2:13", "!")


def test_operands_know_their_place_in_the_expression():
    expression = Expression.parse(Word.of("os=!ab | c*").slice(3))
    assert [(operand.start, operand.end) for operand in tree.operands(expression.tree)] == [(1, 3), (6, 8)]


def test_the_limit_counts_bytes():
    assert Expression.parse("é" * 1023 + "*").matches("é" * 1024)
    for text in ("é" * 1024, "(" * 100_000):
        with pytest.raises(ExpressionError, match="at most 2047"):
            Expression.parse(text)


@pytest.mark.parametrize(
    "text", ["(" * 1000 + "a" + ")" * 1000, "!" * 2046 + "a", "!(b|" * 400 + "a" + ")" * 400], ids=len
)
def test_deep_nesting_needs_no_stack(text):
    expression = Expression.parse(text)
    assert expression.matches("a")
    assert not expression.matches("c")
    for twin in (pickle.loads(pickle.dumps(expression)), copy.deepcopy(expression)):
        assert twin == expression
        assert twin.tree == expression.tree == Expression.parse(str(twin.tree)).tree
        assert hash(twin.tree) == hash(expression.tree)
    assert "a" in repr(expression.tree)
    assert '"a"' in describe(expression.tree)


def test_trees_compare_by_shape_and_not_by_place():
    assert Expression.parse("(a | (b|c))").tree == Expression.parse("a|b|c").tree
    assert len({Expression.parse(text).tree for text in ("a|b&c", "(a|b)&c", "a&b|c", "a|b|c", "a")}) == 5


@given(st.text("ab*?[]^-\\\t\n.é", min_size=1))
def test_the_short_cut_agrees_with_the_grammar(text):
    short, full = parser.parse(Word.of(text)), parser.parse_by_grammar(Word.of(text))
    assert (short, short.start, short.end) == (full, full.start, full.end)


def test_pyparsing_loads_only_for_an_operator():
    program = """if True:
        import sys
        from sgeexpr.wildcard import matches
        for text in ("a b", "a*", "!a"):
            matches(text, "a")
            print("pyparsing" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"False", b"False", b"True"]


@given(expressions)
def test_printing_then_parsing_gives_the_same_tree(text):
    parsed = Expression.parse(text).tree
    assert Expression.parse(str(parsed)).tree == parsed


@given(expressions, st.text("abA.", max_size=3))
@example("!a&!b*", "ba")
@example("!a&!b*|a", "ab")
def test_the_matcher_follows_the_tree(text, value):
    expression = Expression.parse(text)
    expected = tree.fold(expression.tree, lambda o: glob.fnmatch(o.text, value), lambda x: not x, all, any)
    assert expression.matches(value) == expected


@settings(max_examples=300)
@given(noise, st.sampled_from(["STRING", "CSTRING", "HOST"]))
def test_any_text_parses_or_raises_our_error(text, type):
    try:
        Expression.parse(text).matches(text, type)
        spans = [finding.span for finding in findings(Word.of(text), type, HostNaming(ignore_fqdn=True))]
    except ExpressionError as error:
        spans = [error.span]
    assert all(0 <= span.start <= span.end <= len(text) for span in spans)


def test_threads_can_parse_and_match_at_once():
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda n: matches(f"!(x{n}|*0)&t*", f"t{n}"), range(200)))
    assert answers == [n % 10 != 0 for n in range(200)]


def test_a_type_that_takes_no_expression_is_refused():
    with pytest.raises(ValueError, match="not 'INT'"):
        matches("1*", "12", type="INT")


@pytest.mark.parametrize(
    ("naming", "name", "normalised"),
    [
        (HostNaming(), "N1.A.org", "n1.a.org"),
        (HostNaming(True, "a.org"), "N1.b.org", "n1"),
        (HostNaming(False, "a.org"), "n1", "n1.a.org"),
        (HostNaming(False, "NONE"), "n1", "n1"),
        (HostNaming(True), "@Rack.1", "@rack.1"),
        (HostNaming(), "ÉA", "Éa"),
        (HostNaming(), "a" * 64, "a" * 63),
    ],
)
def test_host_names(naming, name, normalised):
    assert naming.normalise(name) == normalised


@differs("default_domain A.org")
def test_a_default_domain_with_capitals():
    assert not matches("n*", "n1.a.org", "HOST", default_domain="A.org")
