"""Visitors' reruns take turns.

Python runs one thread at a time, and each rerun is a thread. With a full hall, switching between them costs more than
their work does. So each waits for the one that came before it.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Lock

LONGEST_TURN = 0.1  # seconds. A longer rerun carries on beside the others, so it blocks nobody


class _Turn:
    def __init__(self) -> None:
        self.begun, self.over, self.deadline = Event(), Event(), 0.0

    def begin(self) -> None:
        self.deadline = time.monotonic() + LONGEST_TURN
        self.begun.set()

    def wait_until_over(self) -> None:
        self.begun.wait()
        self.over.wait(self.deadline - time.monotonic())


class Line:
    """First come, first served."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._last: _Turn | None = None

    @contextmanager
    def turn(self) -> Iterator[Callable[[], None]]:
        """Gives a function that ends the turn early, for a rerun that will only be waiting."""
        mine = _Turn()
        with self._lock:
            ahead, self._last = self._last, mine
        if ahead:
            ahead.wait_until_over()
        mine.begin()
        try:
            yield mine.over.set
        finally:
            mine.over.set()
