"""Plain host names, looked up in the dump as Grid Engine would look them up in its resolver."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from sgeexpr.model import Configuration
from sgeexpr.wildcard.hostnames import fold_case


def canonical_host(name: str, configuration: Configuration) -> str | None:
    """The host's full name, or None if the dump does not know it."""
    if name in configuration.exec_hosts:
        return name
    folded = fold_case(name)
    if folded in configuration.hosts_table:
        return configuration.hosts_table[folded]
    return _unlisted_hosts(configuration).get(folded)


@lru_cache(maxsize=4)
def _unlisted_hosts(configuration: Configuration) -> Mapping[str, str]:
    """By folded name, and by short name if no other has it. A table that lists a host has all its names."""
    hosts = {fold_case(host): host for host in configuration.exec_hosts}
    unlisted = {name: host for name, host in hosts.items() if name not in configuration.hosts_table}
    namesakes = Counter(name.partition(".")[0] for name in unlisted)
    by_short_name = {name.partition(".")[0]: host for name, host in unlisted.items()}
    return {short: host for short, host in by_short_name.items() if namesakes[short] == 1} | unlisted


def known_host_names(configuration: Configuration) -> list[str]:
    return [name for host in configuration.exec_hosts for name in (host, host.partition(".")[0])]
