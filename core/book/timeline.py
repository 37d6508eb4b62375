"""Story time. An entry holds from its chapter until the next entry in the same slot begins."""

from collections.abc import Iterable, Sequence
from functools import cache

from sqlalchemy import (
    BindParameter,
    ColumnElement,
    ScalarSelect,
    Select,
    SQLColumnExpression,
    and_,
    bindparam,
    func,
    select,
)
from sqlalchemy.orm import aliased

from core.book.details import Details
from core.book.scope import Book
from core.book.tables.audience import Audience
from core.book.tables.entries import BEGINNING, FOREVER, LATEST, SHEET_LINES, SHEET_RULES, Entry, Kind, Status, Subkind
from core.book.tables.manuscript import Chapter
from core.db.list_parameter import among
from core.text.strings import letters_of

_ONE_AT_A_TIME = {
    Subkind.CLOCK,
    Subkind.BOOK,
    Subkind.IDEA,
    Subkind.BRIEF,
    Subkind.ENDING,
    Subkind.BLURB,
    Subkind.TEMPLATE,
}
_HOLDER = aliased(Entry)

# These stand for the moment and the most rows wanted in a prepared query.
MOMENT: BindParameter[int] = bindparam("moment")
LIMIT: BindParameter[int] = bindparam("limit")


def holds_at(moment: int | BindParameter[int]) -> ColumnElement[bool]:
    return and_(Entry.status == Status.ACTIVE, Entry.starts <= moment, Entry.ends > moment)


def entries_in_order(book: Book, ids: Iterable[int]) -> list[Entry]:
    """Load entries in the order of their ids. Selecting ids first lets an index do the sorting."""
    chosen = list(ids)
    entries = {entry.id: entry for entry in book.get_many(Entry, chosen)}
    return [entries[entry_id] for entry_id in chosen]


def slot_of(entry: Entry) -> str:
    if entry.subkind in _ONE_AT_A_TIME:
        return entry.subkind
    if entry.subkind == Subkind.BEATS:
        return f"beats:{entry.chapter_id}"
    aspect = letters_of(entry.attribute or "")
    if entry.subkind == Subkind.HOLDING:
        return f"holding:{entry.entity_id}"  # whoever holds it, so that a thing cannot have two holders
    if entry.subkind in (*SHEET_LINES, *SHEET_RULES) and entry.subkind != Subkind.STANDING:
        return f"{entry.subkind}:{entry.entity_id or ''}:{entry.other_entity_id or ''}:{aspect}"
    if not aspect:
        # A loose statement is succeeded only when somebody says what replaces it.
        return f"line:{Details.of(entry).line or entry.number}"
    if entry.kind in (Kind.THREAD, Kind.PREFERENCE):
        return f"{entry.kind}:{aspect}"
    return f"{entry.entity_id or ''}:{entry.other_entity_id or ''}:{aspect}"


_VALUE = select(Entry).where(Entry.slot == bindparam("slot"), holds_at(MOMENT)).order_by(Entry.starts.desc()).limit(1)


def value_at(book: Book, slot: str, moment: int) -> Entry | None:
    entry: Entry | None = book.first(_VALUE, slot=slot, moment=moment)
    return entry


def end_of(book: Book, entry: Entry) -> int:
    """Return the moment at which an entry stops holding, as the book's audience knows it."""
    if book.audience == Audience.FULL:
        return entry.ends
    return book.first(select(Entry.ends).where(Entry.id == entry.id)) or BEGINNING


def holder_of_slot(slot: SQLColumnExpression[str], moment: int | BindParameter[int]) -> ScalarSelect[int]:
    """The id of the slot's value at the moment, as a subquery that costs one probe."""
    query = select(_HOLDER.id).where(_HOLDER.slot == slot, _HOLDER.status == Status.ACTIVE, _HOLDER.starts <= moment)
    return query.order_by(_HOLDER.starts.desc(), _HOLDER.id.desc()).limit(1).scalar_subquery()


