"""Putting a message of the bot's own making into the inbox, where it is handled like any other."""

from sqlalchemy import select

from core.db.base import Json
from core.db.database import Transaction
from core.tasks.messages.tables import InboxItem, InboxStatus, Upload

TOPIC = "inbox"


def hand_in(
    tx: Transaction, chat_key: str, dedupe_key: str, payload: Json, status: InboxStatus = InboxStatus.READY
) -> None:
    item = InboxItem(dedupe_key=dedupe_key, chat_key=chat_key, payload=payload, status=status, received_at=tx.now())
    tx.add(item)
    tx.announce(TOPIC, chat_key)


def has_uploads(tx: Transaction, inbox_id: int) -> bool:
    return tx.scalar(select(Upload.id).where(Upload.inbox_id == inbox_id).limit(1)) is not None
