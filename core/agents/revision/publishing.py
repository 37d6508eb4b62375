"""Locking the chapters that readers already have."""

from sqlalchemy import ColumnElement

from core.agents.approval import awaiting
from core.book.changesets import Changes
from core.book.chapters import finished
from core.book.scope import Book
from core.book.tables.manuscript import SPACING, Chapter


def _span(first: int, last: int) -> ColumnElement[bool]:
    return Chapter.position.between(first * SPACING if first > 1 else 0, last * SPACING)


def set_published(changes: Changes, first: int, last: int, *, published: bool) -> list[Chapter]:
    """Mark and return a range's written chapters, with its side stories and, from chapter 1, any prologue."""
    chapters = changes.book.all(finished().where(_span(first, last)).order_by(Chapter.position))
    changes.update_many({chapter: {"published": published} for chapter in chapters})
    return chapters


def any_awaits_approval(book: Book, first: int, last: int) -> bool:
    return book.first(awaiting(book).where(_span(first, last))) is not None


def published_numbers(book: Book) -> list[int]:
    query = finished().where(Chapter.published, Chapter.number.is_not(None)).order_by(Chapter.position)
    return book.all(query.with_only_columns(Chapter.number))
