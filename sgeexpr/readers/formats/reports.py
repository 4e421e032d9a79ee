"""Output that belongs in a dump but holds nothing that we need. It is passed over without remark."""

import re

from sgeexpr.readers.dump import Dump
from sgeexpr.readers.formats.cursor import Cursor

_QACCT_RECORDS = re.compile(r"(?:={20,}+[ \t]*+\nqname[ \t].*\n(?:(?:[a-z]\w*+[ \t]|[ \t]).*\n)*+)++")
_TABLE = re.compile(
    r"""(?: CLUSTER[ \t]+QUEUE[ \t]+CQLOAD.*\n -+.*\n (?:\S++(?:[ \t]++[-\d.NA]++){5,}+[ \t]*\n)*+   # qstat -g c
          | (?:Total[ ]System[ ]Usage.*\n)? [A-Z \t]*WALLCLOCK[ \t]+UTIME.*\n =+.*\n (?:.*\d[ \t]*\n)*+   # qacct
          | (?:id=\d+\n(?:(?:name|type|shares|childnodes)=.*\n)++)++                          # qconf -sstree
        )""",
    re.VERBOSE,
)
# The remainder of a saved configuration or a spool folder: files too plain to know by their content.
_OTHER_FILES = re.compile(
    r"""(?:^|[/\\])
        (?: admin_hosts | submit_hosts | managers | operators | backup_date | cell | ports | sharetree | act_qmaster
          | jobseqnum | arseqnum | heartbeat | lock | messages | qmaster\.pid | cluster_name | shadow_masters
          | settings\.c?sh | sge_request | sge_aliases | sge_qstat | qtask | sgemaster | sgeexecd | host_aliases
          | accounting | reporting | schedule | local_conf | configurations | jobs | job_scripts | zombies
          | advance_reservations
        )(?:$|[/\\][^/\\]*$)
      | qconf[ _]?-s(?:h|s|m|o|userl|call|ckptl|confl)(?:\.\w+)?\s*$""",
    re.VERBOSE,
)


def read(cursor: Cursor, dump: Dump) -> None:
    if cursor.take(_QACCT_RECORDS):
        dump.has_accounting = True
    else:
        cursor.take(_TABLE)


def is_beside_the_point(label: str) -> bool:
    return _OTHER_FILES.search(label) is not None
