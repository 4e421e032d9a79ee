"""What qconf prints: objects with one field on each line, the complex list, and lists of names.

Spool files and a saved configuration have the same forms. Quota sets are read in `quotas`.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from sgeexpr.codes.dumps import CUT_SHORT, SKIPPED
from sgeexpr.model import Fact, Kind
from sgeexpr.readers.dump import Dump, NameList, QconfObject
from sgeexpr.readers.formats import ignored
from sgeexpr.readers.formats.cursor import Cursor

_KINDS = {
    "qname": Kind.QUEUE,
    "hostname": Kind.HOST,
    "group_name": Kind.HOST_GROUP,
    "pe_name": Kind.PE,
    "calendar_name": Kind.CALENDAR,
    "ckpt_name": Kind.CHECKPOINT,
    "execd_spool_dir": Kind.SETTINGS,
    "algorithm": Kind.SETTINGS,
    "conf_name": Kind.SETTINGS,
}
# Several kinds start with `name`; a field that only one of them has tells them apart.
_NAMED_KINDS = {
    "shortcut": Kind.COMPLEX,
    "entries": Kind.ACCESS_LIST,
    "type": Kind.ACCESS_LIST,
    "acl": Kind.PROJECT,
    "default_project": Kind.USER,
    "delete_time": Kind.USER,
}
# The last field that matters to us: an object without it was cut short.
_LAST_FIELDS = {
    Kind.QUEUE: "h_vmem",
    Kind.HOST: "xprojects",
    Kind.HOST_GROUP: "hostlist",
    Kind.PE: "allocation_rule",
    Kind.COMPLEX: "default",
    Kind.ACCESS_LIST: "entries",
    Kind.PROJECT: "xacl",
}

_FIRST_KEYS = "|".join(("name", *_KINDS))
_VALUE = r"(?:.*+(?<=\\)\n|.*\\ ++\n)*+.*+\n?"
# Lines that look like a field, but start the output of another command or are a prompt.
_NOT_A_FIELD = (
    rf"(?:{_FIRST_KEYS}|queuename|resource|admin_user|default_domain|ignore_fqdn|no) "
    r"|\w++ ++(?:(?:\S++ )?[$#>%] |\S++ ++[A-Z]++ ++(?:[<>=!]|EXCL))"
)
_FIELDS = rf"(?:(?!{_NOT_A_FIELD})[a-z]\w*+ {_VALUE})*+"
_MORE_FIELDS = re.compile(_FIELDS)
_INSTANCE_START = re.compile(r"qname ++(\S++) *+\nhostname ++(\S++) *+\n")
_LAST_OF_MANY = re.compile(r"\nh_vmem .*\n\n(?=qname)")
_OBJECT = re.compile(rf"({_FIRST_KEYS}) ++(\S++) *+\n{_FIELDS}")
_SETTINGS = re.compile(rf"#?([\w.-]++): *+\n(?=execd_|mailer|xterm|load_sensor|qlogin_|rsh_)(.*\n{_FIELDS})")
_CONTINUATION = re.compile(r"\\ *+\n *+")
_FIELD = re.compile(r"(\w++) *+(.*)\n?")

_COMPLEX_COLUMNS = (
    *("name", "shortcut", "type", "relop", "requestable", "consumable", "default", "urgency"),
    *("aapre", "affinity", "do_report", "is_static"),
)
_COMPLEX_HEADER = re.compile(r"#? *+(name ++shortcut ++type .*)\n")
_COMPLEX_ROW = re.compile(r" *+[^\s#]\S*+ ++\S++ ++[A-Za-z]++ ++(?:[<>=!]=|[<>]|(?i:EXCL)) .*\n")
_COMPLEX_FOOTER = re.compile(r"# >#< starts a comment.*\n")
_COMPLEX_FILLER = re.compile(r" *+(?:#(?! >#<| *+q[a-z]+ -).*)?\n")

_NAMES = re.compile(r"(?:@?[A-Za-z0-9_][\w.@+$-]*+ *+\n)++")
_GREETING = re.compile(r"(?:[A-Z][a-z]++\.? *+\n){1,2}+(?!\S++ *+\n)")  # such as a name under a message
_NONE_DEFINED = re.compile(r"[Nn]o ([a-z _]+?) (?:defined|found) *+\n")

# For each fact: qconf's word for it, the options that list it, and its folders in a saved configuration.
_SPELLINGS = {
    Fact.QUEUES: ("cqueue list", "-sql", "cqueues"),
    Fact.HOSTS: ("execution host", "-sel", "execution", "exec_hosts"),
    Fact.HOST_GROUPS: ("host group list", "-shgrpl", "hostgroups"),
    Fact.ACCESS_LISTS: ("userset list", "-sul", "usersets"),
    Fact.PROJECTS: ("project list", "-sprjl", "projects"),
    Fact.PES: ("parallel environment", "-spl", "pe"),
    Fact.QUOTAS: ("resource quota set", "resource quota set list", "-srqs", "-srqsl", "resource_quotas"),
}
_FACTS = {spelling: fact for fact, spellings in _SPELLINGS.items() for spelling in spellings}
# The command, a saved configuration's file, or a spool's folder or a file in it.
_SUBMIT_HOSTS = re.compile(r"(?:qconf[ _]?-ss(?:\.\w+)?|\bsubmit_hosts(?:[/\\][^/\\]*+)?)\s*$")
_LABEL = re.compile(r"(?:^|[/\\])(\w+)[/\\]?$|(-s[a-z]+)(?:\.\w+)?\s*$")


def read_object(cursor: Cursor, dump: Dump) -> None:
    """Read a queue, host, host group, parallel environment or other object."""
    if cursor.peek(_INSTANCE_START):
        _read_instances(cursor, dump)
    elif found := cursor.take(_OBJECT):
        _add_object(found, cursor, dump)
    elif found := cursor.take(_SETTINGS):
        dump.add(Kind.SETTINGS, found[1], QconfObject(_fields(found[2]), cursor.line(found.start())))


def _add_object(found: re.Match[str], cursor: Cursor, dump: Dump) -> None:
    first_key, name, fields = found[1], found[2], _fields(found[0])
    kind = _KINDS.get(first_key) or next((_NAMED_KINDS[key] for key in _NAMED_KINDS if key in fields), None)
    if kind is None:
        dump.report(CUT_SHORT(f'"{name}" ends before it shows what it is', cursor.last_line()))
        return
    if kind is Kind.HOST and len(fields) == 1 and ignored.is_irrelevant(cursor.label):
        if _SUBMIT_HOSTS.search(cursor.label):
            dump.add_submit_hosts([name])
        return  # a spooled admin or submit host
    if kind is Kind.SETTINGS and first_key != "conf_name":
        if first_key != "algorithm" and "enforce_user" not in fields:
            return  # a host's own settings, which have no bearing on scheduling
        name = "scheduler" if first_key == "algorithm" else "global"
    last = _LAST_FIELDS.get(kind, first_key)
    whole = last in fields and not _breaks_off(found[0].rstrip())
    if not whole:
        dump.report(
            CUT_SHORT(f'{kind} "{name}" is cut short: it lacks all or part of {last}', cursor.last_line())
        )
    dump.add(kind, name, QconfObject(fields, cursor.line(found.start()), whole))


def _breaks_off(text: str) -> bool:
    last_line = text.rpartition("\n")[2]
    return last_line.endswith(("\\", ",")) or last_line.count("[") > last_line.count("]")


def _read_instances(cursor: Cursor, dump: Dump) -> None:
    """Read a run of queue instances. There may be thousands, so they share the first one's span."""
    span = cursor.line(cursor.position)
    while found := cursor.peek(_INSTANCE_START):
        name, text = f"{found[1]}@{found[2]}", _take_instance(cursor, found.end())
        whole = text.rfind("\nh_vmem") > 0
        if not whole and not _is_spooled_state(text):
            dump.report(CUT_SHORT(f'queue instance "{name}" is cut short', cursor.last_line()))
        dump.add(Kind.INSTANCE, name, QconfObject(_LazyFields(text), span, whole))


