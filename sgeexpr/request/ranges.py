"""The slot ranges of -pe and the task range of -t.

Both read `first`, then any one character, then `last`: so `1:40` is a range, and so is `2.5`.
"""

import re
from typing import NamedTuple

from sgeexpr.common.diagnostics import Span, Word
from sgeexpr.request.arguments import refuse
from sgeexpr.request.lists import split_queues

MOST_SLOTS = 9_999_999  # where Grid Engine ends an open range, such as `2-`

_NUMBER = r"[ \t]*+[+-]?[0-9]{1,18}+(?![0-9])"
_RANGE = re.compile(rf"({_NUMBER})(?:(-|.(?![^0-9]))(?:({_NUMBER})(?::({_NUMBER}))?)?)?", re.DOTALL)
_SLOT_FORMS = "write a count such as 4, a range such as 2-8, or a list such as 2,4,8"
_TASK_FORMS = "write FIRST-LAST or FIRST-LAST:STEP"


class ParallelRequest(NamedTuple):
    """The parallel environment and the slot counts that `-pe` asks for."""

    name: Word
    ranges: tuple[tuple[int, int], ...]  # ascending and apart; both ends count
    span: Span
    range_word: Word


class TaskRange(NamedTuple):
    """The tasks of an array job, from `-t`."""

    first: int
    last: int
    step: int
    word: Word

    @property
    def size(self) -> int:
        """The number of tasks."""
        return (self.last - self.first) // self.step + 1


def slot_ranges(word: Word) -> tuple[tuple[int, int], ...]:
    """Read the slot ranges of -pe, or none where qsub would stop reading. Raises `RequestError`."""
    merged: list[tuple[int, int]] = []
    for low, high in sorted(_slot_range(item) for item in _items(word)):
        if merged and low <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(high, merged[-1][1]))
        else:
            merged.append((low, high))
    return tuple(merged)


def _slot_range(item: Word) -> tuple[int, int]:
    if item.text == "-":
        return 1, MOST_SLOTS
    found = _RANGE.fullmatch(item.text)
    if not found or found[4] or (int(found[1]) < 0 and found[2]):
        refuse(f'"{item}" is not a number of slots', item, _SLOT_FORMS)
    first = int(found[1])
    if first < 0:
        return _ordered(1, -first)
    return _ordered(first, int(found[3]) if found[3] else MOST_SLOTS if found[2] else first)


def task_range(word: Word) -> TaskRange | None:
    """Read the range of -t, or None where qsub would stop reading. Raises `RequestError`."""
    ranges = [_task_range(item, word) for item in _items(word)]
    if not ranges or None in ranges:
        return None
    whole, *others = sorted(filter(None, ranges), key=lambda each: each.first)
    for other in others:
        whole = _joined(whole, other)
    return whole


def _joined(low: TaskRange, high: TaskRange) -> TaskRange:
    """qsub takes a list of ranges only if together they make one, as `5,9` makes `5-9:4`."""
    steps = {each.step for each in (low, high) if each.size > 1} or {high.first - low.first or 1}
    step, gap = min(steps), high.first - low.first
    if len(steps) > 1 or gap % step or gap // step > low.size:
        refuse(f'-t takes one range, not the list "{low.word}"', low.word, "submit one array for each range")
    return TaskRange(low.first, max(low.last, high.last), step, low.word)


def _task_range(item: Word, word: Word) -> TaskRange | None:
    if item.text == "-":
        return None
    found = _RANGE.fullmatch(item.text)
    if not found or int(found[1]) < 0:
        advice = "limit the running tasks with -tc" if "%" in word.text else _TASK_FORMS
        refuse(f'"{word}" is not a task range', word, advice)
    if found[2] and not found[3]:
        return None
    step = int(found[4] or 1)
    if step <= 0:
        refuse(f'the step of "{word}" must be above zero', word)
    return TaskRange(*_ordered(int(found[1]), int(found[3] or found[1])), step, word)


def _items(word: Word) -> list[Word]:
    return [item for item in split_queues(word) if item.text != "UNDEFINED"]


def _ordered(first: int, last: int) -> tuple[int, int]:
    """Grid Engine keeps 32 bits of each, and swaps ends that are the wrong way round."""
    low, high = sorted((first % 2**32, last % 2**32))
    return low, high
