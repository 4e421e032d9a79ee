"""Checks of the names in an expression: bare words, misspellings, and attributes that may be missing."""

from __future__ import annotations

from collections.abc import Iterator

from classad.analysis.clauses import Reference, references, text
from classad.evaluation.evaluate import evaluate
from classad.identity import Status
from classad.linter import attributes, codes
from classad.linter.attributes import JOB, SLOT
from classad.linter.subject import Problem, Role, Subject, comparison
from classad.syntax import nodes
from classad.syntax.literals import UNDEFINED, fold_case
from classad.syntax.nodes import Node, operands, walk, without_parens
from classad.syntax.parser import parse_assignments
from classad.syntax.unparse import quote
from sgeexpr.common.diagnostics import Code

_AS_IDENTITY = {"==": "=?=", "!=": "=!="}
_KILLED = parse_assignments("ExitBySignal = true; ExitSignal = 9; NumJobStarts = 1; JobRunCount = 1").entries


def bare_words(subject: Subject) -> Iterator[Problem]:
    whole = without_parens(subject.tree)
    if subject.role is Role.VALUE and (word := _as_word(whole)) and _names_nothing(whole, subject):
        yield _needs_quotes(whole, word)
    for node in subject.parts():
        if (sides := comparison(node)) and "=" in sides[1]:
            for one, other in (sides[::-2], sides[::2]):
                if problem := _compared_word(one, other, subject):
                    yield problem
                    break


def _compared_word(node: Node, other: Node, subject: Subject) -> Problem | None:
    """The problem with one side of a comparison, if it is a bare word that was meant as a value."""
    word = _as_word(node)
    if not word or isinstance(other, nodes.Literal):
        return None
    problem = _needs_quotes(node, word)
    if word.upper() in Status.__members__ and fold_case(text(other)).endswith("jobstatus"):
        number = str(Status[word.upper()].value)
        problem = problem._replace(advice=f"write {number}", replacement=number)
    elif subject.kind_of(other) != "string" and f"'{word}'" not in subject.text:
        return None
    return problem if _names_nothing(node, subject) else None


def _as_word(node: Node) -> str | None:
    """The text of a node that could be a word without its quotes: `LINUX`, `lx-amd64`, `n1.example.org`."""
    for part in walk(node):
        match part:
            case nodes.Attribute() | nodes.Select() | nodes.Literal(int()):
                continue
            case nodes.Chain(operators) if set(operators) <= {"-", "/"}:
                continue
        return None
    named = list(references(node))
    if not named or any(reference.prefix for reference in named):
        return None
    return node.name if isinstance(node, nodes.Attribute) else text(node).replace(" ", "")


def _names_nothing(node: Node, subject: Subject) -> bool:
    return not any(
        subject.is_known(name) or name.key in subject.macros or subject.spelt_like(name)
        for name in references(node)
    )


def _needs_quotes(node: Node, word: str) -> Problem:
    message = f"bare or in single quotes, {word} names an attribute, and no ad has it"
    return Problem(node, codes.BARE_WORD, message, f"write {quote(word, old=True)}", quote(word, old=True))


def unknown_names(subject: Subject) -> Iterator[Problem]:
    reported = set()
    for node, reference in subject.names():
        if reference.key not in reported and (problem := _about_name(node, reference, subject)):
            reported.add(reference.key)
            yield problem


def _about_name(node: Node, reference: Reference, subject: Subject) -> Problem | None:
    name, key, slots = reference.name, reference.key, subject.slots
    against_slots = slots and subject.role in (Role.MATCH, Role.RANK) and subject.sides(reference)[1]
    if slots and against_slots and not (key in slots.names or subject.is_own(reference)):
        of_the_job = subject.sides(reference)[0] and (key in JOB or attributes.MADE_UP_LATER.fullmatch(key))
        if not (of_the_job or key in subject.macros):
            return _in_no_slot(node, reference, subject)
    if subject.is_known(reference):
        return None
    if key in subject.macros and not (subject.role is Role.POLICY and key in SLOT):
        how = f'"+{name} = ..."' if subject.in_job else "STARTD_ATTRS"
        message = f"{name} is a macro, not an attribute, so here it is undefined"
        return Problem(node, codes.ALWAYS_UNDEFINED, message, f"write $({name}), or publish it with {how}")
    if meant := subject.spelt_like(reference):
        message = f"{name} is not a usual attribute, so it is probably undefined"
        return Problem(node, codes.MISSPELT_ATTRIBUTE, message, *_respelt(reference, meant))
    if subject.role is not Role.POLICY or key in subject.guarded:
        return None
    if key in SLOT or not subject.sides(reference)[0]:
        message = f"{subject.name} sees only the job, so the slot's {name} is always undefined"
        instead = JOB.get("request" + key) or (JOB.get(key) if reference.prefix else None)
        return Problem(node, codes.ALWAYS_UNDEFINED, message, instead and f"did you mean {instead.name}?")
    if subject.is_whole:
        close = attributes.nearest(name, (each.name for each in JOB.values()))
        message = f"the job has no attribute {name}, so this is always undefined, unless your site adds it"
        return Problem(node, codes.ALWAYS_UNDEFINED, message, *_respelt(reference, close))
    return None


