"""List the ads that meet a constraint, with the options of condor_status.

Each FILE holds ads in any format, perhaps compressed; or it is a submit file or a configuration.
Expressions are in old syntax, as on HTCondor's command lines. Options may be shortened, as in -const.
The exit status is 1 if no ad is listed.
"""

from __future__ import annotations

import json
import re
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from operator import itemgetter
from typing import Any, TypeVar

from classad.api.ad import ClassAd
from classad.api.parsing import read_ads, write_ads
from classad.cli.common import add_now, bare_words
from classad.errors import ClassAdParseError, ClassAdValueError
from classad.evaluation.closures import compile_tree
from classad.evaluation.evaluate import evaluate, evaluate_attribute
from classad.formats.registry import FORMATS
from classad.identity import is_daemon
from classad.listing import compact, fields, tables, totals
from classad.loading import open_ads
from classad.runtime.operators import truth
from classad.runtime.scope import Plan
from classad.syntax.literals import UNDEFINED, fold_case
from classad.syntax.nodes import Attribute, Entries, Node
from classad.syntax.parser import parse
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.common.output import FINDING, FINE, remark, show_data

T = TypeVar("T")

EXAMPLE = """
classad query slots.ads -constraint 'Memory >= 4096 && State == "Unclaimed"'
classad query jobs.ads -af:jh Owner RequestMemory 'time() - QDate'
condor_status -long | classad query - -json -attributes Name,Cpus -limit 5
"""

# Each of HTCondor's options, and the shortest that it may be cut to.
_SHORTEST = {
    "-constraint": "-con",
    "-long": "-l",
    "-limit": "-lim",
    "-attributes": "-at",
    "-ads": "-ads",
    "-autoformat": "-auto",
    "-format": "-f",
    "-sort": "-so",
    "-xml": "-x",
    "-json": "-js",
    "-avail": "-av",
    "-totals": "-t",
    "-compact": "-com",
}
_TAKES_A_VALUE = ("-constraint", "-limit", "-attributes", "-sort", "-ads", "--now", "--format")
_DEFAULT_ORDER = ("machine", "name")
_AVAILABLE = 'State == "Unclaimed" && Cpus > 0'


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help='"-" is standard input')
    add(
        "-ads",
        action="append",
        default=[],
        metavar="FILE",
        help="another way to name a FILE; -ads:json and so on also name its format",
    )
    add("-constraint", action="append", default=[], metavar="EXPR", help="only ads for which this is true")
    add("-avail", dest="constraint", action="append_const", const=_AVAILABLE, help="only slots that are free")
    add("-limit", type=int, default=0, metavar="N", help="stop reading after N ads that meet the constraints")
    add(
        "-sort",
        action="append",
        default=[],
        metavar="EXPR",
        help='order by this, not by Machine and Name; "no" keeps the order read, and prints while reading',
    )
    add(
        "-af",
        "-autoformat",
        nargs="+",
        metavar="EXPR",
        help="print these values. Modifiers follow a colon, as in -af:h, and are: h headings, l labels,"
        " j job id, V quoted strings, r unevaluated, t tabs, ',' commas, n a line each, g a gap between ads",
    )
    add("-format", dest="af", nargs=2, metavar=("FORMAT", "EXPR"), help="print a value as printf would")
    add(
        "-long",
        dest="form",
        action="store_const",
        const="long",
        help="print whole ads; also -long:new and so on",
    )
    add("-json", dest="form", action="store_const", const="json", help="print whole ads as JSON")
    add("-xml", dest="form", action="store_const", const="xml", help="print whole ads as XML")
    add("-total", "-totals", action="store_true", help="print only how many slots or jobs are in each state")
    add("-compact", action="store_true", help="print one line for each machine, and the totals")
    add(
        "-attributes",
        action="append",
        default=[],
        metavar="A,B",
        help="with -long, -json or -xml, print only these attributes",
    )
    add(
        "--format",
        choices=("text", *FORMATS),
        default="text",
        help="print whole ads in this format or, with -af, the values as json or jsonl",
    )
    add_now(parser)


