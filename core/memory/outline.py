"""The plan of the book, kept as memory so that people correct it the way that they correct anything else."""

from sqlalchemy import select

from core.manuscript.tables import Chapter
from core.memory.tables import LATEST, Entry, Kind, Origin, Status, Subkind
from core.memory.timeline import value_at
from core.workspaces.book import Book


def part_of_plan(book: Book, subkind: Subkind) -> Entry | None:
    """The idea, the brief or the ending."""
    return value_at(book, subkind, LATEST)


def beats_of(book: Book, chapter: Chapter) -> Entry | None:
    return value_at(book, f"beats:{chapter.id}", LATEST)


def beats_from(book: Book, moment: int, limit: int) -> list[Entry]:
    query = select(Entry).where(Entry.kind == Kind.OUTLINE, Entry.subkind == Subkind.BEATS)
    query = query.where(Entry.status == Status.ACTIVE, Entry.starts >= moment, Entry.ends > Entry.starts)
    return book.all(query.order_by(Entry.starts).limit(limit))


def was_planned(book: Book, kind: Kind) -> bool:
    """Planning has made entries of this kind. Those that a person has forgotten count, so they are not made again."""
    query = select(Entry.id).where(Entry.kind == kind, Entry.origin == Origin.PLAN, Entry.status != Status.UNDONE)
    return book.first(query) is not None
