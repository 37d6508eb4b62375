"""Reading memory as it stood at a moment of story time."""

from collections.abc import Iterable

from sqlalchemy import select

from core.manuscript.tables import Chapter
from core.memory.tables import BEGINNING, Entity, Entry, Kind, Origin
from core.memory.timeline import holds_at
from core.workspaces.book import Book

STORY_KINDS = (Kind.CHARACTER, Kind.WORLD, Kind.FACT)


def state_of(book: Book, entity_id: int, moment: int, limit: int) -> list[Entry]:
    """What holds of an entity: people's word and the original design first, then the newest."""
    query = select(Entry).where(Entry.entity_id == entity_id, Entry.kind.in_(STORY_KINDS), holds_at(moment))
    order = (Entry.origin != Origin.PERSON, Entry.starts != BEGINNING, Entry.attribute == "", Entry.starts.desc())
    return book.all(query.order_by(*order, Entry.id).limit(limit))


def relations_towards(book: Book, entity_ids: list[int], moment: int, limit: int) -> list[Entry]:
    """What others are to these entities. Relations among them come first."""
    query = select(Entry).where(Entry.other_entity_id.in_(entity_ids), holds_at(moment))
    return book.all(query.order_by(Entry.entity_id.not_in(entity_ids), Entry.starts.desc(), Entry.id).limit(limit))


def pins_at(book: Book, moment: int) -> list[Entry]:
    return book.all(select(Entry).where(Entry.pinned, holds_at(moment)).order_by(Entry.id))


def ground_rules(book: Book, moment: int, limit: int) -> list[Entry]:
    """What was laid down rather than read from a chapter, and hangs on nobody's name: it can matter anywhere."""
    query = select(Entry).where(Entry.entity_id.is_(None), Entry.kind.in_(STORY_KINDS), holds_at(moment))
    query = query.where(Entry.origin.in_((Origin.PERSON, Origin.PLAN)))
    return book.all(query.order_by(Entry.origin != Origin.PERSON, Entry.id.desc()).limit(limit))


def turning_points(book: Book, moment: int, limit: int) -> list[Entry]:
    query = select(Entry).where(Entry.kind == Kind.PLOT, Entry.weight == 3, holds_at(moment))
    return book.all(query.order_by(Entry.starts.desc()).limit(limit))


class Labels:
    """The names and chapter numbers that entries refer to, fetched together."""

    def __init__(self, book: Book, entries: Iterable[Entry]) -> None:
        entries = list(entries)
        entity_ids = {side for entry in entries for side in (entry.entity_id, entry.other_entity_id) if side}
        chapter_ids = {entry.chapter_id for entry in entries if entry.chapter_id}
        names = book.run(select(Entity.id, Entity.name).where(Entity.id.in_(entity_ids)))
        numbers = book.run(select(Chapter.id, Chapter.number).where(Chapter.id.in_(chapter_ids)))
        self._names: dict[int | None, str] = {row.id: row.name for row in names}
        self._numbers: dict[int | None, int | None] = {row.id: row.number for row in numbers}

    def subject(self, entry: Entry) -> str:
        return self._names.get(entry.entity_id, "")

    def other(self, entry: Entry) -> str:
        return self._names.get(entry.other_entity_id, "")

    def chapter(self, entry: Entry) -> int:
        return self._numbers.get(entry.chapter_id) or 0
