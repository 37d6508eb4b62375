"""Undo is one more changeset. It reverts what nobody has touched since, and lists the rest."""

from dataclasses import dataclass

from sqlalchemy import select

from core.errors import Problem
from core.history.changesets import TABLES, Actor, Changes, Versioned, changing
from core.history.tables import Change, Changeset
from core.manuscript.tables import Chapter
from core.memory.promotion import rest_on_current_text, revive_duplicates_of
from core.memory.summaries import roll_ups_over
from core.memory.tables import Alias, Entry, Origin, Status
from core.workspaces.book import Book


@dataclass(frozen=True)
class Undone:
    changeset: Changeset | None
    reverted: list[Versioned]
    kept: list[Versioned]


def changeset_numbered(book: Book, number: int) -> Changeset:
    changeset = book.first(select(Changeset).where(Changeset.number == number))
    if changeset is None:
        raise Problem("no_such_change", number=number)
    return changeset


def undoer_of(book: Book, changeset: Changeset) -> Changeset | None:
    """The undo that is in force on this changeset; an undo that was itself undone is not."""
    latest = book.first(select(Changeset).where(Changeset.undoes_id == changeset.id).order_by(Changeset.id.desc()))
    return latest if latest and not undoer_of(book, latest) else None


def last_change_by(book: Book, person_id: int, before: Changeset | None = None) -> Changeset | None:
    """What a bare "undo" means: repeated, it walks back through that person's changes."""
    query = select(Changeset).where(Changeset.person_id == person_id)
    query = (query.where(Changeset.id < before.id) if before else query).order_by(Changeset.id.desc()).limit(200)
    done = (changeset for changeset in book.all(query) if not origin_of(book, changeset)[1])
    return next((changeset for changeset in done if not undoer_of(book, changeset)), None)


def origin_of(book: Book, changeset: Changeset) -> tuple[Changeset, bool]:
    """The change behind a chain of undos, and whether this one takes it back rather than makes or remakes it."""
    takes_back = False
    while changeset.undoes_id:
        changeset, takes_back = book.get(Changeset, changeset.undoes_id), not takes_back
    return changeset, takes_back


def undo(book: Book, actor: Actor, changeset: Changeset) -> Undone:
    if undoer := undoer_of(book, changeset):
        raise Problem("already_undone", number=changeset.number, by=undoer.number)
    recorded = book.all(select(Change).where(Change.changeset_id == changeset.id).order_by(Change.id))
    # Chapters first: whether an entry may return depends on which text is current.
    recorded.sort(key=lambda change: change.table_name != Chapter.__tablename__)
    reverted: list[Versioned] = []
    kept: list[Versioned] = []
    with changing(book, actor, "undo", number=changeset.number) as changes:
        swapped: list[Chapter] = []
        # What was read from a text stays for as long as the text does.
        unmoved: set[int | None] = set()
        for change in recorded:
            row = book.get(TABLES[change.table_name], change.row_id)
            stays = isinstance(row, Entry | Alias) and row.chapter_id in unmoved
            reverts = not stays and _can_revert(book, row, change)
            if reverts:
                changes.update(row, **change.before)
            (reverted if reverts else kept).append(row)
            if isinstance(row, Chapter) and "current_version_id" in change.before:
                if reverts:
                    swapped.append(row)
                else:
                    unmoved.add(row.id)
        _follow_through(changes, swapped, reverted)
    if changes.changeset:
        changes.changeset.undoes_id = changeset.id
    return Undone(changes.changeset, reverted, kept)


def _follow_through(changes: Changes, swapped: list[Chapter], reverted: list[Versioned]) -> None:
    """Later changesets may have read from a text that is now gone, or tidied away a repeat of what it said."""
    book, returned = changes.book, set(reverted)
    for chapter in swapped:
        for summary in roll_ups_over(book, chapter):
            if not (summary.vouched or summary.pinned or summary in returned):
                changes.update(summary, status=Status.WITHDRAWN)
        entries = book.all(select(Entry).where(Entry.chapter_id == chapter.id))
        rest_on_current_text(changes, chapter, {one for one in entries if one.vouched or one.pinned or one in returned})
    gone = (Status.UNDONE, Status.WITHDRAWN)
    revive_duplicates_of(changes, [row for row in reverted if isinstance(row, Entry) and row.status in gone])


def _can_revert(book: Book, row: Versioned, change: Change) -> bool:
    if any(getattr(row, name) != value for name, value in change.after.items()):
        return False
    if isinstance(row, Chapter):
        return not row.published or "current_version_id" not in change.before
    if isinstance(row, Entry) and change.before.get("status") in (Status.ACTIVE, Status.HELD, Status.ARCHIVED):
        return _still_has_its_text(book, row, change)
    return True


def _still_has_its_text(book: Book, entry: Entry, change: Change) -> bool:
    version_id = change.before.get("version_id", entry.version_id)
    if version_id is None or entry.chapter_id is None or entry.origin != Origin.EXTRACTION:
        return True
    return entry.vouched or entry.pinned or book.get(Chapter, entry.chapter_id).current_version_id == version_id
