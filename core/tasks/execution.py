"""Running one task's steps under its lease."""

import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from tenacity import RetryCallState, Retrying, retry_if_exception_type, retry_if_not_exception_type

from core.book.directory import chosen_models
from core.book.scope import Book
from core.book.stock import has_undecided_stock
from core.db.base import Json
from core.db.database import Transaction
from core.db.errors import is_out_of_room, may_pass, pause_after
from core.llm.interface import Stopped
from core.tasks import leases, queue
from core.tasks.billing.caps import CapReached, Scope
from core.tasks.billing.reservations import write_off
from core.tasks.events import Event, tell
from core.tasks.kinds import Outcome, TaskKind
from core.tasks.leases import Held, LeaseLost
from core.tasks.step_context import Runtime, StepContext
from core.tasks.tables import QueueName, Step, StepStatus, Task, TaskStatus
from core.text.errors import UserError
from core.text.log_context import about
from core.text.strings import storable_json

log = logging.getLogger(__name__)

# A task that is cut short this often, with no step finished in between, is set aside.
MAX_CRASHES = 5
STOCK_UNDECIDED = UserError("stock_undecided")


def set_aside(tx: Transaction, book: Book, task: Task) -> None:
    log.error("Task %s was cut short again and again, and is set aside", task.id)
    _fail(tx, book, task, UserError("keeps_crashing"))


def log_fault(task_id: int, error: Exception) -> None:
    trace = None if may_pass(error) else error
    log.warning("Task %s was broken off (%s) and will be resumed", task_id, type(error).__name__, exc_info=trace)


def _fail(tx: Transaction, book: Book, task: Task, problem: UserError) -> None:
    queue.finish(tx, book, task, TaskStatus.FAILED, problem.as_json())
    tell(tx, task, Event.PROGRESS)
    tell(tx, task, Event.STOPPED)


def _as_stored(output: Json) -> Json:
    """Return an output as a restarted task would read it from the database."""
    return dict(json.loads(storable_json(output)))


