"""Keeping two merged people apart in the chapters before the story reveals that they are one.

A merge files both under one entity. The absorbed names become aliases that the revealing chapter makes known, and each
earlier entry of the absorbed person keeps the name that it was told under, in `Details.known_as`.
"""

from collections.abc import Collection, Iterable

from sqlalchemy import bindparam, or_, select

from core.book.details import Details
from core.book.scope import Book
from core.book.tables.entries import Alias, Entry, Status, Subkind
from core.book.tables.manuscript import Chapter
from core.book.timeline import LIMIT, MOMENT
from core.db.list_parameter import among
from core.memory.entities import aliases_of, folded_name, occurrences
from core.memory.recall import IS_STATE

# An entity's id, and the id of the chapter that reveals this identity of it, or None for the one under its main name.
Identity = tuple[int | None, int | None]

_MOST_READ = 2000
_UNREVEALED = (
    select(Alias)
    .where(Alias.chapter_id.in_(select(Chapter.id).where(Chapter.position >= bindparam("position"))))
    .where(Alias.live, Alias.by_person)
    .order_by(Alias.id)
)
_TOLD = (
    select(Entry)
    .where(or_(among(Entry.entity_id, "entities"), among(Entry.other_entity_id, "entities")))
    .where(IS_STATE, Entry.status == Status.ACTIVE, Entry.starts <= MOMENT, Entry.subkind != Subkind.HOLDING)
    .order_by(Entry.starts.desc(), Entry.id.desc())
    .limit(LIMIT)
)


class Identities:
    """The merges that are still to be revealed at a moment. In the story's present there are usually none."""

    def __init__(self, book: Book, moment: int) -> None:
        self.book, self.moment = book, moment
        self._aliases: dict[str, Alias] = {one.folded: one for one in book.all(_UNREVEALED, position=(moment + 1) // 2)}
        self.unrevealed = list(self._aliases)
        self.merged = {alias.entity_id for alias in self._aliases.values()}

    def of(self, entry: Entry, side: str = "entity_id") -> Identity:
        """Return the identity that one side of an entry is about."""
        alias = self._aliases.get(folded_name(Details.of(entry).known_as.get(side, ""))) if self.merged else None
        return getattr(entry, side), alias.chapter_id if alias else None

    def sides_of(self, entry: Entry) -> tuple[Identity, Identity]:
        return self.of(entry), self.of(entry, "other_entity_id")

    def is_unrevealed(self, entry: Entry) -> bool:
        return any(chapter_id for _, chapter_id in self.sides_of(entry))

    def named_in(self, text: str) -> list[Identity]:
        """Return the unrevealed identities that a text names."""
        folded = folded_name(text) if self.merged else ""
        named = [alias for alias in self._aliases.values() if occurrences(alias.folded, folded)]
        return list(dict.fromkeys((alias.entity_id, alias.chapter_id) for alias in named))

    def current(self, entity_ids: Collection[int | None]) -> list[Entry]:
        """Return what holds of merged entities, newest first, with no identity's value ending another's."""
        merged = list(self.merged.intersection(entity_ids))
        latest: dict[object, Entry] = {}
        for entry in self.book.all(_TOLD, entities=merged, moment=self.moment, limit=_MOST_READ) if merged else ():
            latest.setdefault((entry.slot, self.sides_of(entry)), entry)
        return list(latest.values())

    def mark(self, entry: Entry, wordings: Iterable[str]) -> None:
        """Note on a new entry the unrevealed name that it is told under, going by the first wording that has a name."""
        wordings = list(wordings)
        for side in ("entity_id", "other_entity_id"):
            entity_id = getattr(entry, side)
            if entity_id in self.merged and (name := self._name_used(entity_id, wordings)):
                details = Details.of(entry)
                details.known_as = details.known_as | {side: name}
                entry.details = details.stored()

    def _name_used(self, entity_id: int, wordings: list[str]) -> str:
        """Return the unrevealed name by which the wordings first call an entity, or nothing if they use a known one."""
        unrevealed = [alias for alias in self._aliases.values() if alias.entity_id == entity_id]
        aliases = [*unrevealed, *aliases_of(self.book, [entity_id], self.moment)]
        for folded in map(folded_name, wordings):
            uses = [
                (span.start, -len(span), at)
                for at, one in enumerate(aliases)
                for span in occurrences(one.folded, folded)
            ]
            if uses:
                first = aliases[min(uses)[2]]
                return first.name if first in unrevealed else ""
        return ""