def _take_instance(cursor: Cursor, body: int) -> str:
    """Take one queue instance's text. If another follows, its last field is searched for, which is quick."""
    text, start = cursor.text, cursor.position
    end = text.find("\nh_vmem ", body, body + 4000)
    if end > 0 and (last := _LAST_OF_MANY.match(text, end)) and text.find("\nqname", body - 1, end) < 0:
        cursor.position = last.end()
    else:
        cursor.position = body
        cursor.take(_MORE_FIELDS)
    return text[start : cursor.position]


def _is_spooled_state(text: str) -> bool:
    return "\nstate" in text and "\nseq_no" not in text


def _fields(text: str) -> dict[str, str]:
    return {key: value.rstrip() for key, value in _FIELD.findall(_CONTINUATION.sub("", text))}


class _LazyFields(Mapping[str, str]):
    """A queue instance's fields, split on first use. Most are never used, as the queue says the same."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _split(self) -> dict[str, str]:
        return _fields(self._text)

    def __getitem__(self, key: str) -> str:
        return self._split[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._split)

    def __len__(self) -> int:
        return len(self._split)


def read_complexes(cursor: Cursor, dump: Dump) -> None:
    """Read `qconf -sc`, with any fork's extra columns, and with or without its header."""
    header = cursor.take(_COMPLEX_HEADER)
    if not header and not cursor.peek(_COMPLEX_ROW):
        return
    columns = header[1].split() if header else _COMPLEX_COLUMNS
    while (row := cursor.take(_COMPLEX_ROW)) or cursor.take(_COMPLEX_FILLER):
        if row:
            fields = dict(zip(columns, row[0].split(), strict=False))
            if "default" in fields:
                dump.add(Kind.COMPLEX, fields["name"], QconfObject(fields, cursor.line(row.start())))
            else:
                dump.report(CUT_SHORT("this complex lacks columns", cursor.last_line()), Fact.COMPLEXES)
    if cursor.take(_COMPLEX_FOOTER):
        dump.complete.add(Fact.COMPLEXES)
    elif header and cursor.at_end and not dump.has_all_complexes:
        message = "the complex list is cut short or filtered: built-in complexes are missing"
        dump.report(CUT_SHORT(message, cursor.last_line()))


