"""Approval of each chapter, where a book asks for it. What is approved is a version, so a change needs approving."""

from sqlalchemy import Select, literal, or_, select

from core.book.chapters import finished, written_before
from core.book.history import chapter_changes
from core.book.scope import Book
from core.book.tables.audience import Audience
from core.book.tables.history import Change, Changeset
from core.book.tables.manuscript import Chapter, Version
from core.tasks.events import Event
from core.tasks.kinds import SKIPPED, Outcome, StepKind
from core.tasks.payloads import NoOutput
from core.tasks.step_context import StepContext
from core.tasks.tables import Task, TaskStatus
from core.text.errors import UserError

_SINCE = "approval_since"
AWAITED = UserError("approval_awaited")


def is_required(book: Book) -> bool:
    return book.workspace.options.get(_SINCE) is not None


def require(book: Book, *, required: bool) -> None:
    """Turn approval on or off, for chapters written or changed from now on."""
    if required != is_required(book):
        book.workspace.options = book.workspace.options | {_SINCE: book.now() if required else None}


def awaiting(book: Book) -> Select[Chapter]:
    """Select the chapters that await approval. They are found in the whole book, since readers see no history."""
    ids = book.visible_to(Audience.FULL).all(_unapproved(book).with_only_columns(Chapter.id))
    return finished().where(Chapter.id.in_(ids)).order_by(Chapter.position)


def _unapproved(book: Book) -> Select[Chapter]:
    """Select the chapters whose text is not the approved one, or has changed since approval was turned on."""
    since, approved = book.workspace.options.get(_SINCE), Chapter.approved_version_id
    changed = _text_changes(since or 0).where(Change.row_id == Chapter.id).exists()
    # A long import goes on adding to a changeset that it began earlier.
    is_new = select(Version.id).where(Version.id == Chapter.current_version_id, Version.created_at >= (since or 0))
    unapproved = finished().where(~Chapter.published, approved.is_distinct_from(Chapter.current_version_id))
    needed = or_(approved.is_not(None), is_new.correlate(Chapter).exists(), changed)
    return unapproved.where(needed, literal(since is not None))


def _text_changes(since: float) -> Select[int]:
    query = select(Change.row_id).join(Changeset, Changeset.id == Change.changeset_id)
    query = query.where(Change.table_name == Chapter.__tablename__, Changeset.created_at >= since)
    return query.where(Change.after["current_version_id"].as_integer().is_not(None))


def awaiting_only(book: Book, changeset: Changeset) -> list[Chapter]:
    """Return the chapters that await approval for this changeset and for nothing else."""
    versions = {one.row_id: one for one in chapter_changes(book, changeset) if "current_version_id" in one.after}
    since = book.workspace.options.get(_SINCE) or 0
    changed_before = set(book.all(_text_changes(since).where(Changeset.id < changeset.id)))

    def was_settled(chapter: Chapter, former_id: int | None) -> bool:
        if chapter.approved_version_id is None:
            return former_id is not None and chapter.id not in changed_before
        return chapter.approved_version_id == former_id

    return [
        chapter
        for chapter in book.all(awaiting(book))
        if (change := versions.get(chapter.id))
        and change.after["current_version_id"] == chapter.current_version_id
        and was_settled(chapter, change.before["current_version_id"])
    ]


def awaits(book: Book, chapter: Chapter) -> bool:
    query = _unapproved(book).where(Chapter.id == chapter.id)
    return is_required(book) and book.visible_to(Audience.FULL).first(query) is not None


def held_up_by(book: Book, task: Task) -> Chapter | None:
    """Return the chapter before this task's, while that awaits approval."""
    last = written_before(book, book.get(Chapter, task.chapter_id or 0)) if is_required(book) else None
    return last if last and awaits(book, last) else None


def is_waiting(task: Task) -> bool:
    return task.status == TaskStatus.WAITING and task.problem == AWAITED.as_json()


def _wait_for_approval(job: StepContext) -> Outcome[NoOutput]:
    with job.read() as book:
        return Outcome(waits_for=AWAITED, events=(Event.AWAITING,)) if held_up_by(book, job.task) else SKIPPED


APPROVAL = StepKind("approval", _wait_for_approval, NoOutput)
