"""Inserting, moving and removing chapters."""

from core.book.changesets import Changes
from core.book.chapters import MAX_CHAPTERS, add_chapter, check_editable, find_chapter, last_written_number, number_of
from core.book.scope import Book
from core.book.tables.entries import Kind, Origin, Subkind
from core.book.tables.manuscript import SPACING, Chapter
from core.memory.chapter_order import relocate, take_out
from core.memory.ledger import add_entry, checked
from core.memory.numbers_in_text import follow_shift
from core.memory.outline import beats_from
from core.memory.promotion import rest_on_current_text, withdraw_roll_ups
from core.tasks.queue import workload_of
from core.text.errors import UserError


def last_number(book: Book) -> int:
    """Return the last number of the chapters that are written or planned."""
    last = last_written_number(book)
    planned = beats_from(book, last * SPACING * 2, MAX_CHAPTERS)
    return max(last, number_of(book, planned[-1].chapter_id) if planned else 0)


def insert_chapter(changes: Changes, number: int, plan: str) -> Chapter:
    """Insert an unwritten chapter, which takes this number."""
    book, last = changes.book, last_number(changes.book)
    if not 1 <= number <= last:
        raise UserError("nothing_to_insert_before", last=last)
    chapter = add_chapter(book, number, number * SPACING, removed=True)
    follow_shift(changes, relocate(changes, chapter, number, workload_of(book)))
    chapter.volume = _volume_around(book, number)
    if plan:
        place = {"chapter_id": chapter.id, "from_opening": True}
        add_entry(changes, Kind.OUTLINE, checked(plan), Origin.PERSON, subkind=Subkind.BEATS, **place)
    return chapter


def move_chapter(changes: Changes, chapter: Chapter, number: int) -> None:
    book = changes.book
    check_editable(chapter)
    if chapter.number is None:
        raise UserError("unnumbered_stays")
    last = last_written_number(book) if chapter.current_version_id else last_number(book)
    if not 1 <= number <= last:
        raise UserError("move_out_of_range", last=last)
    if number == chapter.number:
        raise UserError("already_there", chapter=number)
    follow_shift(changes, relocate(changes, chapter, number, workload_of(book)))
    changes.update(chapter, volume=_volume_around(book, number))


def remove_chapter(changes: Changes, chapter: Chapter) -> None:
    """Take a chapter out of the book. Its versions are kept, for an undo."""
    check_editable(chapter)
    if chapter.current_version_id:
        withdraw_roll_ups(changes, chapter)
        changes.update(chapter, current_version_id=None)
        rest_on_current_text(changes, chapter)
    if chapter.number is None:
        take_out(changes, chapter, workload_of(changes.book))
    else:
        follow_shift(changes, relocate(changes, chapter, None, workload_of(changes.book)))


def _volume_around(book: Book, number: int) -> str:
    neighbour = find_chapter(book, number - 1) or find_chapter(book, number + 1)
    return neighbour.volume if neighbour else ""
