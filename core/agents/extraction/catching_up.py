"""Reading the earlier chapters that memory is behind on, so that nothing is written from their old text."""

from sqlalchemy import bindparam

from core.agents.calls import chapter_of
from core.agents.extraction.bulk import OF_THE_CHAPTER
from core.agents.extraction.extract import is_unread, read_chapter
from core.agents.payloads import Remembered
from core.book.chapters import finished, written_before
from core.book.scope import Book
from core.book.tables.manuscript import Chapter
from core.tasks.kinds import SKIPPED, Outcome
from core.tasks.step_context import StepContext
from core.text.errors import UserError

# Chapters further back that were never read are for /learn, which quotes its price first.
_NEAREST = 10
_BEFORE = finished().where(Chapter.position < bindparam("position"))
_CHANGED_BEFORE = _BEFORE.where(Chapter.remembered_version_id != Chapter.current_version_id)
_JUST_BEFORE = _BEFORE.order_by(Chapter.position.desc()).limit(_NEAREST)


def unread_before(book: Book, own: Chapter) -> list[Chapter]:
    """Return, in order, the chapters that have changed since they were read, and the nearest that never were."""
    found = [one for query in (_CHANGED_BEFORE, _JUST_BEFORE) for one in book.all(query, position=own.position)]
    by_position = {one.position: one for one in (*found, written_before(book, own)) if one and is_unread(book, one)}
    return [by_position[position] for position in sorted(by_position)]


def catch_up(job: StepContext) -> Outcome[Remembered]:
    """Read those before the task's chapter."""
    with job.read() as book:
        chapters = unread_before(book, chapter_of(book, job.task))
    return read_each(job, chapters)


def read_each(job: StepContext, chapters: list[Chapter]) -> Outcome[Remembered]:
    """A chapter that the model cannot read gets a warning, and does not keep it from the others."""
    total, warning = Remembered(), None
    for chapter in chapters:
        try:
            effects = read_chapter(job, chapter.id, "read", chapter.current_version_id).effects
        except UserError as problem:
            if problem.code not in OF_THE_CHAPTER:
                raise
            warning = problem
            continue
        if effects:
            with job.write() as book:
                read = effects(book) or Remembered()
            total = Remembered(**{name: found + getattr(read, name) for name, found in total})
    return Outcome(total, warning=warning) if chapters else SKIPPED
