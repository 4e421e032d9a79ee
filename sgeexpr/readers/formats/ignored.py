"""What belongs in a dump but holds nothing that we need. It is passed over without remark."""

import re

from sgeexpr.readers.dump import Dump
from sgeexpr.readers.formats.cursor import Cursor

_QACCT_SUMMARY = r"(?:Total System Usage.*\n)?[A-Z ]{0,200}WALLCLOCK .*\n=.*\n(?:.*\d *+\n)*+"
_SHARE_TREE = r"(?:id=\d++\n(?:(?:name|type|shares|childnodes)=.*\n)++)++"
_SUBMITTED = r"Your job(?:-array)? \d.* has been submitted.*\n"
_OTHER_OUTPUT = re.compile(f"{_QACCT_SUMMARY}|{_SHARE_TREE}|{_SUBMITTED}")

# The remainder of a saved configuration or a spool folder is too plain to know by its content.
_OTHER_FILES = frozenset(
    """accounting act_qmaster admin_hosts arseqnum backup_date cluster_name dbwriter.conf heartbeat jobseqnum
    lock managers messages operators ports qmaster.pid qtask schedule settings.csh settings.sh sge_aliases
    sge_ar_request sge_cell sge_qquota sge_qrstat sge_qstat sge_request sge_root sgeexecd sgemaster
    shadow_masters sharetree submit_hosts version win_hosts""".split()  # noqa: SIM905
)
_OTHER_FOLDERS = re.compile(
    r"/(?:(?:admin_hosts|submit_hosts|local_conf|configurations|jmx|hadoop)/[^/]++"
    r"|(?:jobs|zombies)/\d\d/.*|(?:job_scripts|advance_reservations)/\d++)$"
)
_OTHER_LISTS = re.compile(r"qconf[ _]?-s(?:h|s|m|o|userl|call|ckptl|confl)(?:\.\w+)?\s*$")


def read(cursor: Cursor, dump: Dump) -> None:
    """Pass over a summary of qacct, a share tree, or qsub's word that a job was submitted."""
    cursor.take(_OTHER_OUTPUT)


def is_irrelevant(label: str) -> bool:
    """Whether a file's name, or the command before some output, says that it holds nothing that we need."""
    path = "/" + label.replace("\\", "/")
    name = path.rpartition("/")[2]
    return name in _OTHER_FILES or bool(_OTHER_FOLDERS.search(path) or _OTHER_LISTS.search(name))
