"""Everything that is known of one cluster, and what is not."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import TYPE_CHECKING

from sgeexpr.common.diagnostics import Diagnostic, Source
from sgeexpr.model.complexes import Complexes
from sgeexpr.model.dialect import PRESUMED_SGE, Dialect
from sgeexpr.model.hosts import Host, Instance, QueueSummary
from sgeexpr.model.jobs import ExitCodes, Job, Reservation
from sgeexpr.model.policy import (
    Access,
    AccessList,
    Calendar,
    ParallelEnvironment,
    Project,
    QuotaSet,
    QuotaUse,
)
from sgeexpr.model.stock import STOCK
from sgeexpr.wildcard.hostnames import HostNaming

if TYPE_CHECKING:
    from sgeexpr.readers.dump import Dump


class Fact(Enum):
    """Something that a dump may leave out, and the command that prints it."""

    COMPLEXES = ("the complex list", "qconf -sc")
    GLOBAL_HOST = ("the global host", "qconf -se global")
    HOST_NAMES = ("the list of hosts", "qhost")
    HOSTS = ("the hosts' configuration", "qconf -se HOST")
    LOAD = ("load values", "qhost -F")
    HOST_GROUPS = ("host groups", "qconf -shgrp GROUP")
    QUEUES = ("the queues' configuration", "qconf -sq QUEUE")
    ACCESS_LISTS = ("access lists", "qconf -su LIST")
    PROJECTS = ("projects", "qconf -sprj PROJECT")
    PES = ("parallel environments", "qconf -sp PE")
    QUOTAS = ("resource quotas", "qconf -srqs")
    STATES = ("queue states", "qstat -f")
    USAGE = ("what running jobs hold", "qstat -f -F -r -xml -u '*'")
    BOOTSTRAP = ("the bootstrap settings", "cat $SGE_ROOT/$SGE_CELL/common/bootstrap")
    HOSTS_TABLE = ("the hosts table", "cat /etc/hosts")

    def __init__(self, description: str, command: str) -> None:
        self.description = description
        self.command = command
        self.advice = f"add the output of `{command}`"


class Kind(StrEnum):
    """The objects that qconf shows as one field on each line."""

    COMPLEX = "complex"
    HOST = "host"
    HOST_GROUP = "host group"
    QUEUE = "queue"
    INSTANCE = "queue instance"
    ACCESS_LIST = "access list"
    PROJECT = "project"
    PE = "parallel environment"
    USER = "user"
    CALENDAR = "calendar"
    CHECKPOINT = "checkpointing environment"
    SETTINGS = "configuration"


# The fact that a dump lacks if it does not show every object of a kind.
FACT_OF_KIND = {
    Kind.HOST: Fact.HOSTS,
    Kind.HOST_GROUP: Fact.HOST_GROUPS,
    Kind.QUEUE: Fact.QUEUES,
    Kind.ACCESS_LIST: Fact.ACCESS_LISTS,
    Kind.PROJECT: Fact.PROJECTS,
    Kind.PE: Fact.PES,
}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Configuration:
    """The settings of a cluster and its status at one moment, with a record of what the dump did not say."""

    dialect: Dialect = PRESUMED_SGE
    complexes: Complexes = STOCK
    naming: HostNaming = field(default_factory=lambda: HostNaming(ignore_fqdn=True))
    # Each lower-case name and alias of the hosts table, with its canonical name.
    hosts_table: Mapping[str, str] = field(default_factory=dict)
    global_host: Host = field(default_factory=lambda: Host("global"))
    exec_hosts: Mapping[str, Host] = field(default_factory=dict)  # in the order of qhost
    # By "@name": the names of all member hosts, with nested groups expanded.
    host_groups: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    submit_hosts: tuple[str, ...] | None = None  # as `qconf -ss` lists them; None if not shown
    instances: tuple[Instance, ...] = ()  # in the order of qselect
    access_lists: Mapping[str, AccessList] = field(default_factory=dict)
    projects: Mapping[str, Project] = field(default_factory=dict)
    pes: Mapping[str, ParallelEnvironment] = field(default_factory=dict)
    quota_sets: tuple[QuotaSet, ...] = ()
    quota_use: tuple[QuotaUse, ...] = ()
    access: Access = field(default_factory=Access)  # of the global configuration: who may submit at all
    settings: Mapping[str, str] = field(default_factory=dict)  # of qconf -sconf and -ssconf
    default_projects: Mapping[str, str] = field(default_factory=dict)  # by user, from qconf -suser
    user_groups: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # Unix groups, where shown
    calendars: Mapping[str, Calendar] = field(default_factory=dict)
    jobs: tuple[Job, ...] = ()
    reservations: tuple[Reservation, ...] = ()
    exit_codes: tuple[ExitCodes, ...] = ()
    queue_summaries: tuple[QueueSummary, ...] = ()  # as `qstat -g c` printed them
    scheduler_messages: tuple[str, ...] = ()  # of `qstat -j` with no job
    # When the dump was made, in seconds since 1970: a snapshot's own time, or else that of the newest file.
    taken: float | None = None
    taken_at: str | None = None  # a snapshot's own time, written as a job's times are
    # By kind and name: each object's fields as written, in order, with continued lines joined. The global
    # host is among the hosts; a complex's fields are the columns of `qconf -sc`.
    objects: Mapping[Kind, Mapping[str, Mapping[str, str]]] = field(
        default_factory=lambda: {kind: {} for kind in Kind}
    )
    accounting_files: tuple[str, ...] = ()  # paths; they are recognised, not read
    accounting_texts: tuple[Source, ...] = ()  # records of finished jobs that stood among other output
    # Facts that the dump lacks wholly or in part.
    missing: frozenset[Fact] = frozenset()
    # Whether a queue is on a host group whose members neither qconf nor a status listing shows.
    lacks_instances: bool = False
    # Files that were skipped or cut short.
    diagnostics: tuple[Diagnostic, ...] = ()
    # What the files said, from which a change or a newer status is assembled again.
    dump: Dump | None = None

    @property
    def checkpoints(self) -> Collection[str]:
        """The names of the checkpointing environments that `qconf -sckpt` showed."""
        return self.objects[Kind.CHECKPOINT].keys()

    @property
    def enforces_project(self) -> bool:
        """Whether every job must have a project."""
        return self.settings.get("enforce_project", "").lower() == "true"

    def limit(self, setting: str) -> int | None:
        """A numeric setting such as `max_aj_tasks` or `maxujobs`; None if it is 0 (no limit) or not shown."""
        text = self.settings.get(setting, "")
        return int(text) or None if text.isdecimal() and len(text) < 20 else None