class _Scanned:
    """What argparse cannot read: the options with a colon, and those whose order matters."""

    def __init__(self) -> None:
        self.fields: list[fields.Field] = []
        self.separators = fields.Separators()
        self.form: str | None = None
        self.input_format: str | None = None

    def add_autoformat(self, modifiers: str, texts: list[str]) -> None:
        if not texts or not set(modifiers) <= set(fields.MODIFIERS):
            raise ClassAdValueError(
                f"-af takes one or more expressions, and modifiers out of {fields.MODIFIERS!r}"
            )
        self.fields += [fields.JobField(modifiers)] if "j" in modifiers else []
        self.fields += [_parsed("-af", fields.Field, text, modifiers) for text in texts]
        self.separators = fields.Separators.of(modifiers)


def split(words: list[str]) -> tuple[list[str], _Scanned]:
    scanned, rest = _Scanned(), []
    pending = words[::-1]
    while pending:
        word = pending.pop()
        option, detail, attached = re.split("([:=]|$)", word, maxsplit=1)
        option = _in_full(option)
        if option in ("-af", "-autoformat"):
            texts = []
            while pending and not pending[-1].startswith("-"):
                texts.append(pending.pop())
            scanned.add_autoformat(attached, texts)
        elif option == "-format" and len(pending) >= 2:
            scanned.fields.append(_parsed("-format", fields.PrintfField, pending.pop(), pending.pop()))
        elif option == "-long" and detail == ":":
            scanned.form = _format_named(word, attached)
        elif option == "-ads" and detail == ":":
            scanned.input_format = None if attached == "auto" else _format_named(word, attached)
            pending.append(option)
        elif option in _TAKES_A_VALUE and not detail and pending:
            rest.append(f"{option}={pending.pop()}")
        else:
            rest.append(option + detail + attached)
    return rest, scanned


def _in_full(word: str) -> str:
    if word.startswith("--") and word != "--format" and word[1:] in (*_SHORTEST, "-af", "-total"):
        word = word[1:]  # HTCondor takes two dashes as well
    options = (option for option, shortest in _SHORTEST.items() if word.startswith(shortest))
    return next((option for option in options if option.startswith(word)), word)


def _format_named(word: str, name: str) -> str:
    if name not in FORMATS:
        raise ClassAdValueError(f"{word}: the format is one of {', '.join(FORMATS)}")
    return name


def _parsed(option: str, read: Callable[..., T], *arguments: Any) -> T:
    try:
        return read(*arguments)
    except ClassAdParseError as error:
        raise error.within(option) from None


def _plans(option: str, texts: list[str]) -> list[Plan]:
    return [compile_tree(_parsed(option, lambda text: parse(text, old=True), text)) for text in texts]


def run(args: Namespace) -> int:
    if not args.files and not args.ads:
        args.parser.error('name a file of ads, or "-" for standard input; put it before -af')
    if args.total and args.format != "text":
        args.parser.error("-total prints only text: use -af with --format for the values")
    selection = _Selection(args)
    for text in _texts(selection, args):
        show_data(text, end="")
    if selection.unsortable:
        remark(f"left out, as -sort gives undefined: {counted(selection.unsortable, 'ad')}")
    if selection.daemons:
        remark(f"left out, as not slots: {counted(selection.daemons, 'daemon ad')}")
    trees = [tree for field in args.scanned.fields for tree in field.trees()]
    trees += [] if selection.listed else [plan.node for plan in selection.constraints]
    for note in dict.fromkeys(note for tree in trees for note in bare_words(tree, selection.example)):
        remark(f"note: {note}")
    return FINE if selection.listed else FINDING


