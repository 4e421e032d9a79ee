"""The global host and the execution hosts."""

from sgeexpr.model import Host, Kind
from sgeexpr.model.stock import STATIC_LOAD
from sgeexpr.readers import fields
from sgeexpr.readers.assembly.complexes import ValueChecker
from sgeexpr.readers.assembly.hostnames import HostNames
from sgeexpr.readers.assembly.status import Shown, Status
from sgeexpr.readers.dump import Dump, QconfObject, is_unfiltered

_NOT_GIVEN = QconfObject({}, whole=False)


def build_hosts(
    dump: Dump, names: HostNames, status: Status, checker: ValueChecker
) -> tuple[Host, dict[str, Host]]:
    """Make the global host, and the execution hosts in qhost's order."""
    records = {
        names.resolve(name): each for name, each in dump.objects[Kind.HOST].items() if name != "template"
    }
    hosts = {
        name: _host(name, records.get(name, _NOT_GIVEN), status, checker)
        for name in sorted({*records, *status.hosts} - {"global"})
    }
    return _host("global", records.get("global", _NOT_GIVEN), status, checker), hosts


def _host(name: str, record: QconfObject, status: Status, checker: ValueChecker) -> Host:
    level, own = "g" if name == "global" else "h", status.texts.get(name, [])
    # The lines of every host repeat the global values, unless the host's own hide them.
    texts = status.all_texts() if name == "global" and not own else own
    left = Shown(texts, f"{level}c")
    configured = record.fields.get("complex_values", "")
    values = checker.checked(fields.assignments(configured), record)
    if not record.whole:
        values = {**Shown(texts, f"{level}f"), **values}
    load = fields.comma_assignments(record.fields.get("load_values", ""))
    scaling = fields.assignments(record.fields.get("load_scaling", ""))
    if STATIC_LOAD.issuperset(load):  # a spooled host has no others
        shown = Shown(own if "load_values" in record.fields else texts, f"{level}[lL]")
        # A column shows a configured value too, which is then no load value.
        columns = {key: text for key, text in status.columns(name).items() if key not in values}
        if name not in status.unscaled:
            scaling = {key: factor for key, factor in scaling.items() if key in load or key not in shown}
        load = {**columns, **shown, **load}
    return Host(
        name,
        load_scaling=scaling,
        resource_ids=fields.resource_ids(configured),
        values=values,
        load=load,
        left=left,
        access=fields.access(record.fields),
        configured=record.whole,
        complete=record.whole or any(map(is_unfiltered, status.all_texts() if name == "global" else own)),
    )
