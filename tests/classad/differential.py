"""Compare us with the real `classad2` on random expressions.

    TZ=UTC python -m tests.classad.differential SEED COUNT

Half come from the generator of the recorded cases and half from `generate`. A difference is excused only
if a step of the expression meets one of the faults of HTCondor's in `_faults`, and if the rest of the
expression agrees once our value is written in place of that step.
"""

import itertools
import random
import re
import runpy
import sys

import classad
from classad.evaluation.evaluate import evaluate
from classad.runtime.scope import ListValue, Scope
from classad.runtime.values import to_real
from classad.syntax import nodes
from classad.syntax.times import AbsTime, RelTime
from classad.syntax.unparse import unparse
from tests.classad import generate, oracle
from tests.recorded import TOOLS

TAKE_32_BITS = [
    "interval",
    "abstime",
    "reltime",
    "formattime",
    "splittime",
    "substr",
    "[]",
    "listtoargs",
    "argstolist",
]


def _beyond_32_bits(*values):
    return any(not abs(to_real(value) or 0) < 2**31 for value in values)


def _items(values):
    return [item for value in values for item in (value if isinstance(value, ListValue) else [value])]


def _faults(step, result, given):
    """The faults that one call or operator meets, given its result and its operands."""
    if step == "versioncmp" and result in (-1, 1):
        yield "only the sign of versioncmp() means anything"
    if (
        step == "pow"
        and type(result) is int
        and not 0 <= given[0] * abs(given[0]) ** min(given[1], 64) < 2**53
    ):
        yield "pow() of integers goes through a double"
    if step == "quantize" and any(type(item) is int and not 0 <= item < 2**53 for item in _items(given)):
        yield "quantize() of a negative or huge integer"
    if step in TAKE_32_BITS and _beyond_32_bits(*given):
        yield "a 64-bit argument is cut to 32"
    if step == ">>>" and type(given[1]) is int and not 0 <= given[1] < 64:
        yield "a shift by a count outside 0 to 63 depends on the processor"
    if isinstance(result, RelTime) and (result.seconds % 1 or _beyond_32_bits(result)):
        yield "a relative time loses its fraction, and overflows at 32 bits"
    if step in ("*", "/") and RelTime in map(type, given) and "out of range" in classad.lastError():
        yield "a relative time loses its fraction, and overflows at 32 bits"
    if step.startswith("get") and any(isinstance(value, AbsTime) and value.offset for value in given):
        yield "the parts of a time ignore its offset"
    if step == "formattime" and Scope in map(type, given):
        yield "formatTime() of an ad that is no date"
    if step == "anycompare" and result is True and classad.Value.Undefined in given[1]:
        yield "an undefined item hides a later match"
    if step in ("=?=", "=!=") and all(isinstance(value, ListValue) for value in given):
        yield "a written list and a computed one count as different types"


FAULTS_IN_TEXT = {
    r'relTime\("': "relTime() of a literal string is a real",
    r'absTime\("(?!2020)': "absTime() makes something of text that is no date",
    r"(Context|Matches|unresolved)\((TARGET\.\w+|back|gone|[ftkzm]|ad\.\w+)[,)]": (
        "after naming an attribute that MY lacks, the rest is evaluated elsewhere"
    ),
    r"unresolved\(\(.*\)\.k": "unresolved() takes a selection from a list for an attribute",
    r"(Context|Matches)\(.*\b[lw]\b.*\bad\b": "list functions evaluate items in the caller's scope",
}


def excuse(case):
    """The fault of HTCondor's that the case meets, if any, and the case without that step, if possible."""
    for pattern, fault in FAULTS_IN_TEXT.items():
        if re.search(pattern, case["expr"]):
            return fault, None
    my = classad.ClassAd(case["my"]).entries
    target = classad.ClassAd(case["target"]).entries if "target" in case else None
    tree = classad.ExprTree(case["expr"]).node
    for node in nodes.walk(tree):
        if isinstance(node, nodes.Call | nodes.Chain | nodes.Subscript):
            step = node.operators[0] if isinstance(node, nodes.Chain) else (node.label() or "[]").lower()
            *given, result = (evaluate(part, my, target) for part in (*node.children(), node))
            for fault in _faults(step, result, given):
                return fault, _with_value(case, tree, node, result)
    return None, None


def _with_value(case, tree, step, value):
    if type(value) not in (bool, int, str):
        return None
    known = nodes.Parens(nodes.Literal(value))
    rest = nodes.fold(tree, lambda node, children: known if node is step else node.with_children(children))
    return {**case, "expr": unparse(rest)}


def random_cases(seed, count):
    rng = random.Random(seed)
    recorded_kind = runpy.run_path(str(TOOLS / "htcondor/generate.py"))["expressions"](rng)
    cases = list(itertools.islice(recorded_kind, count // 2))
    while len(cases) < count:
        target = {"target": generate.TARGET} if rng.random() < 0.7 else {}
        text = generate.expression(rng, depth=rng.choice((0, 0, 1, 2)))
        cases.append({"expr": text, "my": generate.MY, **target})
    return cases


def differences(cases):
    """Each case that we answer differently, as (excuse, case, ours, theirs)."""
    remainders = []
    for case, theirs in zip(cases, oracle.real_answers(cases), strict=True):
        ours = oracle.answer(classad, case)
        if ours != theirs:
            why, rest = ("HTCondor crashes or gives up", None) if theirs == oracle.CRASHED else excuse(case)
            remainders += [rest] if rest else []
            yield why, case, ours, theirs
    if remainders:
        yield from (difference for difference in differences(remainders) if difference[0] is None)


if __name__ == "__main__":
    for why, case, ours, theirs in differences(random_cases(*map(int, sys.argv[1:]))):
        print(why or "UNEXPLAINED", case["expr"], "target" in case, ours, theirs, sep="\t")