class _Selection:
    """The ads asked for. Only what is to be printed of each is kept, and only if it must be sorted."""

    def __init__(self, args: Namespace) -> None:
        self.now: int = int(time.time()) if args.now is None else args.now
        self.listed = self.unsortable = self.daemons = 0
        self.example: Entries = {}  # the last ad read
        self._args = args
        self.constraints = _plans("-constraint", args.constraint + [compact.CONSTRAINT] * args.compact)
        self._keys = None if "no" in map(fold_case, args.sort) else _plans("-sort", args.sort)

    def each(self, render: Callable[[Entries], T], reads: list[Node] | None = None) -> Iterable[T]:
        """What `render` makes of each ad. Reading is quicker if it is known which expressions it `reads`."""
        if reads is not None:
            plans = (*self.constraints, *(self._keys or ()))
            reads = [*reads, *[plan.node for plan in plans], *map(Attribute, (*_DEFAULT_ORDER, "MyType"))]
        ads = islice(self._chosen(reads), self._args.limit if 0 < self._args.limit < 2**62 else None)
        if self._keys is None:
            return map(render, ads)
        return map(itemgetter(1), sorted([(self._key(ad), render(ad)) for ad in ads], key=itemgetter(0)))

    def _read(self, path: str, reads: list[Node] | None) -> Iterator[ClassAd]:
        if self._args.scanned.input_format:
            return read_ads(path, self._args.scanned.input_format)
        return open_ads(path, None, metronome=False, warn=remark, only_for=reads)[1]

    def _chosen(self, reads: list[Node] | None) -> Iterator[Entries]:
        now = self.now
        for path in (*self._args.files, *self._args.ads):
            ad = None
            for ad in self._read(path, reads):
                entries = self.example = ad.entries
                if (self._args.total or self._args.compact) and is_daemon(entries):
                    self.daemons += 1
                    continue
                if not all(truth(evaluate(plan, entries, None, now)) is True for plan in self.constraints):
                    continue
                if self._keys and any(evaluate(key, entries, None, now) is UNDEFINED for key in self._keys):
                    self.unsortable += 1
                else:
                    self.listed += 1
                    yield entries
            if ad is None:
                remark(f"{path}: there are no ads")

    def _key(self, ad: Entries) -> list[Any]:
        if self._keys:
            return [fields.sort_key(evaluate(key, ad, None, self.now)) for key in self._keys]
        return [fields.natural_key(fields.display(evaluate_attribute(key, ad))) for key in _DEFAULT_ORDER]


def _texts(selection: _Selection, args: Namespace) -> Iterable[str]:
    chosen, now = args.scanned.fields, selection.now
    form = args.scanned.form or args.form
    reads: list[Node] = [tree for field in chosen for tree in field.trees()]
    if chosen and not form and args.format in ("json", "jsonl"):
        return _json_records(selection.each(lambda ad: _record(chosen, ad, now), reads), args.format)
    if args.format != "text":
        texts = _whole_ads(selection, args.format, args.attributes)
        return chain([next(texts, "[]\n" if args.format == "json" else "")], texts)
    if form or (args.attributes and not chosen):
        return _whole_ads(selection, form or "long", args.attributes)
    if chosen:
        rows = selection.each(lambda ad: [field.cell(ad, now) for field in chosen], reads)
        return fields.lines(chosen, args.scanned.separators, rows)
    if args.total:
        return totals.totals(selection.each(totals.tally, list(map(Attribute, totals.READS))))
    if args.compact:
        return compact.lines(selection.each(lambda ad: compact.slot(ad, now), compact.READS))
    reads = list(map(Attribute, tables.SUMMARY_READS))
    return tables.tables(selection.each(lambda ad: tables.summary(ad, now), reads))


def _whole_ads(selection: _Selection, form: str, attributes: list[str]) -> Iterator[str]:
    keys = fold_case(" ".join(attributes)).replace(",", " ").split()
    if keys:
        ads = selection.each(
            lambda ad: {key: ad[key] for key in keys if key in ad}, list(map(Attribute, keys))
        )
    else:
        ads = selection.each(lambda ad: ad)
    return write_ads(map(ClassAd.from_entries, ads), form)


def _record(chosen: list[fields.Field], ad: Entries, now: int) -> dict[str, object]:
    return {field.name: fields.to_json(field.shown(ad, now)) for field in chosen}


def _json_records(records: Iterable[dict[str, object]], format: str) -> Iterable[str]:
    if format == "jsonl":
        return (json.dumps(record) + "\n" for record in records)
    return [json.dumps(list(records), indent=2) + "\n"]
