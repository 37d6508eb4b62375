"""The author's notes, kept word for word. Each part of a note is an entry, so that it is found and undone as any is."""

import zlib
from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import select

from core.book.changesets import Changes
from core.book.chapters import MAX_CHAPTERS, chapter_numbered, is_written
from core.book.details import Details, NoteDetails
from core.book.scope import Book
from core.book.tables.entries import Entry, Kind, Origin, Status, Subkind
from core.memory import ledger
from core.memory.note_text import ChapterPlan, Note, chapter_plans, filled, parts_of
from core.memory.outline import beats_of, planned_between
from core.text.strings import estimate_tokens, letters_of

# A draft's prompt must hold its chapter's plan whole, beside memory.
MAX_PLAN_TOKENS = 2000

PARTS = select(Entry).where(Entry.kind == Kind.NOTE, Entry.status == Status.ACTIVE).order_by(Entry.id)
# An entry that was learnt from a note quotes it, and no version of a chapter.
LEARNT = select(Entry).where(Entry.origin == Origin.PERSON, Entry.version_id.is_(None), Entry.quotation != "")


def has_notes(book: Book) -> bool:
    return book.first(PARTS.with_only_columns(Entry.id).order_by(None)) is not None


def has_learnt(book: Book, kinds: Iterable[Kind]) -> bool:
    return book.first(LEARNT.where(Entry.kind.in_(kinds), Entry.status == Status.ACTIVE)) is not None


def notes_of(book: Book, name: str | None = None) -> dict[str, list[Entry]]:
    """Return the parts of each note, or of the named one, in order."""
    query = PARTS if name is None else PARTS.where(Entry.details["note"].as_string() == name)
    notes: dict[str, list[Entry]] = {}
    for entry in book.all(query):
        notes.setdefault(NoteDetails.of(entry).note, []).append(entry)
    return {name: sorted(parts, key=lambda part: NoteDetails.of(part).part) for name, parts in notes.items()}


def text_of(parts: Iterable[Entry]) -> str:
    return "".join(NoteDetails.of(part).lead + part.text for part in parts)


def checksum(text: str) -> int:
    return zlib.crc32(text.encode())


def is_learnt(part: Entry) -> bool:
    return NoteDetails.of(part).learnt == checksum(part.text)


def unlearnt(book: Book) -> list[Entry]:
    return [part for parts in notes_of(book).values() for part in parts if not is_learnt(part) and filled(part.text)]


def mark_learnt(changes: Changes, part: Entry) -> None:
    details = NoteDetails.of(part)
    details.learnt = checksum(part.text)
    changes.update(part, details=details.stored())


def new_or_changed(book: Book, notes: Iterable[Note]) -> list[Note]:
    kept = {name: text_of(parts) for name, parts in notes_of(book).items()}
    return [note for note in notes if kept.get(note.name) != note.text.rstrip()]


def keep(changes: Changes, note: Note) -> None:
    """Store a note. Of an earlier one with its name, the parts that are gone are archived."""
    former = notes_of(changes.book, note.name).get(note.name, [])
    planned = {(plan.number, plan.number) for plan in chapter_plans(note)}
    added = []
    for index, part in enumerate(parts_of(note)):
        subkind = Subkind.PLAN if part.is_plan else ""
        details = NoteDetails(note=note.name, part=index, title=part.title, lead=part.lead, span=part.span)
        if same := next((one for one in former if (one.text, one.subkind) == (part.text, subkind)), None):
            former.remove(same)
            details.learnt = NoteDetails.of(same).learnt
            changes.update(same, details=details.stored())
            continue
        if part.span in planned:  # code reads a chapter's plan, so no model has to
            details.learnt = checksum(part.text)
        added.append(
            ledger.numbered_entry(
                changes, Kind.NOTE, part.text, Origin.PERSON, subkind=subkind, details=details.stored()
            )
        )
    ledger.add_numbered(changes, added)
    archive(changes, former, successors=added)


