"""Pattern matching with PCRE2, the engine that HTCondor uses, within the limits.

This is the only module that knows `pcre2`. It calls the layer under the package's `re`-like one,
which is the only way to switch off the Python-style escapes that HTCondor does not have.
"""

from __future__ import annotations

import re
import time
from functools import lru_cache
from typing import Any

from classad import limits
from classad.runtime.scope import Evaluation, LimitExceeded
from classad.syntax.literals import to_bytes

Spans = list[tuple[int, int]]
"""Where the whole match and each group lie. A group that took no part is `(-1, -1)`."""

_OPTIONS = {"i": 0x08, "s": 0x20, "x": 0x80, "m": 0x400}
_PYTHON_HABITS = 0x02 | 0x100000  # PCRE2_ALT_BSUX and PCRE2_NEVER_BACKSLASH_C
_ANCHORED = 0x80000000
_NOT_EMPTY_AT_START = 0x08
_GROUPS_WANTED = 10
_BYTES_SCANNED = 2**33  # a step may scan the whole subject, so longer subjects get fewer steps


class PatternFailure(Exception):
    """The pattern is wrong, or the engine gave up on it."""


class Pattern:
    """A pattern with HTCondor's option letters."""

    def __init__(self, text: str, options: str) -> None:
        from pcre2 import _cy

        self._engine = _cy
        self._context = _cy.create_match_context()
        self._source = to_bytes(text)
        self._flags = sum(flag for letter, flag in _OPTIONS.items() if letter in options)
        self._compiled: dict[int, Any] = {}
        self._groups = min(_cy.pattern_capture_count(self._with_limit(2**14)) + 1, _GROUPS_WANTED)

    def matches(self, subject: bytes, evaluation: Evaluation) -> bool:
        return self._timed_search(subject, 0, 0, evaluation) is not None

    def search(self, subject: bytes, start: int, evaluation: Evaluation, *, advance: bool) -> Spans | None:
        """The first match from `start`. With `advance`, an empty one just there is passed over."""
        found = self._timed_search(subject, start, _NOT_EMPTY_AT_START if advance else 0, evaluation)
        if found is None:
            return None
        return [self._engine.match_substring_span_bynumber(found, subject, n) for n in range(self._groups)]

    def _timed_search(self, subject: bytes, start: int, flags: int, evaluation: Evaluation) -> Any:
        began = time.thread_time()
        deadline = began + limits.MAX_REGEX_SECONDS - evaluation.regex_seconds
        _check(began, deadline)
        try:
            return self._search(subject, start, flags, deadline)
        finally:
            evaluation.regex_seconds += time.thread_time() - began

    def _search(self, subject: bytes, start: int, flags: int, deadline: float) -> Any:
        """PCRE2 counts steps afresh at each position, so one search gets only a share of them.

        If that is too few, the positions are tried one by one, with an eye on the clock.
        """
        size = len(subject) + 1
        steps = min(limits.MAX_REGEX_STEPS, _BYTES_SCANNED >> size.bit_length())
        share = min(steps >> size.bit_length(), 2**14)
        if share:
            try:
                return self._match(share, subject, start, flags)
            except PatternFailure:
                pass
        for position in range(start, size):
            found = self._match(steps, subject, position, _ANCHORED | (flags if position == start else 0))
            if found is not None:
                return found
            _check(time.thread_time(), deadline)
        return None

    def _match(self, steps: int, subject: bytes, start: int, flags: int) -> Any:
        code = self._compiled.get(steps) or self._with_limit(steps)
        try:
            return self._engine.match(code, subject, len(subject), start, self._context, flags)[0]
        except self._engine.LibraryError as problem:
            raise PatternFailure(f"the pattern could not be matched: {problem}") from None

    def _with_limit(self, steps: int) -> Any:
        # The last limit among a pattern's leading settings wins, so ours go after its own.
        settings = re.match(
            rb"(?:\(\*(?!ACCEPT|COMMIT|F|PRUNE|SKIP|THEN)[A-Z_0-9]+(?:=\d+)?\))*", self._source
        )
        end = settings.end() if settings else 0
        ours = b"(*LIMIT_MATCH=%d)(*LIMIT_HEAP=%d)" % (steps, limits.MAX_REGEX_HEAP_KIB)
        try:
            code = self._engine.compile(
                self._source[:end] + ours + self._source[end:], self._flags, _PYTHON_HABITS
            )
        except self._engine.LibraryError as problem:
            raise PatternFailure(f"bad pattern: {str(problem).rpartition('; ')[2]}") from None
        self._compiled[steps] = code
        return code


def _check(now: float, deadline: float) -> None:
    if now > deadline:
        raise LimitExceeded(f"pattern matching took more than {limits.MAX_REGEX_SECONDS:g} s")


_remembered = lru_cache(maxsize=512)(Pattern)


def pattern(text: str, options: str = "") -> Pattern:
    """A compiled pattern. Short ones are kept for next time."""
    return (_remembered if len(text) + len(options) < 20_000 else Pattern)(text, options)
