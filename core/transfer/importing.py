"""Putting a manuscript into a book, around whatever is there already."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, NamedTuple, TypeVar

from sqlalchemy import select

from config.forms import NOVEL
from core.book.changesets import Actor, Changes, changing
from core.book.chapters import MAX_CHAPTERS, add_candidates, add_chapter, last_written_number, versions_of
from core.book.forms import set_form
from core.book.history import changeset_of_task
from core.book.long_changes import PAUSE_SECONDS, end_long_change, long_change_of, mark_long_change, note_import
from core.book.scope import Book
from core.book.tables.history import Changeset
from core.book.tables.manuscript import SPACING, Chapter, Version
from core.memory.blurb import MAX_BLURB, Blurb, blurb_of, set_blurb
from core.memory.note_text import ChapterPlan, Note
from core.memory.notes import is_too_long, keep, new_or_changed, notes_of, plans_in, set_plans, standing_plans
from core.memory.undo import undoer_of
from core.text.errors import UserError
from core.text.strings import length_of, paragraphs_of, shorten
from core.transfer import limits
from core.transfer.headings import opens_a_book
from core.transfer.manuscript import Manuscript, Section, listed
from core.transfer.summary import Sample, Summary

REASON = "import"
# Of the lines that are left out, in a chat.
_MOST_SHOWN, _LONGEST_SHOWN = 200, 40

# One transaction's worth, a few tenths of a second.
_BATCH_CHARACTERS, _BATCH_SECTIONS = 80_000, 150
_BATCH_NOTES, _BATCH_PLANS = 30, 50
# How long a book stays closed after the last batch of an import whose process was killed.
_CLOSED_SECONDS = 300

# "same": the book has this text there. "differs": it has another, which stays.
Fate = Literal["new", "same", "differs"]
T = TypeVar("T")
Opener = Callable[[], AbstractContextManager[Book]]


@dataclass(frozen=True)
class Placed:
    section: Section
    position: int
    fate: Fate


class _Written(NamedTuple):
    number: int | None
    position: int
    title: str
    fingerprint: int


def place(book: Book, manuscript: Manuscript, *, append: bool = False) -> list[Placed]:
    """Return where each section would go.

    With `append`, or with no numbers of their own, chapters follow the book's last, unless it has them already.
    """
    if not manuscript.sections:
        return []
    query = select(Chapter.number, Chapter.position, Version.title, Version.text).where(Chapter.removed.is_(False))
    rows = book.execute(query.join(Version, Version.id == Chapter.current_version_id).order_by(Chapter.position))
    written = [_Written(number, position, title, _fingerprint(text)) for number, position, title, text in rows]
    numbered = {one.number: one for one in written if one.number}
    sections = manuscript.sections
    if append or not manuscript.numbered:
        sections = _aligned(sections, numbered, append=append) or _appended(sections, max(numbered, default=0))
    numbers = [section.number for section in sections if section.number]
    if max(numbers, default=0) > MAX_CHAPTERS:
        raise limits.too_many_chapters()
    after = numbers[0] - 1 if numbers else 0 if opens_a_book(sections[0].title) else max(numbered, default=0)
    marks = [_fingerprint(section.text) for section in sections]
    extras = [one for one in written if not one.number]
    known, last_extra = {one.fingerprint for one in extras}, {one.position // SPACING: one.position for one in extras}
    shared, unchanged = numbered.keys() & numbers, known.intersection(marks)
    edited = [one for one in extras if one.fingerprint not in unchanged and (shared or not append)]
    placed = []
    for section, mark in zip(sections, marks, strict=True):
        if section.number:
            after = section.number
            fate: Fate = (
                "new" if after not in numbered else "same" if numbered[after].fingerprint == mark else "differs"
            )
            placed.append(Placed(section, after * SPACING, fate))
        elif mark in known:
            placed.append(Placed(section, 0, "same"))
        elif former := _former_extra(section, after, edited, shared):
            edited.remove(former)
            placed.append(Placed(section, former.position, "differs"))
        else:
            last_extra[after] = position = last_extra.get(after, after * SPACING) + 1
            if position % SPACING == 0:
                raise limits.too_many_chapters()
            placed.append(Placed(section, position, "new"))
    return placed


def _appended(sections: list[Section], last: int) -> list[Section]:
    shift = last + 1 - next((section.number for section in sections if section.number), 0)
    return [replace(one, number=one.number + shift) if one.number else one for one in sections]


def _aligned(sections: list[Section], numbered: dict[int, _Written], *, append: bool) -> list[Section] | None:
    """Number the sections as the book has them, if they repeat an earlier import: edited, longer or cut short.

    A chapter that was put in between two of the book's has no number to take, and stays there without one.
    """
    matches = _matches(sections, numbered, append=append)
    ahead = list(reversed(matches))
    if not ahead:
        return None
    shift, taken = matches[ahead[-1]] - (sections[ahead[-1]].number or 0), set(matches.values())
    aligned, strangers = list(sections), 0
    for at, section in enumerate(sections):
        if not section.number:
            continue
        if at in matches:
            shift = matches[ahead.pop()] - section.number
        number = section.number + shift
        fits = at in matches or (number > 0 and number not in taken and (not ahead or number < matches[ahead[-1]]))
        strangers += at not in matches and (not fits or number in numbered)
        taken.add(number if fits else 0)
        aligned[at] = replace(section, number=number if fits else None)
    # Different chapters may share a title, or a notice's text, by chance.
    return aligned if len(matches) >= strangers else None


def _matches(sections: list[Section], numbered: dict[int, _Written], *, append: bool) -> dict[int, int]:
    """Return, by a chapter's place in the file, the number of the book's that has its text, or else its title."""
    chapters = {at: section for at, section in enumerate(sections) if section.number}
    by_text = {one.fingerprint: number for number, one in numbered.items()}
    matches = {at: number for at, one in chapters.items() if (number := by_text.pop(_fingerprint(one.text), None))}
    # Whoever asks to append has said that titles alone prove nothing.
    if matches or not append:
        taken = set(matches.values())
        rest = {number: one.title for number, one in numbered.items() if number not in taken}
        uses = Counter(rest.values())
        by_title = {title: number for number, title in rest.items() if title and uses[title] == 1}
        for at, one in chapters.items():
            if at not in matches and one.title in by_title:
                matches[at] = by_title.pop(one.title)
    return dict(sorted(matches.items()))


def _former_extra(section: Section, after: int, extras: list[_Written], shared: set[int]) -> _Written | None:
    """Return the side story with this title here, or behind another of the file's chapters, as a 后记 moves."""
    titled = [one for one in extras if one.title == section.title]
    here = (one for one in titled if one.position // SPACING == after)
    moved = (one for one in titled if one.position // SPACING in shared and len(titled) == 1)
    return next(here, None) or next(moved, None)


def _fingerprint(text: str) -> int:
    return hash(tuple(paragraphs_of(text)))


def describe(book: Book, manuscript: Manuscript, placed: list[Placed]) -> Summary:
    """Return what a person is told before and after. Long lists keep their count and their first few."""
    chapters = [one.section for one in placed if one.section.number]
    numbers = {section.number or 0 for section in chapters}
    known = numbers | set(book.all(select(Chapter.number).where(Chapter.current_version_id.is_not(None))))
    fresh, kept = new_or_changed(book, manuscript.author_notes), notes_of(book)
    notes: dict[str, list[int | str]] = {
        "gaps": [number for number in range(1, max(numbers, default=0)) if number not in known],
        "same": [one.section.number or one.section.title for one in placed if one.fate == "same"],
        "differs": [one.section.number or one.section.title for one in placed if one.fate == "differs"],
        "extras": [one.section.title for one in placed if not one.section.number and one.fate == "new"],
        "notes_replaced": [note.name for note in fresh if note.name in kept],
        **notes_on_plans(book, _plans(book, manuscript, placed)),
        **_notes_on_blurb(book, manuscript.blurb),
        **manuscript.notes,
    }
    return Summary(
        title=manuscript.title,
        language=manuscript.language,
        chapters=len(chapters),
        length=sum(length_of(one.section.text, manuscript.language) for one in placed),
        new=sum(one.fate == "new" for one in placed),
        last_written=last_written_number(book),
        samples=[
            Sample(number=one.number, title=one.title, length=length_of(one.text, manuscript.language))
            for one in (chapters if len(chapters) <= 3 else [*chapters[:2], chapters[-1]])
        ],
        notes=listed(notes),
        groups=manuscript.groups,
        author_notes=len(fresh),
        left_out=[shorten(line, _LONGEST_SHOWN) for line in manuscript.left_out[:_MOST_SHOWN]],
    )


def _is_taken(book: Book, blurb: Blurb) -> bool:
    return 0 < len(blurb.text) <= MAX_BLURB and blurb_of(book) is None


def _notes_on_blurb(book: Book, blurb: Blurb | None) -> dict[str, list[int | str]]:
    if blurb is None or not blurb.text or blurb == blurb_of(book):
        return {}
    return {"blurb" if _is_taken(book, blurb) else "blurb_left": [blurb.text]}


def _put_blurb(changes: Changes, blurb: Blurb) -> None:
    if _is_taken(changes.book, blurb):
        set_blurb(changes, blurb)


def _plans(book: Book, manuscript: Manuscript, placed: list[Placed]) -> list[tuple[str, ChapterPlan]]:
    """Return the notes' plans for chapters still to be written: none if the chapters go to other numbers."""
    numbers = [one.section.number for one in placed if one.section.number]
    if numbers != manuscript.numbers:
        return []
    return [(name, plan) for name, plan in plans_in(book, manuscript.author_notes) if plan.number not in numbers]


def notes_on_plans(book: Book, plans: list[tuple[str, ChapterPlan]]) -> dict[str, list[int | str]]:
    standing = standing_plans(book, [plan.number for _, plan in plans])
    own = {number: beats.text for number, beats in standing.items() if beats.vouched}
    return {
        "plans_replaced": [plan.number for _, plan in plans if own.get(plan.number, plan.text) != plan.text],
        "plans": [plan.number for _, plan in plans],
        "plans_cut": [plan.number for _, plan in plans if is_too_long(plan)],
    }


def store(
    write: Opener, actor: Actor, manuscript: Manuscript, placed: list[Placed], *, alone: bool = False
) -> int | None:
    """Store a manuscript as one changeset, in transactions that are short unless this process is `alone`.

    Returns its number, or None if the book had it all already.
    """
    with write() as book:
        if book.first(select(Version.id)) is None and (placed or not book.workspace.title):
            book.workspace.language = manuscript.language
            if manuscript.form != NOVEL:
                set_form(book, manuscript.form)
        book.workspace.title = book.workspace.title or manuscript.title
        changeset = changeset_of_task(book, actor.task_id, REASON) if actor.task_id else None
        changeset = None if changeset and undoer_of(book, changeset) else changeset
        fresh, plans = new_or_changed(book, manuscript.author_notes), _plans(book, manuscript, placed)

    def put(book: Book, write_batch: Callable[[Changes], None]) -> Changeset | None:
        nonlocal changeset
        earlier = changeset and book.get(Changeset, changeset.id)
        with changing(
            book, actor, REASON, continues=earlier, title=manuscript.title or book.workspace.title
        ) as changes:
            write_batch(changes)
        changeset = changes.changeset
        return changeset

    sections = _batches([one for one in placed if one.fate != "same"], 15 if alone else 1)
    batches: list[Callable[[Changes], None]] = [
        *(partial(_put, batch=batch) for batch in sections),
        *(partial(_keep_notes, batch=batch) for batch in _batches_of_notes(fresh)),
        *(partial(set_plans, plans=plans[at : at + _BATCH_PLANS]) for at in range(0, len(plans), _BATCH_PLANS)),
        *([partial(_put_blurb, blurb=manuscript.blurb)] if manuscript.blurb else []),
    ]
    write_batches(write, actor, batches, put, pause=0 if alone else PAUSE_SECONDS)
    return changeset.number if changeset else None


def write_batches(
    write: Opener,
    actor: Actor,
    batches: Iterable[T],
    put: Callable[[Book, T], Changeset | None],
    pause: float = PAUSE_SECONDS,
) -> None:
    """Put each batch in a transaction of its own, as a long change.

    If it breaks off the book can be read again, but nothing builds on it until the import is finished or undone.
    """
    listed, left_open = list(batches), False
    try:
        for at, batch in enumerate(listed, 1):
            time.sleep(pause if at > 1 else 0)
            with write() as book:
                if "queued" in (long_change_of(book) or {}):
                    raise UserError("long_change")
                note_import(book, put(book, batch), is_finished=at == len(listed))
                if at < len(listed):
                    mark_long_change(book, task=actor.task_id, until=book.now() + _CLOSED_SECONDS)
                else:
                    end_long_change(book)
            left_open = at < len(listed)
    finally:
        if left_open and actor.task_id is None:
            with write() as book:
                end_long_change(book)


def _batches(placed: list[Placed], scale: int) -> Iterator[list[Placed]]:
    batch: list[Placed] = []
    characters = 0
    for one in placed:
        batch.append(one)
        characters += len(one.section.text)
        if characters >= _BATCH_CHARACTERS * scale or len(batch) >= _BATCH_SECTIONS * scale:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _batches_of_notes(notes: list[Note]) -> Iterator[list[Note]]:
    batch: list[Note] = []
    for note in notes:
        batch.append(note)
        if len(batch) >= _BATCH_NOTES or sum(len(one.text) for one in batch) >= _BATCH_CHARACTERS:
            yield batch
            batch = []
    if batch:
        yield batch


def _keep_notes(changes: Changes, batch: list[Note]) -> None:
    for note in batch:
        keep(changes, note)


def _chapters_for(book: Book, batch: list[Placed]) -> dict[int, Chapter]:
    """Return a batch's chapters by position, adding those that no plan or undone import has left."""
    there = select(Chapter).where(Chapter.position.in_([one.position for one in batch]), Chapter.removed.is_(False))
    known = set(book.all(there.with_only_columns(Chapter.position)))
    missing = [one for one in batch if one.position not in known]
    for first in missing[:1]:  # the ids of the rest follow on from its own
        add_chapter(book, first.section.number, first.position)
    book.add_many(Chapter, [{"number": one.section.number, "position": one.position} for one in missing[1:]])
    return {chapter.position: chapter for chapter in book.all(there)}


def _put(changes: Changes, batch: list[Placed]) -> None:
    """Store a batch of sections. The book may have changed since they were placed, so what is there now decides."""
    book, chapters = changes.book, _chapters_for(changes.book, batch)
    sections = {chapters[one.position]: one.section for one in batch}
    texts = {chapter: (one.title, one.text) for chapter, one in sections.items() if not _has(book, chapter, one.text)}
    versions = add_candidates(book, texts, origin=REASON, author_id=changes.actor.person_id)
    changes.update_many(
        {
            chapter: {
                "current_version_id": version.id,
                "unfinished": sections[chapter].unfinished,
                "volume": sections[chapter].volume or chapter.volume,
            }
            for chapter, version in zip(texts, versions, strict=True)
            if chapter.current_version_id is None
        }
    )


def _has(book: Book, chapter: Chapter, text: str) -> bool:
    return bool(chapter.current_version_id) and any(version.text == text for version in versions_of(book, chapter))
