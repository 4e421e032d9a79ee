"""The complexes of a fresh installation, assumed where a site's own list is not given."""

from sgeexpr.model.complexes import Complex, Complexes, Consumable, Relop, Requestable, Type

_SIZE_LIMITS = [f"{kind}_{of}" for of in ("fsize", "data", "stack", "core", "rss", "vmem") for kind in "sh"]
_TIME_LIMITS = ["s_rt", "h_rt", "s_cpu", "h_cpu"]

# Fields of a queue's configuration that are offers too.
QUEUE_LIMITS = (*_TIME_LIMITS, *_SIZE_LIMITS)
QUEUE_OFFERS = ("qname", "tmpdir", "seq_no", "rerun", "calendar", *QUEUE_LIMITS, "min_cpu_interval", "slots")

# Load values that never change. Only these count when Grid Engine imagines an empty cluster.
STATIC_LOAD = frozenset(
    (
        "arch",
        "num_proc",
        "mem_total",
        "swap_total",
        "virtual_total",
        "m_socket",
        "m_core",
        "m_thread",
        "m_topology",
    )
)
CHANGING_LOAD = frozenset(
    (
        *(f"{of}_{part}" for of in ("mem", "swap", "virtual") for part in ("free", "used")),
        *(f"{per}load_{span}" for per in ("", "np_") for span in ("avg", "short", "medium", "long")),
        "cpu",
        "m_topology_inuse",
    )
)


def _entries(type: Type, relop: str, requestable: str, **shortcuts: str) -> list[Complex]:
    default = "NONE" if type.is_text else "0:0:0" if type is Type.TIME else "0"
    return [
        Complex(name, shortcut, type, Relop(relop), Requestable(requestable), default=default)
        for name, shortcut in shortcuts.items()
    ]


_ENTRIES = [
    Complex("slots", "s", Type.INT, Relop.LE, Requestable.YES, Consumable.PER_SLOT, "1", "1000"),
    *_entries(Type.HOST, "==", "YES", hostname="h"),
    *_entries(Type.STRING, "==", "YES", arch="a", calendar="c", qname="q"),
    *_entries(Type.STRING, "==", "YES", m_topology="topo", m_topology_inuse="utopo"),
    *_entries(Type.STRING, "==", "NO", tmpdir="tmp"),
    *_entries(Type.BOOL, "==", "YES", display_win_gui="dwg"),
    *_entries(Type.BOOL, "==", "NO", rerun="re"),
    *_entries(Type.INT, "==", "YES", num_proc="p"),
    *_entries(Type.INT, "==", "NO", seq_no="seq"),
    *_entries(Type.INT, "<=", "YES", m_core="core", m_socket="socket", m_thread="thread"),
    *_entries(Type.DOUBLE, ">=", "YES", cpu="cpu"),
    *_entries(Type.DOUBLE, ">=", "NO", load_avg="la", load_short="ls", load_medium="lm", load_long="ll"),
    *_entries(Type.DOUBLE, ">=", "NO", np_load_avg="nla", np_load_short="nls"),
    *_entries(Type.DOUBLE, ">=", "NO", np_load_medium="nlm", np_load_long="nll"),
    *_entries(Type.TIME, "<=", "YES", **{name: name for name in _TIME_LIMITS}),
    *_entries(Type.TIME, "<=", "NO", min_cpu_interval="mci"),
    *_entries(Type.MEMORY, "<=", "YES", **{name: name for name in _SIZE_LIMITS}),
    *_entries(Type.MEMORY, "<=", "YES", mem_free="mf", swap_free="sf", virtual_free="vf"),
    *_entries(Type.MEMORY, "<=", "YES", mem_total="mt", swap_total="st", virtual_total="vt"),
    *_entries(Type.MEMORY, ">=", "YES", mem_used="mu", swap_used="su", virtual_used="vu"),
    *_entries(Type.MEMORY, ">=", "YES", swap_rate="sr", swap_rsvd="srsv"),
]
STOCK = Complexes(sorted(_ENTRIES))
