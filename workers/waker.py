"""Telling the queues what SQL says may run: at once for this process's changes, and by a sweep for all others."""

import logging
import threading
import time

from redis import Redis

from core.dream.task import start_due_dreams
from core.storage.database import Database
from core.tasks import board
from core.tasks.schedule import runnable
from workers.queues import enqueue

log = logging.getLogger(__name__)

SWEEP_SECONDS = 1.0
_DREAM_CHECK_SECONDS = 60


class Waker:
    """It has a thread of its own, so that a commit never waits for Redis."""

    def __init__(self, database: Database, redis: Redis, dream_idle_seconds: float) -> None:
        self._database = database
        self._redis = redis
        self._dream_idle_seconds = dream_idle_seconds
        self._next_dream_check = 0.0
        self._failing = False
        self._closed = False
        self._nudged = threading.Event()
        database.listen(board.TOPIC, lambda _: self._nudged.set())
        self._thread = threading.Thread(target=self._watch, name="waker", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed = True
        self._nudged.set()
        self._thread.join()
        self._redis.close()

    def _watch(self) -> None:
        while not self._closed:
            try:
                self._wake()
                self._start_dreams()
                self._failing = False
            except Exception as error:
                if not self._failing:
                    log.warning("Tasks wait until Redis and the database answer again (%s)", type(error).__name__)
                self._failing = True
            self._nudged.wait(SWEEP_SECONDS)
            self._nudged.clear()

    def _wake(self) -> None:
        with self._database.read() as tx:
            tasks = runnable(tx)
        if tasks:
            enqueue(self._redis, tasks)

    def _start_dreams(self) -> None:
        if self._dream_idle_seconds and time.monotonic() >= self._next_dream_check:
            self._next_dream_check = time.monotonic() + min(_DREAM_CHECK_SECONDS, self._dream_idle_seconds)
            start_due_dreams(self._database, self._dream_idle_seconds)
