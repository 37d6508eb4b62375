"""A draft as it arrives. It goes through SQL, as the worker may be anywhere, and costs no write unless watched."""

import time
from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import bindparam, select, update
from sqlalchemy.exc import OperationalError

from core.storage.database import Database, Transaction
from core.storage.statements import Statement
from core.workbench.tables import LiveDraft

_EVERY_SECONDS = 0.7
# Added after a look that found nobody watching, as most do.
_UNWATCHED_SECONDS = 1.3
_OURS = (LiveDraft.workspace_id == bindparam("book"), LiveDraft.task_id == bindparam("task"))
_SHOWN = Statement(select(LiveDraft.text).where(*_OURS))
_SHOW = Statement(update(LiveDraft).where(*_OURS))


def watch(tx: Transaction, workspace_id: str, task_id: int) -> None:
    fresh = {"task_id": task_id, "text": ""}
    row = tx.upsert(LiveDraft).values(workspace_id=workspace_id, **fresh)
    tx.execute(
        row.on_conflict_do_update(index_elements=["workspace_id"], set_=fresh, where=LiveDraft.task_id != task_id)
    )


def shown_to_watchers(database: Database, workspace_id: str, task_id: int) -> Callable[[Callable[[], str]], None]:
    """For `Caller.arriving`."""
    due = time.monotonic() + _EVERY_SECONDS

    def arriving(text_so_far: Callable[[], str]) -> None:
        nonlocal due
        if time.monotonic() < due:
            return
        due = time.monotonic() + _EVERY_SECONDS
        with suppress(OperationalError):  # a preview is not worth losing a paid answer for
            with database.read() as tx:
                shown = tx.ask(_SHOWN, book=workspace_id, task=task_id).scalar()
            if shown is None:
                due += _UNWATCHED_SECONDS
            elif shown != (text := text_so_far()):
                with database.write() as tx:
                    tx.ask(_SHOW, book=workspace_id, task=task_id, text=text)

    return arriving
