"""What qconf does not print: bootstrap settings, host names, users' groups, and a snapshot's own lines."""

import re
from contextlib import suppress

from sgeexpr.codes.dumps import CUT_SHORT, NEWER_FORMAT, SKIPPED
from sgeexpr.errors import DumpError
from sgeexpr.model import Fact
from sgeexpr.model.dialect import OCS, SGE, UGE
from sgeexpr.readers.documents import SNAPSHOT_END, SNAPSHOT_START
from sgeexpr.readers.dump import Dump
from sgeexpr.readers.formats.cursor import Cursor
from sgeexpr.wildcard.hostnames import fold_case

SNAPSHOT_FORMAT = 1
OUR_OWN = (SNAPSHOT_START, "snapshot_")  # how a snapshot or the transcript of a live cluster starts

_BOOTSTRAP = re.compile(
    r"(admin_user|default_domain|ignore_fqdn|spooling_\w+|binary_path|qmaster_spool_dir|security_\w+"
    r"|\w+_threads|job_spooling|communication_params|certificate_\w+) ++(.*)\n"
)
_ADDRESS = r"\d{1,3}(?:\.\d{1,3}){3}|[0-9A-Fa-f]{0,4}:[0-9A-Fa-f]{0,4}:[0-9A-Fa-f:.]*+(?:%\w+)?"
_HOSTS_LINE = re.compile(rf" *+(?:{_ADDRESS}) ++([\w.-][\w. -]*+)(?:#.*)?\n")
_ALIASES_LINE = re.compile(r"([\w.-][\w., -]*+)(?:#.*)?\n")
_IDENTITY = re.compile(r"uid=\d++\(([^()\n]++)\) ++gid=\d++\(([^()\n]++)\).*\n")
_VERSION = re.compile(r"(SGE|SoGE|OCS|GCS|UGE|AGE|GE|OGS/GE|N1GE) \d++\.\d[\w.-]*+(?: \(.*)? *+\n")
_PRODUCTS = {"SoGE": SGE, "OCS": OCS, "GCS": OCS, "UGE": UGE, "AGE": UGE}
_SNAPSHOT_LABEL = re.compile(rf"{SNAPSHOT_START} ++(\S++).*\n")
_SNAPSHOT_LINE = re.compile(r"snapshot_(\w++)(.*)\n")


def read_bootstrap(cursor: Cursor, dump: Dump) -> None:
    """Read the cell's bootstrap file."""
    while line := cursor.take(_BOOTSTRAP):
        dump.bootstrap[line[1]] = line[2].strip()


def read_hosts_table(cursor: Cursor, dump: Dump) -> None:
    """Read lines of /etc/hosts."""
    while line := cursor.take(_HOSTS_LINE):
        names = line[1].split()
        for name in names:
            dump.hosts_table.setdefault(fold_case(name), names[0])


def read_host_aliases(cursor: Cursor, dump: Dump) -> None:
    """Read host_aliases. Its lines of bare names could be anything, so it is known by its name."""
    if "host_aliases" in cursor.label.replace("\\", "/").rpartition("/")[2]:
        while line := cursor.take(_ALIASES_LINE):
            names = line[1].replace(",", " ").split()
            dump.host_aliases |= {fold_case(name): names[0] for name in names}


def read_identity(cursor: Cursor, dump: Dump) -> None:
    """Read what `id` prints. Grid Engine looks only at the primary group."""
    if line := cursor.take(_IDENTITY):
        dump.user_groups[line[1]] = (line[2],)


def read_version(cursor: Cursor, dump: Dump) -> None:
    """Read the first line of a command's `-help`."""
    if line := cursor.take(_VERSION):
        dump.dialect = dump.dialect or (SGE if line[0].startswith("SGE 8.1") else _PRODUCTS.get(line[1]))


def read_snapshot_lines(cursor: Cursor, dump: Dump) -> None:
    """Read the lines that a snapshot adds to the commands' output."""
    if label := cursor.take(_SNAPSHOT_LABEL):
        if label[1] not in map(str, range(1, SNAPSHOT_FORMAT + 1)):
            message = f"this snapshot has format {label[1]}, and this release reads up to {SNAPSHOT_FORMAT}"
            raise DumpError(NEWER_FORMAT(message, cursor.line(label.start(1)), "upgrade sgeexpr"))
        if not label.start() and cursor.text.rfind(f"\n{SNAPSHOT_END}") < 0:
            last_line = cursor.line(cursor.text.rfind("\n", 0, -1) + 1)
            dump.report(CUT_SHORT("the snapshot is cut short", last_line), Fact.QUOTAS, Fact.USAGE)
    elif line := cursor.take(_SNAPSHOT_LINE):
        if line[1] == "failure":
            dump.report(SKIPPED(f"the snapshot lacks an object: {line[2].strip()}", cursor.last_line()))
        elif line[1] == "user" and len(names := line[2].split()) == 2:
            dump.user_groups[names[0]] = (names[1],)
        elif line[1] == "taken":
            _read_time(line[2].strip(), dump)


def _read_time(text: str, dump: Dump) -> None:
    """Read a snapshot's time, which has the cluster's offset from UTC. With a Z, our own zone is assumed."""
    from datetime import datetime

    with suppress(ValueError, OverflowError, OSError):
        moment = datetime.fromisoformat(text)
        dump.taken = moment.timestamp()
        dump.taken_at = (moment.astimezone() if text.endswith("Z") else moment).isoformat()[:19]
