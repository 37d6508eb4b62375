from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from core.db.base import BookRow, Row

# The step that embeddings are charged to, whichever step asked for them.
EMBEDDING = "embed"
TRANSCRIPTION = "transcribe"


class Charge(BookRow):
    """One request's bill. It is written before the request, for the most that it can cost, and corrected after."""

    __tablename__ = "charges"
    __table_args__ = (
        Index(None, "workspace_id", "created_at"),
        Index(None, "account", "created_at"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    # None for a search from the command line.
    task_id: Mapped[int | None] = mapped_column(ForeignKey("tasks.id", ondelete="CASCADE"), index=True)
    batch_id: Mapped[int | None] = mapped_column(ForeignKey("batches.id"), index=True)
    step: Mapped[str]
    # Whose limits it counts against: one address and key.
    account: Mapped[str]
    model: Mapped[str]
    # Why it did not go to the step's own model: "moved_up", or the failure that it fell back from.
    detour: Mapped[str] = mapped_column(default="")
    # The token of its task's lease, until it is settled. If that lease dies first, the reserved figures stand.
    held_by: Mapped[str | None] = mapped_column(index=True)
    input_tokens: Mapped[int]
    cached_tokens: Mapped[int]
    output_tokens: Mapped[int]
    estimated: Mapped[bool]
    priced: Mapped[bool]
    # What caps count. Unless it is `priced`, this is a cautious assumption and never shown as a cost.
    money: Mapped[float]
    # What the main model would have cost beyond that.
    saved: Mapped[float] = mapped_column(default=0)
    created_at: Mapped[float]


class Cap(BookRow):
    __tablename__ = "caps"

    workspace_id: Mapped[str] = mapped_column(ForeignKey("workspaces.id", ondelete="CASCADE"), primary_key=True)
    # "day" or "book".
    scope: Mapped[str] = mapped_column(primary_key=True)
    money: Mapped[float | None]
    tokens: Mapped[int | None]


class DayTotal(Row):
    """All workspaces' charges of one of the operator's days. Purging a book takes nothing off it."""

    __tablename__ = "day_totals"

    day: Mapped[str] = mapped_column(primary_key=True)
    money: Mapped[float]
    tokens: Mapped[int]
