"""Reading memory as it stood at a moment of story time."""

from collections.abc import Iterable

from sqlalchemy import case, select

from core.manuscript.tables import Chapter
from core.memory.tables import BEGINNING, Entity, Entry, Kind, Origin
from core.memory.timeline import entries_chosen_by, holds_at
from core.workspaces.book import Book

STORY_KINDS = (Kind.CHARACTER, Kind.WORLD, Kind.FACT)


def state_of(book: Book, entity_id: int, moment: int, limit: int) -> list[Entry]:
    """What holds of an entity: people's word and the original design first, then what changes, then the newest."""
    query = select(Entry.id).where(Entry.entity_id == entity_id, Entry.kind.in_(STORY_KINDS), holds_at(moment))
    order = (Entry.origin != Origin.PERSON, Entry.starts != BEGINNING, ~Entry.succeeds, Entry.attribute == "")
    return entries_chosen_by(book, query.order_by(*order, Entry.starts.desc(), Entry.id).limit(limit))


def relations_towards(book: Book, entity_ids: list[int], moment: int, limit: int) -> list[Entry]:
    """What others are to these entities. Relations among them come first."""
    query = select(Entry.id).where(Entry.other_entity_id.in_(entity_ids), holds_at(moment))
    among_them = case((Entry.entity_id.in_(entity_ids), 0), else_=1)
    return entries_chosen_by(book, query.order_by(among_them, Entry.starts.desc(), Entry.id).limit(limit))


def pins_at(book: Book, moment: int) -> list[Entry]:
    return book.all(select(Entry).where(Entry.pinned, holds_at(moment)).order_by(Entry.id))


def ground_rules(book: Book, moment: int, limit: int) -> list[Entry]:
    """What was laid down rather than read from a chapter, and hangs on nobody's name: it can matter anywhere."""
    query = select(Entry.id).where(Entry.entity_id.is_(None), Entry.kind.in_(STORY_KINDS), holds_at(moment))
    query = query.where(Entry.origin.in_((Origin.PERSON, Origin.PLAN)))
    return entries_chosen_by(book, query.order_by(Entry.origin != Origin.PERSON, Entry.id.desc()).limit(limit))


def turning_points(book: Book, moment: int, limit: int) -> list[Entry]:
    query = select(Entry).where(Entry.kind == Kind.PLOT, Entry.subkind == "", Entry.weight == 3, holds_at(moment))
    return book.all(query.order_by(Entry.starts.desc()).limit(limit))


class Labels:
    """The names and chapter numbers that entries refer to, fetched together."""

    def __init__(self, book: Book, entries: Iterable[Entry]) -> None:
        entries = list(entries)
        entity_ids = {side for entry in entries for side in (entry.entity_id, entry.other_entity_id) if side}
        chapter_ids = {entry.chapter_id for entry in entries if entry.chapter_id}
        self._names: dict[int | None, str] = {row.id: row.name for row in book.get_many(Entity, entity_ids)}
        self._numbers: dict[int | None, int | None] = {
            row.id: row.number for row in book.get_many(Chapter, chapter_ids)
        }

    def subject(self, entry: Entry) -> str:
        return self._names.get(entry.entity_id, "")

    def other(self, entry: Entry) -> str:
        return self._names.get(entry.other_entity_id, "")

    def chapter(self, entry: Entry) -> int:
        return self._numbers.get(entry.chapter_id) or 0
