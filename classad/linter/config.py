"""Lint a configuration file. It is often one of several, so what another could supply is not reported."""

from __future__ import annotations

import re
from collections.abc import Iterator

from classad.config import defaults
from classad.config.configuration import built_in_macros, read_with_local_files
from classad.config.slots import listed, slot_ads
from classad.errors import ClassAdParseError
from classad.linter import attributes, codes
from classad.linter.expressions import role_of
from classad.linter.places import did_you_mean
from classad.linter.statements import LintReader
from classad.linter.subject import Role, Subject
from classad.macros.lines import Concern, Line
from classad.macros.table import expression
from classad.syntax.literals import UNDEFINED
from classad.syntax.nodes import Entries, Entry, Literal
from sgeexpr.common.diagnostics import Diagnostic, Source

_ATTRIBUTE_LIST = re.compile(r"(\w+[._])?(startd|submit)_(attrs|exprs)")
_OF_JOBS = re.compile(r"(\w+\.)?(system_|append_|default_|job_default_)")
_BUILT_UP = re.compile(  # any other setting is often given a default first, and the site's value further down
    r"(\w+\.)?(start|(allow|deny|system_periodic|append)_\w+|\w+_(attrs|exprs|names|(job)?list))"
)
_LINES_OF_A_SECTION = 5
_TIMES = ("MINUTE", "HOUR")
_WELL_KNOWN = """
    CONDOR_HOST LOCAL_CONFIG_DIR LOCAL_CONFIG_FILE NETWORK_INTERFACE MEMORY RESERVED_MEMORY NUM_SLOTS
    STARTD_ATTRS STARTD_JOB_ATTRS STARTD_SLOT_ATTRS SUBMIT_ATTRS APPEND_REQUIREMENTS APPEND_RANK DEFAULT_RANK
    SYSTEM_PERIODIC_HOLD SYSTEM_PERIODIC_RELEASE SYSTEM_PERIODIC_REMOVE SYSTEM_PERIODIC_HOLD_REASON WANT_HOLD
    WANT_HOLD_REASON WANT_HOLD_SUBCODE MaxJobRetirementTime JOB_TRANSFORM_NAMES GROUP_NAMES
    SUBMIT_REQUIREMENT_NAMES STARTD_CRON_JOBLIST ALLOW_READ ALLOW_WRITE ALLOW_ADMINISTRATOR ALLOW_NEGOTIATOR
    ALLOW_DAEMON USE_SHARED_PORT SEC_DEFAULT_AUTHENTICATION SEC_DEFAULT_AUTHENTICATION_METHODS
    NUM_SLOTS_TYPE_1 SLOT_TYPE_1 SLOT_TYPE_1_PARTITIONABLE SlotWeight SEC_DEFAULT_ENCRYPTION
    SEC_DEFAULT_INTEGRITY SEC_PASSWORD_FILE SEC_CREDENTIAL_DIRECTORY CERTIFICATE_MAPFILE
    SEC_CLIENT_AUTHENTICATION_METHODS SEC_DAEMON_AUTHENTICATION_METHODS ALLOW_CONFIG ALLOW_ADVERTISE_MASTER
    ALLOW_ADVERTISE_STARTD ALLOW_ADVERTISE_SCHEDD TRUST_UID_DOMAIN SOFT_UID_DOMAIN QUEUE_SUPER_USERS
    BIND_ALL_INTERFACES NETWORK_HOSTNAME PRIVATE_NETWORK_NAME TCP_FORWARDING_HOST CCB_ADDRESS COLLECTOR_NAME
    DEFAULT_DOMAIN_NAME REQUIRE_LOCAL_CONFIG_FILE UPDATE_COLLECTOR_WITH_TCP MAX_JOBS_RUNNING
    MAX_JOBS_SUBMITTED MAX_JOBS_PER_OWNER MAX_JOBS_PER_SUBMISSION MAX_CONCURRENT_UPLOADS
    MAX_CONCURRENT_DOWNLOADS MAX_HISTORY_LOG MAX_HISTORY_ROTATIONS PER_JOB_HISTORY_DIR RESERVED_DISK
    COUNT_HYPERTHREAD_CPUS MACHINE_RESOURCE_NAMES BASE_CGROUP CGROUP_MEMORY_LIMIT_POLICY MOUNT_UNDER_SCRATCH
    USER_JOB_WRAPPER STARTER_JOB_ENVIRONMENT STARTD_NOCLAIM_SHUTDOWN SINGULARITY_JOB SINGULARITY_IMAGE_EXPR
    SINGULARITY_BIND_EXPR DOCKER_VOLUMES PRIORITY_HALFLIFE DEFAULT_PRIO_FACTOR GROUP_ACCEPT_SURPLUS
    GROUP_AUTOREGROUP NEGOTIATOR_SLOT_CONSTRAINT
"""
SETTINGS = [*_WELL_KNOWN.split(), *(name for name in defaults.CONFIG if "_" in name or name == "PREEMPT")]
"""The settings whose misspellings are recognised."""


def lint_config(source: Source) -> list[Diagnostic]:
    return _ConfigLinter(built_in_macros(source.name, {}).seen_by("startd")).lint(source)


