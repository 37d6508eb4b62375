"""A workspace's tasks, as people start, cancel and retry them."""

from typing import Any

from sqlalchemy import bindparam, delete, func, select, update

from core.book.long_changes import end_long_change, long_change_of
from core.book.scope import Book
from core.db.base import Json
from core.db.database import Transaction
from core.db.list_parameter import among
from core.memory.chapter_order import Workload
from core.tasks import leases
from core.tasks.events import Event, tell
from core.tasks.kinds import A, Out, StepKind, TaskKind
from core.tasks.tables import STOPPED, UNFINISHED, ModelCall, QueueName, Step, StepStatus, Task, TaskStatus
from core.text.errors import UserError

# Announced with a workspace's id whenever one of its tasks may have become runnable.
TOPIC = "tasks"
_NOT_BEGUN = (TaskStatus.PENDING, TaskStatus.WAITING)
_PAUSED = UserError("paused").as_json()
_STEPS = select(Step).where(Step.task_id == bindparam("task")).order_by(Step.position)
_STEPS_LEFT = (
    select(Step)
    .where(Step.task_id == bindparam("task"), Step.status.in_((StepStatus.PENDING, StepStatus.RUNNING)))
    .order_by(Step.position)
)
_RUNNING_STEPS = select(Step).where(Step.task_id == bindparam("task"), Step.status == StepStatus.RUNNING)
_FOLLOWING = select(Task).where(among(Task.follows_id, "ahead")).order_by(Task.id)
_UNFINISHED = select(Task).where(Task.status.in_(UNFINISHED)).order_by(Task.id)


def lease_name(task: Task) -> str:
    if task.lane == QueueName.RESEARCH:
        return f"research:{task.workspace_id}"
    return f"task:{task.id}" if task.lane == QueueName.SHORT else f"writer:{task.workspace_id}"


def steps_of(book: Book, task: Task) -> list[Step]:
    return book.all(_STEPS, task=task.id)


def output_of(book: Book, task: Task, kind: StepKind[Out]) -> Out:
    return kind.output.of(next(step for step in steps_of(book, task) if step.name == kind.name))


def steps_left(book: Book, task: Task) -> list[Step]:
    return book.all(_STEPS_LEFT, task=task.id)


def unfinished_tasks(book: Book) -> list[Task]:
    return book.all(_UNFINISHED)


def unfinished_book_work(book: Book) -> list[Task]:
    return [task for task in unfinished_tasks(book) if task.lane == QueueName.BOOK]


def workload_of(book: Book) -> Workload:
    tasks = unfinished_tasks(book)
    planning = select(Step.task_id).where(
        Step.name.in_(("volumes", "outline", "plan")), Step.status == StepStatus.RUNNING
    )
    queued = next((task.id for task in tasks if task.kind == "plan"), None)
    return Workload(book.first(planning) or queued, {task.chapter_id: task.id for task in reversed(tasks)})


def latest_tasks(book: Book, limit: int | None) -> list[Task]:
    return book.all(select(Task).order_by(Task.id.desc()).limit(limit))


def has_tasks(book: Book, *, except_kind: str) -> bool:
    return book.first(select(Task.id).where(Task.kind != except_kind)) is not None


def find_task(book: Book, task_id: int) -> Task | None:
    return book.first(select(Task).where(Task.id == task_id))


def latest_for_chapter(book: Book, kind: TaskKind[Any], chapter_id: int) -> Task | None:
    return book.first(
        select(Task).where(Task.chapter_id == chapter_id, Task.kind == kind.name).order_by(Task.id.desc())
    )


def latest_completed(
    book: Book, kind: TaskKind[Any], task_id: int | None = None, *, person_id: int | None = None
) -> Task | None:
    """Return the completed task of a kind that has this id, or else the newest: a given person's, or anybody's."""
    completed = select(Task).where(Task.kind == kind.name, Task.status == TaskStatus.COMPLETED)
    if task_id is not None:
        return book.first(completed.where(Task.id == task_id))
    return book.first(
        (completed.where(Task.person_id == person_id) if person_id else completed).order_by(Task.id.desc())
    )


def last_completed_at(book: Book, kind: TaskKind[Any]) -> float:
    ended = select(func.max(Task.ended_at)).where(Task.kind == kind.name, Task.status == TaskStatus.COMPLETED)
    return book.first(ended) or 0


def has_later_request(book: Book, task: Task, ignored_kinds: set[str]) -> bool:
    later = select(Task.id).where(Task.id > task.id, Task.person_id.is_not(None), Task.kind.not_in(ignored_kinds))
    return book.first(later) is not None


def submit(
    tx: Transaction,
    book: Book,
    kind: TaskKind[A],
    arguments: A,
    *,
    person_id: int | None,
    audience: list[Json],
    chapter_id: int | None = None,
    follows: Task | None = None,
) -> Task:
    task = Task(
        kind=kind.name,
        lane=kind.lane,
        arguments=arguments.stored(),
        person_id=person_id,
        audience=audience,
        chapter_id=chapter_id,
        follows_id=follows and follows.id,
        created_at=tx.now(),
    )
    book.add(task)
    if follows is None:
        lay_out(book, kind, task)
    _queue(tx, book, task)
    return task


