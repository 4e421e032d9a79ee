"""Text that a submit file could mistake for something else, and the requests that users bring."""

import contextlib
import random
import shlex

from sgeexpr import Request
from tests.recorded import DATA, cases

AWKWARD = [
    "",
    " two  blanks ",
    "it's",
    '"quoted"',
    "''\"\"",
    'a\\"b',
    "back\\slash",
    "last\\",
    "$HOME",
    "$",
    "$$",
    "$(Cluster)",
    "$(x:default) $(",
    "$(DOLLAR)",
    "$$(Memory)",
    "$$([1+1])",
    "$ENV(HOME)",
    "$RANDOM_CHOICE(a) $Fn(b) $INT(3)",
    "$(a$(b))",
    "`id` ; * #",
    "one\nqueue 9\n",
    "carriage\rreturn\ttab",
    "\x1b[31m",
    "caf\u00e9 \udcff",
    "100%s \\0101",
]
_PIECES = [
    "$",
    "$",
    "(",
    ")",
    "ENV",
    "DOLLAR",
    "x",
    "\\",
    "'",
    '"',
    " ",
    "#",
    "[",
    "]",
    ":",
    "{",
    ";",
    "=",
    "%",
]


def drawn(count, seed=0):
    choose = random.Random(seed)
    return ["".join(choose.choices(_PIECES, k=choose.randint(1, 8))) for _ in range(count)]


def field_requests():
    for case in cases("field/requests.jsonl"):
        with contextlib.suppress(ValueError):  # a quote that is never closed
            yield case["id"], Request.parse([*shlex.split(case["args"]), "job.sh"])
    for path in sorted((DATA / "field/scripts").iterdir()):
        text = path.read_bytes().decode("utf-8", "surrogateescape")
        yield (
            path.name,
            Request.from_text(text, name=f"job{path.suffix}"),
        )  # no job's name starts with a digit
