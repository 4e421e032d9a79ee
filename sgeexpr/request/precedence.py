"""Which options hold, of all that were written."""

from collections.abc import Callable, Iterable, Sequence

from sgeexpr.request.lists import split_queues, split_resources
from sgeexpr.request.scanner import Option
from sgeexpr.request.table import ENTRIES
from sgeexpr.request.words import joined

_CONTEXT = ("-hard", "-soft", "-scope")  # each option carries their effect
_SAME_SETTING = {"-cwd": "-wd"}
# Univa's names for the lists that decide where a job runs: option, hardness and scope.
_LISTS = {
    "l_hard": ("-l", True, "global"),
    "l_soft": ("-l", False, "global"),
    "q_hard": ("-q", True, "global"),
    "q_soft": ("-q", False, "global"),
    "masterl": ("-l", True, "master"),
    "masterq": ("-masterq", True, "global"),
}
_EDITS = ("-adds", "-mods", "-clearp", "-clears")


def merge(sources: Iterable[Sequence[Option]]) -> tuple[Option, ...]:
    """Sources come weakest first. One that names any queue replaces the queues of those before it."""
    held: list[Option] = []
    for source in sources:
        if any(option.name == "-q" for option in source):
            held = [option for option in held if option.name != "-q"]
        held = _extended(held, source)
    return _winners(held)


def alter(held: Sequence[Option], changes: Sequence[Option]) -> tuple[Option, ...]:
    """qalter replaces each list that it is given as a whole: hard and soft apart. The context is edited."""
    replaced = {
        _list_of(option) for option in map(_plain, changes) if option.name not in ("-ac", "-dc", *_EDITS)
    }
    return _winners(_extended([option for option in held if _list_of(option) not in replaced], changes))


def without_items(options: Iterable[Option], unwanted: Callable[[Option], bool]) -> list[Option]:
    """`unwanted` is asked about each item of a resource or queue list, as an option of its own."""
    kept = []
    for option in options:
        items = one_by_one(option)
        wanted = [item for item in items if not unwanted(item)]
        kept += [option] if len(wanted) == len(items) else wanted
    return kept


def one_by_one(option: Option) -> list[Option]:
    if option.name == "-l":
        items = [resource.word for resource in split_resources(option.args[0])]
    elif option.name in ("-q", "-masterq"):
        items = split_queues(option.args[0])
    else:
        return [option]
    return [option._replace(args=(item,), span=item.span) for item in items]


def _list_of(option: Option) -> tuple[str, bool, str]:
    return (
        (option.name, option.hard, option.scope)
        if option.name in ("-l", "-q")
        else (option.name, True, "global")
    )


def _plain(option: Option) -> Option:
    return option._replace(name="-l", hard=True, scope="master") if option.name == "-masterl" else option


def _extended(held: list[Option], source: Sequence[Option]) -> list[Option]:
    for option in source:
        if option.name == "-clear":
            held = []
        elif option.name in _EDITS and option.args[0].text in _LISTS:
            held = _edited(held, option)
        elif option.name not in _CONTEXT:
            held.append(_plain(option))
    return held


def _edited(held: list[Option], edit: Option) -> list[Option]:
    name, hard, scope = target = _LISTS[edit.args[0].text]
    if edit.name == "-clearp":
        return [option for option in held if _list_of(option) != target]
    key = edit.args[1]
    if edit.name == "-clears":
        return without_items(
            held, lambda item: _list_of(item) == target and item.args[0].text.partition("=")[0] == key.text
        )
    item = joined(key, "=", edit.args[2]) if name == "-l" and edit.args[2].text else key
    held.append(Option(name, (item,), edit.span, hard, scope))
    return held


def _winners(options: list[Option]) -> tuple[Option, ...]:
    last = {_SAME_SETTING.get(option.name, option.name): option for option in options}
    return tuple(
        option
        for option in options
        if ENTRIES[option.name].adds_up or last[_SAME_SETTING.get(option.name, option.name)] is option
    )
