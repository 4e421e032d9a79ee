"""The ClassAd language: parsing an expression, and starting the command."""

import compileall
import random
import sys
from pathlib import Path

import classad
from tests.benchmarks.harness import BIN, Row, process, seconds

CLAUSES = [
    "TARGET.Memory >= {number}",
    "(Cpus > {digit})",
    'OpSys == "LINUX{digit}"',
    'regexp("^node{number}", Machine)',
    "LoadAvg < 0.{number}",
    "(KeyboardIdle > {digit} * 60)",
    "Gpus =!= undefined",
    "Disk / 1024 > RequestDisk + {number}",
]


def expressions(count):
    """Different requirements of 95 to 105 characters."""
    rng, found = random.Random(0), {}
    while len(found) < count:
        text = rng.choice(CLAUSES)
        for _ in range(4):
            text += rng.choice((" && ", " && ", " || ")) + rng.choice(CLAUSES)
            filled = text.format(number=rng.randrange(1, 100_000), digit=rng.randrange(1, 10))
            if 95 <= len(filled) <= 105:
                found[filled] = None
    return list(found)[:count]


def parsing():
    import classad2

    texts = expressions(5000)
    assert all(repr(classad.ExprTree(text)) == repr(classad2.ExprTree(text)) for text in texts)

    def parse_all(module):
        for text in texts:
            module.ExprTree(text)

    ours, theirs = (seconds(lambda m=module: parse_all(m)) / len(texts) for module in (classad, classad2))
    return Row("parse one new 100-character expression", "classad2.ExprTree", ours, theirs)


def starting():
    compileall.compile_dir(Path(classad.__file__).parent, quiet=1)  # as an installer does
    ours = process(BIN / "classad", "eval", "1+1", repeat=15)
    theirs = process(sys.executable, "-c", "pass", repeat=15)
    assert ours.output == "2\n"
    return Row("classad eval 1+1", "python -c pass", ours.seconds, theirs.seconds)


def rows():
    yield parsing()
    yield starting()
