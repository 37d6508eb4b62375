"""Reconciling a restored database with what happened after its backup: numbers shown, replies sent, books purged.

Numbers go on above the highest that the replaced database gave out. An empty database cannot say which those were, so a
restore onto one skips a generous amount that grows with the backup's age.
"""

import math
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, Table, func, select, update

from core.book.scope import Book
from core.book.tables.manuscript import SPACING
from core.book.tables.workspaces import Workspace
from core.book.used_numbers import OPTION, UsedNumbers
from core.db.base import Json
from core.db.database import Transaction
from core.ops import purging
from core.ops.backup.epochs import begin_epoch
from core.ops.backup.rows import last_id, number_on, tables_in
from core.ops.tables import BookDocument, PurgedBook
from core.tasks import queue
from core.tasks.messages.tables import ChatLine, InboxItem, InboxStatus, OutboxItem, OutboxStatus
from core.tasks.tables import UNFINISHED, QueueName, Task, TaskStatus

# The numbers skipped where no database says which were used: so many, and so many more for each hour of the backup's
# age. Restoring the same backup again later therefore skips those used after the first restore too.
_SKIPPED = {
    "change": (1000, 100),
    "entry": (10_000, 1000),
    "proposal": (100, 10),
    "comment": (100, 20),
    "schedule": (20, 1),
    "version": (10, 2),
    "position": (20 * SPACING, 2 * SPACING),
    "chapter_id": (10_000, 100),
    "id": (1000, 1000),
}
# Tables whose ids people are shown.
_SHOWN_IDS = ("tasks", "link_codes", "inbox", "outbox")
_OPEN = {
    "inbox": (InboxStatus.RECEIVED, InboxStatus.READY),
    "outbox": (OutboxStatus.PENDING,),
    "tasks": UNFINISHED,
}
# Longer than a platform goes on redelivering an event.
_REDELIVERY_SECONDS = 12 * 3600


@dataclass
class History:
    """What a database records of its dealings with people."""

    numbers: dict[str, UsedNumbers] = field(default_factory=dict)
    last_ids: dict[str, int] = field(default_factory=dict)
    # By table, the ids of the messages, replies and tasks that are still to be dealt with.
    open_ids: dict[str, set[int]] = field(default_factory=dict)
    handled: list[Json] = field(default_factory=list)
    purged: set[str] = field(default_factory=set)
    documents: list[Json] = field(default_factory=list)


def history_of(connection: Connection, backed_up_at: float) -> History:
    """Read a database's history. Its tables are reflected, since it may be of another release."""
    tables, history = {table.name: table for table in tables_in(connection)}, History()
    history.numbers = _numbers_in(connection, tables, backed_up_at)
    history.last_ids = {name: last_id(connection, tables[name]) for name in _SHOWN_IDS if name in tables}
    for name, statuses in _OPEN.items():
        columns = tables[name].c
        history.open_ids[name] = set(connection.scalars(select(columns.id).where(columns.status.in_(statuses))))
    inbox = tables["inbox"].c
    newest = connection.scalar(select(func.max(inbox.received_at))) or 0
    recent = select(inbox.dedupe_key, inbox.chat_key, inbox.received_at).where(
        inbox.received_at > max(backed_up_at, newest - _REDELIVERY_SECONDS), inbox.status.not_in(_OPEN["inbox"])
    )
    history.handled = [dict(row) for row in connection.execute(recent).mappings()]
    if PurgedBook.__tablename__ in tables:
        history.purged = set(connection.scalars(select(PurgedBook.id)))
        documents = select(tables[BookDocument.__tablename__])
        history.documents = [dict(row) for row in connection.execute(documents).mappings()]
    return history


def _numbers_in(connection: Connection, tables: dict[str, Table], backed_up_at: float) -> dict[str, UsedNumbers]:
    def highest(column: Any, *where: Any) -> dict[str, int]:
        book_id = column.table.c.workspace_id
        return dict(connection.execute(select(book_id, func.max(column)).where(*where).group_by(book_id)).all())

    chapters, versions = tables["chapters"].c, tables["versions"].c
    later = versions.created_at >= backed_up_at
    found = {
        kind: highest(tables[f"{kind}s"].c.number)
        for kind in ("proposal", "comment", "schedule")
        if f"{kind}s" in tables
    }
    found["chapter_id"], found["version"] = highest(chapters.id), highest(versions.number, later)
    found["position"] = highest(chapters.position, chapters.id.in_(select(versions.chapter_id).where(later)))
    return {
        book.id: UsedNumbers(**book.options.get(OPTION, {}))
        | UsedNumbers(
            change=book.last_changeset_number,
            entry=book.last_entry_number,
            **{kind: by_book.get(book.id, 0) for kind, by_book in found.items()},
        )
        for book in connection.execute(select(tables["workspaces"]))
    }


