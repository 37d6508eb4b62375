"""What was said to the bot and by it. Each chat has its own for each book, and keeps only the latest."""

from datetime import timedelta

from sqlalchemy import Select, delete, select

from bot.cards import Card, Item, Text
from core.history.journal import local_time
from core.messages.tables import ChatLine
from core.storage.database import Transaction
from core.text import fold, letters_of, shorten
from core.workspaces.book import Book
from core.workspaces.tables import Chat

MOST_LINES = 2000
_LONGEST_LINE = 1000


def _newest_first(chat_key: str) -> Select[ChatLine]:
    return select(ChatLine).where(ChatLine.chat_key == chat_key).order_by(ChatLine.id.desc())


def record_said(book: Book, chat_key: str, person_id: int, text: str) -> ChatLine:
    line = ChatLine(chat_key=chat_key, person_id=person_id, text=shorten(text, _LONGEST_LINE), created_at=book.now())
    book.add(line)
    if oldest := book.first(_newest_first(chat_key).offset(MOST_LINES)):
        book.run(delete(ChatLine).where(ChatLine.chat_key == chat_key, ChatLine.id <= oldest.id))
    return line


def record_shown(tx: Transaction, chat: Chat, card: Card) -> None:
    told = [card.title]
    for block in card.blocks:
        told += [block.text, block.note] if isinstance(block, Item) else [block.text] if isinstance(block, Text) else []
    if workspace_id := card.workspace or chat.workspace_id:
        line = ChatLine(workspace_id=workspace_id, chat_key=chat.key, asks=card.asks, created_at=tx.now())
        line.text, line.buttons = shorten(" ".join(told), _LONGEST_LINE), [one.model_dump() for one in card.buttons]
        tx.add(line)


def lines_before(book: Book, chat_key: str, line_id: int, limit: int) -> list[ChatLine]:
    """Newest first."""
    return book.all(_newest_first(chat_key).where(ChatLine.id < line_id).limit(limit))


def since_yesterday(book: Book, lines: list[ChatLine]) -> list[ChatLine]:
    yesterday = local_time(book, book.now()).date() - timedelta(days=1)
    return [line for line in lines if local_time(book, line.created_at).date() >= yesterday]


def lines_holding(book: Book, chat_key: str, query: str) -> list[ChatLine]:
    """Newest first. A line must hold every word of the query."""
    words = fold(query).split()
    return [line for line in book.all(_newest_first(chat_key)) if all(word in fold(line.text) for word in words)]


def is_ours(book: Book, chat_key: str, quoted: str) -> bool:
    """It begins as something that the bot said here did."""
    opening = letters_of(quoted.strip().split("\n")[0])[:20]
    shown = book.all(_newest_first(chat_key).where(ChatLine.person_id.is_(None)).limit(200)) if len(opening) > 3 else []
    return any(letters_of(line.text[:100]).startswith(opening) for line in shown)
