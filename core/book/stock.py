"""Stock rows: what the rehearsal model made. No real model sees them until a person has said to keep them."""

from sqlalchemy import ColumnElement, Select, func, select

from core.book.scope import Book
from core.book.tables.entries import Entry, Status
from core.book.tables.history import Changeset
from core.book.tables.manuscript import Chapter, Version

# The reason of the changeset that removes them.
AFRESH = "afresh"
_KEPT = "stock_kept"


def stock_entries() -> Select[Entry]:
    return select(Entry).where(Entry.rehearsal, Entry.status != Status.UNDONE)


def stock_chapters() -> Select[Chapter]:
    versions = select(Chapter).join(Version, Version.chapter_id == Chapter.id).where(Version.rehearsal)
    return versions.where(Chapter.current_version_id == Version.id, ~Chapter.removed)


def not_discarded(book: Book) -> ColumnElement[bool]:
    """Leave out the stock versions from before the book started afresh, which would otherwise pass for drafts."""
    since = book.first(select(func.max(Changeset.created_at)).where(Changeset.reason == AFRESH))
    return ~Version.rehearsal | (Version.created_at > (since or 0))


def has_stock(book: Book) -> bool:
    return bool(book.first(stock_entries()) or book.first(stock_chapters()))


def is_stock_kept(book: Book) -> bool:
    return bool(book.workspace.options.get(_KEPT))


def set_stock_kept(book: Book, kept: bool) -> None:
    if kept != is_stock_kept(book):
        book.workspace.options = book.workspace.options | {_KEPT: kept}


def has_undecided_stock(book: Book) -> bool:
    return not is_stock_kept(book) and has_stock(book)
