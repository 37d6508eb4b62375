"""Reading a book's history: its changesets, and what each one changed."""

from dataclasses import dataclass

from sqlalchemy import Select, bindparam, select

from core.book.changesets import Versioned
from core.book.scope import Book
from core.book.tables.entries import Entry, Status, Subkind
from core.book.tables.history import Change, Changeset
from core.book.tables.manuscript import Chapter, Version
from core.db.base import Json

_OF_TASK = (
    select(Changeset)
    .where(Changeset.task_id == bindparam("task"), Changeset.reason == bindparam("reason"))
    .order_by(Changeset.id.desc())
    .limit(1)
)


def latest_changesets(reason: str | None = None) -> Select[Changeset]:
    query = select(Changeset).order_by(Changeset.number.desc())
    return query.where(Changeset.reason == reason) if reason else query


def entries_changed_by(changeset: Changeset) -> Select[Entry]:
    touched = select(Change.row_id).where(Change.changeset_id == changeset.id, Change.table_name == Entry.__tablename__)
    return select(Entry).where(Entry.id.in_(touched), Entry.subkind != Subkind.WEEK).order_by(Entry.number)


def entries_withdrawn_by(changeset: Changeset) -> Select[Entry]:
    return entries_changed_by(changeset).where(Entry.status == Status.WITHDRAWN)


def has_changesets(book: Book, *, except_reason: str) -> bool:
    return book.first(select(Changeset.id).where(Changeset.reason != except_reason)) is not None


def changeset_of_task(book: Book, task_id: int, reason: str) -> Changeset | None:
    return book.first(_OF_TASK, task=task_id, reason=reason)


@dataclass(frozen=True)
class TextChange:
    chapter: Chapter
    was: Version | None
    now: Version | None


def chapter_changes(book: Book, changeset: Changeset) -> list[Change]:
    query = select(Change).where(Change.changeset_id == changeset.id, Change.table_name == Chapter.__tablename__)
    return book.all(query.order_by(Change.id))


def text_changes(book: Book, changeset: Changeset) -> list[TextChange]:
    """Return the chapters that a changeset gave another current version, in the book's order."""
    ids = {
        change.row_id: (change.before.get("current_version_id"), change.after.get("current_version_id"))
        for change in chapter_changes(book, changeset)
    }
    ids = {chapter_id: (was, now) for chapter_id, (was, now) in ids.items() if was != now}
    versions: dict[int | None, Version] = {
        one.id: one for one in book.get_many(Version, [one for pair in ids.values() for one in pair if one])
    }
    changed = [TextChange(one, *map(versions.get, ids[one.id])) for one in book.get_many(Chapter, ids)]
    return sorted(changed, key=lambda change: change.chapter.position)


def details_now(book: Book, changeset: Changeset) -> Json:
    """Return a changeset's details, with the number that its chapter has today."""
    touched = chapter_changes(book, changeset) if "chapter" in changeset.details else []
    chapter = book.get(Chapter, touched[0].row_id) if len(touched) == 1 else None
    return changeset.details | (
        {"chapter": chapter.number} if chapter and chapter.number and not chapter.removed else {}
    )


def changes_to(book: Book, row: Versioned) -> list[tuple[Changeset, Change]]:
    """Return the recorded changes to a row, oldest first."""
    query = select(Changeset, Change).join(Change, Change.changeset_id == Changeset.id)
    query = query.where(Change.table_name == row.__tablename__, Change.row_id == row.id).order_by(Change.id)
    return [(changeset, change) for changeset, change in book.execute(query)]
