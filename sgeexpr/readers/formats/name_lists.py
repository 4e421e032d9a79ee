"""Lists of names (`qconf -sql`, `qselect`), and the ways in which a dump says that there are none."""

import re

from sgeexpr.codes.dumps import SKIPPED
from sgeexpr.model import Fact
from sgeexpr.readers.dump import Dump, NameList
from sgeexpr.readers.formats import ignored
from sgeexpr.readers.formats.cursor import Cursor

_NAMES = re.compile(r"(?:@?\w[\w.@+$-]*+ *+\n)++")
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
SUBMIT_HOSTS = re.compile(r"(?:qconf[ _]?-ss(?:\.\w+)?|\bsubmit_hosts(?:[/\\][^/\\]*+)?)\s*$")
_LABEL = re.compile(r"(?:^|[/\\])(\w+)[/\\]?$|(-s[a-z]+)(?:\.\w+)?\s*$")


def read(cursor: Cursor, dump: Dump) -> None:
    if found := cursor.take(_NONE_DEFINED):
        dump.complete.update(filter(None, [_FACTS.get(found[1])]))
        if found[1] == "submit host":
            dump.add_submit_hosts(())
    elif SUBMIT_HOSTS.search(cursor.label) and (found := cursor.take(_NAMES)):
        dump.add_submit_hosts(found[0].split())
    elif cursor.peek(_GREETING) and not fact_of(cursor.label):
        return
    elif (found := cursor.take(_NAMES)) and not ignored.is_irrelevant(cursor.label):
        dump.name_lists.append(NameList(found[0].split(), cursor.line(found.start()), fact_of(cursor.label)))


def read_empty(cursor: Cursor, dump: Dump) -> None:
    """An empty file or folder has no content to go by, so its name must do."""
    name = cursor.source.name
    if fact := fact_of(name):
        dump.complete.add(fact)
    elif SUBMIT_HOSTS.search(name):
        dump.add_submit_hosts(())
    elif not (name.endswith(("/", "\\")) or ignored.is_irrelevant(name)):
        dump.report(SKIPPED(f"{name}: skipped: it is empty"))


def fact_of(label: str) -> Fact | None:
    found = _LABEL.search(label)
    return _FACTS.get(found[1] or found[2]) if found else None
