from enum import StrEnum

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from core.db.base import BookRow

# Chapter N stands at N * SPACING, which leaves room for prologues and side stories that have no number.
SPACING = 1000
# Origins of versions that come many at a time, and that nobody has worked on one by one.
BULK_ORIGINS = ("import", "rename")


class VersionStatus(StrEnum):
    CANDIDATE = "candidate"
    CURRENT = "current"
    SUPERSEDED = "superseded"
    REJECTED = "rejected"


class Chapter(BookRow):
    """A place in the book. It exists as soon as anything refers to it, written or not."""

    __tablename__ = "chapters"
    __table_args__ = (Index(None, "workspace_id", "position"), Index(None, "workspace_id", "number"))

    id: Mapped[int] = mapped_column(primary_key=True)
    position: Mapped[int]
    number: Mapped[int | None]
    volume: Mapped[str] = mapped_column(default="")
    # No foreign key: it would make a cycle with the versions.
    current_version_id: Mapped[int | None]
    # The version that memory was last read from.
    remembered_version_id: Mapped[int | None]
    approved_version_id: Mapped[int | None]
    # Half written: its text is in the book, but is not reviewed, remembered, approved or published.
    unfinished: Mapped[bool] = mapped_column(default=False)
    published: Mapped[bool] = mapped_column(default=False)
    removed: Mapped[bool] = mapped_column(default=False)
    revision: Mapped[int] = mapped_column(default=1)

    @property
    def opens(self) -> int:
        """The moment of story time at which this chapter begins: it is written from memory as of then."""
        return self.position * 2

    @property
    def closes(self) -> int:
        """The moment from which what happens in this chapter holds."""
        return self.position * 2 + 1


class Version(BookRow):
    """A chapter's text. Only its status ever changes."""

    __tablename__ = "versions"
    __table_args__ = (
        UniqueConstraint("chapter_id", "number"),
        Index(None, "workspace_id"),
        Index(None, "workspace_id", "chapter_id"),
        Index("ix_versions_rehearsal", "workspace_id", "rehearsal"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    chapter_id: Mapped[int] = mapped_column(ForeignKey("chapters.id", ondelete="CASCADE"))
    number: Mapped[int]
    status: Mapped[str]
    title: Mapped[str]
    text: Mapped[str]
    length: Mapped[int]
    # "draft", "repair", "revision", "draw", "passage", "ending", "continuation", "person", "rename" or "import".
    origin: Mapped[str]
    rehearsal: Mapped[bool] = mapped_column(default=False)
    author_id: Mapped[int | None] = mapped_column(ForeignKey("people.id"))
    task_id: Mapped[int | None]
    created_at: Mapped[float]
