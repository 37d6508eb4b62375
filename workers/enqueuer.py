"""Enqueuing the tasks that SQL says may run: at once for this process's changes, and by a sweep for all others.

Each sweep reads all unfinished tasks, so thousands of queued chapters cost every worker processor time.
"""

import logging
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from redis import Redis

from core.agents.extraction.consolidation.task import start_due_dreams
from core.db.database import Database
from core.ops.purging import erase_some
from core.tasks.queue import TOPIC
from core.tasks.runnable import runnable
from workers.queues import enqueue

log = logging.getLogger(__name__)

SWEEP_SECONDS = 1.0
_DREAM_CHECK_SECONDS = 60


class Enqueuer:
    """Enqueues runnable tasks on a thread of its own, so that a commit never waits for Redis."""

    def __init__(
        self,
        database: Database,
        redis: Redis,
        dream_idle_seconds: float,
        is_claimed: Callable[[int], bool] = lambda _: False,
    ) -> None:
        """A sweep skips the tasks for which `is_claimed` is true."""
        self._is_claimed = is_claimed
        self._database = database
        self._redis = redis
        self._dream_idle_seconds = dream_idle_seconds
        self._next_dream_check = 0.0
        self._failing = False
        self._closed = False
        # The ids of workspaces whose tasks have changed; None to look at them all.
        self._changed: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        database.listen(TOPIC, self._changed.put)
        self._thread = threading.Thread(target=self._watch, name="enqueuer", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed = True
        self._changed.put(None)
        self._thread.join()
        self._redis.close()

    def _watch(self) -> None:
        while not self._closed:
            self._enqueue_runnable(None)
            next_sweep = time.monotonic() + SWEEP_SECONDS
            with suppress(queue.Empty):
                while (left := next_sweep - time.monotonic()) > 0 and (changed := self._changed.get(timeout=left)):
                    self._enqueue_runnable(changed)

    def _enqueue_runnable(self, workspace_id: str | None) -> None:
        try:
            with self._database.read() as tx:
                tasks = runnable(tx, workspace_id)
            if workspace_id is None:
                tasks = [one for one in tasks if not self._is_claimed(one.task_id)]
            if tasks:
                enqueue(self._redis, tasks)
                self._failing = False
            self._start_dreams()
            if workspace_id is None:
                self._erase_purged()
        except Exception as error:
            if not self._failing:
                log.warning("Tasks wait until Redis and the database answer again (%s)", type(error).__name__)
            self._failing = True

    def _start_dreams(self) -> None:
        if self._dream_idle_seconds and time.monotonic() >= self._next_dream_check:
            self._next_dream_check = time.monotonic() + min(_DREAM_CHECK_SECONDS, self._dream_idle_seconds)
            start_due_dreams(self._database, self._dream_idle_seconds)

    def _erase_purged(self) -> None:
        """Erase purged books for a part of each sweep, so that a long one delays no task."""
        until = time.monotonic() + SWEEP_SECONDS / 4
        while erase_some(self._database) and time.monotonic() < until:
            pass
