"""Finding the checked chapters that a fact added since may contradict, though their own text has not changed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from sqlalchemy import select

from core.book.scope import Book
from core.book.tables.audits import ChapterAudit
from core.book.tables.entries import Entry, Kind, Origin, Status, Subkind
from core.book.tables.history import Change, Changeset
from core.book.tables.manuscript import Chapter, Version
from core.memory.entities import aliases_of
from core.memory.recall import STORY_KINDS
from core.memory.sheets.lines import leading_people
from core.memory.undo import RENUMBERINGS, REWORDINGS, origin_of
from core.tasks.tables import Task

# These reword or tidy memory, and add nothing to it.
_NOTHING_NEW = (*REWORDINGS, *RENUMBERINGS, "dream")
_CHECKED_AGAINST = (*STORY_KINDS, Kind.PLOT, Kind.NOTE)


def behind_on_facts(book: Book, chapters: Sequence[Chapter], checks: Mapping[int, ChapterAudit]) -> list[Chapter]:
    """Return those of these checked chapters in which a newer fact holds, if they name whom it is about."""
    by_task = defaultdict(list)
    for chapter in chapters:
        by_task[checks[chapter.id].task_id].append(chapter)
    due: set[Chapter] = set()
    for task in book.get_many(Task, by_task):
        facts, moved = _new_since(book, task)
        due |= _touched_by(book, facts, by_task[task.id]) | moved
    return [chapter for chapter in chapters if chapter in due]


def _new_since(book: Book, audit: Task) -> tuple[list[Entry], set[Chapter]]:
    """Return the facts that an audit did not have, or not so early in the book, and the chapters that have moved."""
    since = (Changeset.created_at >= (audit.started_at or 0), Changeset.task_id.is_distinct_from(audit.id))
    reasons = {one.id: origin_of(book, one)[0].reason for one in book.all(select(Changeset).where(*since))}
    changes = select(Change.changeset_id, Change.table_name, Change.row_id, Change.before)
    told, moved, former_text = set[int](), set[int](), dict[int, int | None]()
    for changeset, table, row, before in book.execute(changes.join(Changeset).where(*since).order_by(Change.id)):
        if table == Chapter.__tablename__ and reasons[changeset] == "move" and "number" in before:
            moved.add(row)
        elif table == Chapter.__tablename__ and "current_version_id" in before:
            former_text.setdefault(row, before["current_version_id"])
        elif table == Entry.__tablename__ and reasons[changeset] not in _NOTHING_NEW:
            told |= {row} if before.keys() & {"text", "status"} else set()
    texts = {one.chapter_id: one.text for one in book.get_many(Version, list(filter(None, former_text.values())))}

    def is_new(entry: Entry) -> bool:
        """A chapter that is read again yields its old facts again, from sentences that it had already."""
        if entry.vouched or entry.origin == Origin.PLAN or not entry.chapter_id:
            return True
        return entry.chapter_id in former_text and entry.quotation not in texts.get(entry.chapter_id, "")

    entries = [*filter(is_new, book.get_many(Entry, told)), *book.all(select(Entry).where(Entry.chapter_id.in_(moved)))]
    facts = [one for one in entries if one.status == Status.ACTIVE and one.kind in _CHECKED_AGAINST]
    return [one for one in facts if one.subkind not in (Subkind.PLAN, Subkind.TRACKING)], {
        *book.get_many(Chapter, moved)
    }


def _touched_by(book: Book, facts: Sequence[Entry], chapters: Sequence[Chapter]) -> set[Chapter]:
    latest, about = max(chapter.opens for chapter in chapters), defaultdict(list)
    for fact in facts:
        if fact.starts <= latest:
            about[fact.entity_id].append(fact)
    # The lead may be the narrator, whom a chapter need not name.
    everywhere = {None, *(lead.id for lead in leading_people(book, 1) if about)}
    touched: set[Chapter] = set()
    for subject, own in about.items():
        held = [one for one in chapters if one not in touched and any(f.starts <= one.opens < f.ends for f in own)]
        if subject is None or subject in everywhere:
            touched.update(held)
            continue
        versions = select(Version.chapter_id).where(Version.id.in_([one.current_version_id for one in held]))
        for alias in aliases_of(book, [subject]):
            naming = set(book.all(versions.where(Version.text.icontains(alias.name, autoescape=True))))
            touched.update(one for one in held if one.id in naming)
    return touched