class Execution:
    def __init__(self, runtime: Runtime, kind: TaskKind[Any], task: Task, lease: Held) -> None:
        self.runtime, self.kind, self.lease = runtime, kind, lease
        self.task_id, self.workspace_id = task.id, task.workspace_id
        self._may_meet_stock = kind.asks_model

    def to_the_end(self, moved_on: Callable[[], None]) -> None:
        """Run the remaining steps. After a database fault, keep the lease and restart the step. Raises `Stopped`."""
        fault: Exception | None = None

        def note(state: RetryCallState) -> None:
            nonlocal fault
            error = state.outcome.exception() if state.outcome else None
            assert isinstance(error, Exception)
            if fault is None or not may_pass(error):
                log_fault(self.task_id, error)
            fault = error

        def sleep(seconds: float) -> None:
            if self.lease.lost.wait(seconds) or self.runtime.closing.is_set():
                raise Stopped

        for attempt in Retrying(
            retry=retry_if_exception_type(Exception) & retry_if_not_exception_type((Stopped, LeaseLost)),
            wait=lambda state: pause_after(state.attempt_number),
            before_sleep=note,
            sleep=sleep,
        ):
            with attempt:
                if fault is None or self._recover(counts=not is_out_of_room(fault)):
                    self._do_steps(moved_on)

    def _recover(self, *, counts: bool) -> bool:
        """Count a fault and return whether to go on. It commits when the database is up, so an outage counts once."""
        with self._fenced() as (tx, book, task):
            write_off(book, self.lease)
            task.crashes += counts
            if task.crashes >= MAX_CRASHES:
                set_aside(tx, book, task)
            return task.crashes < MAX_CRASHES

    def _do_steps(self, moved_on: Callable[[], None]) -> None:
        with self._fenced() as (tx, book, task):
            job = self._advance(tx, book, task)
        while job:
            if self.runtime.closing.is_set():
                raise Stopped
            with about(workspace=self.workspace_id, task=self.task_id, step=job.step.name):
                log.info("Step began, attempt %d", job.step.attempts)
                job = self._do(job)
            moved_on()

    def _do(self, job: StepContext) -> StepContext | None:
        try:
            outcome = self._held_by_stock(job) or self.kind.step(job.step.name).run(job)
            if outcome.waits_for:
                self._wait(job, outcome.waits_for, outcome.events)
                return None
            return self._complete(job, outcome)
        except (Stopped, LeaseLost):
            raise
        except CapReached as reached:
            self._stop_at_cap(job, reached)
            return None
        except UserError as problem:
            return self._give_up(job, problem)
        except Exception as error:
            if may_pass(error):
                raise
            log.exception("Task %s failed in step %s", self.task_id, job.step.name)
            return self._give_up(job, UserError("internal_task", task=self.task_id))

    def _held_by_stock(self, job: StepContext) -> Outcome[Any] | None:
        """Hold a real model's first step while nobody has said what to do with the book's stock rows."""
        if job.actor.rehearsal or not self._may_meet_stock:
            return None
        with job.read() as book:
            self._may_meet_stock = has_undecided_stock(book)
        events = (Event.STOCK,) if job.task.person_id else ()
        return Outcome(waits_for=STOCK_UNDECIDED, events=events) if self._may_meet_stock else None

    def hand_back(self) -> None:
        with suppress(LeaseLost), self._fenced() as (tx, book, task):
            task.status = TaskStatus.PENDING
            queue.rewind(book, task)
            leases.release(tx, self.lease)

    @contextmanager
    def _fenced(self) -> Iterator[tuple[Transaction, Book, Task]]:
        with self.runtime.database.write() as tx:
            book = Book(tx, self.workspace_id)
            leases.fence(tx, self.lease)
            yield tx, book, book.get(Task, self.task_id)

    def _complete(self, job: StepContext, outcome: Outcome[Any]) -> StepContext | None:
        with job.whole_book(self.runtime.database.write) as (tx, book):
            leases.fence(tx, self.lease)
            task = book.get(Task, self.task_id)
            made = (outcome.effects and outcome.effects(book)) or outcome.output
            output = made.stored() if made else {}
            # Read before any is changed, so that they are written together.
            steps = queue.steps_left(book, task)
            step = book.get(Step, job.step.id)
            step.output = output
            step.status = StepStatus.SKIPPED if outcome.skipped else StepStatus.COMPLETED
            step.problem = outcome.warning.as_json() if outcome.warning else None
            step.ended_at, task.crashes = tx.now(), 0
            if outcome.then:
                outcome.then(tx)
                following = self._advance(tx, book, task)
            else:  # the earlier outputs hold whole prompts, which need not be read again
                following = self._begin(tx, book, task, steps, job.outputs | {step.name: _as_stored(output)})
            for event in outcome.events:
                tell(tx, task, event)
            return following

    def _wait(self, job: StepContext, reason: UserError, events: tuple[Event, ...]) -> None:
        with self._fenced() as (tx, book, task):
            step = book.get(Step, job.step.id)
            step.status, step.attempts, step.started_at = StepStatus.PENDING, step.attempts - 1, None
            self._stand_by(tx, task, reason, None)
            for event in (Event.PROGRESS, *events) if self.kind.shows_progress else events:
                tell(tx, task, event)

    def _stop_at_cap(self, job: StepContext, reached: CapReached) -> None:
        """Fail or suspend a task at a cap. The attempt still counts, so the step reuses the answers it paid for."""
        if reached.gauge.scope == Scope.OPERATOR:
            log.warning("Task %s stopped at INKROOM_MONEY__DAILY_CAP or INKROOM_MONEY__DAILY_TOKENS", self.task_id)
        with self._fenced() as (tx, book, task):
            unasked = task.lane == QueueName.IDLE and task.person_id is None
            if task.lane == QueueName.SHORT or unasked:  # a remark must not be acted on a day after it was made
                queue.finish(tx, book, task, TaskStatus.FAILED, reached.problem.as_json())
            else:
                queue.rewind(book, task)
                self._refresh_inputs(book, task, job.step)
                self._stand_by(tx, task, reached.problem, reached.wakes_at)
            if self.kind.shows_progress:
                tell(tx, task, Event.PROGRESS)
            if not unasked:
                tell(tx, task, Event.CAPPED)

    def _refresh_inputs(self, book: Book, task: Task, stopped: Step) -> None:
        """Reset the step that built this step's prompt, since people may change the book during the wait."""
        steps = queue.steps_of(book, task)
        for before in [step for step in steps if step.position < stopped.position][-1:]:
            is_stale = self.kind.step(before.name).is_stale
            if is_stale and is_stale(book, {step.name: step for step in steps}):
                before.status, before.output = StepStatus.PENDING, {}

    def _stand_by(self, tx: Transaction, task: Task, reason: UserError, until: float | None) -> None:
        task.status, task.problem, task.crashes, task.wakes_at = TaskStatus.WAITING, reason.as_json(), 0, until
        leases.release(tx, self.lease)
        tx.announce(queue.TOPIC, task.workspace_id)

    def _give_up(self, job: StepContext, problem: UserError) -> StepContext | None:
        with self._fenced() as (tx, book, task):
            step = book.get(Step, job.step.id)
            log.info("Step failed: %s", problem.code)
            step.status, step.problem, step.ended_at = StepStatus.FAILED, problem.as_json(), tx.now()
            if self.kind.step(step.name).only_warns:
                return self._advance(tx, book, task)
            _fail(tx, book, task, problem)
            return None

    def _advance(self, tx: Transaction, book: Book, task: Task) -> StepContext | None:
        steps = queue.steps_of(book, task)
        outputs = {
            done.name: done.output for done in steps if done.status in (StepStatus.COMPLETED, StepStatus.SKIPPED)
        }
        return self._begin(tx, book, task, steps, outputs)

    def _begin(
        self, tx: Transaction, book: Book, task: Task, steps: list[Step], outputs: dict[str, Json]
    ) -> StepContext | None:
        """Start the next step in the transaction that ended the last, or end the task."""
        step = next((step for step in steps if step.status in (StepStatus.PENDING, StepStatus.RUNNING)), None)
        if self.kind.shows_progress:
            # Most steps are over in a moment, and their news overtaken by the next sweep.
            tell(tx, task, Event.PROGRESS, wakes=step is None)
        if step is None:
            queue.finish(tx, book, task, TaskStatus.COMPLETED)
            return None
        step.status, step.started_at, step.ended_at = StepStatus.RUNNING, tx.now(), None
        step.attempts += 1
        chosen = chosen_models(book.workspace)
        return StepContext(self.runtime, self.lease, task, step, outputs, chosen, asks_model=self.kind.asks_model)
