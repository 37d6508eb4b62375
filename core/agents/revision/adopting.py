"""Putting a chosen version into the book, and reading it into memory in the same changeset."""

from sqlalchemy import select

from core.agents.extraction.extract import read_chapter
from core.agents.payloads import Remembered
from core.agents.revision.payloads import ChangeArguments
from core.book.changesets import Changes
from core.book.chapters import check_editable, is_written, last_written_number, versions_of
from core.book.history import changes_to, text_changes
from core.book.scope import Book
from core.book.tables.history import Changeset
from core.book.tables.manuscript import Chapter, Version, VersionStatus
from core.memory.promotion import make_current
from core.tasks.kinds import SKIPPED, Outcome
from core.tasks.step_context import StepContext
from core.tasks.tables import Task
from core.text.errors import UserError
from core.text.strings import length_of

# A loss is large if it is this share of a chapter, and more than a few sentences.
_LARGE_SHARE, _FEW_SENTENCES = 0.3, {"zh": 150, "en": 100}


def removes_much(book: Book, old: Version, text: str) -> bool:
    """Whether a text is so much shorter than the version it would replace that a person must confirm it."""
    lost = old.length - length_of(text, book.language)
    return lost >= max(old.length * _LARGE_SHARE, _FEW_SENTENCES[book.language])


def check_can_take_text(book: Book, chapter: Chapter) -> None:
    check_editable(chapter)
    number = chapter.number or 0
    if number > last_written_number(book) + 1 and not is_written(book, number - 1):
        raise UserError("earlier_chapter_missing", chapter=last_written_number(book) + 1)


def adopt(changes: Changes, chapter: Chapter, version: Version) -> None:
    """Make a version current. The drafts that it was chosen over are kept, and can still be chosen."""
    check_can_take_text(changes.book, chapter)
    make_current(changes, chapter, version)
    for other in versions_of(changes.book, chapter):
        if other.status == VersionStatus.CANDIDATE:
            other.status = VersionStatus.REJECTED


def former_version(book: Book, chapter: Chapter) -> Version | None:
    """Return the version that was in the book before the current one."""
    earlier = (change.before.get("current_version_id") for _, change in reversed(changes_to(book, chapter)))
    version_id = next((one for one in earlier if one not in (None, chapter.current_version_id)), None)
    return book.get(Version, version_id) if version_id else None


def changeset_of(book: Book, task: Task) -> Changeset | None:
    """The change that a task follows up: one that it was given, or the last that it made itself."""
    if given := ChangeArguments.of(task).changeset:
        return book.get(Changeset, given)
    made = select(Changeset).where(
        Changeset.task_id == task.id, Changeset.reason.in_(("write", "revise", "patch", "append"))
    )
    return book.first(made.order_by(Changeset.id.desc()))


def read_again(job: StepContext) -> Outcome[Remembered]:
    """Read the changed chapters into memory, saving each at once since the next is read with that memory."""
    with job.read() as book:
        changeset = changeset_of(book, job.task)
        changed = text_changes(book, changeset) if changeset else []
    output = None
    for change in changed:
        if changeset and change.now and not change.chapter.unfinished:
            outcome = read_chapter(job, change.chapter.id, changeset.reason, change.now.id, changeset.id)
            with job.write() as book:
                read = (outcome.effects and outcome.effects(book)) or Remembered()
            output = output or Remembered()
            output.added += read.added
            output.conflicts += read.conflicts
            output.unverified += read.unverified
    return Outcome(output) if output else SKIPPED


def last_text_change(book: Book, chapter: Chapter) -> Changeset | None:
    made = [changeset for changeset, change in changes_to(book, chapter) if "current_version_id" in change.before]
    return made[-1] if made else None
