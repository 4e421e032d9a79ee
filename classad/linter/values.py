"""Checks of the values in an expression: types, functions, contradictions, and what the slots offer."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from classad.analysis.clauses import Reference, text, value_text
from classad.evaluation.evaluate import evaluate
from classad.functions.registry import BUILTINS, USER_FUNCTIONS
from classad.identity import Status
from classad.linter import attributes, codes
from classad.linter.subject import COMPARISONS, Problem, Role, Subject, comparison, constant_test
from classad.runtime import last_error
from classad.runtime.operators import truth
from classad.runtime.scope import Result
from classad.runtime.values import to_node
from classad.syntax import nodes
from classad.syntax.literals import ERROR, UNDEFINED, fold_case
from classad.syntax.nodes import Entry, Literal, Node, operands, without_parens
from sgeexpr.common.diagnostics.wording import listing

_CHANGING = (
    "state",
    "activity",
    "loadavg",
    "totalloadavg",
    "keyboardidle",
    "clockmin",
    "clockday",
    "slottype",
)
_MOST_CLAUSES = 200  # on one attribute; finding a contradiction takes the square of their number


def types(subject: Subject) -> Iterator[Problem]:
    if subject.role is not Role.VALUE and subject.kind_of(subject.tree) == "string":
        yield _misplaced_string(subject.tree, subject.name)
    for node in subject.parts():
        if sides := comparison(node):
            yield from _comparison(node, *sides, subject)
        elif isinstance(node, nodes.Chain | nodes.Unary):
            operator = node.operators[0] if isinstance(node, nodes.Chain) else node.operator
            strings = (child for child in node.children() if subject.kind_of(child) == "string")
            if operator not in COMPARISONS and (string := next(strings, None)):
                yield _misplaced_string(string, f'"{operator}"')
            elif operator in ("&", "|") and any(comparison(without_parens(each)) for each in node.children()):
                message = f'"{operator}" works on the bits of integers, so between conditions it is an error'
                yield Problem(node, codes.ALWAYS_ERROR, message, f'write "{operator * 2}"')


def _misplaced_string(node: Node, place: str) -> Problem:
    is_quoted = isinstance(without_parens(node), Literal)
    advice = "remove the quotes" if is_quoted else "compare it with something"
    if place in ('"+"', '"||"'):
        advice = "join strings with strcat()" if place == '"+"' else "write each comparison in full"
    return Problem(node, codes.ALWAYS_ERROR, f"this is a string, which is an error for {place}", advice)


def _comparison(node: Node, left: Node, operator: str, right: Node, subject: Subject) -> Iterator[Problem]:
    for side in (left, right) if isinstance(left, Literal) and isinstance(right, Literal) else ():
        if (
            isinstance(side, Literal)
            and isinstance(side.value, str)
            and subject.is_known(Reference(side.value, ""))
        ):
            message = f"in double quotes, {side.value} is a string and not the attribute"
            yield Problem(side, codes.TESTS_NOTHING, message, "remove the quotes", side.value)
            return
    for product in (left, right):
        if (
            isinstance(product, nodes.Chain)
            and product.operators[0] == "*"
            and any(subject.kind_of(each) == "string" for each in product.operands)
        ):
            message = f'"*" is worked out before "{operator}", and a string cannot be multiplied'
            yield Problem(node, codes.ALWAYS_ERROR, message, "put the comparison in parentheses")
            return
    if {subject.kind_of(left), subject.kind_of(right)} == {"string", "number"}:
        string, number = (left, right) if subject.kind_of(left) == "string" else (right, left)
        result = {"=?=": "false", "=!=": "true"}.get(operator, "an error")
        message = f"{text(string)} is a string and {text(number)} is not, so this is always {result}"
        yield Problem(node, codes.UNLIKE_TYPES, message, _converted(string, number))


def _converted(string: Node, number: Node) -> str | None:
    match string, number:
        case Literal(str(word)), _ if word.upper() in Status.__members__:
            return f"write {Status[word.upper()].value}, the number for {word.lower()}"
        case Literal(str(word)), _ if word.replace(".", "").isdigit() or word.lower() in ("true", "false"):
            return f"write {word} without quotes"
        case _, Literal():
            return f'write "{text(number)}"'
    return None


def calls(subject: Subject) -> Iterator[Problem]:
    for node in subject.parts():
        if not isinstance(node, nodes.Call) or fold_case(node.name) in USER_FUNCTIONS:
            continue
        function = BUILTINS.get(fold_case(node.name))
        if function is None:
            close = attributes.nearest(node.name, (each.name for each in BUILTINS.values()))
            if close or subject.in_job:  # the startd and the negotiator have functions of their own
                advice = close and f'did you mean "{close}"?'
                if fold_case(node.name) == "isdefined":
                    advice = "write !isUndefined(...)"
                yield Problem(node, codes.ALWAYS_ERROR, f"there is no function {node.name}()", advice)
        elif not function.least <= len(node.arguments) <= function.most:
            message = f"{function.name}() does not take {len(node.arguments)} arguments"
            yield Problem(node, codes.ALWAYS_ERROR, message)
        elif function.name == "regexp" and isinstance(pattern := node.arguments[0], Literal):
            last_error.forget()
            if evaluate(nodes.Call("regexp", (pattern, Literal(""))), {}) is ERROR:
                yield Problem(pattern, codes.ALWAYS_ERROR, last_error.reason() or "this is not a pattern")


def contradictions(subject: Subject) -> Iterator[Problem]:
    """Report clauses on one attribute that are never all true, or that together exclude nothing."""
    for node in subject.parts():
        if not isinstance(node, nodes.Chain) or (joiner := node.operators[0]) not in ("&&", "||"):
            continue
        for reference, clauses in _by_attribute(operands(node, joiner), subject).items():
            outcomes = ([_holds(each, reference, value) for each in clauses] for value in _trials(clauses))
            others = listing(map(text, clauses[:-1]))
            if joiner == "&&" and not any(map(all, outcomes)):
                message = f"no value of {reference.name} meets this as well as {others}"
                is_range = any(sides[1][0] in "<>" for sides in map(comparison, clauses) if sides)
                advice = "correct one of the limits" if is_range else 'to accept either, join them with "||"'
                yield Problem(clauses[-1], codes.CONTRADICTION, message, advice)
            elif joiner == "||" and all(map(_excludes, clauses)) and all(map(any, outcomes)):
                message = f"every value of {reference.name} meets either this or {others}"
                yield Problem(
                    clauses[-1], codes.TESTS_NOTHING, message, 'to exclude both, join them with "&&"'
                )


def _by_attribute(clauses: Sequence[Node], subject: Subject) -> dict[Reference, list[Node]]:
    groups: dict[tuple[str, bool], list[tuple[Reference, Node]]] = defaultdict(list)
    for clause in clauses:
        tested = constant_test(clause)
        flag = clause.operand if isinstance(clause, nodes.Unary) and clause.operator == "!" else clause
        if reference := tested[0] if tested else Reference.of(flag):
            is_mine = subject.is_own(reference) or fold_case(reference.prefix) in ("my", "self")
            groups[reference.key, is_mine].append((reference, clause))
    return {
        group[0][0]: [clause for _, clause in group]
        for group in groups.values()
        if 1 < len(group) <= _MOST_CLAUSES
    }


def _excludes(clause: Node) -> bool:
    sides, tested = comparison(clause), constant_test(clause)
    return bool(sides and tested and sides[1] in ("!=", "=!=") and tested[1].value is not UNDEFINED)


def _trials(clauses: list[Node]) -> Iterator[Result]:
    """Values at and beside the clauses' constants, which between them give every possible outcome."""
    constants = [tested[1].value for tested in map(constant_test, clauses) if tested]
    for value in constants:
        if isinstance(value, str):
            yield from (value, value.swapcase(), value + "\x01", "")
        elif isinstance(value, int | float):
            step = max(abs(value), 1) * 1e-12
            yield from (value, float(value), value - step, value + step)
    if not all(map(_excludes, clauses)):
        yield from (True, False, UNDEFINED)