def lay_out(book: Book, kind: TaskKind[Any], task: Task) -> list[Step]:
    """Give a task the steps that the book now calls for, and return those. Finished ones stay on its record."""
    order = [step.name for step in kind.steps]
    needed = kind.lay_out(book, task) if kind.lay_out else order
    known = {step.name: step for step in steps_of(book, task)}
    if unwanted := [step.id for step in known.values() if step.name not in needed and not step.attempts]:
        book.execute(delete(Step).where(Step.id.in_(unwanted)))
    for step in known.values():
        if step.name not in needed and step.attempts and step.status != StepStatus.COMPLETED:
            step.status = StepStatus.SKIPPED
    new = {name: Step(task_id=task.id, position=order.index(name), name=name) for name in needed if name not in known}
    book.add_all(list(new.values()))
    book.flush()
    return [known.get(name) or new[name] for name in needed]


def join_audience(task: Task, listener: Json) -> None:
    if listener not in task.audience:
        task.audience = [*task.audience, listener]


def finish(tx: Transaction, book: Book, task: Task, status: TaskStatus, problem: Json | None = None) -> list[Task]:
    """End a task. Unless it completed, those that follow it stop too, and are returned."""
    if task.status == TaskStatus.RUNNING:
        leases.revoke(tx, lease_name(task))
    task.status, task.problem, task.ended_at = status, problem, tx.now()
    if (long_change_of(book) or {}).get("task") == task.id:
        end_long_change(book)
    rewind(book, task)
    tx.announce(TOPIC, book.id)
    followers = [] if status == TaskStatus.COMPLETED else followers_of(book, task, *_NOT_BEGUN)
    for follower in followers:
        follower.status = TaskStatus.CANCELLED if status == TaskStatus.CANCELLED else TaskStatus.INTERRUPTED
        follower.ended_at = tx.now()
    return followers


def rewind(book: Book, task: Task) -> None:
    """Reset the task's running step, so that it starts again."""
    for step in book.all(_RUNNING_STEPS, task=task.id):
        step.status = StepStatus.PENDING


def cancel(tx: Transaction, book: Book, task: Task) -> list[Task]:
    """Cancel a task and return its followers. Revoking the lease stops the call in flight and any later commit."""
    was_shown = task.started_at is not None or task.follows_id is None
    followers = finish(tx, book, task, TaskStatus.CANCELLED)
    if was_shown:
        tell(tx, task, Event.PROGRESS)
    return followers


def cancel_all(tx: Transaction, book: Book, tasks: list[Task]) -> list[Task]:
    """Cancel these tasks, and return them with their followers."""
    cancelled: list[Task] = []
    for task in tasks:
        if task.status in UNFINISHED:  # it may have gone with the one that it follows
            cancelled += [task, *cancel(tx, book, task)]
    return cancelled


def retry(tx: Transaction, book: Book, kind: TaskKind[Any], task: Task, listener: Json) -> None:
    """Go on from the step that failed, or from an earlier one whose inputs a person has changed."""
    steps = lay_out(book, kind, task)
    by_name = {step.name: step for step in steps}
    redo = False
    for step in steps:
        step_kind = kind.step(step.name)
        finished = step.status == StepStatus.COMPLETED
        redo = redo or bool(finished and step_kind.is_stale and step_kind.is_stale(book, by_name))
        if finished and step_kind.prepares:
            # It is laid out again because a person threw its result away, so that answer is not to be reused.
            redo = True
            book.execute(update(ModelCall).where(ModelCall.step_id == step.id).values(request_digest=None))
        if redo or (step.status == StepStatus.FAILED and not step_kind.only_warns):
            step.status, step.problem, step.output = StepStatus.PENDING, None, {}
    task.status, task.problem, task.ended_at, task.crashes = TaskStatus.PENDING, None, None, 0
    task.run += 1
    task.audience = [listener]
    _queue(tx, book, task)


def supersede(tx: Transaction, book: Book, task: Task, by: Task) -> None:
    """Cancel a task, and let those behind it follow another."""
    for follower in book.all(select(Task).where(Task.follows_id == task.id)):
        follower.follows_id = by.id
    by.batch_id = task.batch_id
    finish(tx, book, task, TaskStatus.CANCELLED)


def pause(task: Task) -> None:
    task.status, task.problem, task.wakes_at = TaskStatus.WAITING, _PAUSED, None


def is_paused(task: Task) -> bool:
    return task.status == TaskStatus.WAITING and task.problem == _PAUSED


def is_capped(task: Task) -> bool:
    return task.status == TaskStatus.WAITING and str((task.problem or {}).get("code")).startswith("cap_")


def resume(tx: Transaction, book: Book, task: Task, listener: Json | None) -> None:
    """Let a waiting task go on from where it is."""
    task.status, task.problem = TaskStatus.PENDING, None
    task.run += 1
    if listener:
        join_audience(task, listener)
    _queue(tx, book, task)


def followers_of(book: Book, task: Task, *statuses: TaskStatus) -> list[Task]:
    followers: list[Task] = []
    ahead = [task]
    while ahead:
        following = book.all(_FOLLOWING, ahead=[task.id for task in ahead])
        ahead = [task for task in following if task.status in statuses]
        followers += ahead
    return followers


def stopped_tasks(book: Book, limit: int) -> list[Task]:
    """Return the stopped tasks, latest first."""
    return book.all(select(Task).where(Task.status.in_(STOPPED)).order_by(Task.ended_at.desc(), Task.id).limit(limit))


def _queue(tx: Transaction, book: Book, task: Task) -> None:
    if task.lane == QueueName.BOOK:
        for other in unfinished_tasks(book):
            if other.lane == QueueName.IDLE and other.status == TaskStatus.RUNNING:
                leases.revoke(tx, lease_name(other))
                other.status = TaskStatus.PENDING
                rewind(book, other)
    tx.announce(TOPIC, book.id)
