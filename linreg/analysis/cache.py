"""A small cache for one stage of the work."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import Lock
from typing import Generic, TypeVar

from linreg.notes import Refusal

T = TypeVar("T")


@dataclass
class _Entry(Generic[T]):
    lock: Lock = field(default_factory=Lock)
    made: tuple[T] | Refusal | None = None


class Cache(Generic[T]):
    """Remembers the last few results, and refusals too: a bad file is not read again on every click."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._entries: OrderedDict[Hashable, _Entry[T]] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            entry = self._entries.setdefault(key, _Entry())
            self._entries.move_to_end(key)
            if len(self._entries) > self._size:
                self._entries.popitem(last=False)
        # A click can arrive while the last one is still being served. It waits only for work that it needs.
        with entry.lock:
            if entry.made is None:
                try:
                    entry.made = (make(),)
                except Refusal as refusal:
                    # A copy, since the traceback would keep all the half-made arrays alive.
                    entry.made = Refusal(str(refusal), *refusal.remedies)
            if isinstance(entry.made, Refusal):
                raise Refusal(str(entry.made), *entry.made.remedies)
            return entry.made[0]
