"""Putting a manuscript into a book, around whatever is there already."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Literal

from sqlalchemy import select

from core.exchange import limits
from core.exchange.headings import opens_a_book
from core.exchange.manuscript import Manuscript, Section, listed
from core.history.changesets import Actor, Changes, changeset_of_task, changing
from core.history.tables import Changeset
from core.manuscript.chapters import MAX_CHAPTERS, add_candidate, last_written_number, versions_of
from core.manuscript.tables import SPACING, Chapter, Version
from core.storage.base import Json
from core.text import length_of, paragraphs_of
from core.workspaces.book import Book

REASON = "import"

# One transaction's worth, about a second. Each rewrites much of the search index, so smaller ones gain little.
_BATCH_CHARACTERS, _BATCH_SECTIONS = 300_000, 150
# Writers in other processes poll for SQLite's lock, ten times a second.
BREATH_SECONDS = 0.1

# "same": the book has this text there. "differs": it has another, which stays.
Fate = Literal["new", "same", "differs"]
Opener = Callable[[], AbstractContextManager[Book]]


@dataclass(frozen=True)
class Placed:
    section: Section
    position: int
    fate: Fate


def place(book: Book, manuscript: Manuscript, *, append: bool = False) -> list[Placed]:
    """Where each section would go. With `append`, or with no numbers of their own, they follow the last chapter."""
    query = select(Chapter.number, Chapter.position, Version.text).where(Chapter.removed.is_(False))
    rows = book.run(query.join(Version, Version.id == Chapter.current_version_id).order_by(Chapter.position))
    written = [(number, position, _fingerprint(text)) for number, position, text in rows]
    numbered = {number: mark for number, _, mark in written if number}
    extras = {mark for number, _, mark in written if not number}
    shift, after = 0, 0
    first = next((section for section in manuscript.sections if section.number), None)
    if first and first.number and (append or not manuscript.numbered):
        # If it is there already, this is the same import again, perhaps one that was cut short.
        begun = {mark: number for number, mark in numbered.items()}.get(_fingerprint(first.text))
        shift = (begun or max(numbered, default=0) + 1) - first.number
    if first and first.number:
        after = first.number + shift - 1
    elif not opens_a_book(manuscript.sections[0].title):
        after = max(numbered, default=0)
    if max(manuscript.numbers, default=0) + shift > MAX_CHAPTERS:
        raise limits.too_many_chapters()
    last_extra = {position // SPACING: position for number, position, _ in written if not number}
    placed = []
    for section in manuscript.sections:
        mark = _fingerprint(section.text)
        if section.number:
            after = section.number + shift
            fate: Fate = "new" if after not in numbered else "same" if numbered[after] == mark else "differs"
            placed.append(Placed(replace(section, number=after), after * SPACING, fate))
        elif mark in extras:
            placed.append(Placed(section, 0, "same"))
        else:
            last_extra[after] = position = last_extra.get(after, after * SPACING) + 1
            if position % SPACING == 0:
                raise limits.too_many_chapters()
            placed.append(Placed(section, position, "new"))
    return placed


def _fingerprint(text: str) -> int:
    return hash(tuple(paragraphs_of(text)))


def describe(book: Book, manuscript: Manuscript, placed: list[Placed]) -> Json:
    """What a person is told before and after. Long lists keep their count and their first few."""
    chapters = [one.section for one in placed if one.section.number]
    numbers = {section.number or 0 for section in chapters}
    known = numbers | set(book.all(select(Chapter.number).where(Chapter.current_version_id.is_not(None))))
    notes: dict[str, list[int | str]] = {
        "gaps": [number for number in range(1, max(numbers, default=0)) if number not in known],
        "same": [one.section.number or one.section.title for one in placed if one.fate == "same"],
        "differs": [one.section.number or 0 for one in placed if one.fate == "differs"],
        "extras": [one.section.title for one in placed if not one.section.number and one.fate == "new"],
        **manuscript.notes,
    }
    return {
        "title": manuscript.title,
        "language": manuscript.language,
        "chapters": len(chapters),
        "length": sum(length_of(one.section.text, manuscript.language) for one in placed),
        "new": sum(one.fate == "new" for one in placed),
        "last_written": last_written_number(book),
        "samples": [
            {"number": one.number, "title": one.title, "length": length_of(one.text, manuscript.language)}
            for one in (chapters if len(chapters) <= 3 else [*chapters[:2], chapters[-1]])
        ],
        "notes": listed(notes),
    }


def store(
    write: Opener, actor: Actor, manuscript: Manuscript, placed: list[Placed], *, alone: bool = False
) -> int | None:
    """One changeset over many transactions, which are short unless this process is `alone` with the database.

    Returns its number, or None if the book had it all already.
    """
    with write() as book:
        if book.first(select(Version.id)) is None:
            book.workspace.language = manuscript.language
        book.workspace.title = book.workspace.title or manuscript.title
        changeset = changeset_of_task(book, actor.task_id, REASON) if actor.task_id else None
    for at, batch in enumerate(_batches([one for one in placed if one.fate != "same"], 4 if alone else 1)):
        time.sleep(BREATH_SECONDS if at and not alone else 0)
        with write() as book:
            earlier = changeset and book.get(Changeset, changeset.id)
            with changing(book, actor, REASON, continues=earlier, title=manuscript.title) as changes:
                chapters = _chapters_for(book, batch)
                # Held until they are indexed, or the session would let them go and read them back.
                _versions = [_put(changes, one, chapters[one.position]) for one in batch]
            changeset = changes.changeset
    return changeset.number if changeset else None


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


def _chapters_for(book: Book, batch: list[Placed]) -> dict[int, Chapter]:
    """By position, made if need be. A plan, or an import that was undone, may have left the place ready."""
    there = select(Chapter).where(Chapter.position.in_([one.position for one in batch]), Chapter.removed.is_(False))
    known = set(book.all(there.with_only_columns(Chapter.position)))
    missing = [one for one in batch if one.position not in known]
    book.add_many(Chapter, [{"number": one.section.number, "position": one.position} for one in missing])
    return {chapter.position: chapter for chapter in book.all(there)}


def _put(changes: Changes, placed: Placed, chapter: Chapter) -> Version | None:
    """The book may have moved on since it was placed, so what is there now decides."""
    book, section = changes.book, placed.section
    if chapter.current_version_id and any(version.text == section.text for version in versions_of(book, chapter)):
        return None
    version = add_candidate(
        book, chapter, title=section.title, text=section.text, origin=REASON, author_id=changes.actor.person_id
    )
    if chapter.current_version_id is None:
        changes.update(chapter, current_version_id=version.id, volume=section.volume or chapter.volume)
    return version
