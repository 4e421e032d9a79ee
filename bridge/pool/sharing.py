"""Dividing the hosts' settings among files, so that what many hosts share is written once."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

Settings = dict[str, str]  # the text of each setting, by its name

_FEWEST_SETTINGS = 3  # that are worth a file for hosts that are merely alike


class Sharing:
    """Hands out settings to files, in the order in which a host reads them. A later file overrides."""

    def __init__(self, wanted: Mapping[str, Settings]) -> None:
        self._wanted = wanted  # by host
        self._given: dict[str, Settings] = {host: {} for host in wanted}

    def usual(self, hosts: Sequence[str], share: float, names: Iterable[str] | None = None) -> Settings:
        """Take each setting that all these hosts have, with the value that at least a `share` of them want.

        A setting is passed over unless it leaves more of the hosts with their values than earlier files do.
        """
        shared = {}
        for name in self._wanted[hosts[0]] if names is None else names:
            if all(name in self._wanted[host] for host in hosts):
                ((value, count),) = Counter(self._wanted[host][name] for host in hosts).most_common(1)
                served = sum(self._given[host].get(name) == self._wanted[host][name] for host in hosts)
                if count > served and count >= share * len(hosts):
                    shared[name] = value
        return self._give(shared, hosts)

    def defaults(self, hosts: Sequence[str], values: Collection[str]) -> Settings:
        """Take each setting that all these hosts have, and that some leave at one of these values."""
        found = {
            name: value for host in hosts for name, value in self._wanted[host].items() if value in values
        }
        shared = {name: found[name] for name in found if all(name in self._wanted[host] for host in hosts)}
        return self._give(shared, list(self._wanted))

    def of_like_hosts(self) -> dict[tuple[str, ...], Settings]:
        """Take what is left wherever the same hosts share several settings."""
        hosts_by_setting: dict[tuple[str, str], list[str]] = {}
        for host in self._wanted:
            for setting in self.rest(host).items():
                hosts_by_setting.setdefault(setting, []).append(host)
        shared: dict[tuple[str, ...], Settings] = {}
        for (name, value), hosts in hosts_by_setting.items():
            shared.setdefault(tuple(hosts), {})[name] = value
        return {
            hosts: self._give(settings, hosts)
            for hosts, settings in shared.items()
            if len(hosts) > 1 and len(settings) >= _FEWEST_SETTINGS
        }

    def rest(self, host: str) -> Settings:
        """The settings that a host does not get from any file so far."""
        return {
            name: value for name, value in self._wanted[host].items() if self._given[host].get(name) != value
        }

    def _give(self, settings: Settings, hosts: Sequence[str]) -> Settings:
        for host in hosts:
            self._given[host] |= settings
        return settings
