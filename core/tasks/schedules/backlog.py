"""The chapters that readers do not have yet, against how fast they are released."""

from dataclasses import dataclass

from sqlalchemy import func

from core.book.chapters import finished
from core.book.scope import Book
from core.book.tables.manuscript import Chapter

_OPTION = "release_plan"


@dataclass(frozen=True)
class ReleasePlan:
    chapters: int
    days: int


@dataclass(frozen=True)
class Backlog:
    last_published: int
    chapters: int
    plan: ReleasePlan | None

    @property
    def days(self) -> float | None:
        """The days that the backlog lasts, rounded down to a tenth."""
        return self.chapters * self.plan.days * 10 // self.plan.chapters / 10 if self.plan else None


def set_release_plan(book: Book, plan: ReleasePlan | None) -> None:
    book.workspace.options = book.workspace.options | {_OPTION: [plan.chapters, plan.days] if plan else None}


def backlog_of(book: Book) -> Backlog:
    """Return the book's backlog. Whatever comes before a published chapter counts as published."""
    published = book.first(finished().where(Chapter.published).with_only_columns(func.max(Chapter.number))) or 0
    ahead = book.first(finished().where(Chapter.number > published).with_only_columns(func.count(Chapter.id))) or 0
    plan = book.workspace.options.get(_OPTION)
    return Backlog(published, ahead, ReleasePlan(*plan) if plan else None)
