"""A cache that forgets what has not been used lately."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

_OVERHEAD = 400  # bytes that an item counts as, beyond its own


class Cache:
    """Two generations of `capacity` bytes each. Threads may share it: a race only repeats some work."""

    def __init__(self, capacity: int) -> None:
        self._capacity = self._room = capacity
        self._young: dict[Hashable, tuple[Any, int]] = {}
        self._old: dict[Hashable, tuple[Any, int]] = {}

    def get(self, key: Hashable) -> Any:
        """What was put under `key`, or None."""
        item = self._young.get(key)
        if item is None:
            item = self._old.get(key)
            if item is None:
                return None
            self.put(key, *item)
        return item[0]

    def put(self, key: Hashable, value: Any, size: int) -> None:
        self._room -= size + _OVERHEAD
        if self._room < 0:
            self._old, self._young, self._room = self._young, {}, self._capacity - size
        self._young[key] = value, size
