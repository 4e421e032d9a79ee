"""Expressions and values that no recording holds, put to a real Grid Engine."""

import json
import random
import subprocess
import sys

from tests.recorded import TOOLS
from tests.sgeexpr.wildcard.answers import value_differences, wildcard_differences

PATTERN_PIECES = [*"[[]]--^\\abA.**?|&!é", "[:alpha:]", "[:upper:]", "[:no:]", "[.a.]", "[=A=]", "a-c", "Z-a"]
VALUES = ["a", "A", "ab", "[", "]", "-", "\\", "a.b", "A.c", "é", "_", "[a", "@a.b", "a" * 63, "a" * 64]
NUMBER_PIECES = [
    *"001789..::+-exkKG/",
    "0x",
    "inf",
    "true",
    "1.5",
    "p-2",
    "2147483648",
    "0xfffffffffffffffff",
]


def tool(name, *args, input=None):
    command = [sys.executable, TOOLS / "gridengine" / name, *args]
    printed = subprocess.run(
        command, input=input, encoding="utf-8", stdout=subprocess.PIPE, check=True
    ).stdout
    return [json.loads(line) for line in printed.splitlines()]


def ask(kind, questions):
    answers = tool("record.py", kind, input="".join(json.dumps(question) + "\n" for question in questions))
    assert len(answers) == len(questions)
    return answers


def texts(pieces, count):
    rng = random.Random(2)
    return ["".join(rng.choices(pieces, k=rng.randint(1, 4))) for _ in range(count)]


def test_expressions():
    questions = tool("questions.py", "wildcard", "2", "200")
    kinds = [
        {"type": "STRING"},
        {"type": "CSTRING"},
        {"type": "HOST", "ignore_fqdn": True, "default_domain": None},
    ]
    for kind in kinds:
        for text in [*(f"[{text}]*" for text in texts(PATTERN_PIECES, 30)), "@a.*", "a" * 63 + "b*"]:
            questions += [kind | {"via": "-l", "expr": text, "value": value} for value in VALUES]
    answers = ask("wildcard", questions)
    assert {answer["result"] for answer in answers} >= {"match", "no_match", "syntax_error"}
    assert wildcard_differences(answers) == []


def test_values():
    questions = [
        {"type": type, "consumable": False, "text": text}
        for type in ("MEMORY", "TIME")
        for text in texts(NUMBER_PIECES, 75)
    ]
    answers = ask("values", questions)
    assert {answer["result"] for answer in answers} == {"ok", "error"}
    assert value_differences(answers) == []
