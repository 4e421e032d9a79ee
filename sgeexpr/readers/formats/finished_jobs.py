"""Finished jobs among other output: records of `qacct -j` or an accounting file, pieces of them, and mails.

Their text is kept, for `sgeexpr.accounting` to read.
"""

import re
from contextlib import suppress

from sgeexpr.codes.dumps import CUT_SHORT
from sgeexpr.common.diagnostics import Source
from sgeexpr.model import ExitCodes, Job
from sgeexpr.readers.documents import ACCOUNTING_LINE
from sgeexpr.readers.dump import Dump
from sgeexpr.readers.fields import local_time
from sgeexpr.readers.formats.cursor import Cursor
from sgeexpr.readers.pastes import DOTS

# A record of `qacct -j` starts as a queue instance does, but goes on with the group.
_QACCT_START = r"(?=qname .*\nhostname .*\n(?:group|owner|jobname|jobnumber) )"
_OMISSION = rf"(?: *+(?:{DOTS}) *+\n){{1,20}}+(?=[a-z]\w*+  )"
_FIELDS = rf"(?:(?!qname )(?:[a-z]\w*+ | ).*\n|{_OMISSION})*+"
_QACCT_RECORDS = re.compile(rf"(?:(?:={{20,}}+ *+\n|{_QACCT_START})qname .*\n{_FIELDS})++")
# Some lines of a record, as grep picks them. The start of each of these is found in no other output.
_PIECE = re.compile(
    r"(?:={20,}+ *+\n)?(?=(?:(?:qname|hostname|owner) .*\n){0,3}"
    r"(?:jobname ++\S++ *+\n|(?:qsub|start|end)_time  "
    r"|(?:jobnumber|failed|exit_status|ru_wallclock|maxvmem) ++\d\S*+ *+[:(#<\n]))"
    rf"(?:qname .*\n)?{_FIELDS}"
)
_ASKED_FOR = re.compile(r"qacct.* -j +(\d+)\b")
_NOT_SHOWN = {"qname": "?", "hostname": "?", "owner": "?", "maxvmem": "0"}

# What `qsub -m ae` sends.
_MAIL = re.compile(
    r"Job(?:-array task)? (?P<jobnumber>\d++)(?:\.(?P<taskid>\d++))? \((?P<jobname>.*)\) "
    r"(?P<event>Aborted|Complete|Set in error state) *+\n(?P<lines>(?: *+[A-Z][A-Za-z ]*+= .*\n)++)"
    r"(?:failed (?P<failure>.*)because: *+\n(?P<reason>.*)\n)?"
)
_MAIL_LABELS = {
    "User": "owner",
    "Host": "hostname",
    "Start Time": "start_time",
    "End Time": "end_time",
    "Max vmem": "maxvmem",
    "Exit Status": "exit_status",
}
_MAIL_FAILURES = {"assumedly after job": "100", "qmaster enforced h_rt, h_cpu, or h_vmem limit": "37"}


def read(cursor: Cursor, dump: Dump) -> None:
    """Take the output of `qacct -j` or a piece of it, lines of an accounting file, or a mail about a job."""
    start = cursor.position
    while cursor.peek(ACCOUNTING_LINE):
        cursor.skip_line()
    if cursor.position > start:
        _keep(cursor.text[start : cursor.position], cursor, dump)
    elif found := cursor.take(_QACCT_RECORDS) or cursor.take(_PIECE):
        text = re.sub(_OMISSION, "", found[0])
        if found.re is _QACCT_RECORDS and ("\nmaxvmem " in text or text.count("\nqname ") > 1):
            _keep(text, cursor, dump)
        else:
            _read_piece(re.findall(r"(?m)^([a-z]\w*+) ++(.*\S)", text), cursor, dump)
    elif mail := cursor.take(_MAIL):
        _read_mail(mail, cursor, dump)


def _read_piece(lines: list[tuple[str, str]], cursor: Cursor, dump: Dump) -> None:
    """Make a record of a piece that shows the exit status and the run time. Of any other, keep the codes."""
    shown = dict(lines)
    has_repeated_labels = len(shown) < len(lines)
    asked_for = _ASKED_FOR.match(cursor.label)
    number = shown.get("jobnumber") or (asked_for[1] if asked_for else "")
    with suppress(KeyError, ValueError):
        shown.setdefault("ru_wallclock", str(local_time(shown["end_time"]) - local_time(shown["start_time"])))
    failed, status = (re.match(r"\d{1,9}", shown.get(label, "")) for label in ("failed", "exit_status"))
    if not status or has_repeated_labels:
        problem = "is of several records" if status else "lacks exit_status"
        message = f"skipped a part of `qacct -j {number or 'JOB'}` that {problem}"
        dump.report(CUT_SHORT(message, cursor.last_line(), "give all that the command prints"))
    elif "ru_wallclock" in shown:
        record = _NOT_SHOWN | shown | {"jobnumber": number or "0"}
        _keep("".join(f"{label} {text}\n" for label, text in record.items()), cursor, dump)
    else:
        codes = ExitCodes(number or "?", int(failed[0]) if failed else 0, int(status[0]))
        dump.listings.exit_codes.append(codes)


def _read_mail(mail: re.Match[str], cursor: Cursor, dump: Dump) -> None:
    given = {label.strip(): text.strip() for label, text in re.findall(r"(.*?)= (.*)", mail["lines"])}
    if mail["event"] == "Set in error state":
        errors = tuple(filter(None, [mail["reason"]]))
        job = Job(mail["jobnumber"], mail["jobname"], given.get("User", ""), "Eqw", {}, errors=errors)
        dump.listings.jobs.append(job)
        return
    lines = [(label, mail[label]) for label in ("jobnumber", "taskid", "jobname") if mail[label]]
    lines += [(label, given[key]) for key, label in _MAIL_LABELS.items() if given.get(key, "NA") != "NA"]
    _read_piece([*lines, ("failed", _MAIL_FAILURES.get((mail["failure"] or "").strip(), "0"))], cursor, dump)


def _keep(text: str, cursor: Cursor, dump: Dump) -> None:
    dump.has_accounting = True
    dump.accounting_texts.append(Source(cursor.source.name, text))
