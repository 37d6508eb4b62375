"""Keeping the chapter numbers that plans, notes and memories name true, when chapters change places."""

from sqlalchemy import or_, select

from core.book.changesets import Changes, batched
from core.book.details import Details, NoteDetails
from core.book.forms import form_of
from core.book.scope import Book
from core.book.tables.entries import Entry, Kind, Status, Subkind
from core.db.base import Json
from core.memory import notes
from core.text.chapter_numbers import Shift, renumbered
from core.text.strings import fold

# A log keeps what the chapters were called then, and the rest are not about this book's chapters.
_UNTOUCHED = (Subkind.WEEK, Subkind.SOURCE, Subkind.STYLE, Subkind.SKILL, Subkind.TEMPLATE, Subkind.WAIVER)
_WORDED = select(Entry.id, Entry.kind, Entry.text, Entry.hint).where(
    Entry.status != Status.UNDONE, Entry.subkind.not_in(_UNTOUCHED)
)


def follow_shift(changes: Changes, shift: Shift) -> None:
    """Queue the rewording of every entry that names a chapter whose number has changed."""
    units = tuple(form_of(changes.book).unit.values())
    marks = ["第", *(unit.name[:2] for unit in units if unit.name.isascii()), *(o for one in units for o in one.also)]
    may_name = or_(Entry.kind == Kind.NOTE, Entry.hint != "", *(Entry.text.icontains(mark) for mark in marks))
    ids = [
        entry_id
        for entry_id, kind, *texts in changes.book.execute(_WORDED.where(may_name))
        if kind == Kind.NOTE or any(renumbered(text, shift, units) != text for text in texts)
    ]
    changes.state["shift"] = list(shift)
    changes.queue(_reword, sorted(ids))


@batched("renumber.texts")
def _reword(changes: Changes, ids: list[int]) -> None:
    # An undo has given these their earlier wording already.
    restored = set(changes.state.get("reverted", {}).get(Entry.__tablename__, ()))
    book, shift = changes.book, Shift(*changes.state["shift"])
    entries = [entry for entry in book.get_many(Entry, set(ids) - restored) if _names_chapters(book, entry)]
    changes.update_many({entry: _reworded(book, entry, shift) for entry in entries})


def _names_chapters(book: Book, entry: Entry) -> bool:
    """A paywall falls at a number, whichever chapter has it. Research and a template's rules are about no chapter."""
    paywall = form_of(book).paywall.get(book.language)
    sets_paywalls = paywall and entry.kind == Kind.PREFERENCE and paywall.word.search(fold(entry.text))
    return not (sets_paywalls or entry.is_research or Details.of(entry).as_laid)


def _reworded(book: Book, entry: Entry, shift: Shift) -> Json:
    def new(text: str) -> str:
        return renumbered(text, shift, tuple(form_of(book).unit.values()))

    if entry.version_id and not entry.vouched and new(entry.quotation) != entry.quotation:
        return {}  # the story itself speaks of a chapter
    values: Json = {"text": new(entry.text), "hint": new(entry.hint)}
    values["public_text"] = entry.public_text and new(entry.public_text)
    if not entry.version_id:  # it quotes a note, which changes too
        values["quotation"] = new(entry.quotation)
    if entry.kind == Kind.NOTE:
        details = NoteDetails.of(entry)
        if details.span:
            details.title = new(details.title)
            is_gone = Shift(details.span[0], None) == Shift(details.span[1], None) == shift
            details.span = None if is_gone else shift.of_span(*details.span)
        if notes.is_learnt(entry):
            details.learnt = notes.checksum(values["text"])
        values["details"] = details.stored()
    return values
