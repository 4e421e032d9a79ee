"""Advance reservations: the list of `qrstat` and the details of `qrstat -ar`, as text or XML."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from sgeexpr.model import Reservation
from sgeexpr.readers import fields
from sgeexpr.readers.dump import Dump
from sgeexpr.readers.fields import iso_time
from sgeexpr.readers.formats.cursor import Cursor

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_TIME = r"[\d/-]{10} [\d:.]++"
_HEADER = re.compile(r"ar-id ++name .*\n(?:-++ *+\n)?")
_ROW = re.compile(
    r" *+(?P<id>\d++) ++(?:(?P<name>\S++) ++)??(?P<owner>\S++) ++(?P<state>[wrxdWE]) ++"
    rf"(?P<start_time>{_TIME}) ++(?P<end_time>{_TIME}).*\n"
)
_DETAILS = re.compile(r"(?:-{20,}+ *+\n)?(id ++\d++ *+\nname\b.*\n(?:[a-z_]++(?: .*)?\n)++)")
_NO_SUCH_RESERVATION = re.compile(r"Following advance reservations do not exist.*\n.*\n")


def read(cursor: Cursor, dump: Dump) -> None:
    """Read the list, or one reservation's details."""
    if cursor.take(_HEADER):
        while row := cursor.take(_ROW):
            dump.listings.reservations.append(_reservation(row.groupdict("")))
    elif found := cursor.take(_DETAILS):
        lines = (line.partition(" ") for line in found[1].splitlines())
        dump.listings.reservations.append(_reservation({label: text.strip() for label, _, text in lines}))
    else:
        cursor.take(_NO_SUCH_RESERVATION)


def read_xml(root: Element, dump: Dump) -> None:
    """Read either form with `-xml`, in which the items of a list are the attributes of elements."""
    for element in root.iterfind("ar_summary"):
        shown = {
            child.tag: (child.text or "").strip()
            or ",".join((item.text or "").strip() or "=".join(item.attrib.values()) for item in child)
            for child in element
        }
        dump.listings.reservations.append(_reservation(shown))


def _reservation(shown: Mapping[str, str]) -> Reservation:
    granted = fields.assignments(shown.get("granted_slots_list") or shown.get("exec_queue_list", ""))
    return Reservation(
        shown.get("id", ""),
        shown.get("name", ""),
        shown.get("owner", ""),
        shown.get("state", ""),
        iso_time(shown.get("start_time", "")),
        iso_time(shown.get("end_time", "")),
        {name: fields.count(slots) for name, slots in granted.items()},
        fields.assignments(shown.get("resource_list", "")),
        next(iter(fields.names(shown.get("granted_parallel_environment", ""))), None),
        fields.names(shown.get("acl_list", "")),
        fields.names(shown.get("xacl_list", "")),
    )
