"""Small dumps in the shapes that the real commands print, and a way to compare what is read."""

from sgeexpr import readers
from tests.recorded import CAMPUS

DUMP = CAMPUS / "dump"

QSTAT_HEADER = "queuename                      qtype resv/used/tot. load_avg arch          states\n"
RULE = "-" * 81 + "\n"
_NOT_IN_EVERY_LISTING = dict.fromkeys(("time", "priority", "group", "submitted", "script", "scheduling_info"))


def recorded(name):
    return (DUMP / name).read_text(encoding="utf-8")


def host(name, values="NONE", load="NONE"):
    return (
        f"hostname {name}\nload_scaling NONE\ncomplex_values {values}\nload_values {load}\n"
        "user_lists NONE\nxuser_lists NONE\nprojects NONE\nxprojects NONE\n"
    )


def group(name, members):
    return f"group_name {name}\nhostlist {members}\n"


def queue(name, hostlist, **fields):
    fields = {"seq_no": "0", "slots": "1", **fields}
    fields.setdefault("h_vmem", "INFINITY")
    return f"qname {name}\nhostlist {hostlist}\n" + "".join(f"{key} {text}\n" for key, text in fields.items())


def row(name, state="", used=0):
    return f"{RULE}{name[:30]:<30} BIP   0/{used}/8          0.50     lx-amd64      {state}\n"


def read(*parts):
    return readers.from_text("".join(parts), "dump.txt")


def codes(configuration):
    return [diagnostic.code for diagnostic in configuration.diagnostics]


def by_name(configuration):
    return {str(instance): instance for instance in configuration.instances}


def configured(configuration):
    """All that qconf decides, as plain values."""
    hosts = [configuration.global_host, *configuration.exec_hosts.values()]
    return {
        "complexes": sorted(configuration.complexes),
        "naming": configuration.naming,
        "hosts": [(each.name, each.values, each.access, each.configured) for each in hosts],
        "groups": dict(configuration.host_groups),
        "instances": [(str(each), _queue(each.queue)) for each in configuration.instances],
        "lists": dict(configuration.access_lists),
        "projects": dict(configuration.projects),
        "pes": dict(configuration.pes),
        "quotas": sorted(configuration.quota_sets, key=lambda each: each.name),
    }


def everything(configuration):
    """Also the state, but for times and priorities."""
    hosts = [configuration.global_host, *configuration.exec_hosts.values()]
    return configured(configuration) | {
        "table": dict(configuration.hosts_table) | {"localhost": ""},
        "load": [(each.load, dict(each.left)) for each in hosts],
        "states": [(each.state, each.slots_used, dict(each.left)) for each in configuration.instances],
        "jobs": [job._replace(**_NOT_IN_EVERY_LISTING) for job in configuration.jobs],
        "quota use": configuration.quota_use,
        "missing": configuration.missing,
        "diagnostics": configuration.diagnostics,
    }


def _queue(queue):
    return (
        queue.seq_no,
        queue.qtype,
        queue.pes,
        queue.values,
        queue.limits,
        queue.access,
        queue.load_thresholds,
    )
