"""Making a version current, and what that does to the memory that rested on the last one."""

from collections.abc import Collection

from sqlalchemy import bindparam, select

from core.book.changesets import Changes
from core.book.chapters import check_editable, current_version
from core.book.details import Details
from core.book.stock import is_stock_kept
from core.book.tables.entries import Alias, Entry, Origin, Status
from core.book.tables.manuscript import Chapter, Version, VersionStatus
from core.memory.entities import occurrences
from core.memory.recall import STORY_KINDS
from core.memory.summaries import roll_ups_over
from core.text.quotations import Source
from core.text.strings import fold

_ON_OTHER_VERSIONS = (
    select(Entry)
    .where(Entry.chapter_id == bindparam("chapter"), Entry.version_id != bindparam("version"))
    .where(Entry.origin != Origin.PERSON, Entry.status.in_((Status.ACTIVE, Status.HELD, Status.ARCHIVED)))
)
_NAMES_READ = select(Alias).where(Alias.chapter_id == bindparam("chapter"), Alias.live, ~Alias.by_person)


def make_current(changes: Changes, chapter: Chapter, version: Version) -> list[Entry]:
    """Make a version current and return the entries withdrawn. Those whose quotation survives stay intact."""
    check_editable(chapter)
    if chapter.current_version_id == version.id:
        return []
    if chapter.unfinished and not chapter.current_version_id:  # that was said of a text that has been undone
        changes.update(chapter, unfinished=False)
    changes.update(chapter, current_version_id=version.id)
    if version.status == VersionStatus.SUPERSEDED:
        _bring_back(changes, chapter, version)
    spared: set[Entry] = set()
    if version.rehearsal and (changes.actor.rehearsal or not is_stock_kept(changes.book)):  # it refutes nothing real
        resting = changes.book.all(_ON_OTHER_VERSIONS, chapter=chapter.id, version=version.id)
        spared = {entry for entry in (*resting, *roll_ups_over(changes.book, chapter)) if not entry.rehearsal}
    return withdraw_roll_ups(changes, chapter, spared) + rest_on_current_text(changes, chapter, spared)


def _bring_back(changes: Changes, chapter: Chapter, version: Version) -> None:
    """Restore the entries withdrawn with this version, and mark the chapter to be read again."""
    for entry in changes.book.all(select(Entry).where(Entry.version_id == version.id)):
        if entry.status == Status.WITHDRAWN:
            changes.update(entry, status=Status.HELD if entry.clashes_with_id else Status.ACTIVE)
    if chapter.remembered_version_id == version.id:
        changes.update(chapter, remembered_version_id=None)


def withdraw_roll_ups(changes: Changes, chapter: Chapter, spared: Collection[object] = ()) -> list[Entry]:
    summaries = roll_ups_over(changes.book, chapter)
    outdated = [entry for entry in summaries if not (entry.vouched or entry.pinned or entry in spared)]
    for entry in outdated:
        changes.update(entry, status=Status.WITHDRAWN)
    return outdated


def rest_on_current_text(changes: Changes, chapter: Chapter, spared: Collection[object] = ()) -> list[Entry]:
    """Move what was read from other versions to the current one. Returns the entries that it does not bear out."""
    book = changes.book
    version = current_version(book, chapter)
    version_id, text = (version.id, version.text) if version else (0, "")
    resting = book.all(_ON_OTHER_VERSIONS, chapter=chapter.id, version=version_id)
    entries = [entry for entry in resting if entry not in spared]
    source = Source(text if entries else "")
    withdrawn = []
    for entry in entries:
        if evidence := source.find(entry.quotation):
            changes.update(entry, version_id=version_id, quotation=evidence.quotation, paragraph=evidence.paragraph)
        else:
            withdrawn.append(entry)
    for entry in withdrawn:
        changes.update(entry, status=Status.WITHDRAWN)
    revive_duplicates_of(changes, withdrawn)

    aliases = book.all(_NAMES_READ, chapter=chapter.id)
    folded_text = " ".join(fold(text).split()) if aliases else ""
    for alias in aliases:
        if not occurrences(alias.folded, folded_text):
            changes.update(alias, live=False)
    changes.settle()
    return withdrawn


def revive_duplicates_of(changes: Changes, withdrawn: list[Entry]) -> None:
    """Reactivate archived duplicates of withdrawn entries, since they are now the only evidence."""
    gone = {entry.id for entry in withdrawn}
    subjects = {entry.entity_id for entry in withdrawn if entry.entity_id}
    if subjects:
        archived = select(Entry).where(Entry.entity_id.in_(subjects), Entry.status == Status.ARCHIVED)
        for entry in changes.book.all(archived.where(Entry.kind.in_(STORY_KINDS))):
            if Details.of(entry).duplicate_of in gone:
                changes.update(entry, status=Status.ACTIVE)
