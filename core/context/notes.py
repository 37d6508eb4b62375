"""The author's own words for a prompt: parts of notes, the book's idea and the interview's answers."""

from collections.abc import Iterable

from sqlalchemy import select

from core.book.details import AnswerDetails, NoteDetails
from core.book.scope import Book
from core.book.search.query import entries_like
from core.book.search.vectors import QueryVector
from core.book.tables.entries import LATEST, Entry, Kind, Subkind
from core.book.tables.manuscript import Chapter
from core.book.timeline import entries_in_order, holds_at
from core.context import sources
from core.context.items import ContextItem, Section, entry_line
from core.context.sources import Source
from core.memory import notes
from core.memory.note_text import Note, filled, parts_of, topic_of
from core.memory.recall import Labels

# As many as one call outlines.
_CHAPTERS_AHEAD = 5
_SAID = (
    select(Entry)
    .where(Entry.kind == Kind.OUTLINE, Entry.subkind.in_((Subkind.IDEA, Subkind.ANSWER, Subkind.BRIEF)))
    .where(holds_at(LATEST))
    .order_by(Entry.id)
)


def what_was_said(book: Book) -> list[ContextItem]:
    """Return the idea and the interview's answers, of which a brief omits much, less what is said of later events."""
    said = book.all(_SAID)
    has_brief = any(entry.subkind == Subkind.BRIEF for entry in said)  # until then, the idea stands in for it
    told = [
        (entry, part.text)
        for entry in said
        if (entry.subkind == Subkind.IDEA and has_brief) or (entry.subkind == Subkind.ANSWER and not _is_a_twist(entry))
        for part in parts_of(Note("", entry.text))
        if not part.is_plan
    ]
    return _items(book, sources.SAID, told)


def _is_a_twist(answer: Entry) -> bool:
    """Whether an answer is to one question, about the ending or the like. One to a whole round may say anything."""
    details = AnswerDetails.of(answer)
    return details.index >= 0 and topic_of(answer.text.removesuffix(details.answer)) == "future"


def notes_about(book: Book, about: str, vector: QueryVector | None = None) -> list[ContextItem]:
    """Rank the parts of notes that a plan or a text resembles, except those that tell of later events."""
    if not notes.has_notes(book):
        return []
    found = _resembling(book, about, vector, plans=False)
    # No search finds the year or the setting, which hold for every chapter. Once learnt, those are ground rules.
    first = book.all(notes.PARTS.where(Entry.subkind == "").limit(sources.OTHER_NOTES.most))
    others = [part for part in first if part not in found and not notes.is_learnt(part)]
    return _parts(book, sources.NOTES, found) + _parts(book, sources.OTHER_NOTES, others)


def notes_for_planner(book: Book, chapter: Chapter, about: str) -> list[ContextItem]:
    """Rank the plans for the chapters from this one on, the notes that `about` resembles, and each note's opening."""
    if not notes.has_notes(book):
        return []
    number, kept = chapter.number or 0, notes.notes_of(book).values()
    spans = {part: span for parts in kept for part in parts if (span := NoteDetails.of(part).span)}
    due = [part for part, (first, last) in spans.items() if first < number + _CHAPTERS_AHEAD and last >= number]
    due.sort(key=lambda part: spans[part][1] - spans[part][0])
    found = [part for part in _resembling(book, about, None, plans=True) if part not in spans]
    others = [(at, part) for parts in kept for at, part in enumerate(parts) if part not in spans and part not in found]
    others.sort(key=lambda one: (one[0], one[1].subkind != Subkind.PLAN))
    return [
        *_parts(book, sources.PLANNED_NOTES, due),
        *_parts(book, sources.NOTES, found),
        *_parts(book, sources.OTHER_NOTES, [part for _, part in others]),
    ]


def _resembling(book: Book, about: str, vector: QueryVector | None, *, plans: bool) -> list[Entry]:
    found = entries_like(
        book, about, top=sources.NOTES.most, moment=LATEST, vector=vector, among="notes" if plans else "lore"
    )
    return entries_in_order(book, found)


def _parts(book: Book, source: Source, parts: list[Entry]) -> list[ContextItem]:
    return _items(book, source, [(part, text) for part in parts[: source.most] if (text := filled(part.text))])


def _items(book: Book, source: Source, texts: Iterable[tuple[Entry, str]]) -> list[ContextItem]:
    labels = Labels(book, ())
    return [
        ContextItem(
            Section.NOTES,
            # Indented, so that a note's headings do not read as the prompt's.
            entry_line(book.locale, entry, labels, text).replace("\n", "\n  "),
            source.first + index * source.step,
            source.why,
            (entry.id, index),
            entry,
        )
        for index, (entry, text) in enumerate(texts)
    ]
