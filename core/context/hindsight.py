"""Prose keeps saying what memory has since changed. This finds where, by the words that set the two apart."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import or_, select

from core.memory.entities import Names
from core.memory.recall import STORY_KINDS
from core.memory.statements import Former, former_wording, words_of
from core.memory.tables import Entry, Status, Subkind
from core.memory.timeline import holder_of_slot
from core.text import sentences_of
from core.workspaces.book import Book

_MOST_SUPERSEDED = 300
_IS_STATE = Entry.kind.in_(STORY_KINDS)


@dataclass(frozen=True)
class Verdict:
    # Without the sentences that say what a person has corrected or removed: those were never so.
    text: str
    # The entries that now hold in place of what it says.
    successors: list[int]


class Hindsight:
    """What is known at `moment` about some texts, which tell of these spans of story time."""

    def __init__(self, book: Book, texts: Sequence[str], spans: Collection[tuple[int, int]], moment: int) -> None:
        self._book, self._moment = book, moment
        self._names = Names(book, "\n".join(texts), moment)
        # By subject: a wording, the entry that holds instead, and whether a person denied it.
        self._formers: dict[int | None, list[tuple[Former, int | None, bool]]] = defaultdict(list)
        self._load_denied()
        if spans and self._names.by_entity:
            self._load_superseded(spans)

    def judge(self, text: str) -> Verdict:
        kept, successors = [], list[int | None]()
        for sentence in sentences_of(text):
            formers = [one for subject in (None, *self._names.in_text(sentence)) for one in self._formers[subject]]
            words = words_of(sentence) if formers else frozenset()
            said = [(successor, denied) for former, successor, denied in formers if former.is_in(words)]
            successors += [successor for successor, _ in said]
            if not any(denied for _, denied in said):
                kept.append(sentence)
        return Verdict("".join(kept).strip(), list(dict.fromkeys(filter(None, successors))))

    def _note(self, subject: int | None, wording: str, present: str, successor: int | None, *, denied: bool) -> None:
        name = self._names.by_entity[subject] if subject else ""
        self._formers[subject].append((former_wording(wording, present, name), successor, denied))

    def _load_denied(self) -> None:
        query = select(Entry.entity_id, Entry.id, Entry.text, Entry.status, Entry.overruled, Entry.ends)
        query = query.where(Entry.contested, Entry.starts <= self._moment, Entry.subkind != Subkind.CLOCK)
        # `+ 0` keeps SQLite on the index of the few contested entries, and off that of a protagonist's many.
        query = query.where(or_(Entry.entity_id.is_(None), (Entry.entity_id + 0).in_(self._names.by_entity)))
        for subject, entry_id, text, status, overruled, ends in self._book.run(query.where(_IS_STATE)):
            if status == Status.FORGOTTEN:
                for wording in (text, *overruled):
                    self._note(subject, wording, "", None, denied=True)
            elif status == Status.ACTIVE:
                for wording in overruled:
                    self._note(subject, wording, text, entry_id if ends > self._moment else None, denied=True)

    def _load_superseded(self, spans: Collection[tuple[int, int]]) -> None:
        """Only values that held when a text was written: a protagonist has had thousands."""
        held_then = or_(*((Entry.starts <= last) & (Entry.ends >= first) for first, last in _joined(spans)))
        query = select(Entry.entity_id, Entry.text, holder_of_slot(Entry.slot, self._moment)).where(
            Entry.entity_id.in_(self._names.by_entity),
            _IS_STATE,
            Entry.status == Status.ACTIVE,
            Entry.ends.between(min(spans)[0], self._moment),
            held_then,
        )
        rows = self._book.run(query.limit(_MOST_SUPERSEDED)).all()
        present = self._book.column_of(Entry, "text", {row[2] for row in rows})
        for subject, text, successor in rows:
            self._note(subject, text, present[successor], successor, denied=False)


def _joined(spans: Collection[tuple[int, int]]) -> list[tuple[int, int]]:
    joined: list[tuple[int, int]] = []
    for first, last in sorted(spans):
        if joined and first <= joined[-1][1]:
            first, earlier_last = joined.pop()
            last = max(last, earlier_last)
        joined.append((first, last))
    return joined