class _ConfigLinter(LintReader):
    def lint(self, source: Source) -> list[Diagnostic]:
        self.begin(source)
        try:
            read_with_local_files(self, source.text, source.name)
            lists = [key for key in self.macros.defined if _ATTRIBUTE_LIST.fullmatch(key)]
            published = {
                name.lstrip("+").lower(): "submit" in key
                for key in lists
                for name in listed(self.macros, key)
            }
        except ClassAdParseError as error:
            self.refuse(error, Line(""))
            return self.found
        self._make_slots()
        self._check_expressions(published)
        self.found += [*self._misspelt_macros(), *self._misspelt_in_lists()]
        self.found += self._misspelt_settings(published)
        return self.findings()

    def is_setting(self, name: str) -> bool:
        return bool(_BUILT_UP.fullmatch(name.lower()))

    def may_be_an_override(self, name: str, lines_apart: int) -> bool:
        return lines_apart > _LINES_OF_A_SECTION and not _ATTRIBUTE_LIST.fullmatch(name.lower())

    def _make_slots(self) -> None:
        try:
            remarks = slot_ads(self.macros)[1]  # a value that is missing here may be in another file
            self.remarks += (remark for remark in remarks if remark.concern is not Concern.SKIPPED)
        except ClassAdParseError as error:
            hardware_is_assumed = not {"num_cpus", "memory"} <= self.macros.defined.keys()
            if not (hardware_is_assumed and "machine" in error.message) and not self._has_unknown_size():
                self.refuse(error, Line(""))

    def _has_unknown_size(self) -> bool:
        sizes = (
            macro.value
            for key, macro in self.macros.defined.items()
            if re.match("num_|memory|slot_type_", key)
        )
        return any(map(self.is_unknown, sizes))

    def _check_expressions(self, published: dict[str, bool]) -> None:
        """`published` holds the macros that become attributes, and whether those are a job's."""
        own: Entries = {key: Entry(key, Literal(UNDEFINED)) for key in published}
        values = {}
        for key, macro in self.macros.defined.items():
            is_policy = role_of(key) in (Role.MATCH, Role.RANK) or (
                role_of(key) is not Role.VALUE and _OF_JOBS.match(key)
            )
            if (key in published or is_policy) and (value := self.expanded(key)):
                try:
                    own[key], values[key] = Entry(macro.name, expression(macro.name, value)), value
                except ClassAdParseError as error:
                    if key not in published:  # the slots have said that it is not advertised
                        self.refuse(error, value)
        macros = self.macros.defined.keys() - own.keys()
        for key, value in values.items():
            in_job = bool(published.get(key) or _OF_JOBS.match(key))
            ad = {name: entry for name, entry in own.items() if published.get(name, False) == in_job}
            subject = Subject(
                own[key].name, own[key].node, role_of(key), ad, in_job, value.text, macros=macros
            )
            self.check_expression(subject, value)

    def _misspelt_macros(self) -> Iterator[Diagnostic]:
        """Report each `$(NAME)` that is undefined, and is one letter away from a name that is defined."""
        names = [macro.name for macro in self.macros.defined.values()]
        known = set(map(str.lower, SETTINGS))
        for name, span in self.undefined_macros(macro.value for macro in self.assignments):
            if name.lower() not in known and (
                meant := attributes.misspelt(name, [*SETTINGS, *names, *_TIMES])
            ):
                message = f"$({name}) is not defined, so it expands to nothing"
                yield codes.UNDEFINED_MACRO(message, span, did_you_mean(span, f"$({meant})"))

    def _misspelt_in_lists(self) -> Iterator[Diagnostic]:
        """Report the misspelt names in `STARTD_ATTRS` and `SUBMIT_ATTRS`."""
        for listing in filter(_ATTRIBUTE_LIST.fullmatch, self.macros.defined):
            advertised = list(listed(self.macros, listing))
            keys = set(map(str.lower, advertised))
            # A name that is in the list already cannot be the one that was meant.
            unlisted = [
                macro.name for macro in self.macros.defined.values() if macro.name.lower() not in keys
            ]
            for name in advertised:
                if not self.macros.raw(name) and (meant := attributes.misspelt(name, unlisted)):
                    place = self.places.find(name, self.macros.defined[listing].value)
                    message = f"{name} has no value, so it is not advertised"
                    yield codes.UNDEFINED_MACRO(message, place, did_you_mean(place, meant))

    def _misspelt_settings(self, published: dict[str, bool]) -> Iterator[Diagnostic]:
        """Report the assignments that nothing uses, and whose name is one letter away from a setting."""
        used = {*published, *map(str.lower, re.findall(r"\$\w*\(([\w.]+)", self.places.text))}
        for name, value in self.assignments:
            if name.lower() not in used and (meant := misspelt_setting(name)):
                span = self.places.name(value)
                message = f"{name} is not a setting of HTCondor, so the line has no effect"
                yield codes.MISSPELT_COMMAND(message, span, did_you_mean(span, meant))


def misspelt_setting(name: str) -> str | None:
    """The well-known setting of which this name is a misspelling."""
    return None if name.lower() in map(str.lower, SETTINGS) else attributes.misspelt(name, SETTINGS)
