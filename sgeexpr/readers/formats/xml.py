"""The `-xml` output of qstat and qhost: finding it, parsing it safely, and not parsing it in vain."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from sgeexpr.codes.dumps import CUT_SHORT, SKIPPED, UNREADABLE
from sgeexpr.errors import DumpError
from sgeexpr.model import Fact, Kind
from sgeexpr.model.dialect import OCS, UGE
from sgeexpr.readers.dump import Dump, is_unfiltered
from sgeexpr.readers.formats import qrstat, qstat, xml_details, xml_listings, xml_rows
from sgeexpr.readers.formats.cursor import Cursor

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

# By root element: its reader, and what is not known in full if it breaks off.
_ROOTS: dict[str, tuple[Callable[[Element, Dump], None], tuple[Fact, ...]]] = {
    "job_info": (xml_listings.read_qstat, (Fact.STATES, Fact.USAGE)),
    "qhost": (xml_listings.read_qhost, (Fact.LOAD,)),
    "qquota_result": (xml_listings.read_qquota, ()),
    "detailed_job_info": (xml_details.read_details, ()),
    "message": (xml_details.read_messages, ()),
    "qrstat": (qrstat.read_xml, ()),
}
_OWN_TAGS = {"<JAT_submission_time>": OCS, "<jclass_name": UGE}
_ITEMS = ("Queue-List", "host", "job_list", "element", "ar_summary", "cluster_queue_summary")
_IGNORED_ROOTS = ("unknown_jobs",)
_START = re.compile(
    r" *+(?P<prolog>(?:<\?xml[^>\n]*+>\s*+)?"
    r"(?:<!DOCTYPE[^>\[]{0,500}+(?:\[[^\]]{0,9999}+\]\s*+)?>\s*+|<!--.*?-->\s*+)*+)"
    rf"<(?P<root>{'|'.join((*_ROOTS, *_IGNORED_ROOTS))})\b"
)
_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
MAX_XML_TAGS = 8_000_000
_BULKY = 50_000  # characters


def read(cursor: Cursor, dump: Dump) -> None:
    """Read one XML document."""
    found = cursor.peek(_START)
    if not found:
        return
    start, name = found.end("prolog"), found["root"]
    cursor.position = _end(cursor.text, start, name)
    if "<!ENTITY" in found["prolog"]:
        dump.report(SKIPPED("XML skipped: it declares entities", cursor.line(found.start())))
        return
    text = cursor.text[start : cursor.position]
    if len(text) > 3 * MAX_XML_TAGS and text.count("<") > MAX_XML_TAGS:
        raise DumpError(UNREADABLE(f"the XML has more than {MAX_XML_TAGS} tags", cursor.line(start)))
    known = len(dump.listings.jobs)
    if name in _ROOTS and not (name == "job_info" and len(text) > _BULKY and _read_quickly(text, dump)):
        reader, facts = _ROOTS[name]
        if (root := _parse(cursor, start, dump, facts)) is not None:
            reader(root, dump)
    qstat.note_holds(dump.listings.jobs[known:], cursor, dump)
    dump.layouts.update(dialect for tag, dialect in _OWN_TAGS.items() if tag in text[-_BULKY:])


def _read_quickly(text: str, dump: Dump) -> bool:
    """Read a sound listing of qstat. One with any fault is left to `_parse`, which can say where that is."""
    from xml.etree.ElementTree import fromstring

    with suppress(SyntaxError, IndexError, ValueError):
        rest, rows = xml_rows.take_out(text)
        xml_listings.read_qstat(fromstring(rest), dump, rows)
        return True
    return False


def is_bulky(text: str) -> bool:
    """Whether a file is a large and complete listing, which is best read after the other files."""
    found = len(text) > _BULKY and _START.match(text)
    return bool(found and text[-200:].rstrip().endswith(f"</{found['root']}>"))


def is_redundant(text: str, dump: Dump) -> bool:
    """Whether a listing adds nothing: qconf gave the full names, and text listings gave the same rows."""
    if not (dump.objects[Kind.QUEUE] and dump.objects[Kind.HOST]):
        return False
    full = [rows for rows in dump.listings.queues if rows and is_unfiltered(rows[0].resources)]
    instances = max(map(len, full), default=0)
    if "<qhost" in text[:500]:
        hosts = sum(is_unfiltered(row.resources) for row in dump.listings.hosts)
        reporting = text.count("<resourcevalue name='swap_total'")
        return 0 < reporting <= hosts and text.count("<queue ") <= instances
    jobs = max((sum(len(row.jobs) for row in rows) for rows in full), default=0)
    has_more_jobs = "<full_job_name>" in text or text.count('<job_list state="running"') > jobs
    return 0 < text.count("<Queue-List>") <= instances and not has_more_jobs


def _end(text: str, start: int, root: str) -> int:
    """The offset past the line that closes the root. Depth is counted, since qstat nests `job_info`."""
    depth = 0
    for tag in re.compile(rf"{root}\b[^<>]*+>").finditer(text, start):
        if text.startswith("</", tag.start() - 2):
            depth -= 1
        elif text[tag.start() - 1] == "<" and not tag[0].endswith("/>"):
            depth += 1
        if depth <= 0:
            return text.find("\n", tag.end()) + 1
    return len(text)


def _parse(cursor: Cursor, start: int, dump: Dump, facts: tuple[Fact, ...]) -> Element | None:
    """Parse the XML, keeping what came before any fault. The prolog is left out, so it declares no entity."""
    from xml.etree.ElementTree import ParseError, TreeBuilder, XMLParser

    builder = TreeBuilder()
    document = builder.start("document", {})
    parser = XMLParser(target=builder)
    text = _ILLEGAL.sub("\ufffd", cursor.text[start : cursor.position])
    try:
        parser.feed(text)
        parser.close()
    except ParseError as error:
        lines = text.split("\n", error.position[0] - 1)
        span = cursor.line(start + len(text) - len(lines[-1])) if lines[-1] else cursor.last_line()
        reason = str(error).partition(":")[0]
        dump.report(CUT_SHORT(f"the XML is cut short or broken here ({reason})", span), *facts)
        _drop_unfinished(document)
    return document[0] if len(document) else None


def _drop_unfinished(document: Element) -> None:
    """Remove the last queue instance, host or job of XML that breaks off, since it may lack anything."""
    parent = document
    while len(parent):
        if parent[-1].tag in _ITEMS:
            del parent[-1]
            return
        parent = parent[-1]
