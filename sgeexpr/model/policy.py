"""Who may use what, and how much."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple


class Access(NamedTuple):
    """The names of the access lists and projects that a queue, host or PE admits or shuts out."""

    user_lists: tuple[str, ...] = ()
    xuser_lists: tuple[str, ...] = ()
    projects: tuple[str, ...] = ()
    xprojects: tuple[str, ...] = ()


class AccessList(NamedTuple):
    """A list of users or a department, as `qconf -su` shows it."""

    name: str
    entries: tuple[str, ...] = ()  # users, and Unix groups behind an @


class Project(NamedTuple):
    """A project, with the access lists that say who may use it."""

    name: str
    access: Access = Access()  # acl and xacl


class AllocationRule(StrEnum):
    """The allocation rules that have names. Any other rule is a number of slots for each host."""

    PE_SLOTS = "$pe_slots"
    FILL_UP = "$fill_up"
    ROUND_ROBIN = "$round_robin"


class ParallelEnvironment(NamedTuple):
    """A parallel environment, as `qconf -sp` shows it."""

    name: str
    slots: int
    allocation_rule: str  # an `AllocationRule`, or a number
    access: Access = Access()
    job_is_first_task: bool = True  # the master task takes one of the slots
    ignores_slave_requests_on_master_host: bool = False  # ign_sreq_on_mhost

    @property
    def on_one_host(self) -> bool:
        """Whether all the slots of a job are on one host."""
        return self.allocation_rule == AllocationRule.PE_SLOTS

    @property
    def slots_per_host(self) -> int | None:
        """The slots on each host under a numeric allocation rule, or None under any other."""
        return int(self.allocation_rule) if self.allocation_rule.isdecimal() else None


class Calendar(NamedTuple):
    """When a queue is disabled or suspended, in the words of calendar_conf(5)."""

    name: str
    year: str = "NONE"
    week: str = "NONE"


class Scope(NamedTuple):
    """One filter of a quota rule, such as `users {*, !@staff}`."""

    patterns: tuple[str, ...] = ()  # as written, with any leading ! and @; none means no filter
    each: bool = False  # in braces: every member has the limit to itself

    @property
    def included(self) -> tuple[str, ...]:
        """The patterns that bring a name under the rule."""
        return tuple(pattern for pattern in self.patterns if not pattern.startswith("!"))

    @property
    def excluded(self) -> tuple[str, ...]:
        """The patterns that keep a name out of the rule, without their `!`."""
        return tuple(pattern[1:] for pattern in self.patterns if pattern.startswith("!"))


class QuotaRule(NamedTuple):
    """One `limit` line of a resource quota set."""

    name: str  # its own, or its number in the set
    limits: Mapping[str, str]  # by the complex's spelling; a value may be a formula such as $num_proc*2
    users: Scope = Scope()
    projects: Scope = Scope()
    pes: Scope = Scope()
    queues: Scope = Scope()
    hosts: Scope = Scope()
    text: str = ""  # as written after `limit`


class QuotaSet(NamedTuple):
    """A resource quota set. Of its rules, the first that matches a job applies."""

    name: str
    enabled: bool
    rules: tuple[QuotaRule, ...]
    description: str = "NONE"  # as written, with its quotes


class QuotaUse(NamedTuple):
    """A line of qquota."""

    rule: str  # "set/rule" as printed, which may be cut short
    limit: str  # the complex's spelling
    used: str
    filters: Mapping[str, str]  # such as {"users": "bob"}