def reconcile(tx: Transaction, replaced: History, backed_up_at: float) -> None:
    """Keep a restored database from reusing a number, repeating a reply or bringing a purged book back."""
    restored = history_of(tx.connection(), 0)
    # Otherwise the replaced database is empty, another installation's or an older copy, and knows nothing of the gap.
    continues = bool(restored.numbers.keys() & {*replaced.numbers, *replaced.purged}) and all(
        replaced.last_ids.get(name, 0) >= last for name, last in restored.last_ids.items()
    )
    hours = max(0, tx.now() - backed_up_at) / 3600
    skipped = {kind: least + math.ceil(hourly * hours) for kind, (least, hourly) in _SKIPPED.items()}
    used = {}
    for book_id, own in restored.numbers.items():
        used[book_id] = replaced.numbers.get(book_id, UsedNumbers())
        if not (continues and book_id in replaced.numbers):
            used[book_id] |= UsedNumbers(**{kind: number + skipped[kind] for kind, number in own})
    last_ids = {
        name: max(last + (0 if continues else skipped["id"]), replaced.last_ids.get(name, 0))
        for name, last in restored.last_ids.items()
    }
    _skip_numbers(tx, used, last_ids)
    still_open = replaced.open_ids if continues else {}
    _close(tx, {name: ids - still_open.get(name, set()) for name, ids in restored.open_ids.items()})
    for message in replaced.handled:
        row = message | {"payload": {}, "status": InboxStatus.DONE}
        tx.execute(tx.upsert(InboxItem).values(row).on_conflict_do_nothing())
    begin_epoch(tx)


def keep_purged(tx: Transaction, replaced: History) -> None:
    """Purge again the books that were purged since the backup, and remember the documents made since."""
    for document in replaced.documents:
        tx.merge(BookDocument(**document))
    for book_id in replaced.purged:
        if tx.get(Workspace, book_id):
            purging.purge(tx, Book(tx, book_id))
        else:
            tx.merge(PurgedBook(id=book_id))


def _skip_numbers(tx: Transaction, used: dict[str, UsedNumbers], last_ids: dict[str, int]) -> None:
    for book_id, numbers in used.items():
        workspace = tx.get_one(Workspace, book_id)
        numbers |= UsedNumbers(**workspace.options.get(OPTION, {}))
        workspace.options = workspace.options | {OPTION: numbers.model_dump()}
        workspace.last_entry_number = max(workspace.last_entry_number, numbers.entry)
    if tx.dialect != "sqlite":  # there, `unused_chapter_id` does this
        last_ids = last_ids | {"chapters": max((numbers.chapter_id for numbers in used.values()), default=0)}
    for name, last in last_ids.items():
        number_on(tx.connection(), Workspace.metadata.tables[name], last)


def _close(tx: Transaction, ids: dict[str, set[int]]) -> None:
    """Close the messages, replies and short tasks that were open at the backup and may have been dealt with since."""
    for task in [tx.get_one(Task, task_id) for task_id in ids["tasks"]]:
        if task.lane == QueueName.SHORT:
            queue.finish(tx, Book(tx, task.workspace_id), task, TaskStatus.CANCELLED)
    for item in [tx.get_one(InboxItem, item_id) for item_id in ids["inbox"]]:
        if item.payload.get("kind") in ("message", "click", "joined", "opened"):
            item.status = InboxStatus.DONE
    for reply_id in ids["outbox"]:
        tx.get_one(OutboxItem, reply_id).status = OutboxStatus.SKIPPED
    # A "yes" or a "2" would answer a later card than the last one on record.
    tx.execute(update(ChatLine).where(ChatLine.person_id.is_(None)).values(asks=False, buttons=[], choices=None))
