"""The Grid Engines in use, and everything in which their rules differ."""

from dataclasses import dataclass, replace

from sgeexpr.model.stock import STATIC_LOAD
from sgeexpr.values import format_number


@dataclass(frozen=True, eq=False, repr=False)
class Dialect:
    """One kind of Grid Engine. It compares equal to its name: "sge", "ocs" or "uge".

    The rest of the package reads these fields, and never tests the name. Which dialect has which submit
    option is in the table of options.

    >>> import sgeexpr
    >>> dialect = sgeexpr.Cluster.example().dialect
    >>> dialect == "sge", dialect.title, dialect.has_scopes
    (True, 'Son of Grid Engine 8.1.9', False)
    """

    name: str
    title: str
    # False if its rules were only read about, or if a dump is only taken to be of this kind. What it may
    # refuse then draws a note, and no rejection.
    is_certain: bool = True
    # It stands for all dialects, where there is no dump. What only some of them take draws a note.
    is_union: bool = False

    # What a request may hold.
    has_scopes: bool = False  # -scope and -par; beside -masterq, -q is for the slave tasks only
    has_terabytes: bool = True  # the units t and T
    has_sync_letters: bool = False  # -sync takes r and x, to wait for the start and for the end
    has_free_names: bool = False  # the name of a job or an account may hold blanks and any letter
    has_days: bool = False  # a time may have four fields, as scripts for some sites do; it is read as days
    has_pe_brackets: bool = True  # [...] in the pattern of -pe
    has_resource_ids: bool = False  # an RSMAP request may say which ids it wants, as in gpu=1(gpu0)

    # Whether qstat and qhost have wider columns, ISO dates, times with days, and whole numbers as such.
    has_wide_listings: bool = False
    # The options that this release has and the rest of its kind lack, or the other way round.
    odd_options: frozenset[str] = frozenset()

    # The load values that `qsub -w v` and qselect see.
    verified_load: frozenset[str] = STATIC_LOAD

    # Faults that decide where a job runs. All but the first are about parallel jobs.
    forgets_consumable_limits: bool = False  # a queue's limit that is consumable is unknown with no capacity
    bars_unrequestable_defaults: bool = False  # such a default counts as a request, which is then refused
    bars_limited_requests: bool = False  # under a quota on what is no consumable, any request for it fails
    overflows_slot_counts: bool = False  # room for 2**31 slots counts as none
    binds_slaves_by_job_limits: bool = False  # a queue's limit on a JOB consumable holds for every task
    misses_job_capacities: bool = False  # verification tests a JOB consumable at one level only
    misses_global_capacities: bool = False  # for the master task, verification lets a host's offer override
    verifies_at_random: bool = False  # under $fill_up and $round_robin it takes the hosts in no fixed order
    remembers_quota_mismatches: bool = False  # the first queue that is tested under a quota answers for all
    counts_master_requests_twice: bool = False  # all but the first of the master's requests at a level
    books_defaults_for_scopes: bool = False  # a job holds the default in place of a master or slave request

    @staticmethod
    def named(name: "str | Dialect") -> "Dialect":
        """Return the dialect of that name. Raises `ValueError` for an unknown name."""
        if isinstance(name, Dialect):
            return name
        if name not in NAMES:
            raise ValueError(f"the dialect is one of {', '.join(NAMES)}, not {name!r}")
        return DIALECTS[NAMES.index(name)]

    def spell(self, number: float, type: str) -> str:
        """Write a number as a value that this dialect takes for a complex of that type."""
        text = format_number(number, type)
        if self.has_terabytes or text[-1] not in "tT":
            return text
        return format_number(number / 2**30, "DOUBLE") + "G"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str | Dialect) and self.name == str(other)

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Dialect {self.name}: {self.title}>"


SGE = Dialect(
    "sge",
    "Son of Grid Engine 8.1.9",
    bars_unrequestable_defaults=True,
    bars_limited_requests=True,
    overflows_slot_counts=True,
    binds_slaves_by_job_limits=True,
    misses_job_capacities=True,
    verifies_at_random=True,
)
OCS = Dialect(
    "ocs",
    "Open Cluster Scheduler 9",
    has_scopes=True,
    has_sync_letters=True,
    has_free_names=True,
    has_terabytes=False,
    has_pe_brackets=False,
    has_wide_listings=True,
    verified_load=frozenset(name for name in STATIC_LOAD if not name.startswith("m_")),
    bars_unrequestable_defaults=True,
    bars_limited_requests=True,
    overflows_slot_counts=True,
    forgets_consumable_limits=True,
    misses_global_capacities=True,
    remembers_quota_mismatches=True,
    counts_master_requests_twice=True,
    books_defaults_for_scopes=True,
)
BINDING_OPTIONS = (
    "-bamount",
    "-bfilter",
    "-binstance",
    "-bsort",
    "-bstart",
    "-bstop",
    "-bstrategy",
    "-btype",
    "-bunit",
)
# Read from its source, not measured.
OCS_9_0 = replace(
    OCS, title="Open Cluster Scheduler 9.0", odd_options=frozenset(("-binding", "-par", *BINDING_OPTIONS))
)
UGE = Dialect("uge", "Univa/Altair Grid Engine", is_certain=False, has_days=True, has_resource_ids=True)
PRESUMED_SGE = replace(SGE, is_certain=False)  # for a dump that shows no sign of any dialect
ANY = Dialect("any", "any Grid Engine", is_union=True, has_resource_ids=True)

DIALECTS = (SGE, OCS, UGE)
NAMES = tuple(dialect.name for dialect in DIALECTS)
