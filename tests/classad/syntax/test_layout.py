"""The layout of long expressions, and the table of where nodes stand."""

import random

import pytest

import classad
from classad.syntax.nodes import Literal, Record, fold
from classad.syntax.parser import parse
from classad.syntax.positions import positions
from tests.classad.generate import expression

START = (
    'Memory > 1.5 && (Site is "north" || !Busy && Site == "south" || member(Owner, {"ann", "bob"}))'
    " && (Gpu ? TARGET.RequestGPUs > 0 : TARGET.RequestCpus <= 2)"
)


def random_texts():
    rng = random.Random(1)
    for text in [*(expression(rng, 3) for _ in range(400)), "a -1 - -2", "- 1", "f(a; b)", "[b=1; a=2;].a"]:
        try:
            yield text, parse(text)
        except classad.ClassAdParseError:
            continue


def test_only_what_is_too_long_is_broken():
    assert classad.pretty(classad.ExprTree(START), width=36).splitlines() == [
        "Memory > 1.5",
        "&& (",
        '  Site =?= "north"',
        '  || !Busy && Site == "south"',
        '  || member(Owner, {"ann", "bob"})',
        ")",
        "&& (",
        "  Gpu",
        "    ? TARGET.RequestGPUs > 0",
        "    : TARGET.RequestCpus <= 2",
        ")",
    ]
    assert "\n" not in classad.pretty(START, width=200)


def test_an_ad_gets_a_line_for_each_attribute():
    assert (
        classad.pretty(classad.ClassAd({"Name": "a\n", "Cpus": 2}), 12)
        == '[\n  Name = "a\\n";\n  Cpus = 2\n]'
    )


@pytest.mark.parametrize("width", [1, 30, 100])
def test_the_layout_reads_back_as_the_same_tree(width):
    for text, tree in random_texts():
        assert parse(classad.pretty(text, width)) == tree, text


def test_a_long_run_keeps_to_the_width():
    text = classad.pretty(" || ".join(f'f(Machine, "node{n}") && Cpus > {n}' for n in range(3000)), 24)
    assert max(map(len, text.splitlines())) <= 24


def test_each_nodes_place_holds_its_own_text():
    for text, tree in random_texts():
        table, nodes = positions(tree, "x = " + text, 4), []
        fold(tree, lambda node, _, nodes=nodes: nodes.append(node), skip=Record)
        for node in nodes:
            if not isinstance(node, Literal):
                assert parse(("x = " + text)[slice(*table[id(node)])]) == node, text
