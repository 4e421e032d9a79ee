"""Checks of resource names that are probably slips, and not names that the site has defined."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sgeexpr.codes import lint as codes
from sgeexpr.common.diagnostics import Diagnostic, Fix, Span, note_if
from sgeexpr.conditions import Demands
from sgeexpr.conditions.resources import find_complex
from sgeexpr.model import Configuration, Type
from sgeexpr.model.stock import QUEUE_LIMITS
from sgeexpr.request import ResourceRequest
from sgeexpr.request.typos import is_unit

_OFTEN_ASKED = (*QUEUE_LIMITS, "mem_free", "virtual_free", "mem_total", "hostname", "arch", "num_proc")
_SITE_NAMES = ("h_pmem", "s_pmem", "h_rmem", "s_rmem", "h_gmem", "hostnames")  # in use, and close to those
_SHORTEST_WITH_SLIPS = 6
_NAME = re.compile(r"[A-Za-z_][\w.+-]*", re.ASCII)
_BESIDE_BOOKED_CORES = ("mem_free", "virtual_free")
_SLOTS = "-pe NAME SLOTS"
_PBS = {
    "walltime": "-l h_rt=HOURS:MINUTES:SECONDS",
    "cput": "-l h_cpu=HOURS:MINUTES:SECONDS",
    "pvmem": "-l h_vmem=SIZE",
    **dict.fromkeys(("nodes", "select", "ppn", "ncpus", "procs", "mpiprocs"), _SLOTS),
}
_ALSO_AT_SOME_SITES = re.compile(r"(nodes|ppn|ncpus)=[0-9]+")


def _unknown(demands: Demands) -> Iterator[ResourceRequest]:
    """The requests for resources that are not standard, where no complex list says whether they exist."""
    for condition in demands.resource_conditions:
        if condition.guessed and condition.request:
            yield condition.request


def misspelt_names(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
    for request in _unknown(demands):
        name = request.name
        if name.text in _SITE_NAMES or not _NAME.fullmatch(name.text):
            continue
        if meant := next((known for known in _OFTEN_ASKED if _is_slip(name.text, known)), None):
            fix = Fix(f'did you mean "{meant}"?', name.span, meant)
            yield codes.MISSPELT_RESOURCE(f'"{name}" is no standard resource', name.span, fix)


def _is_slip(name: str, known: str) -> bool:
    """Whether they differ only in case and punctuation, by two swapped letters, or by one letter."""
    if abs(len(name) - len(known)) > 1:
        return False
    if re.sub("[-_.]", "", name.lower()) == known.replace("_", ""):
        return True
    same = next((at for at, letter in enumerate(known) if letter != name[at : at + 1]), len(known))
    ours, theirs = name[same:], known[same:]
    if same < 2:  # `m_mem_free` and `h_vmem` differ from many real names only at the start
        return False
    swapped = ours[1::-1] + ours[2:] == theirs
    one_letter = theirs in (ours[1:], theirs[:1] + ours, theirs[:1] + ours[1:])
    return swapped or (one_letter and len(known) >= _SHORTEST_WITH_SLIPS)


def foreign_names(demands: Demands, configuration: Configuration | None) -> Iterator[Diagnostic]:
    for request in demands.request.resources:
        if (ours := _PBS.get(request.name.text)) and not find_complex(request.name, configuration):
            message = f'"{request.name}" is a resource of PBS and Torque'
            finding = codes.FOREIGN_RESOURCE(message, request.span, f"Grid Engine has {ours}")
            may_be_defined = configuration is None and _ALSO_AT_SOME_SITES.fullmatch(request.word.text)
            yield note_if(may_be_defined, finding)


def cores_by_property(demands: Demands, configuration: Configuration | None) -> Iterator[Diagnostic]:
    may_be_booked = configuration is None and any(name in demands.requested for name in _BESIDE_BOOKED_CORES)
    for condition in demands.hard:
        complex = condition.complex
        if complex.name == "num_proc" and not complex.is_consumable and demands.request.pe is None:
            unless = "unless the site made it a consumable, " if may_be_booked else ""
            message = f"{unless}{condition} chooses the host, and reserves no more than one slot"
            finding = codes.CORES_BY_PROPERTY(message, condition.span, f"ask for cores with {_SLOTS}")
            yield note_if(may_be_booked, finding)


def broken_lists(demands: Demands, configuration: Configuration | None) -> Iterator[Diagnostic]:
    explained = None
    for before, item in pairwise([None, *demands.request.resources]):
        if item is None or find_complex(item.name, configuration):
            continue
        same_list = (
            before and before.span.source is item.span.source and item.span.start - before.span.end == 1
        )
        if finding := _operator(item) or (
            _piece(item, before, configuration) if before and same_list else None
        ):
            yield finding
            explained = item
        elif same_list and before is explained:
            explained = item
        elif not _NAME.fullmatch(item.name.text) and not re.search(r"^-|[$`]|[^ -~]", item.name.text):
            yield codes.BROKEN_LIST(f'"{item.name}" cannot be the name of a resource', item.name.span)


def _operator(item: ResourceRequest) -> Diagnostic | None:
    found = re.fullmatch(r"([\w.-]+)(!=|[<>]=?)(.+)", item.word.text)
    if not found:
        return None
    meant = f"{found[1]}={'!' * (found[2] == '!=')}{found[3]}"
    why = "" if found[2] == "!=" else "; the site's complex list says how it compares"
    fix = Fix(f'write "{meant}"{why}', item.span, meant)
    return codes.BROKEN_LIST(
        f'there is no "{found[2]}": this asks for a resource "{item.name}"', item.span, fix
    )


def _piece(
    item: ResourceRequest, before: ResourceRequest, configuration: Configuration | None
) -> Diagnostic | None:
    """The finding, if `item` seems to be the rest of the value of `before`."""
    if item.value is not None or before.value is None:
        return None
    gap = Span(item.span.source, before.span.end, item.span.start)
    text, value = item.word.text, before.value.text
    complex = find_complex(before.name, configuration)
    if is_unit(item.word, before.word):
        fix = Fix(f"write {value}{text[0].upper()}", gap.to(item.span), text[0].upper())
    elif value.count("[") > value.count("]"):
        fix = Fix("brackets list their characters without commas", gap, "")
    elif value.isdigit() and text[0].isdigit():
        fix = Fix(f"write {value}.{text}", gap, ".")
    elif text[0] in "|&)" or value.endswith(("|", "&", "(", "!")):
        fix = Fix("write the expression without blanks")
    elif complex and complex.type is Type.HOST and _is_sibling(text, value):
        joiner = "&" if value.startswith("!") else "|"
        fix = Fix(f'join the hosts with "{joiner}"', gap, joiner)
    else:
        return None
    cut = "comma" if gap.text == "," else "blank"
    return codes.BROKEN_LIST(
        f'the {cut} ends "{before.word}", and "{text}" is read as a resource', item.span, fix
    )


def _is_sibling(name: str, host: str) -> bool:
    return name[:2] == host[:2] or name.startswith("!") or bool(re.search(r"[0-9]{2}|\*", name))


CHECKS = (misspelt_names, foreign_names, cores_by_property, broken_lists)
