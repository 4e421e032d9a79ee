"""A real pool's slots, as they would be with no job running."""

from collections.abc import Iterable, Iterator

from classad import ClassAd
from sgeexpr import Cluster
from sgeexpr.conditions.hostnames import canonical_host

_WHOLE = "totalslot"  # TotalSlotCpus is what Cpus was before any job took a share


def emptied(ads: Iterable[ClassAd]) -> Iterator[ClassAd]:
    """Dynamic slots go back to the slots that they were carved from. Other daemons' ads are left out."""
    for ad in ads:
        if "Machine" not in ad or ad.get("MyType", "Machine") not in ("Machine", "Slot"):
            continue
        if ad.get("PartitionableSlot") is True:
            for key in [key for key in ad.entries if key.startswith(_WHOLE)]:
                if (name := key.removeprefix(_WHOLE)) in ad:
                    ad[name] = ad.lookup(key)
        if ad.get("DynamicSlot") is not True:
            yield ad


def host_name(machine: str, cluster: Cluster) -> str:
    """The cluster's name for a machine, which may have a domain where the cluster has none."""
    short = canonical_host(machine.partition(".")[0], cluster)
    is_same = short and ("." not in short or cluster.naming.ignore_fqdn)
    return canonical_host(machine, cluster) or (short if is_same else None) or machine
