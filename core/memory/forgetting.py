"""Recognising a claim that may be something a person forgot, told in other words.

A restatement with other words, another attribute and another passage is not recognised here. Only the extractor's list
of forgotten entries stops it.
"""

from collections.abc import Sequence

from sqlalchemy import or_, select

from core.book.scope import Book
from core.book.tables.entries import ACCOUNTS, SHEET_LINES, Entity, Entry, Kind, Status, Subkind
from core.book.tables.manuscript import Chapter
from core.book.timeline import slot_of, value_at
from core.db.list_parameter import among
from core.memory.entities import named_in
from core.memory.recall import STORY_KINDS
from core.text.similarity import at_odds, words_of

_MOST_SHOWN = 12
# The share of the shorter statement's words that the other must have.
_ALIKE = 0.6
# These recur in like words by nature.
_RECURRING = (*ACCOUNTS, Subkind.CLOCK)


def forgotten_near(book: Book, chapter: Chapter, text: str) -> list[Entry]:
    """Return what was read from this chapter, or earlier about those it names, and then forgotten."""
    query = (
        select(Entry)
        .where(Entry.contested, Entry.status == Status.FORGOTTEN, Entry.starts <= chapter.closes)
        .where(Entry.kind.in_((*STORY_KINDS, Kind.PLOT, Kind.THREAD)), Entry.subkind.not_in(_RECURRING))
        .where(Entry.version_id > 0, Entry.secret_until_id.is_(None))
        .order_by(Entry.starts.desc(), Entry.id)
    )
    if book.first(query) is None:
        return []
    near = or_(Entry.chapter_id == chapter.id, among(Entry.entity_id, "named"))
    return book.all(query.where(near).limit(_MOST_SHOWN), named=list(named_in(book, text)))


class Forgotten:
    def __init__(self, book: Book, chapter: Chapter, entries: Sequence[Entry]) -> None:
        self.book, self.chapter = book, chapter
        self.entries = [one for one in entries if one.kind != Kind.SUMMARY and one.subkind not in _RECURRING]

    def moves_on(self, draft: Entry, entry: Entry) -> bool:
        """Whether a change that the chapter shows is a line's own news, even in the forgotten words: a real death."""
        return draft.subkind in SHEET_LINES and entry.starts < self.chapter.closes

    def echoed_by(self, draft: Entry, *, changed: bool) -> Entry | None:
        """Return the forgotten entry that a claim may restate. Words cannot settle it, so a person is to be asked."""
        if draft.kind == Kind.SUMMARY or draft.subkind in _RECURRING:
            return None
        return next((entry for entry in self.entries if self._echoes(draft, entry, changed)), None)

    def _echoes(self, draft: Entry, entry: Entry, changed: bool) -> bool:
        if draft.entity_id != entry.entity_id or entry.starts > self.chapter.closes:
            return False
        is_reread = entry.chapter_id == self.chapter.id
        if is_reread and entry.shares_passage_with(draft) and draft.kind == entry.kind:
            return True
        if draft.other_entity_id != entry.other_entity_id or at_odds(draft.text, entry.text):
            return False
        if draft.subkind in SHEET_LINES:
            # A report on a thing does not say whether it shows the thing changing hands.
            is_news = changed and not is_reread and draft.subkind != Subkind.HOLDING
            return not is_news and draft.slot == slot_of(entry) and bool(self._words(draft) & self._words(entry))
        if draft.kind in (Kind.PLOT, Kind.THREAD) and not is_reread:
            return False  # a like event may happen again
        return self.are_alike(draft, entry) or ((is_reread or not changed) and self._fills_its_gap(draft, entry))

    def are_alike(self, one: Entry, other: Entry) -> bool:
        ours, theirs = self._words(one), self._words(other)
        return ours == theirs or len(ours & theirs) >= max(2, _ALIKE * min(len(ours), len(theirs)))

    def _fills_its_gap(self, draft: Entry, entry: Entry) -> bool:
        """Whether the claim is the first word on the attribute since the forgotten one."""
        if not draft.attribute or draft.slot != slot_of(entry):
            return False
        current = value_at(self.book, draft.slot, self.chapter.closes)
        return current is None or (current.starts, current.id) < (entry.starts, entry.id)

    def _words(self, entry: Entry) -> frozenset[str]:
        sides = filter(None, (entry.entity_id, entry.other_entity_id))
        return words_of(entry.text) - words_of(" ".join(self.book.get(Entity, side).name for side in sides))
