"""Summaries roll up from chapter to arc to book, so that the story so far stays the same size."""

from sqlalchemy import bindparam, select

from core.history.changesets import Changes
from core.manuscript.chapters import written
from core.manuscript.tables import Chapter
from core.memory.ledger import add_entry
from core.memory.tables import Entry, Kind, Origin, Status, Subkind
from core.memory.timeline import LIMIT, MOMENT, value_at
from core.workspaces.book import Book, Prepared

ARC_CHAPTERS = 10

_LATEST = Prepared(
    select(Entry)
    .where(Entry.kind == Kind.SUMMARY, Entry.subkind == bindparam("subkind"))
    .where(Entry.status == Status.ACTIVE, Entry.starts <= MOMENT)
    .order_by(Entry.starts.desc())
    .limit(LIMIT)
)


def ends_an_arc(chapter: Chapter) -> bool:
    return bool(chapter.number) and (chapter.number or 0) % ARC_CHAPTERS == 0


def latest_summaries(book: Book, subkind: Subkind, moment: int, limit: int) -> list[Entry]:
    """Newest first."""
    return list(book.ask(_LATEST, subkind=subkind, moment=moment, limit=limit).scalars())


def arc_material(book: Book, last: Chapter) -> tuple[Entry | None, list[Entry]]:
    """For the arc that `last` ends: the book's summary before it, and its chapters' summaries in order."""
    earlier = written().where(Chapter.position <= last.position).order_by(Chapter.position.desc())
    chapters = book.all(earlier.limit(ARC_CHAPTERS))
    opens = chapters[-1].opens if chapters else last.opens
    summaries = latest_summaries(book, Subkind.CHAPTER, last.closes, ARC_CHAPTERS)
    return value_at(book, Subkind.BOOK, opens), [entry for entry in reversed(summaries) if entry.starts >= opens]


def record_roll_up(changes: Changes, last: Chapter, arc: str, whole: str, origin: Origin = Origin.EXTRACTION) -> None:
    query = select(Entry.subkind).where(
        Entry.chapter_id == last.id, Entry.status.in_((Status.ACTIVE, Status.FORGOTTEN))
    )
    settled = changes.book.all(query)
    for subkind, text in ((Subkind.ARC, arc), (Subkind.BOOK, whole)):
        if text and subkind not in settled:
            add_entry(changes, Kind.SUMMARY, text, origin, subkind=subkind, chapter_id=last.id)


def roll_ups_over(book: Book, chapter: Chapter) -> list[Entry]:
    """The summary of the arc that holds this chapter, and the book's summary made with it.

    Later book summaries stay: they tell a chapter in a few words at most, and nothing else covers the book's start.
    """
    number = chapter.number or 0
    last = select(Chapter.id).where(Chapter.number == number + -number % ARC_CHAPTERS)
    query = select(Entry).where(Entry.chapter_id.in_(last), Entry.subkind.in_((Subkind.ARC, Subkind.BOOK)))
    return book.all(query.where(Entry.status == Status.ACTIVE))


def arcs_without_summary(book: Book, limit: int) -> list[Chapter]:
    """Their last chapters, earliest first."""
    summarised = select(Entry.chapter_id).where(
        Entry.subkind == Subkind.ARC, Entry.status.in_((Status.ACTIVE, Status.FORGOTTEN))
    )
    query = written().where(Chapter.number % ARC_CHAPTERS == 0, Chapter.id.not_in(summarised))
    query = query.where(Chapter.remembered_version_id == Chapter.current_version_id)
    return book.all(query.order_by(Chapter.position).limit(limit))