def _in_no_slot(node: Node, reference: Reference, subject: Subject) -> Problem | None:
    assert subject.slots
    name = reference.name
    if reference.key in subject.own:
        return Problem(node, codes.NO_SLOT_HAS, f"no slot has {name}, but the job has", f"write MY.{name}")
    close = None
    if reference.key not in SLOT:
        close = subject.spelt_like(reference) or attributes.nearest(name, subject.slots.names.values())
    if not close and _may_be_absent(reference, subject):
        return None
    message = f"no slot has the attribute {name}"
    if not close and reference.key.startswith("cuda") and name[4:].lower() in map(str.lower, attributes.GPU):
        return Problem(node, codes.NO_SLOT_HAS, message, f'test {name[4:]} in "require_gpus" instead')
    return Problem(node, codes.NO_SLOT_HAS, message, *_respelt(reference, close))


def _may_be_absent(reference: Reference, subject: Subject) -> bool:
    """Whether the expression allows for a missing attribute. `Name =?= value` does not: it requires one."""
    required = (
        sides[0]
        for node in subject.parts()
        if (sides := comparison(node)) and sides[1] == "=?=" and not _is_undefined(sides[2])
    )
    return reference.key in subject.guarded and reference not in map(Reference.of, required)


def _respelt(reference: Reference, meant: str | None) -> tuple[str | None, str | None]:
    if meant is None:
        return None, None
    return f'did you mean "{meant}"?', f"{reference.prefix}.{meant}".lstrip(".")


def _is_undefined(node: Node) -> bool:
    return isinstance(node, nodes.Literal) and node.value is UNDEFINED


def compared_with_undefined(subject: Subject) -> Iterator[Problem]:
    for node in subject.parts():
        if (sides := comparison(node)) and sides[1] in _AS_IDENTITY and any(map(_is_undefined, sides[::2])):
            message = f'"{sides[1]} undefined" is undefined, whether or not the attribute is there'
            yield Problem(node, codes.NEEDS_IS, message, *_as_identity(*sides))


def exclusions(subject: Subject) -> Iterator[Problem]:
    """Report tests such as `Site != "north"`, which also refuse the slots that have no `Site`."""
    sides: tuple[Node, str, Node]
    for clause in operands(subject.tree, "&&") if subject.role is Role.MATCH else ():
        match clause, comparison(clause):
            case nodes.Unary("!", flag), _:
                sides = without_parens(flag), "!=", nodes.Literal(True)
            case _, (left, "!=", right) if not (_is_undefined(left) or _is_undefined(right)):
                sides = left, "!=", right
            case _:
                continue
        is_flag = any(isinstance(side, nodes.Literal) and side.value is True for side in sides[::2])
        for reference in filter(None, map(Reference.of, sides[::2])):
            if found := _where_missing(reference, subject, is_flag):
                code, where = found
                yield Problem(
                    clause,
                    code,
                    f"this is undefined, and so refuses the match, {where}",
                    *_as_identity(*sides),
                )
                break


def _where_missing(reference: Reference, subject: Subject, is_flag: bool) -> tuple[Code, str] | None:
    name, key, slots = reference.name, reference.key, subject.slots
    if subject.is_own(reference) or key in subject.guarded:
        return None
    if slots and subject.is_in_slots(reference):
        lacking = slots.lacking(key)
        return (
            (codes.NEEDS_IS, f"on the slots that lack {name}: {lacking} of {len(slots)}") if lacking else None
        )
    if attributes.OFTEN_MISSING.fullmatch(key):
        return codes.NEEDS_IS, f"wherever {name} is not set"
    if subject.is_known(reference) and not key.startswith("glidein_"):
        return None
    return codes.NEEDS_IS if is_flag else codes.MAY_NEED_IS, f"wherever {name} is not set"


def exit_by_signal(subject: Subject) -> Iterator[Problem]:
    """Report exit policies that are undefined for a job that a signal kills, as it has no `ExitCode`."""
    name = subject.key
    if (
        name not in ("onexithold", "onexitremove")
        or evaluate(subject.tree, subject.own | _KILLED) is not UNDEFINED
    ):
        return
    hold = subject.own.get("onexithold")
    if name == "onexitremove" and hold and evaluate(hold.node, subject.own | _KILLED) is True:
        return
    for node in subject.parts():
        sides = comparison(node)
        if sides and sides[1] in _AS_IDENTITY and "exitcode" in (each.key for each in references(node)):
            fate = "is not held" if name == "onexithold" else "leaves the queue"
            message = f"a job that a signal kills has no ExitCode, so this is undefined and the job {fate}"
            yield Problem(node, codes.NEEDS_IS, message, *_as_identity(*sides))
            return


def _as_identity(left: Node, operator: str, right: Node) -> tuple[str, str]:
    rewritten = text(nodes.binary(_AS_IDENTITY[operator], left, right))
    return f"write {rewritten}", rewritten