def archive(changes: Changes, parts: Sequence[Entry], successors: Sequence[Entry] = ()) -> None:
    """Archive parts of a note, and withdraw what was learnt from them unless a successor still says it."""
    if not parts:
        return
    numbers, texts = {part.number for part in parts}, {one.number: letters_of(one.text) for one in successors}
    changes.update_many({part: {"status": Status.ARCHIVED} for part in parts})
    for entry in changes.book.all(LEARNT.where(Entry.status == Status.ACTIVE)):
        details = Details.of(entry)
        if details.from_note not in numbers or entry.pinned or entry.overruled:
            continue
        details.from_note = next((one for one, text in texts.items() if letters_of(entry.quotation) in text), None)
        if details.from_note:
            changes.update(entry, details=details.stored())
        else:
            changes.update(entry, status=Status.WITHDRAWN)


def plans_in(book: Book, notes: Sequence[Note]) -> list[tuple[str, ChapterPlan]]:
    """Return the plans that these notes would give to unwritten chapters, each with its note's name.

    Of two for one chapter, the fuller counts. A pinned plan stays. One that the book's copy of the note has already is
    left out, since people may have changed that chapter's plan since.
    """
    found = [(note.name, plan) for note in notes for plan in chapter_plans(note)]
    names, in_volumes = {name for name, _ in found}, any(plan.volume > 1 for _, plan in found)
    kept = [Note(name, text_of(parts)) for name, parts in notes_of(book).items() if in_volumes or name in names]
    known = {(note.name, plan) for note in kept for plan in chapter_plans(note)}
    before = _chapters_before([plan for _, plan in found] + [plan for name, plan in known if name not in names])
    best: dict[int, tuple[str, ChapterPlan]] = {}
    for name, plan in sorted(found, key=lambda one: -len(one[1].text)):
        best.setdefault(plan.number + before[plan.volume], (name, plan))
    pinned = {number for number, beats in standing_plans(book, best).items() if beats.pinned}
    return [
        (name, plan._replace(number=number))
        for number, (name, plan) in sorted(best.items())
        if (name, plan) not in known
        and number <= MAX_CHAPTERS
        and number not in pinned
        and not is_written(book, number)
    ]


def _chapters_before(plans: Sequence[ChapterPlan]) -> dict[int, int]:
    """Return what to add to each volume's numbers. One that counts from one again counts on, as in a manuscript."""
    before, last = {}, 0
    for volume in sorted({plan.volume for plan in plans}):
        numbers = [plan.number for plan in plans if plan.volume == volume]
        before[volume] = last if min(numbers) == 1 else 0
        last = max(last, max(numbers) + before[volume])
    return before


def standing_plans(book: Book, numbers: Collection[int]) -> dict[int, Entry]:
    return planned_between(book, min(numbers), max(numbers)) if numbers else {}


def is_too_long(plan: ChapterPlan) -> bool:
    return estimate_tokens(plan.text) > MAX_PLAN_TOKENS


def set_plans(changes: Changes, plans: Iterable[tuple[str, ChapterPlan]]) -> None:
    """Make plans from stored notes the beats of their chapters."""
    parts: dict[str, list[Entry]] = {}
    for name, plan in plans:
        if name not in parts:
            parts |= {name: []} | notes_of(changes.book, name)
        opening = plan.text.split("\n")[0].split(": ")[-1][:40]
        own = [part for part in parts[name] if NoteDetails.of(part).span == (plan.number, plan.number)] or parts[name]
        if own:
            set_plan(changes, plan, next((part for part in own + parts[name] if opening in part.text), own[0]))


def set_plan(changes: Changes, plan: ChapterPlan, source: Entry) -> bool:
    """Make a plan its chapter's beats, unless the chapter is written or its beats are pinned."""
    book = changes.book
    chapter = chapter_numbered(book, plan.number)
    standing = beats_of(book, chapter)
    if chapter.current_version_id or (standing and (standing.pinned or standing.text == plan.text)):
        return False
    text = plan.text
    while estimate_tokens(text) > MAX_PLAN_TOKENS:
        text = text[: len(text) * 9 // 10]
    ledger.add_entry(
        changes,
        Kind.OUTLINE,
        text,
        Origin.PERSON,
        subkind=Subkind.BEATS,
        chapter_id=chapter.id,
        from_opening=True,
        quotation=text,
        details=Details(title=plan.title, from_note=source.number).stored(),
    )
    return True


def source_of(book: Book, entry: Entry) -> Entry | None:
    """Return the part of a note that an entry quotes."""
    number = Details.of(entry).from_note if entry.quotation and not entry.version_id else None
    return ledger.find_entry(book, number) if number else None
