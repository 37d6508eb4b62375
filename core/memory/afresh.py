"""Starting afresh: taking what the rehearsal model made out of a book, and nothing that a person wrote."""

from sqlalchemy import or_, select

from core.book.changesets import ROWS_IN_A_TEXT, Changes, batched
from core.book.chapters import check_editable, versions_of
from core.book.scope import Book
from core.book.stock import stock_chapters, stock_entries
from core.book.tables.entries import Alias, Entry, Origin, Status
from core.book.tables.manuscript import Chapter, Version, VersionStatus
from core.memory.promotion import make_current, rest_on_current_text


def remove_stock(changes: Changes) -> None:
    book, stock = changes.book, stock_entries()
    chapters = book.all(stock_chapters())
    for chapter in chapters:
        check_editable(chapter)
    read = stock.with_only_columns(Entry.version_id).where(Entry.origin == Origin.EXTRACTION)
    changes.queue(_unread, book.all(select(Chapter.id).where(Chapter.remembered_version_id.in_(read))))
    changes.queue(_unname, _stock_aliases(book))
    changes.queue(_remove_entries, book.all(stock.with_only_columns(Entry.id)))
    changes.queue(_remove_texts, (chapter.id for chapter in chapters))
    if book.first(stock.where(Entry.origin == Origin.PLAN)):  # an imported folder may say that its design is done
        book.workspace.options = book.workspace.options | {"planned": []}


def _stock_aliases(book: Book) -> list[int]:
    """Return the names of the entities that only stock entries are about, and that no person has named."""
    sides = select(Entry.rehearsal, Entry.entity_id, Entry.other_entity_id).where(Entry.status != Status.UNDONE)
    rows = book.execute(sides.distinct()).all()
    stock, real = ({side for row in rows if row[0] == marked for side in row[1:]} for marked in (True, False))
    aliases = book.all(select(Alias).where(Alias.live))
    entities = stock - real - {alias.entity_id for alias in aliases if alias.by_person}
    return [alias.id for alias in aliases if alias.entity_id in entities]


@batched("afresh.unread")
def _unread(changes: Changes, ids: list[int]) -> None:
    changes.update_many({one: {"remembered_version_id": None} for one in changes.book.get_many(Chapter, ids)})


@batched("afresh.unname")
def _unname(changes: Changes, ids: list[int]) -> None:
    changes.update_many({one: {"live": False} for one in changes.book.get_many(Alias, ids)})


@batched("afresh.entries")
def _remove_entries(changes: Changes, ids: list[int]) -> None:
    changes.update_many({one: {"status": Status.UNDONE} for one in changes.book.get_many(Entry, ids)})


@batched("afresh.texts", ROWS_IN_A_TEXT)
def _remove_texts(changes: Changes, ids: list[int]) -> None:
    book = changes.book
    for chapter in book.get_many(Chapter, ids):
        if own := _last_real_version(book, chapter):
            was_read = chapter.remembered_version_id == own.id
            make_current(changes, chapter, own)
            changes.update(chapter, remembered_version_id=own.id if was_read else None)
        else:
            changes.update(chapter, current_version_id=None, remembered_version_id=None)
            theirs = select(Entry).where(Entry.chapter_id == chapter.id, or_(Entry.contested, Entry.pinned))
            rest_on_current_text(changes, chapter, book.all(theirs))


def _last_real_version(book: Book, chapter: Chapter) -> Version | None:
    """Return the text that rehearsal revised or went on from, if it was not stock itself."""
    real = [one for one in versions_of(book, chapter) if not one.rehearsal]
    return next((one for one in real[::-1] if one.status == VersionStatus.SUPERSEDED or one.origin == "person"), None)
