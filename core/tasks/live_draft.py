"""A draft or a take as it arrives. It goes through SQL, as the worker may be anywhere, and only if it is watched."""

import time
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakKeyDictionary

from sqlalchemy import select, update
from sqlalchemy.exc import OperationalError

from core.book.scope import Book
from core.db.database import Database, Transaction
from core.tasks.tables import Task, TaskStatus
from core.tasks.workbench_tables import LiveDraft

_EVERY_SECONDS = 0.7
_WATCHED = (
    select(Task.id)
    .join(LiveDraft, LiveDraft.workspace_id == Task.workspace_id)
    .where(Task.status == TaskStatus.RUNNING, LiveDraft.task_id == Task.id)
)
# Until when it holds, and the tasks. Most drafts have no watcher, and one look serves all of a process's.
_lately_watched: WeakKeyDictionary[Database, tuple[float, set[int]]] = WeakKeyDictionary()


def watch(tx: Transaction, workspace_id: str, task_id: int) -> None:
    fresh = {"task_id": task_id, "text": ""}
    row = tx.upsert(LiveDraft).values(workspace_id=workspace_id, **fresh)
    tx.execute(
        row.on_conflict_do_update(index_elements=["workspace_id"], set_=fresh, where=LiveDraft.task_id != task_id)
    )


def clear(book: Book, task_id: int) -> None:
    """Take away a text that has arrived whole, so that it does not pass for the start of the task's next."""
    book.execute(update(LiveDraft).where(LiveDraft.task_id == task_id).values(text=""))


def shown_to_watchers(database: Database, workspace_id: str, task_id: int) -> Callable[[Callable[[], str]], None]:
    """Return a `Caller.arriving` callback that stores the draft so far while somebody is watching."""
    due = time.monotonic() + _EVERY_SECONDS

    def arriving(text_so_far: Callable[[], str]) -> None:
        nonlocal due
        if time.monotonic() < due:
            return
        due = time.monotonic() + _EVERY_SECONDS
        with suppress(OperationalError):  # a preview is not worth losing a paid answer for
            if task_id not in _watched(database):
                return
            with database.read() as tx:
                shown = tx.scalar(select(LiveDraft.text).filter_by(workspace_id=workspace_id, task_id=task_id))
            if shown != (text := text_so_far()):
                with database.write() as tx:
                    tx.execute(
                        update(LiveDraft).filter_by(workspace_id=workspace_id, task_id=task_id).values(text=text)
                    )

    return arriving


def _watched(database: Database) -> set[int]:
    until, tasks = _lately_watched.get(database, (0, set()))
    if time.monotonic() >= until:
        _lately_watched[database] = (until := time.monotonic() + _EVERY_SECONDS / 2), tasks  # nobody else need look
        with database.read() as tx:
            tasks = set(tx.scalars(_WATCHED))
        _lately_watched[database] = until, tasks
    return tasks