def succession(book: Book, slot: str, limit: int) -> list[Entry]:
    """The latest values of a slot, oldest first."""
    query = select(Entry).where(Entry.slot == slot, Entry.status == Status.ACTIVE)
    return sorted(book.all(query.order_by(Entry.starts.desc(), Entry.id.desc()).limit(limit)), key=_order)


def predecessor_of(book: Book, entry: Entry) -> Entry | None:
    query = select(Entry).where(Entry.slot == entry.slot, Entry.status == Status.ACTIVE, Entry.id != entry.id)
    query = query.where(Entry.starts <= entry.starts, (Entry.starts < entry.starts) | (Entry.id < entry.id))
    return book.first(query.order_by(Entry.starts.desc(), Entry.id.desc()))


def retime(book: Book, entries: Sequence[Entry]) -> None:
    """Set the derived fields of entries that changed, and of their neighbours in time."""
    disturbed: dict[str, list[int]] = {}
    chapters = {
        one.id: one for one in book.get_many(Chapter, {entry.chapter_id for entry in entries if entry.chapter_id})
    }
    for entry in entries:
        starts = _start_of(entry, chapters)
        former = (entry.slot, entry.starts)
        entry.slot, entry.starts, entry.ends, entry.succeeds = slot_of(entry), starts, FOREVER, False
        entry.contested = bool(entry.overruled) or entry.status in (Status.FORGOTTEN, Status.HELD)
        if not former[0] and entry.slot == f"line:{entry.number}":
            continue  # new, and alone in its slot
        for slot, moment in (former, (entry.slot, entry.starts)):
            if slot:
                disturbed.setdefault(slot, []).append(moment)
    spans = {slot: {"first": min(moments), "last": max(moments)} for slot, moments in disturbed.items()}
    # All are read before any is changed, since a query first writes what is pending.
    lines = {slot: book.all(_neighbours(), slot=slot, **span) for slot, span in spans.items()}
    for slot, line in lines.items():
        _relink(sorted(line, key=_order), **spans[slot])


@cache
def _neighbours() -> Select[Entry]:
    """Select a slot's values in a span and the nearest on either side: a slot can have thousands."""
    first, last = bindparam("first", type_=Entry.starts.type), bindparam("last", type_=Entry.starts.type)
    in_slot = (Entry.slot == bindparam("slot"), Entry.status == Status.ACTIVE)
    starts = select(Entry.starts).where(*in_slot).limit(1).correlate(None)
    before = starts.where(Entry.starts < first).order_by(Entry.starts.desc()).scalar_subquery()
    after = starts.where(Entry.starts > last).order_by(Entry.starts).scalar_subquery()
    near = Entry.starts.between(func.coalesce(before, first), func.coalesce(after, last))
    return select(Entry).where(*in_slot, near)


def _relink(line: list[Entry], first: int, last: int) -> None:
    for predecessor, entry, successor in zip([None, *line], line, [*line[1:], None], strict=False):
        if entry.starts <= last:
            entry.ends = successor.starts if successor else FOREVER
        if entry.starts >= first:
            entry.succeeds = predecessor is not None


def _start_of(entry: Entry, chapters: dict[int, Chapter]) -> int:
    if entry.chapter_id is None:
        return BEGINNING
    chapter = chapters[entry.chapter_id]
    return chapter.opens if entry.from_opening else chapter.closes


def _order(entry: Entry) -> tuple[int, int]:
    return entry.starts, entry.id


def beats_of_all(book: Book, chapters: Sequence[Chapter]) -> list[Entry]:
    """Return the current plans of these chapters."""
    slots = [f"beats:{chapter.id}" for chapter in chapters]
    in_slots = select(Entry).where(among(Entry.slot, "slots"), holds_at(LATEST))
    return book.all(in_slots.params(slots=slots)) if slots else []
