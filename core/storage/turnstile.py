"""Right of way among one process's threads. Python runs one at a time, so a crowd of them only slows each other."""

import heapq
import itertools
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from enum import Enum


class Haste(Enum):
    """How many seconds later than it came a transaction joins the queue."""

    # Somebody is waiting for it. It never queues, and those that do give way to it.
    URGENT = -1
    NOTICE = 0
    LABOUR = 0.5


# An urgent job is several transactions, with short gaps.
_LINGER = 0.015
# The queue moves this often however much is urgent, and this often however long a transaction takes.
_PATIENCE = 0.06
_LONGEST_TURN = 0.3
_A_CROWD = 8


@dataclass
class _Errand:
    """It keeps its place over a run of transactions: if all took turns, all would finish last."""

    haste: Haste
    place: float = 0
    turn_left: float = 0
    left_at: float = 0

    def place_at(self, now: float) -> float:
        if self.turn_left <= 0 or now - self.left_at > _LONGEST_TURN:
            self.place, self.turn_left = now + self.haste.value, _LONGEST_TURN
        return self.place


_errand: ContextVar[_Errand | None] = ContextVar("errand", default=None)


@contextmanager
def at(haste: Haste | None) -> Iterator[None]:
    """For this thread's transactions meanwhile. Without any, they neither queue nor hold others up."""
    token = _errand.set(haste and _Errand(haste))
    try:
        yield
    finally:
        _errand.reset(token)


def is_urgent() -> bool:
    errand = _errand.get()
    return errand is not None and errand.haste is Haste.URGENT


class Turnstile:
    def __init__(self, width: int) -> None:
        """`width` transactions that are not urgent run at once."""
        self._width = width
        self._lock = threading.Lock()
        self._tickets = itertools.count()
        self._queue: list[tuple[float, int, threading.Condition]] = []
        # When each of those inside went in.
        self._inside: dict[int, float] = {}
        self._urgent = 0
        self._urgent_until = self._last_out = 0.0

    @contextmanager
    def passing(self) -> Iterator[None]:
        errand = _errand.get()
        if errand is None:
            yield
            return
        with self._hurrying() if errand.haste is Haste.URGENT else self._in_turn(errand), at(None):
            yield

    def is_crowded(self) -> bool:
        return len(self._queue) >= _A_CROWD

    @contextmanager
    def _hurrying(self) -> Iterator[None]:
        with self._lock:
            self._urgent += 1
        try:
            yield
        finally:
            with self._lock:
                self._urgent -= 1
                self._urgent_until = time.monotonic() + _LINGER

    @contextmanager
    def _in_turn(self, errand: _Errand) -> Iterator[None]:
        with self._lock:
            ticket, called = next(self._tickets), threading.Condition(self._lock)
            heapq.heappush(self._queue, place := (errand.place_at(time.monotonic()), ticket, called))
            while (wait := self._time_to_wait() if self._queue[0] is place else None) != 0:
                called.wait(wait)
            heapq.heappop(self._queue)
            self._inside[ticket] = time.monotonic()
            self._call_next()
        try:
            yield
        finally:
            with self._lock:
                errand.left_at = self._last_out = time.monotonic()
                errand.turn_left -= errand.left_at - self._inside.pop(ticket)
                self._call_next()

    def _time_to_wait(self) -> float:
        """For the first in the queue, before it looks again."""
        now = time.monotonic()
        ends = [end for began in self._inside.values() if (end := began + _LONGEST_TURN) > now]
        if len(ends) >= self._width:
            return min(ends) - now
        calm = now + _LINGER if self._urgent else self._urgent_until
        return max(0, min(calm, self._last_out + _PATIENCE) - now)

    def _call_next(self) -> None:
        if self._queue:
            self._queue[0][2].notify()
