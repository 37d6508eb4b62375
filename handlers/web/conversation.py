"""The page's chat, put together from the inbox and the cards that were sent."""

from sqlalchemy import func, select

from core.messages.tables import InboxItem, InboxStatus, SentMessage
from core.storage.base import Json
from core.storage.database import Database, Transaction
from core.workspaces.directory import OPERATOR, PAGE
from core.workspaces.tables import Chat, Workspace

PLATFORM, APP, SENDER = OPERATOR
CHAT = PAGE
CHAT_KEY = f"{PLATFORM}:{APP}:{CHAT}"
MAX_ENTRIES = 200


def read(database: Database, inbox_after: int, sent_after: int, default_language: str) -> Json:
    """What is new since the two cursors, oldest first. A card comes as last edited, under its first key."""
    with database.read() as tx:
        chat = tx.get(Chat, CHAT_KEY)
        workspace = tx.get(Workspace, chat.workspace_id) if chat and chat.workspace_id else None
        # Cards first: a reply is then never seen without the message that it answers.
        cards, sent_after = _cards(tx, sent_after)
        said, inbox_after = _said(tx, inbox_after)
        return {
            "language": chat.language if chat else default_language,
            "book": workspace.title if workspace else "",
            "entries": sorted(said + cards, key=lambda entry: entry["at"])[-MAX_ENTRIES:],
            "cursor": {"inbox": inbox_after, "sent": sent_after},
        }


def _said(tx: Transaction, after: int) -> tuple[list[Json], int]:
    # Naming every status lets the query use the inbox's index.
    query = select(InboxItem).where(
        InboxItem.status.in_(list(InboxStatus)), InboxItem.chat_key == CHAT_KEY, InboxItem.id > after
    )
    items = tx.scalars(query.order_by(InboxItem.id.desc()).limit(MAX_ENTRIES)).all()
    entries = [
        {"key": f"inbox-{item.id}", "at": item.received_at, "kind": item.payload["kind"], "text": _words_of(item)}
        for item in reversed(items)
        if item.payload.get("kind") in ("message", "click")
    ]
    return entries, items[0].id if items else after


def _words_of(item: InboxItem) -> str:
    return item.payload["text"] or "\n".join(file["name"] for file in item.payload["attachments"][:10])


def _cards(tx: Transaction, after: int) -> tuple[list[Json], int]:
    latest = func.max(SentMessage.id).label("latest")
    messages = (
        select(latest, func.min(SentMessage.id).label("first"), func.min(SentMessage.sent_at).label("at"))
        .where(SentMessage.chat_key == CHAT_KEY, SentMessage.id > after)
        .group_by(SentMessage.message_id)
        .order_by(latest.desc())
        .limit(MAX_ENTRIES)
        .subquery()
    )
    query = select(SentMessage, messages.c.at).join(messages, messages.c.latest == SentMessage.id)
    rows = tx.execute(query.order_by(messages.c.first)).all()
    entries = [{"key": sent.message_id, "at": at, "kind": "card", "card": sent.card} for sent, at in rows if sent.card]
    return entries, max((sent.id for sent, _ in rows), default=after)
