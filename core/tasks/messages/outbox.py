"""Putting replies and events into the outbox, in the transaction of whatever they report."""

from sqlalchemy import select

from core.db.base import Json
from core.db.database import Transaction
from core.tasks.messages.tables import OutboxItem
from core.tasks.tables import Task

TOPIC = "outbox"
# The kind of a row that holds its card. Any other names a task's event.
CARD = "card"
# The kind of a row that shows nothing in its chat, and answers a comment in a document shared with that chat.
COMMENT_ANSWER = "comment_answer"
# Marks in a card's payload. A notice holds nothing of any book. An unprompted card answers nobody in its chat.
NOTICE, UNPROMPTED = "notice", "unprompted"


def post(
    tx: Transaction,
    chat_key: str,
    thread: str,
    kind: str,
    payload: Json,
    *,
    task_id: int | None = None,
    wakes: bool = True,
    not_before: float = 0,
) -> OutboxItem:
    """Add a row to the outbox. Unless it `wakes` delivery, it goes with the next row or at the next sweep."""
    item = OutboxItem(
        chat_key=chat_key,
        thread=thread,
        kind=kind,
        payload=payload,
        task_id=task_id,
        created_at=tx.now(),
        not_before=not_before,
    )
    tx.add(item)
    if wakes:
        tx.announce(TOPIC, chat_key)
    return item


def post_card(
    tx: Transaction, chat_key: str, thread: str, card: Json, replaces: str = "", *, mark: str = ""
) -> OutboxItem:
    return post(tx, chat_key, thread, CARD, {"card": card, "replaces": replaces} | ({mark: True} if mark else {}))


def withheld(tx: Transaction, chat_key: str, workspace_id: str, item_id: int) -> list[OutboxItem]:
    """Return one of a chat's rows about this book. A chapter comes with what was remembered from it."""
    item = tx.get(OutboxItem, item_id)
    task = tx.get(Task, item.task_id) if item and item.task_id else None
    if item is None or item.chat_key != chat_key:
        return []
    if (task.workspace_id if task else item.payload.get("card", {}).get("workspace")) != workspace_id:
        return []
    memory = select(OutboxItem).where(OutboxItem.task_id == item.task_id, OutboxItem.kind == "remembered")
    return [item, *(tx.scalars(memory.order_by(OutboxItem.id.desc()).limit(1)) if item.kind == "chapter" else ())]
