"""Reading memory as it stood at a moment of story time."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from sqlalchemy import bindparam, case, select

from core.manuscript.tables import Chapter
from core.memory.entities import is_among
from core.memory.tables import BEGINNING, Entity, Entry, Kind, Origin, Status
from core.memory.timeline import MOMENT, entries_chosen_by, holds_at
from core.text import HAN
from core.workspaces.book import Book, Prepared

STORY_KINDS = (Kind.CHARACTER, Kind.WORLD, Kind.FACT)


_INTRODUCTION = 8
_LONGEST_ATTRIBUTE, _MOST_HOLDERS = 8, 8
_WORD = re.compile(rf"[{HAN}]|[^\W{HAN}]+")

_TOLD = (Entry.entity_id == bindparam("entity"), Entry.kind.in_(STORY_KINDS), Entry.status == Status.ACTIVE)
_LEADING = Prepared(
    select(Entry.id)
    .where(*_TOLD, Entry.starts <= MOMENT, Entry.ends > MOMENT)
    .order_by(Entry.origin != Origin.PERSON, Entry.starts != BEGINNING, ~Entry.succeeds, Entry.attribute == "")
    .order_by(Entry.starts.desc(), Entry.id)
    .limit(bindparam("limit"))
)
_EARLIEST = Prepared(
    select(Entry.id).where(*_TOLD, Entry.starts <= MOMENT).order_by(Entry.starts, Entry.id).limit(_INTRODUCTION)
)
_HOLDERS = Prepared(select(Entry.id).where(Entry.slot.in_(bindparam("slots")), holds_at(MOMENT)))


def state_of(book: Book, entity_id: int, moment: int, limit: int) -> list[Entry]:
    return states_of(book, {entity_id: limit}, moment)[entity_id]


def states_of(book: Book, limits: Mapping[int, int], moment: int) -> dict[int, list[Entry]]:
    """What holds of each entity, up to its limit.

    People's word and the original design come first; then the attributes that the book introduced it by, those that
    have changed since, and the newest of the rest.
    """
    ids, first_ids = set[int](), set[int]()
    for entity_id, limit in limits.items():
        ids.update(own := book.ask(_LEADING, entity=entity_id, moment=moment, limit=limit).scalars().all())
        if len(own) == limit:  # otherwise nothing is left out
            first_ids.update(book.ask(_EARLIEST, entity=entity_id, moment=moment).scalars())
    slots = list(book.column_of(Entry, "slot", first_ids).values())
    introduced = set(book.ask(_HOLDERS, slots=slots, moment=moment).scalars() if slots else ())
    ids |= introduced

    def standing(entry: Entry) -> tuple[int, ...]:
        laid_down = (entry.origin != Origin.PERSON, entry.starts != BEGINNING, entry.id not in introduced)
        return (*laid_down, not entry.succeeds, not entry.attribute, -entry.starts, entry.id)

    states: dict[int | None, list[Entry]] = defaultdict(list)
    for entry in sorted(book.get_many(Entry, ids), key=standing):
        states[entry.entity_id].append(entry)
    return {entity_id: states[entity_id][:limit] for entity_id, limit in limits.items()}


def attributes_named(book: Book, text: str, moment: int, limit: int) -> list[Entry]:
    """A text may name an attribute, "bronze lamp", and not its owner. One that many have, such as age, is no lead."""
    words = list(_WORD.finditer(text))
    phrases = {
        text[first.start() : last.end()]
        for at, first in enumerate(words)
        for last in words[at : at + _LONGEST_ATTRIBUTE]
    }
    query = select(Entry.id, Entry.attribute).where(is_among(book, Entry.attribute, phrases), holds_at(moment))
    rows = book.run(query).all()
    holders = Counter(row.attribute for row in rows)
    rare = sorted((holders[row.attribute], row.id) for row in rows if holders[row.attribute] <= _MOST_HOLDERS)
    return sorted(book.get_many(Entry, [entry_id for _, entry_id in rare[:limit]]), key=lambda entry: entry.id)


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
        self._names: dict[int | None, str] = book.column_of(Entity, "name", entity_ids)
        self._numbers: dict[int | None, int | None] = book.column_of(Chapter, "number", chapter_ids)

    def subject(self, entry: Entry) -> str:
        return self._names.get(entry.entity_id, "")

    def other(self, entry: Entry) -> str:
        return self._names.get(entry.other_entity_id, "")

    def chapter(self, entry: Entry) -> int:
        return self._numbers.get(entry.chapter_id) or 0
