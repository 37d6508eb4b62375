"""What a change altered, in the terms that later chapters may have relied on."""

import re
from dataclasses import dataclass, field

from sqlalchemy import select

from core.book.history import text_changes
from core.book.scope import Book
from core.book.tables.entries import FOREVER, Entry, Kind, Origin, Status, Subkind
from core.book.tables.history import Change, Changeset
from core.book.tables.manuscript import Chapter
from core.book.timeline import predecessor_of
from core.llm.output_schema import OutputSchema
from core.text.diff import differences
from core.text.similarity import same_statement
from core.text.strings import has_chinese, paragraphs_of


class Turnabout(OutputSchema):
    """Something that was so and is no longer, or is so now and was not. Either side may be empty."""

    was: str = ""
    now: str = ""
    # Words by which a later sentence that depends on it might be found.
    look_for: list[str] = []


@dataclass
class StoryChange:
    # Chapters from this position on may rest on it.
    position: int = FOREVER
    passages: list[Turnabout] = field(default_factory=list)
    statements: list[Turnabout] = field(default_factory=list)
    # What a manifest would name: entries by id, and paragraphs by their chapter's id and their former place.
    entry_ids: set[int] = field(default_factory=set)
    places: set[tuple[int, int]] = field(default_factory=set)
    # Slots whose later values followed from one that is gone.
    slots: set[str] = field(default_factory=set)
    chapters: list[Chapter] = field(default_factory=list)
    # Those that now end otherwise.
    endings: list[Chapter] = field(default_factory=list)


def alteration_of(book: Book, changeset: Changeset) -> StoryChange:
    altered = StoryChange()
    for change in text_changes(book, changeset):
        chapter = change.chapter
        old, new = (version.text if version else "" for version in (change.was, change.now))
        altered.chapters.append(chapter)
        # A removed chapter stands where its successor does.
        altered.position = min(altered.position, chapter.position + (not chapter.removed))
        for difference in differences(old, new):
            was, now = difference.narrowed()
            altered.passages.append(Turnabout(was=was, now=now, look_for=_words_lost(was, now)))
            altered.places.add((chapter.id, difference.was_at))
        if paragraphs_of(old)[-1:] != paragraphs_of(new)[-1:]:
            altered.endings.append(chapter)
    _add_entries(book, changeset, altered)
    return altered


def _words_lost(was: str, now: str) -> list[str]:
    """The stretches of a reworded passage that are gone, for when no model says what to look for."""
    if not now:
        return []
    if not has_chinese(was):
        return [word for word in re.findall(r"\w{3,}", was) if word not in now]
    kept = {now[at : at + 2] for at in range(len(now))}
    lost = [
        letter if not {was[max(0, at - 1) : at + 1], was[at : at + 2]} & kept else " " for at, letter in enumerate(was)
    ]
    return re.findall(r"\w{2,}", "".join(lost))


def _add_entries(book: Book, changeset: Changeset, altered: StoryChange) -> None:
    query = select(Change).where(Change.changeset_id == changeset.id, Change.table_name == Entry.__tablename__)
    lost, gained, touched = list[Entry](), list[Entry](), list[Entry]()
    for change in book.all(query.order_by(Change.id)):
        entry = book.get(Entry, change.row_id)
        if entry.kind in (Kind.SUMMARY, Kind.PREFERENCE) or entry.subkind == Subkind.CLOCK:
            continue
        held, holds = (side.get("status") == Status.ACTIVE for side in (change.before, change.after))
        if held != holds:
            (lost if held else gained).append(entry)
        elif change.before.get("text") != change.after.get("text"):
            altered.statements.append(Turnabout(was=change.before["text"], now=change.after["text"]))
            touched.append(entry)
    for entry in lost:
        if twin := next((other for other in gained if same_statement(other.text, entry.text)), None):
            gained.remove(twin)  # read again from other words
        else:
            altered.statements.append(Turnabout(was=entry.text))
            altered.slots.add(entry.slot)
            touched.append(entry)
    for entry in gained:
        replaced = predecessor_of(book, entry) if entry.origin == Origin.PERSON else None
        altered.statements.append(Turnabout(was=replaced.text if replaced else "", now=entry.text))
        altered.entry_ids.update([replaced.id] if replaced else [])
    altered.entry_ids.update(entry.id for entry in touched)
    if not altered.chapters:
        altered.position = min((entry.starts // 2 for entry in (*touched, *gained)), default=FOREVER)
