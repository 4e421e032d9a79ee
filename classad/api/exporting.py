"""Ads in the forms that other libraries take: `classad2`'s own objects, and records for a data frame."""

from __future__ import annotations

import importlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from classad.api.ad import ClassAd, ExprTree, as_ads, seconds_since_1970, to_python
from classad.api.bindings import is_real
from classad.api.building import checked_name, node_from
from classad.errors import ClassAdTypeError
from classad.evaluation.evaluate import evaluate_attribute, scope_of
from classad.runtime.scope import ListValue, Result, Scope, guarded
from classad.runtime.values import to_node
from classad.syntax.literals import Value, fold_case
from classad.syntax.nodes import Record
from classad.syntax.unparse import unparse

if TYPE_CHECKING:
    from classad.api.ad import AnyAd, Moment


def to_classad2(ad_or_tree: object) -> Any:
    """A copy of an ad or an expression as an object of HTCondor's `classad2`, which `htcondor2` takes.

    `Value.Undefined` and `Value.Error` become that module's, and a list or a `Pool` becomes a list of copies.
    This raises `ImportError` unless the `htcondor` package, version 25 or later, is installed.
    """
    try:
        classad2 = importlib.import_module("classad2")
    except ImportError as error:
        raise ImportError("to_classad2() needs HTCondor's bindings: pip install 'htcondor>=25'") from error
    if isinstance(ad_or_tree, Value):
        return classad2.Value[ad_or_tree.name]
    if isinstance(ad_or_tree, ExprTree | classad2.ExprTree):
        return classad2.ExprTree(repr(ad_or_tree))
    if isinstance(ad_or_tree, ClassAd | classad2.ClassAd | dict):
        record = node_from(ad_or_tree)
        assert isinstance(record, Record)
        ad = classad2.ClassAd(unparse(record))
        reals = [entry for entry in record.entries.values() if is_real(entry.node)]
        ad.update({entry.name: entry.node.label() for entry in reals})
        return ad
    if isinstance(ad_or_tree, Iterable) and not isinstance(ad_or_tree, str | bytes):
        return list(map(to_classad2, ad_or_tree))
    raise ClassAdTypeError(f"expected a ClassAd or an ExprTree, not {type(ad_or_tree).__name__}")


def records(
    ads: Iterable[AnyAd], attributes: Iterable[str] | None = None, *, now: Moment = None
) -> list[dict[str, Any]]:
    """A dict of plain values for each ad, ready for `pandas.DataFrame`.

    Each attribute is evaluated in its own ad, and `undefined` and `error` become None. A list stays a list,
    and a nested ad becomes its text. A name has one spelling in all the records: the first that is met, or
    the one in `attributes`. With `attributes`, every record has exactly those keys; without, it has those of
    its ad.

    >>> ads = [ClassAd("[START = true; Half = Memory / 2; Memory = 8]"), ClassAd("[Start = false]")]
    >>> records(ads)
    [{'START': True, 'Half': 4, 'Memory': 8}, {'START': False}]
    >>> records(ads, ["start", "Half"])
    [{'start': True, 'Half': 4}, {'start': False, 'Half': None}]
    """
    names = [attributes] if isinstance(attributes, str) else attributes or ()
    spellings = {fold_case(checked_name(name)): name for name in names}
    moment, found = seconds_since_1970(now), []
    for ad in as_ads(ads):
        entries = ad.entries
        if attributes is None:
            spellings |= {key: entries[key].name for key in entries.keys() - spellings.keys()}
        keys = entries if attributes is None else spellings
        found.append({spellings[key]: _plain(evaluate_attribute(key, entries, None, moment)) for key in keys})
    return found


def _plain(value: Result) -> Any:
    if isinstance(value, ListValue):  # its items are evaluated only now, and may pass a limit
        value = guarded(lambda _: list(map(_plain, value)), scope_of({}))
    if isinstance(value, list):
        return value
    if isinstance(value, Scope):
        return unparse(to_node(value))
    return None if isinstance(value, Value) else to_python(value)
