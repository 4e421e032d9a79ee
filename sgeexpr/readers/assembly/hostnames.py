"""One name for each host, though a dump mixes short names, full names and aliases."""

from collections.abc import Iterator
from itertools import pairwise

from sgeexpr.model import Kind
from sgeexpr.readers import fields
from sgeexpr.readers.dump import Dump
from sgeexpr.wildcard.hostnames import HostNaming, fold_case

_SHORT = HostNaming(ignore_fqdn=True)


class HostNames:
    """Gives each host one name: the first spelling that is resolved. So the exact sources go first."""

    def __init__(self, dump: Dump) -> None:
        configured = [name for name in dump.objects[Kind.HOST] if name != "global"]
        exact = [
            *configured,
            *(row.name for row in dump.listings.hosts if row.exact_name and row.name != "global"),
        ]
        self.naming = _naming(dump, configured)
        aliases = dump.host_aliases
        self.table = {key: aliases.get(fold_case(name), name) for key, name in dump.hosts_table.items()}
        self.table |= aliases
        self._by_spelling: dict[str, str] = {"global": "global"}
        self._by_normal_form: dict[str, str] = {}
        self._by_short_name: dict[str, list[str]] = {}
        for name in exact:
            if self.naming.normalise(name) not in self._by_normal_form:
                self._add(name)

    def resolve(self, spelling: str) -> str:
        """The name of the host that a spelling stands for. An unknown spelling becomes a new host."""
        if name := self._by_spelling.get(spelling):
            return name
        name = self._find(spelling)
        if name is None:
            canonical = self.table.get(fold_case(spelling), spelling)
            name = self._find(canonical) or self._add(canonical)
        self._by_spelling[spelling] = name
        return name

    def completed(self, start: str) -> str | None:
        """The one known host whose name starts so, for a listing that cut the domain short."""
        short = _SHORT.normalise(start)
        known = {*self._by_short_name.get(short, ()), self.table.get(short, "")}
        matches = [name for name in known if fold_case(name).startswith(fold_case(start))]
        return self.resolve(matches[0]) if len(matches) == 1 else None

    def _find(self, spelling: str) -> str | None:
        if name := self._by_normal_form.get(self.naming.normalise(spelling)):
            return name
        namesakes = self._by_short_name.get(fold_case(spelling), ())
        return namesakes[0] if len(namesakes) == 1 else None

    def _add(self, name: str) -> str:
        self._by_spelling[name] = self._by_normal_form[self.naming.normalise(name)] = name
        self._by_short_name.setdefault(_SHORT.normalise(name), []).append(name)
        return name


def _naming(dump: Dump, configured: list[str]) -> HostNaming:
    if setting := dump.bootstrap.get("ignore_fqdn"):
        ignore_fqdn = fields.is_true(setting)
    else:  # the usual setting, unless the dump shows what it would forbid
        qhost_shows_domains = any("." in row.name and not row.exact_name for row in dump.listings.hosts)
        ignore_fqdn = not (qhost_shows_domains or _has_namesakes({*configured, *_mentioned(dump)}))
    return HostNaming(ignore_fqdn, dump.bootstrap.get("default_domain"))


def _mentioned(dump: Dump) -> Iterator[str]:
    yield from (row.name for row in dump.listings.hosts)
    for record in (*dump.objects[Kind.HOST_GROUP].values(), *dump.objects[Kind.QUEUE].values()):
        yield from (name for name in fields.names(record.fields.get("hostlist", "")) if name[0] != "@")
    instances = [row.name for rows in dump.listings.queues for row in rows]
    instances += (name for each in dump.name_lists for name in each.names)
    yield from (name.partition("@")[2] for name in (*instances, *dump.objects[Kind.INSTANCE]))


def _has_namesakes(hosts: set[str]) -> bool:
    """Whether two hosts differ only in their domains. A name that starts another may merely be cut."""
    return any(
        first.partition(".")[0] == second.partition(".")[0] and not second.startswith(first)
        for first, second in pairwise(sorted(fold_case(name) for name in hosts if "." in name))
    )
