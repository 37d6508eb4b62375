"""Claiming tasks for this process, and letting go of them when it stops."""

import threading
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from sqlalchemy import bindparam, select

from core.book.scope import Book
from core.db.database import Transaction
from core.db.errors import is_out_of_room
from core.db.priority import Priority, at_priority
from core.llm.interface import Stopped
from core.tasks import leases, queue
from core.tasks.execution import MAX_CRASHES, Execution, log_fault, set_aside
from core.tasks.kinds import TaskKind
from core.tasks.leases import Held, LeaseKeeper, LeaseLost
from core.tasks.runnable import runnable
from core.tasks.step_context import Runtime
from core.tasks.tables import QueueName, StepStatus, Task, TaskStatus

_WORKSPACE = select(Task.workspace_id).where(Task.id == bindparam("task"))


class Runner:
    """Runs tasks for a process's threads. Running a task twice, or one that is not next, does nothing."""

    def __init__(self, runtime: Runtime, keeper: LeaseKeeper, kinds: Mapping[str, TaskKind[Any]]) -> None:
        self.runtime = replace(runtime, closing=threading.Event())
        self._keeper = keeper
        self._kinds = kinds
        self._running: set[Held] = set()
        self._claiming: set[int] = set()
        # Tasks get their last chance one at a time, so that one that kills its process takes no other with it.
        self._last_chance = threading.Lock()

    def run(self, task_id: int) -> None:
        """Claim and run a task. It raises nothing: whatever is left undone is found again by a sweep."""
        if self.runtime.closing.is_set():
            return
        try:
            with at_priority(Priority.TASK), ExitStack() as until_a_step_ends:
                if claimed := self._claim(task_id, until_a_step_ends):
                    self._run(*claimed, until_a_step_ends)
        except Exception as error:
            log_fault(task_id, error)

    def wind_down(self) -> None:
        """Begin no task, step or call. Each task goes back to the queue when its call in flight has been stored."""
        self.runtime.closing.set()

    def is_claiming(self, task_id: int) -> bool:
        """Whether the task has left its queue and is waiting for the write lock."""
        return task_id in self._claiming

    def is_idle(self) -> bool:
        return not self._running

    def stop(self) -> None:
        """Break off the calls in flight too."""
        self.wind_down()
        for lease in list(self._running):
            lease.lost.set()

    def _run(self, task: Task, lease: Held, until_a_step_ends: ExitStack) -> None:
        run = Execution(self.runtime, self._kinds[task.kind], task, lease)
        self._running.add(lease)
        try:
            is_awaited = task.lane == QueueName.SHORT
            with self._keeper.keeping(lease), at_priority(Priority.REPLY if is_awaited else Priority.TASK):
                run.to_the_end(until_a_step_ends.close)
        except (Stopped, LeaseLost):
            run.hand_back()
        finally:
            self._running.discard(lease)

    def _claim(self, task_id: int, until_a_step_ends: ExitStack) -> tuple[Task, Held] | None:
        found = None
        self._claiming.add(task_id)
        try:
            with self.runtime.database.write() as tx:
                found = _if_next(tx, task_id)
                return self._take(tx, *found, until_a_step_ends) if found else None
        except Exception as error:
            if found and not is_out_of_room(error):
                self._count_failed_claim(task_id)
            raise
        finally:
            self._claiming.discard(task_id)

    def _take(self, tx: Transaction, book: Book, task: Task, until_a_step_ends: ExitStack) -> tuple[Task, Held] | None:
        name, abandoned = queue.lease_name(task), task.status == TaskStatus.RUNNING
        if abandoned and self._keeper.keeps(leases.token_of(tx, name)):
            return None  # it ran out in a freeze or an outage, and is about to be renewed
        if task.crashes + abandoned == MAX_CRASHES - 1:
            if not self._last_chance.acquire(blocking=False):
                return None
            until_a_step_ends.callback(self._last_chance.release)
        lease = leases.take(tx, name, self._keeper.seconds)
        if lease is None:
            return None
        if task.status == TaskStatus.WAITING:  # for a day's cap, and the day has turned
            task.problem, task.run, task.wakes_at = None, task.run + 1, None
        task.crashes += abandoned
        task.status, task.started_at = TaskStatus.RUNNING, task.started_at or tx.now()
        if task.crashes >= MAX_CRASHES or task.kind not in self._kinds:
            set_aside(tx, book, task)
            return None
        if _is_still_preparing(book, self._kinds[task.kind], task):
            queue.lay_out(book, self._kinds[task.kind], task)
        return task, lease

    def _count_failed_claim(self, task_id: int) -> None:
        """Count a failed claim as a crash, or a task that cannot be laid out would block its book for good."""
        with self.runtime.database.write() as tx:
            if found := _if_next(tx, task_id):
                book, task = found
                task.crashes += 1
                if task.crashes >= MAX_CRASHES:
                    set_aside(tx, book, task)


def _if_next(tx: Transaction, task_id: int) -> tuple[Book, Task] | None:
    workspace_id = tx.scalar(_WORKSPACE, {"task": task_id})
    if workspace_id is None:
        return None
    book = Book(tx, workspace_id)
    task = book.get(Task, task_id)
    return (book, task) if task_id in [found.task_id for found in runnable(tx, workspace_id)] else None


def _is_still_preparing(book: Book, kind: TaskKind[Any], task: Task) -> bool:
    """Whether only preparing steps are done. If so, what the task needs may have changed while it waited."""
    done = (step for step in queue.steps_of(book, task) if step.status == StepStatus.COMPLETED)
    return all(kind.step(step.name).prepares for step in done)
