"""Who may use what, and how much."""

from collections.abc import Mapping
from typing import NamedTuple


class Access(NamedTuple):
    """The names of the access lists and projects that an object admits and shuts out."""

    user_lists: tuple[str, ...] = ()
    xuser_lists: tuple[str, ...] = ()
    projects: tuple[str, ...] = ()
    xprojects: tuple[str, ...] = ()


class AccessList(NamedTuple):
    name: str
    entries: tuple[str, ...] = ()  # users, and Unix groups behind an @
    is_department: bool = False


class Project(NamedTuple):
    name: str
    access: Access = Access()  # acl and xacl


class ParallelEnvironment(NamedTuple):
    name: str
    slots: int
    allocation_rule: str  # $pe_slots, $fill_up, $round_robin or a number
    access: Access = Access()


class Scope(NamedTuple):
    """One filter of a quota rule, such as `users {*, !@staff}`."""

    patterns: tuple[str, ...] = ()  # as written, with any leading ! and @; none means no filter
    each: bool = False  # in braces: every member has the limit to itself


class QuotaRule(NamedTuple):
    name: str  # its own, or its number in the set
    limits: Mapping[str, str]  # by the complex's spelling; a value may be a formula such as $num_proc*2
    users: Scope = Scope()
    projects: Scope = Scope()
    pes: Scope = Scope()
    queues: Scope = Scope()
    hosts: Scope = Scope()
    text: str = ""  # as written after `limit`


class QuotaSet(NamedTuple):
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
