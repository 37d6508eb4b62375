"""Making a version current, and what that does to the memory that rested on the last one."""

from sqlalchemy import select

from core.errors import Problem
from core.history.changesets import Changes
from core.manuscript.tables import Chapter, Version
from core.memory.entities import occurrences
from core.memory.evidence import Source
from core.memory.summaries import roll_ups_over
from core.memory.tables import Alias, Entry, Origin, Status
from core.text import fold


def make_current(changes: Changes, chapter: Chapter, version: Version) -> list[Entry]:
    """An entry whose quotation survives keeps its id, pin and corrections. Returns the others, now withdrawn."""
    if chapter.published:
        raise Problem("chapter_published", chapter=chapter.number or 0)
    book = changes.book
    changes.update(chapter, current_version_id=version.id)
    source = Source(version.text)
    resting = select(Entry).where(Entry.chapter_id == chapter.id, Entry.version_id != version.id)
    resting = resting.where(
        Entry.origin != Origin.PERSON, Entry.status.in_((Status.ACTIVE, Status.HELD, Status.ARCHIVED))
    )
    withdrawn = [entry for entry in roll_ups_over(book, chapter) if not (entry.vouched or entry.pinned)]
    for entry in book.all(resting):
        if evidence := source.find(entry.quotation):
            changes.update(entry, version_id=version.id, quotation=evidence.quotation, paragraph=evidence.paragraph)
        else:
            withdrawn.append(entry)
    for entry in withdrawn:
        changes.update(entry, status=Status.WITHDRAWN)
    _revive_duplicates_of(changes, withdrawn)

    folded_text = " ".join(fold(version.text).split())
    for alias in book.all(select(Alias).where(Alias.chapter_id == chapter.id, Alias.live, ~Alias.by_person)):
        if not occurrences(alias.folded, folded_text):
            changes.update(alias, live=False)
    changes.settle()
    return withdrawn


def _revive_duplicates_of(changes: Changes, withdrawn: list[Entry]) -> None:
    """A later chapter that said the same is now the only witness."""
    gone = {entry.id for entry in withdrawn}
    subjects = {entry.entity_id for entry in withdrawn if entry.entity_id}
    if subjects:
        archived = select(Entry).where(Entry.entity_id.in_(subjects), Entry.status == Status.ARCHIVED)
        for entry in changes.book.all(archived):
            if entry.details.get("duplicate_of") in gone:
                changes.update(entry, status=Status.ACTIVE)
