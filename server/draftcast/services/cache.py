"""A cache bounded by bytes."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

V = TypeVar("V")


class SizedCache(Generic[V]):
    """The least recently used values go first. The newest `least` stay even if they are too large."""

    def __init__(self, most_bytes: int, least: int = 1) -> None:
        self.most_bytes, self.least, self.bytes = most_bytes, least, 0
        self._entries: OrderedDict[Hashable, tuple[V, int]] = OrderedDict()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._entries)

    def get(self, key: Hashable) -> V | None:
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def put(self, key: Hashable, value: V, size: int) -> None:
        with self._lock:
            self.bytes += size - self._entries.pop(key, (value, 0))[1]
            self._entries[key] = value, size
            while self.bytes > self.most_bytes and len(self._entries) > self.least:
                self.bytes -= self._entries.popitem(last=False)[1][1]
