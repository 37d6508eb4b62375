"""Keeping a crowded process on one core, on Linux.

Its threads take turns at the interpreter anyway. On two cores each turn means waking the other core and filling its
caches, which on a virtual machine is nearly a fifth of the work. A program started meanwhile stays on that core.
"""

import os
import random
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_LOOK_SECONDS = 0.2
# In cores. One that has to share its core with another process falls below the second, and is free to move again.
_BUSY, _AT_EASE = 0.85, 0.7
# Above this, much of its work is outside the interpreter, and needs the other cores.
_PARALLEL = 1.2
_SWITCHES_A_SECOND = 1000


class Confinement:
    def __init__(self) -> None:
        self._allowed: set[int] | None = None

    def consider(self, cores_used: float, switches_a_second: float) -> None:
        if cores_used < _AT_EASE or switches_a_second < _SWITCHES_A_SECOND / 4:
            self.lift()
        elif self._allowed is None and _BUSY <= cores_used <= _PARALLEL and switches_a_second >= _SWITCHES_A_SECOND:
            self._allowed = os.sched_getaffinity(0)
            _move_threads({random.choice(list(self._allowed))})

    def lift(self) -> None:
        if self._allowed:
            _move_threads(self._allowed)
        self._allowed = None


@contextmanager
def on_one_core_when_crowded() -> Iterator[None]:
    done = threading.Event()
    if hasattr(os, "sched_setaffinity"):
        threading.Thread(target=_watch, args=[done], name="one-core", daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _watch(done: threading.Event) -> None:
    confinement, before = Confinement(), _usage()
    while not done.wait(_LOOK_SECONDS):
        now = _usage()
        seconds, used, switches = (late - early for late, early in zip(now, before, strict=True))
        confinement.consider(used / seconds, switches / seconds)
        before = now
    confinement.lift()


def _usage() -> tuple[float, float, float]:
    import resource  # not on Windows

    return time.monotonic(), time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw


def _move_threads(cores: set[int]) -> None:
    """Libraries' own threads too."""
    for thread in Path("/proc/self/task").glob("*"):
        with suppress(OSError):  # it has ended, or the system does not allow this
            os.sched_setaffinity(int(thread.name), cores)
