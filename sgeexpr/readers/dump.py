"""What the files of a dump say, before it is put together. The formats fill it; `assembly` reads it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from sgeexpr.codes.dumps import CONFLICT
from sgeexpr.common.diagnostics import Diagnostic, Span
from sgeexpr.model import Fact, Job, Kind, QuotaSet, QuotaUse

Reporter = Callable[[Diagnostic], None]

# The fields that change from one moment to the next.
_VOLATILE = frozenset(("load_values", "processors", "delete_time"))


class QconfObject(NamedTuple):
    """One qconf object."""

    fields: Mapping[str, str]
    span: Span | None = None  # of its first line
    whole: bool = True


class QueueRow(NamedTuple):
    """A queue instance in a status listing."""

    name: str
    qtype: str  # letters
    reserved: int
    used: int
    total: int
    state: str
    load: Mapping[str, str]  # of its host, from the columns
    resources: str = ""  # the lines of -F, such as "hc:gpu=2"
    jobs: Sequence[Job] = ()  # each `slot_count` is what the job holds here
    span: Span | None = None  # given if the name may be cut


class HostRow(NamedTuple):
    """A host in qhost's listing."""

    name: str
    load: Mapping[str, str]
    resources: str = ""
    exact_name: bool = True  # plain qhost drops the domain


def is_unfiltered(text: str) -> bool:
    """Whether `-F` was given no list of names, going by values that nobody would ask for."""
    return ":min_cpu_interval=" in text or (":swap_total=" in text and ":arch=" in text)


class NameList(NamedTuple):
    """Lines of one word each, such as `qconf -sql` prints."""

    names: Sequence[str]
    span: Span
    hint: Fact | None  # what the command before it, or the file's name, suggests that it lists


class Dump:
    def __init__(self, name: str) -> None:
        self.name = name
        self.objects: dict[Kind, dict[str, QconfObject]] = {kind: {} for kind in Kind}
        self.quota_sets: dict[str, QuotaSet] = {}
        self.quota_use: list[QuotaUse] = []
        self.user_groups: dict[str, tuple[str, ...]] = {}
        self.bootstrap: dict[str, str] = {}
        self.hosts_table: dict[str, str] = {}
        self.host_aliases: dict[str, str] = {}
        self.name_lists: list[NameList] = []
        self.queue_listings: list[list[QueueRow]] = []
        self.host_rows: list[HostRow] = []
        self.jobs: list[Job] = []  # those not listed under a queue instance
        self.accounting_files: list[str] = []
        self.has_accounting = False
        self.complete: set[Fact] = set()  # known to be given in full, even if there is none
        self.damaged: set[Fact] = set()  # known to be given only in part
        self.diagnostics: list[Diagnostic] = []

    def add(self, kind: Kind, name: str, record: QconfObject) -> None:
        earlier = self.objects[kind].get(name)
        if earlier and kind is not Kind.INSTANCE:
            if not record.whole:
                return
            if earlier.whole and (changed := _differences(earlier.fields, record.fields)):
                message = f'{kind} "{name}" is also at {earlier.span}, with a different {changed[0]}'
                self.report(CONFLICT(message, record.span, "this one is used"))
            if len(load := earlier.fields.get("load_values", "")) > len(record.fields.get("load_values", "")):
                record = record._replace(fields={**record.fields, "load_values": load})  # a spool keeps few
        self.objects[kind][name] = record

    def report(self, diagnostic: Diagnostic, *damaged: Fact) -> None:
        self.diagnostics.append(diagnostic)
        self.damaged.update(damaged)


def _differences(first: Mapping[str, str], second: Mapping[str, str]) -> list[str]:
    def words(text: str) -> list[str]:
        return text.replace(",", " ").lower().split()

    return [
        key
        for key in first
        if key in second and key not in _VOLATILE and words(first[key]) != words(second[key])
    ]
