from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from core.book.tables.audience import ForAudience
from core.db.base import Json


class SharedDocument(ForAudience):
    """An online document of chapters, with what is needed to bring its edits and comments back."""

    __tablename__ = "shared_documents"
    __table_args__ = (Index(None, "workspace_id", "token", unique=True),)

    id: Mapped[int] = mapped_column(primary_key=True)
    # The platform's id of it.
    token: Mapped[str]
    # The chat that it was shared with.
    chat_key: Mapped[str]
    # Each a `core.transfer.round_trip.Part`.
    parts: Mapped[list[Json]]
    # By the id of each comment thread that was brought back: our comment's "number", and the ids of its "replies".
    threads: Mapped[Json]
