"""The order in which one process's threads use SQLite: acks, then replies, then tasks.

SQLite has one writer and Python one running thread. With equal shares, a reply would wait for every chapter in flight.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum, auto

# A task whose transaction lasts longer than this, as an export's does, no longer holds the others back.
_TURN_SECONDS = 0.5


class Priority(Enum):
    ACK = auto()
    REPLY = auto()
    TASK = auto()


_current = ContextVar("priority", default=Priority.REPLY)


@contextmanager
def at_priority(priority: Priority) -> Iterator[None]:
    """Give a priority to the transactions that this thread opens in the block."""
    token = _current.set(priority)
    try:
        yield
    finally:
        _current.reset(token)


class PriorityLock:
    def __init__(self) -> None:
        self._writer, self._ack, self._next_writer = threading.Lock(), threading.Lock(), threading.Lock()
        self._task = threading.RLock()
        self._turn_ends = 0.0

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Let tasks in one at a time, and everybody else at once."""
        has_turn = _current.get() == Priority.TASK and self._take_turn()
        try:
            yield
        finally:
            if has_turn:
                self._task.release()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Let writers in one at a time. An ack waits only for the one that is writing."""
        if _current.get() == Priority.ACK:
            with self._ack, self._writer:
                yield
            return
        with self.reading(), self._next_writer:
            with self._ack:  # lets an ack that is waiting go first
                pass
            with self._writer:
                yield

    def _take_turn(self) -> bool:
        while not self._task.acquire(timeout=max(0, self._turn_ends - time.monotonic())):
            if time.monotonic() >= self._turn_ends:
                return False
        self._turn_ends = time.monotonic() + _TURN_SECONDS
        return True