def _holds(clause: Node, reference: Reference, value: Result) -> bool:
    ad = {reference.key: Entry(reference.name, to_node(value))}
    return truth(evaluate(clause, ad, dict(ad))) is True


def offers(subject: Subject) -> Iterator[Problem]:
    slots = subject.slots
    if not slots or subject.role not in (Role.MATCH, Role.RANK):
        return
    negated = {id(without_parens(node.operand)) for node in subject.parts() if isinstance(node, nodes.Unary)}
    for node in subject.parts():
        if not (tested := constant_test(node)) or id(node) in negated:
            continue
        reference, constant = tested
        key = reference.key
        if subject.is_own(reference) or not subject.is_in_slots(reference):
            continue
        values = slots.values(key)
        if key in _CHANGING or UNDEFINED in (*values, constant.value):
            continue
        offered = [*values, UNDEFINED] if slots.lacking(key) else values
        if not any(_holds(node, reference, value) for value in offered):
            strings = [value for value in values if isinstance(value, str)]
            close = isinstance(constant.value, str) and attributes.nearest(constant.value, strings)
            if close and re.sub(r"\d", "0", close) == re.sub(r"\d", "0", str(constant.value)):
                close = None  # another version or another host is no misspelling
            advice = f'did you mean "{close}"?' if close else f"they have {listing(map(value_text, values))}"
            yield Problem(node, codes.NO_SLOT_OFFERS, "this is true on no slot", advice)


def requests(subject: Subject) -> Iterator[Problem]:
    """Report a `request_` command that asks for more than the largest slot has."""
    entry, slots, key = subject.own.get(subject.key), subject.slots, subject.key.removeprefix("request")
    if not (slots and entry and subject.role is Role.AMOUNT and isinstance(entry.node, Literal)):
        return
    amount = entry.node.value
    sizes = [value for value in slots.values(key) if isinstance(value, int | float)]
    if isinstance(amount, int | float) and amount > max(sizes, default=0):
        resource, unit = entry.name[len("request") :], {"memory": " MiB", "disk": " KiB"}.get(key, "")
        if any(sizes):
            message = f"no slot has {amount:,}{unit}{' of' * bool(unit)} {resource}"
            yield Problem(
                subject.tree, codes.NO_SLOT_OFFERS, message, f"the largest has {max(sizes):,.0f}{unit}"
            )
        elif sizes or key not in ("cpus", "memory", "disk"):  # ads that were cut short may lack these
            yield Problem(subject.tree, codes.NO_SLOT_OFFERS, f"no slot has any {resource}")
