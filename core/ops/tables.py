"""Records of restores and purges. They name books by id, hold no text, and outlive the books."""

from enum import StrEnum

from sqlalchemy.orm import Mapped, mapped_column

from core.db.base import Json, Row


class Restore(Row):
    __tablename__ = "restores"

    id: Mapped[int] = mapped_column(primary_key=True)
    # Random. Every button sent until the next restore carries it.
    epoch: Mapped[str]
    restored_at: Mapped[float]


class PurgeStage(StrEnum):
    BEGUN = "begun"
    COMPACTED = "compacted"  # its rows are gone, and SQLite's file is rewritten
    ERASED = "erased"  # SQLite's log is emptied too


class PurgedBook(Row):
    """A book whose copies are to be deleted wherever they turn up."""

    __tablename__ = "purged_books"

    id: Mapped[str] = mapped_column(primary_key=True)
    stage: Mapped[str] = mapped_column(default=PurgeStage.BEGUN)


class BookDocument(Row):
    """A document that a platform made from a book's text, and that a purge must delete."""

    __tablename__ = "book_documents"

    # The platform's id of the import. `token`, the document's own, is empty until that has finished.
    ticket: Mapped[str] = mapped_column(primary_key=True)
    app: Mapped[str]
    book_id: Mapped[str] = mapped_column(index=True)
    token: Mapped[str]
    # Who was given it, in the platform's own terms.
    sharing: Mapped[Json | None]