def read_names(cursor: Cursor, dump: Dump) -> None:
    """Read a list of names, as `qconf -sql` and `qselect` print, or the words that say that it is empty."""
    if found := cursor.take(_NONE_DEFINED):
        dump.complete.update(filter(None, [_FACTS.get(found[1])]))
        if found[1] == "submit host":
            dump.add_submit_hosts(())
    elif _SUBMIT_HOSTS.search(cursor.label) and (found := cursor.take(_NAMES)):
        dump.add_submit_hosts(found[0].split())
    elif cursor.peek(_GREETING) and not _fact_of(cursor.label):
        return
    elif (found := cursor.take(_NAMES)) and not ignored.is_irrelevant(cursor.label):
        dump.name_lists.append(NameList(found[0].split(), cursor.line(found.start()), _fact_of(cursor.label)))


def read_empty(cursor: Cursor, dump: Dump) -> None:
    """Note what an empty file or folder shows, going by its name."""
    name = cursor.source.name
    if fact := _fact_of(name):
        dump.complete.add(fact)
    elif _SUBMIT_HOSTS.search(name):
        dump.add_submit_hosts(())
    elif not (name.endswith(("/", "\\")) or ignored.is_irrelevant(name)):
        dump.report(SKIPPED(f"{name}: skipped: it is empty"))


def _fact_of(label: str) -> Fact | None:
    found = _LABEL.search(label)
    return _FACTS.get(found[1] or found[2]) if found else None
