"""Plain host names, looked up in the dump as Grid Engine would look them up in its resolver."""

from sgeexpr.model import Configuration
from sgeexpr.wildcard.hostnames import fold_case


def canonical_host(name: str, configuration: Configuration) -> str | None:
    """The host's full name, or None if the dump does not know it."""
    if name in configuration.exec_hosts:
        return name
    folded = fold_case(name)
    if folded in configuration.hosts_table:
        return configuration.hosts_table[folded]
    by_name = {fold_case(host): host for host in configuration.exec_hosts}
    if folded in by_name:
        return by_name[folded]
    # A table that lists the host would list its short name too, if that resolved.
    unlisted = (host for key, host in by_name.items() if key not in configuration.hosts_table)
    namesakes = [host for host in unlisted if fold_case(host).partition(".")[0] == folded]
    return namesakes[0] if len(namesakes) == 1 else None


def known_host_names(configuration: Configuration) -> list[str]:
    return [name for host in configuration.exec_hosts for name in (host, host.partition(".")[0])]
