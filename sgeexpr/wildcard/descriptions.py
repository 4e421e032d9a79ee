"""An expression in English."""

from typing import NamedTuple

from sgeexpr.wildcard import glob
from sgeexpr.wildcard.brackets import ANY, CLASSES, ByteSet
from sgeexpr.wildcard.tree import Node, Operand, fold

_NAMED_SETS = {
    ANY: "any character",
    CLASSES["digit"]: "a digit",
    CLASSES["alpha"]: "a letter",
    CLASSES["alnum"]: "a letter or digit",
    CLASSES["lower"]: "a lower-case letter",
    CLASSES["upper"]: "a capital letter",
}
_VERBS = {  # by whether there is a star in front, and one behind
    (False, False): ("is", "is not"),
    (False, True): ("starts with", "does not start with"),
    (True, False): ("ends with", "does not end with"),
    (True, True): ("contains", "does not contain"),
}


class _Clause(NamedTuple):
    holds: str
    fails: str
    is_compound: bool = False

    def enclosed(self) -> "_Clause":
        return _Clause(f"({self.holds})", f"({self.fails})") if self.is_compound else self


def describe(tree: Node) -> str:
    """What completes the sentence "It matches a value that ..."."""

    def joined(clauses: list[_Clause], holds: str, fails: str) -> _Clause:
        clauses = [clause.enclosed() for clause in clauses]
        return _Clause(holds.join(c.holds for c in clauses), fails.join(c.fails for c in clauses), True)

    return fold(
        tree,
        _operand,
        lambda clause: clause._replace(holds=clause.fails, fails=clause.holds),
        lambda clauses: joined(clauses, " and ", " or "),
        lambda clauses: joined(clauses, " or ", " and "),
    ).holds


def describe_set(members: ByteSet) -> str:
    if members in _NAMED_SETS:
        return _NAMED_SETS[members]
    negated = len(members) > len(ANY) / 2
    listed = ""
    for low, high in glob.ranges(ANY - members if negated else members):
        listed += glob.decode(bytes([low, ord("-"), high] if high - low > 1 else range(low, high + 1)))
    return f"any character but [{listed}]" if negated else f"one of [{listed}]"


def _operand(operand: Operand) -> _Clause:
    parts = operand.parts
    if parts == glob.NEVER:
        return _Clause(f'fits the impossible pattern "{operand}"', "is anything")
    if parts == (glob.STAR,):
        return _Clause("is anything", "cannot exist")
    before, behind = parts[:1] == (glob.STAR,), parts[-1:] == (glob.STAR,)
    sequence = " then ".join(map(_part, parts[before : len(parts) - behind])) or "empty"
    holds, fails = _VERBS[before, behind]
    return _Clause(f"{holds} {sequence}", f"{fails} {sequence}")


def _part(part: glob.Part) -> str:
    if part is glob.STAR:
        return "anything"
    return f'"{glob.decode(part)}"' if isinstance(part, bytes) else describe_set(part)
