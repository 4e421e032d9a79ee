"""Leaving out the lines that a query never reads changes neither its answers nor its errors."""

import random

import pytest

from classad import ClassAdParseError, ExprTree, write_ads
from classad.evaluation.evaluate import evaluate
from classad.formats import long
from classad.loading.prefilter import prefilter
from classad.runtime.values import to_node
from tests.classad import random_ads

ODD_LINES = (
    *(
        "",
        " ",
        "# a = 1",
        "*** Offset = 0",
        "A=2",
        " b = c",
        "'d' = e + 1",
        "C = 010",
        "a = 1 # b",
        "f = TRUE",
    ),
    *('g = "a\\"', "g = 1.", "g = 99999999999999999999", "g = 1 2", 'g = "é"', "é = 1", "g = -0.5", "g ="),
)


def outcome(texts, tree):
    try:
        return [to_node(evaluate(tree, ad, None, 0)) for ad in long.read(texts, "file")]
    except ClassAdParseError as error:
        return str(error)


@pytest.mark.parametrize("seed", range(12))
def test_answers_and_errors_are_those_of_the_whole_text(seed):
    rng = random.Random(seed)
    lines = "".join(write_ads(random_ads.ads(rng, 12))).split("\n")
    for _ in range(15):
        changed = lines[: rng.randrange(len(lines))]
        changed.insert(rng.randint(0, len(changed)), rng.choice(ODD_LINES))
        text, size = "\n".join(changed), rng.choice((7, 200, 10_000))
        pieces = [text[start : start + size] for start in range(0, len(text), size)]
        tree = ExprTree(random_ads.expression(rng, 1)).node
        assert outcome(prefilter(pieces, [tree]), tree) == outcome(pieces, tree), text


def test_only_constants_that_nothing_reads_are_left_out():
    text = 'Z = 0\nB = 1\nX = "x"\nY = 2.5\na = b + C\nc = 2\nU = X\n\nX = true\nY = 1\n'
    assert (
        "".join(prefilter([text], [ExprTree("A").node]))
        == "Z = 0\nB = 1\na = b + C\nc = 2\nU = X\n\nX = true\n"
    )
