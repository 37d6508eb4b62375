"""Work that is in order within a chat and side by side across chats."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from core.log_context import about
from core.storage.turnstile import Haste, at, is_urgent

log = logging.getLogger(__name__)

SWEEP_SECONDS = 0.5
# Kept for chats in which somebody is waiting, so that a reply does not queue behind other chats' progress.
_EXPRESS_THREADS = 3


@dataclass
class _Lane:
    begun: bool = False
    express: bool = False
    poked_again: bool = False


class Lanes:
    """Runs `drain` for a chat when poked, one thread to a chat. A sweep finds the chats that nobody poked for."""

    def __init__(self, name: str, threads: int, drain: Callable[[str], None], due: Callable[[], Iterable[str]]) -> None:
        self._name, self._drain, self._due = name, drain, due
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._express_pool = ThreadPoolExecutor(_EXPRESS_THREADS, thread_name_prefix=f"{name}-express")
        self._express_free = _EXPRESS_THREADS
        # Not in the pool's own queue, where each of a flood's thousands of chats would cost a future.
        self._waiting: deque[tuple[str, _Lane]] = deque()
        self._threads_free = threads
        self._lock = threading.Lock()
        self._busy: dict[str, _Lane] = {}
        self.closing = threading.Event()
        self._sweeper = threading.Thread(target=self._sweep, name=f"{name}-sweep", daemon=True)

    def start(self) -> None:
        self._sweeper.start()

    def poke(self, *chat_keys: str) -> None:
        """Urgent work that pokes passes its urgency on."""
        urgent = is_urgent()
        with self._lock:
            if self.closing.is_set():
                return
            for chat_key in chat_keys:
                if is_new := chat_key not in self._busy:
                    self._busy[chat_key] = _Lane()
                lane = self._busy[chat_key]
                if lane.begun:
                    lane.poked_again = True
                elif urgent and self._express_free and not lane.express:
                    lane.express, self._express_free = True, self._express_free - 1
                    self._express_pool.submit(self._run, chat_key, lane, express=True)
                elif is_new:
                    self._waiting.append((chat_key, lane))
                    if self._threads_free:
                        self._threads_free -= 1
                        self._pool.submit(self._run_waiting)

    def close(self) -> None:
        with self._lock:
            self.closing.set()
        self._sweeper.join()
        for pool in (self._pool, self._express_pool):
            pool.shutdown(cancel_futures=True)

    def _run_waiting(self) -> None:
        while True:
            with self._lock:
                if not self._waiting or self.closing.is_set():
                    self._threads_free += 1
                    return
                chat_key, lane = self._waiting.popleft()
            self._run(chat_key, lane, express=False)

    def _run(self, chat_key: str, lane: _Lane, *, express: bool) -> None:
        with self._lock:
            if lane.express != express:
                return  # it was moved up while it waited
            lane.begun = True
        while True:
            with about(chat=chat_key), at(Haste.URGENT if express else Haste.NOTICE):
                try:
                    self._drain(chat_key)
                except Exception:
                    log.exception("The %s of %s stopped on a fault; the sweep will try again", self._name, chat_key)
            with self._lock:
                if not lane.poked_again or self.closing.is_set():
                    del self._busy[chat_key]
                    self._express_free += express
                    return
                lane.poked_again = False

    def _sweep(self) -> None:
        while True:
            try:
                self.poke(*self._due())
            except Exception as error:
                log.warning("Could not sweep the %s (%s)", self._name, type(error).__name__)
            # Under a backlog it would mostly find what is queued already.
            if self.closing.wait(SWEEP_SECONDS * (1 + len(self._busy) // 200)):
                return
