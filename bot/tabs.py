"""One chat on the page, many tabs and devices, each with a book of its own.

The chat is in the book of the tab that spoke last. Only that tab follows it when a message switches books.
"""

from sqlalchemy import select

from bot.chats import has_access
from bot.inbound import InboundMessage
from core.book.tables.workspaces import Chat
from core.db.database import Transaction
from core.tasks.messages.tables import InboxItem, InboxStatus

_HANDLED = [one for one in InboxStatus if one not in (InboxStatus.RECEIVED, InboxStatus.READY)]


def _is_elsewhere(tx: Transaction, chat: Chat, tab: str, book_id: str) -> bool:
    if book_id in ("", chat.workspace_id) or not has_access(tx, chat, book_id):
        return False
    handled = select(InboxItem.payload).where(InboxItem.status.in_(_HANDLED), InboxItem.chat_key == chat.key)
    latest = tx.scalars(handled.order_by(InboxItem.id.desc()).limit(10)).all()
    return next((one.get("tab") for one in latest if one.get("kind") in ("message", "click")), None) != tab


def book_of_tab(tx: Transaction, chat: Chat, tab: str, shown: str) -> str | None:
    """Return the book that a tab is to show, given the one that its address names."""
    return shown if _is_elsewhere(tx, chat, tab, shown) else chat.workspace_id


def turn_to_tab(tx: Transaction, chat: Chat, incoming: InboundMessage) -> None:
    """Put the chat in the book that a message was typed beside."""
    chat.workspace_id = book_of_tab(tx, chat, incoming.tab, incoming.tab_book)
