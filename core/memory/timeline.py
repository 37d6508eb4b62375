"""Story time. An entry holds from its chapter until the next entry in the same slot begins."""

from collections.abc import Sequence
from itertools import zip_longest

from sqlalchemy import ColumnElement, and_, select

from core.manuscript.tables import Chapter
from core.memory.tables import BEGINNING, FOREVER, Entry, Kind, Status, Subkind
from core.text import letters_of
from core.workspaces.book import Book

_ONE_AT_A_TIME = {Subkind.CLOCK, Subkind.BOOK, Subkind.IDEA, Subkind.BRIEF, Subkind.ENDING}


def holds_at(moment: int) -> ColumnElement[bool]:
    return and_(Entry.status == Status.ACTIVE, Entry.starts <= moment, Entry.ends > moment)


def slot_of(entry: Entry) -> str:
    if entry.subkind in _ONE_AT_A_TIME:
        return entry.subkind
    if entry.subkind == Subkind.BEATS:
        return f"beats:{entry.chapter_id}"
    aspect = letters_of(entry.attribute or "")
    if not aspect:
        # A loose statement is succeeded only when somebody says what replaces it.
        return f"line:{(entry.details or {}).get('line', entry.number)}"
    if entry.kind in (Kind.THREAD, Kind.PREFERENCE):
        return f"{entry.kind}:{aspect}"
    return f"{entry.entity_id or ''}:{entry.other_entity_id or ''}:{aspect}"


def value_at(book: Book, slot: str, moment: int) -> Entry | None:
    return book.first(select(Entry).where(Entry.slot == slot, holds_at(moment)).order_by(Entry.starts.desc()))


def succession(book: Book, slot: str, limit: int) -> list[Entry]:
    """The latest values of a slot, oldest first."""
    query = select(Entry).where(Entry.slot == slot, Entry.status == Status.ACTIVE)
    return sorted(book.all(query.order_by(Entry.starts.desc(), Entry.id.desc()).limit(limit)), key=_order)


def predecessor_of(book: Book, entry: Entry) -> Entry | None:
    query = select(Entry).where(Entry.slot == entry.slot, Entry.status == Status.ACTIVE, Entry.id != entry.id)
    query = query.where(Entry.starts <= entry.starts, Entry.ends == entry.starts)
    earlier = book.all(query.order_by(Entry.starts.desc(), Entry.id.desc()).limit(20))
    return max((other for other in earlier if _order(other) < _order(entry)), key=_order, default=None)


def retime(book: Book, entries: Sequence[Entry]) -> None:
    """Derive `slot`, `starts` and `ends` for entries that changed, and `ends` for their neighbours in time."""
    disturbed: dict[str, int] = {}
    for entry in entries:
        former = (entry.slot, entry.starts)
        entry.slot, entry.starts, entry.ends = slot_of(entry), _start_of(book, entry), FOREVER
        if not former[0] and entry.slot == f"line:{entry.number}":
            continue  # new, and alone in its slot
        for slot, moment in (former, (entry.slot, entry.starts)):
            if slot:
                disturbed[slot] = min(moment, disturbed.get(slot, FOREVER))
    for slot, moment in disturbed.items():
        in_slot = (Entry.slot == slot, Entry.status == Status.ACTIVE)
        before = book.first(select(Entry.starts).where(*in_slot, Entry.starts < moment).order_by(Entry.starts.desc()))
        line = sorted(book.all(select(Entry).where(*in_slot, Entry.starts >= (before or BEGINNING))), key=_order)
        for entry, successor in zip_longest(line, line[1:]):
            entry.ends = successor.starts if successor else FOREVER


def _start_of(book: Book, entry: Entry) -> int:
    if entry.chapter_id is None:
        return BEGINNING
    chapter = book.get(Chapter, entry.chapter_id)
    return chapter.opens if entry.from_opening else chapter.closes


def _order(entry: Entry) -> tuple[int, int]:
    return entry.starts, entry.id
