"""Telling which Grid Engine printed a dump."""

from sgeexpr.model import Complexes, Consumable, Kind, Type
from sgeexpr.model.dialect import OCS, OCS_9_0, PRESUMED_SGE, SGE, UGE, Dialect
from sgeexpr.readers.dump import Dump

# Fields that only one dialect has. Univa's go first, as Open Cluster Scheduler has copied others.
_FIELDS = (
    (UGE, Kind.COMPLEX, {"aapre", "affinity", "do_report"}),
    (UGE, Kind.SETTINGS, {"cgroups_params", "default_jc", "lost_job_timeout", "prioritize_preemptees"}),
    (UGE, Kind.HOST, {"license_constraints"}),
    (UGE, Kind.QUEUE, {"d_rt", "jc_list"}),
    (OCS, Kind.PE, {"ign_sreq_on_mhost"}),
    (OCS, Kind.SETTINGS, {"binding_params", "gdi_request_limits", "mail_tag", "topology_file"}),
    (UGE, Kind.PE, {"daemon_forks_slaves"}),
    (SGE, Kind.PE, {"qsort_args"}),
)


def dialect_of(dump: Dump, complexes: Complexes) -> Dialect:
    """The dialect that was named, or else the one whose fields or layouts the dump has."""
    if dump.dialect:
        return dump.dialect
    for dialect, kind, names in _FIELDS:
        if any(not names.isdisjoint(each.fields) for each in dump.objects[kind].values()):
            return _release(dump, complexes) if dialect is OCS else dialect
    if UGE in dump.layouts or complexes.get("m_mem_free"):
        return UGE
    if OCS in dump.layouts or (complexes.get("m_topology") and not complexes.get("m_topology_inuse")):
        return OCS
    if any(each.type is Type.RSMAP or each.consumable is Consumable.PER_HOST for each in complexes):
        return UGE  # of the two that have these, the one whose doubts reject nothing
    return PRESUMED_SGE


def _release(dump: Dump, complexes: Complexes) -> Dialect:
    """Open Cluster Scheduler 9.1 has other options for core binding than 9.0, and a setting for them."""
    has_setting = any("binding_params" in each.fields for each in dump.objects[Kind.SETTINGS].values())
    return OCS_9_0 if complexes.get("m_topology_inuse") and not has_setting else OCS
