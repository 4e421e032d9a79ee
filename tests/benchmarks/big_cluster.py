"""The configuration of a seeded cluster of any size, written as a folder for with-cell or as a dump of one.

Every host is in all.q, long.q and short.q, and in one of the groups @rack0, @rack1, ... of 40 hosts each.
"""

import random
from pathlib import Path
from typing import NamedTuple

from tests.recorded import CAMPUS

RACK_SIZE = 40
SYSTEMS = ["rh_7.9", "rh_8.6", "rh_9.2", "suse_15", "ubuntu_22.04", "rocky_9.2"]
QUEUES = {"all.q": ("10", "48:00:00"), "long.q": ("30", "336:00:00"), "short.q": ("20", "01:00:00")}
GLOBAL_VALUES = {"matlab": "50", "site": "main"}
BOOTSTRAP = "default_domain none\nignore_fqdn true\n"


class Host(NamedTuple):
    name: str
    values: dict
    load: dict


def hosts(count, seed=0):
    rng = random.Random(seed)
    return [_host(number, rng) for number in range(count)]


def _host(number, rng):
    cores = rng.choice([16, 32, 48, 64])
    memory = cores * rng.choice([2, 4, 8]) * 1024
    values = {
        "slots": cores,
        "h_vmem": f"{memory - rng.randrange(1024, 4096)}M",
        "scratch": f"{rng.randrange(100, 2000)}G",
        "os": rng.choice(SYSTEMS),
        "rack": f"r{number // RACK_SIZE}",
        "clock": rng.choice([2.2, 2.6, 3.0]),
        "generation": rng.randrange(2, 7),
    }
    if rng.random() < 0.2:
        values |= {"gpu": rng.choice([1, 2, 4, 8]), "gpu_model": rng.choice(["T4", "V100", "A100-80GB"])}
    busy, used = rng.random(), rng.randrange(memory)
    load = {"arch": rng.choice(["lx-amd64"] * 9 + ["lx-arm64"]), "num_proc": cores}
    load |= {"m_socket": 2, "m_core": cores, "m_thread": cores}
    sizes = {"mem_total": memory, "swap_total": 4096, "virtual_total": memory + 4096, "mem_used": used}
    sizes |= {"mem_free": memory - used, "swap_free": 4096, "virtual_free": memory - used + 4096}
    load |= {name: f"{size:f}M" for name, size in sizes.items()}
    load |= {"load_avg": f"{busy * cores:f}", "np_load_avg": f"{busy:f}", "cpu": f"{busy * 100:f}"}
    return Host(f"node{number:05}.example.org", values, load)


def write_cell(folder, count=2000, seed=0):
    """For `with-cell FOLDER -- COMMAND`."""
    all_hosts = hosts(count, seed)
    names = ["head.example.org", *(host.name for host in all_hosts)]
    files = {
        "hosts": "".join(f"{name} {name.partition('.')[0]}\n" for name in names),
        "load": "".join(f"{h.name}:{key}:{value}\n" for h in all_hosts for key, value in h.load.items()),
        "bootstrap": BOOTSTRAP,
        **{name: _campus(name) for name in ("complexes", "users", "pes/smp")},
        "exechosts/global": _host_text("global", GLOBAL_VALUES),
        **{f"exechosts/{host.name}": _host_text(host.name, host.values) for host in all_hosts},
        **{f"hostgroups/{n:05}": text for n, text in enumerate(_groups(all_hosts).values())},
        **{f"queues/{name}": _text(_queue(name)) for name in QUEUES},
    }
    return write_files(folder, files)


def write_dump(folder, count=2000, seed=0):
    """The configuration, with one file for each object, as dump.sh saves them."""
    all_hosts = hosts(count, seed)
    files = {
        "bootstrap.txt": BOOTSTRAP,
        "hosts.txt": "".join(
            f"127.1.{n // 250}.{n % 250 + 1} {host.name} {host.name.partition('.')[0]}\n"
            for n, host in enumerate(all_hosts)
        ),
        **{name: _campus(f"dump/{name}") for name in ("qconf-sc.txt", "qconf-sp/smp.txt", "qconf-sconf.txt")},
        "qconf-se/global.txt": _host_text("global", GLOBAL_VALUES),
        **{f"qconf-se/{host.name}.txt": _host_text(*host) for host in all_hosts},
        **{f"qconf-shgrp/{name}.txt": text for name, text in _groups(all_hosts).items()},
        **{f"qconf-sq/{name}.txt": _text(_queue(name)) for name in QUEUES},
        "qconf-sel.txt": "".join(f"{host.name}\n" for host in all_hosts),
        **dict.fromkeys(("qconf-sul.txt", "qconf-sprjl.txt"), ""),
    }
    return write_files(folder, files)


def write_files(folder, files):
    for name, text in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return Path(folder)


def _campus(name):
    return (CAMPUS / name).read_text(encoding="utf-8")


def _text(fields):
    return "".join(f"{key:<22}{value}\n" for key, value in fields.items())


def _host_text(name, values, load=None):
    def pairs(mapping):
        items = [f"{key}={value}" for key, value in mapping.items()]
        rows = [",".join(items[start : start + 3]) for start in range(0, len(items), 3)]
        return (", \\\n" + " " * 22).join(rows) if load else ",".join(items)

    fields = {"hostname": name, "load_scaling": "NONE", "complex_values": pairs(values)}
    if load:
        fields |= {"load_values": pairs(load), "processors": load["num_proc"]}
    empty = ("user_lists", "xuser_lists", "projects", "xprojects", "usage_scaling", "report_variables")
    return _text(fields | dict.fromkeys(empty, "NONE"))


def _groups(all_hosts):
    members = {
        f"@rack{start // RACK_SIZE}": [host.name for host in all_hosts[start : start + RACK_SIZE]]
        for start in range(0, len(all_hosts), RACK_SIZE)
    }
    members["@allhosts"] = list(members)
    return {name: f"group_name {name}\nhostlist {' '.join(names)}\n" for name, names in members.items()}


_TEMPLATE = dict(line.split(None, 1) for line in _campus("queues/highmem.q").splitlines())


def _queue(name):
    seq_no, h_rt = QUEUES[name]
    own = {"qname": name, "hostlist": "@allhosts", "seq_no": seq_no, "slots": "64", "h_rt": h_rt}
    return _TEMPLATE | own | {"pe_list": "smp", "complex_values": "NONE", "user_lists": "NONE"}
