"""Which options hold, of all that were written."""

from collections.abc import Callable, Iterable, Sequence

from sgeexpr.request.lists import split_queues, split_resources
from sgeexpr.request.scanner import Option
from sgeexpr.request.table import ENTRIES
from sgeexpr.request.words import joined

_CONTEXT = ("-hard", "-soft", "-scope")  # each option carries their effect
_UNSET_BY_EMPTY = ("-A", "-ckpt", "-P", "-pe", "-wd")
_SAME_SETTING = {"-cwd": "-wd"}
_List = tuple[str, bool, str]  # option, hardness and scope
# Univa's names for the lists that decide where a job runs.
_LISTS: dict[str, _List] = {
    "l_hard": ("-l", True, "global"),
    "l_soft": ("-l", False, "global"),
    "q_hard": ("-q", True, "global"),
    "q_soft": ("-q", False, "global"),
    "masterl": ("-l", True, "master"),
    "masterq": ("-masterq", True, "global"),
}
_EDITS = ("-ac", "-dc", "-adds", "-mods", "-clearp", "-clears")


def merge(sources: Iterable[Sequence[Option]]) -> tuple[Option, ...]:
    """Sources come weakest first. One that names any queue replaces the queues of those before it."""
    held: list[Option] = []
    for source in sources:
        if any(option.name == "-q" for option in source):
            held = [option for option in held if option.name != "-q"]
        held = _extended(held, source)
    return _winners(held)


def alter(held: Sequence[Option], changes: Sequence[Option]) -> tuple[Option, ...]:
    """qalter replaces each list that it is given as a whole: hard and soft apart. Only edits add up."""
    replaced = {_list_of(_plain(option)) for option in changes if option.name not in _EDITS}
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


def _list_of(option: Option) -> _List:
    return (
        (option.name, option.hard, option.scope)
        if option.name in ("-l", "-q")
        else (option.name, True, "global")
    )


def _extended(held: Sequence[Option], source: Sequence[Option]) -> list[Option]:
    """Add one source's options to those held. This reads backwards, as -clear drops what is before it."""
    kept: list[Option] = []
    cleared: set[tuple[_List, str | None]] = set()  # with the item's key, or None for a whole list

    def is_cleared(item: Option) -> bool:
        key = item.args[0].text.partition("=")[0] if item.args else None
        return (_list_of(item), None) in cleared or (_list_of(item), key) in cleared

    for option in reversed([*held, *source]):
        if option.name == "-clear":
            break
        if option.name in ("-clearp", "-clears") and (target := _LISTS.get(option.args[0].text)):
            cleared.add((target, option.args[1].text if option.args[1:] else None))
        elif option.name not in _CONTEXT:
            kept += reversed(without_items([_plain(option)], is_cleared)) if cleared else [_plain(option)]
    return kept[::-1]


def _plain(option: Option) -> Option:
    """Rewrite Univa's -masterl, -adds or -mods as the plain option of the list that it adds to."""
    if option.name == "-masterl":
        return option._replace(name="-l", hard=True, scope="master")
    if option.name in ("-adds", "-mods") and (target := _LISTS.get(option.args[0].text)):
        (name, hard, scope), (_, key, value) = target, option.args
        item = joined(key, "=", value) if name == "-l" and value.text else key
        return Option(name, (item,), option.span, hard, scope)
    return option


def _setting(option: Option) -> tuple[str, str]:
    """What an option sets. Of several that set the same, the last wins."""
    return _SAME_SETTING.get(option.name, option.name), option.scope if option.name == "-par" else "global"


def _winners(options: list[Option]) -> tuple[Option, ...]:
    last = {_setting(option): option for option in options}

    def holds(option: Option) -> bool:
        if option.name in _UNSET_BY_EMPTY and not option.args[0].text:
            return False
        return ENTRIES[option.name].adds_up or last[_setting(option)] is option

    return tuple(filter(holds, options))
