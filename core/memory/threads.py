"""Foreshadowing: which threads are open, and how due each is."""

from dataclasses import dataclass

from sqlalchemy import bindparam, select

from core.book.changesets import Changes
from core.book.details import ThreadDetails
from core.book.scope import Book
from core.book.tables.entries import Entry, Kind, Origin, Status, Subkind
from core.book.tables.manuscript import Chapter
from core.book.timeline import LIMIT, MOMENT, entries_in_order, holds_at, value_at
from core.memory.ledger import add_entry, guards_of
from core.text.errors import UserError

# Chapters that a thread of each weight may rest before readers wonder where it went.
_PATIENCE = {1: 60, 2: 15, 3: 10}
# A date that a person has set outranks any amount of resting.
_APPOINTED = 100.0
# The details of a thread that name a chapter.
DATES = ("snoozed", "moved_in", "due")

_STILL_OPEN = select(Entry.id).where(Entry.subkind == Subkind.OPEN, holds_at(MOMENT))
_LONGEST_IDLE = (
    _STILL_OPEN.where(Entry.weight == bindparam("weight"), Entry.origin != Origin.PERSON)
    .order_by(Entry.starts, Entry.id)
    .limit(LIMIT)
)
_LATEST_MOVED = _STILL_OPEN.order_by(Entry.starts.desc(), Entry.id.desc()).limit(LIMIT)
_IN_SLOT = select(Entry).where(Entry.slot == bindparam("slot"), Entry.status == Status.ACTIVE)
_PLANTING = _IN_SLOT.order_by(Entry.starts, Entry.id).limit(1)
# An appointment outlives the entry that a person made, when later chapters advance the thread.
_STEERED_SLOTS = select(Entry.slot).where(Entry.subkind == Subkind.OPEN, Entry.origin == Origin.PERSON).correlate(None)
_STEERED = select(Entry.id, Entry.subkind).where(Entry.slot.in_(_STEERED_SLOTS), holds_at(MOMENT))


@dataclass(frozen=True)
class Thread:
    latest: Entry
    idle_chapters: int
    due_chapter: int
    # From 1 it is due.
    urgency: float


def open_threads(book: Book, chapter: Chapter, limit: int) -> list[Thread]:
    """Return the threads open as the chapter begins, most due first, except snoozed ones."""
    ids = {entry_id for entry_id, subkind in book.execute(_STEERED, moment=chapter.opens) if subkind == Subkind.OPEN}
    for weight in _PATIENCE:
        ids.update(book.all(_LONGEST_IDLE, moment=chapter.opens, weight=weight, limit=limit))
    entries = book.get_many(Entry, ids)
    dates = [(entry.chapter_id, ThreadDetails.of(entry)) for entry in entries]
    chapter_ids = {one for begun, own in dates for one in (begun, own.snoozed, own.moved_in, own.due) if one}
    numbers: dict[int | None, int] = {one.id: one.number or 0 for one in book.get_many(Chapter, chapter_ids)}
    threads = [Thread(entry, *rating) for entry in entries if (rating := _weigh(entry, chapter.number or 0, numbers))]
    return sorted(threads, key=lambda thread: (-thread.urgency, thread.latest.id))[:limit]


def recent_threads(book: Book, moment: int, limit: int) -> list[Entry]:
    return entries_in_order(book, book.all(_LATEST_MOVED, moment=moment, limit=limit))


def planting_of(book: Book, entry: Entry) -> Entry:
    return book.first(_PLANTING, slot=entry.slot) or entry


def _last_moved_in(entry: Entry) -> int | None:
    """Return the id of the chapter that last moved a thread. A person's steering does not count as a move."""
    details = ThreadDetails.of(entry)
    return details.moved_in if "moved_in" in details.model_fields_set else entry.chapter_id


def _weigh(entry: Entry, now: int, numbers: dict[int | None, int]) -> tuple[int, int, float] | None:
    """Return a thread's idle chapters, due chapter and urgency, or None while it is snoozed."""
    details = ThreadDetails.of(entry)
    if numbers.get(details.snoozed, 0) > now:
        return None
    idle = now - numbers.get(_last_moved_in(entry), 0)
    due = numbers.get(details.due, 0)
    if due:
        return idle, due, _APPOINTED + now - due if now >= due - 1 else 0.5 / (due - now)
    rested = idle / _PATIENCE.get(entry.weight, _PATIENCE[2])
    # Past its patience, weight decides: a trivial thread never outranks a main one by being older.
    return idle, 0, rested if rested < 1 else entry.weight + 1 - 1 / rested


def steer(changes: Changes, entry: Entry, since: Chapter, subkind: Subkind, **chapter_ids: int) -> Entry:
    """Snooze, appoint or close a thread from a chapter on. Earlier chapters keep it as it was."""
    latest = value_at(changes.book, entry.slot, since.opens) if entry.kind == Kind.THREAD else None
    if latest is None or latest.subkind != Subkind.OPEN:
        raise UserError("not_an_open_thread", entry=entry.label)
    details = ThreadDetails.model_validate({"moved_in": _last_moved_in(latest), **chapter_ids})
    if not latest.attribute:
        details.line = ThreadDetails.of(latest).line or latest.number
    return add_entry(
        changes,
        Kind.THREAD,
        latest.text,
        Origin.PERSON,
        attribute=latest.attribute,
        subkind=subkind,
        weight=latest.weight,
        chapter_id=since.id,
        from_opening=True,
        **guards_of(latest) | ({"pinned": False} if subkind != Subkind.OPEN else {}),
        details=details.stored(),
    )
