"""Deleting a workspace for good. It is out of reach at once, and its rows go a few at a time."""

from sqlalchemy import Table, delete, select, tuple_, update

from core.book.scope import Book
from core.book.tables.workspaces import Binding, Chat, LinkCode, Membership, Workspace
from core.db.database import Database, Transaction
from core.ops.schema import metadata
from core.ops.tables import PurgedBook, PurgeStage
from core.tasks import queue
from core.tasks.messages.tables import InboxItem, InboxStatus, OutboxItem, SentMessage, Upload
from core.tasks.tables import Task

# Announced with the id of a workspace that has just been purged.
TOPIC = "purged"
_BATCH = 200


def purge(tx: Transaction, book: Book) -> None:
    queue.cancel_all(tx, book, queue.unfinished_tasks(book))
    _part_from_chats(tx, book.id, wait=False)
    for table in (Binding, Membership, LinkCode):
        tx.execute(delete(table).where(table.workspace_id == book.id))
    workspace = book.workspace
    workspace.purged_at, workspace.title, workspace.options, workspace.last_changeset_number = tx.now(), "", {}, 0
    tx.merge(PurgedBook(id=book.id, stage=PurgeStage.BEGUN))
    tx.announce(TOPIC, book.id)


def _part_from_chats(tx: Transaction, workspace_id: str, *, wait: bool) -> None:
    """Detach chats from the book. The book's lock holder must not `wait`: a chat's may be waiting for the book."""
    _forget_messages(tx, workspace_id, wait=wait)
    in_it = select(Chat.key).where(Chat.workspace_id == workspace_id)
    in_it = in_it.with_for_update(key_share=True, skip_locked=not wait)
    tx.execute(update(Chat).where(Chat.key.in_(list(tx.scalars(in_it)))).values(workspace_id=None))


def _forget_messages(tx: Transaction, workspace_id: str, *, wait: bool) -> None:
    """Erase the book's messages. Dedupe keys stay, or a redelivery would count as new."""
    # A manuscript may have been sent while the chat still had another book.
    imported = select(Task.arguments["inbox"].as_integer()).where(Task.workspace_id == workspace_id)
    said = select(InboxItem.id).where(
        (InboxItem.payload["workspace"].as_string() == workspace_id) | InboxItem.id.in_(imported)
    )
    said = said.with_for_update(skip_locked=not wait)
    quietly = {"synchronize_session": False}
    _overwrite_freed_pages(tx)
    tx.execute(delete(Upload).where(Upload.inbox_id.in_(said)), execution_options=quietly)
    # One that is still waiting could no longer be read.
    emptied = update(InboxItem).where(InboxItem.id.in_(said)).values(payload={}, status=InboxStatus.DONE)
    tx.execute(emptied, execution_options=quietly)
    cards = OutboxItem.payload[("card", "workspace")].as_string() == workspace_id
    events = OutboxItem.task_id.in_(select(Task.id).where(Task.workspace_id == workspace_id))
    tx.execute(delete(OutboxItem).where(cards | events), execution_options=quietly)
    shown = update(SentMessage).where(SentMessage.card["workspace"].as_string() == workspace_id)
    tx.execute(shown.values(card=None), execution_options=quietly)


def erase_some(database: Database) -> bool:
    """Erase one short transaction's worth of a purged workspace. Return False once nothing is left."""
    with database.read() as tx:
        workspace_id = tx.scalar(select(Workspace.id).where(Workspace.purged_at > 0).limit(1))
    if workspace_id is None:
        _erase_from_files(database)
        return False
    with database.write() as tx:
        _overwrite_freed_pages(tx)
        # Rows go before those that they refer to.
        tables = [table for table in reversed(metadata.sorted_tables) if "workspace_id" in table.c]
        if not any(_erase_from(tx, table, workspace_id) for table in tables if table is not Chat.__table__):
            _part_from_chats(tx, workspace_id, wait=True)  # those that were busy at the purge
            tx.execute(delete(Workspace).where(Workspace.id == workspace_id))
    return True


def _erase_from_files(database: Database) -> None:
    """Rid SQLite's files of deleted rows, which stay in free space and in the log. A reader may put the latter off."""
    has_rows = select(Workspace.id).where(Workspace.id == PurgedBook.id).exists()
    with database.read() as tx:
        left = tx.scalars(select(PurgedBook).where(PurgedBook.stage != PurgeStage.ERASED, ~has_rows)).all()

    def reached(stage: PurgeStage) -> None:
        with database.write() as tx:
            tx.execute(update(PurgedBook).where(PurgedBook.id.in_([book.id for book in left])).values(stage=stage))

    if any(book.stage == PurgeStage.BEGUN for book in left):
        database.compact()
        reached(PurgeStage.COMPACTED)
    if left and database.empty_log():
        reached(PurgeStage.ERASED)


def _erase_from(tx: Transaction, table: Table, workspace_id: str) -> int:
    ours, key = table.c.workspace_id == workspace_id, list(table.primary_key)
    for own in (one.parent for one in table.foreign_keys if one.column.table is table):
        tx.execute(update(table).where(ours, own.is_not(None)).values({own: None}))
    batch = select(*key).where(ours).limit(_BATCH)
    return tx.connection().execute(delete(table).where(tuple_(*key).in_(batch))).rowcount


def _overwrite_freed_pages(tx: Transaction) -> None:
    if tx.dialect == "sqlite":
        tx.connection().exec_driver_sql("PRAGMA secure_delete = ON")
