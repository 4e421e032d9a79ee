"""Mistakes in a cluster's own configuration, as `sgeexpr doctor` reports them.

Each module has the checks on one kind of object. `evidence` says what the dump is enough to tell, and where
in it a field stands.
"""

from sgeexpr.cluster import Cluster
from sgeexpr.common.diagnostics import Diagnostic, Severity
from sgeexpr.health import hosts, queues, quotas, resources

__all__ = ["doctor"]

_CHECKS = (*queues.CHECKS, *hosts.CHECKS, *resources.CHECKS, *quotas.CHECKS)


def doctor(cluster: Cluster) -> list[Diagnostic]:
    """Return the mistakes in a cluster's configuration: errors first, then warnings, then notes.

    A check that needs more than the dump shows is left out, so a partial dump gives fewer findings.

    >>> import sgeexpr
    >>> for finding in sgeexpr.doctor(sgeexpr.Cluster.from_dict({"hosts": ["elm"], "pes": {"mpi": {}}})):
    ...     print(finding.code, finding.message)
    SGE610 no queue has the parallel environment mpi in its pe_list
    SGE621 a request for memory reserves nothing on this cluster: no resource for it is consumable
    SGE625 no queue is on elm
    """
    found = (finding for check in _CHECKS for finding in check(cluster))
    return sorted(found, key=lambda finding: (list(Severity).index(finding.severity), finding.code))
