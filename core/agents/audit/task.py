"""The audit's task: read each chapter into memory if need be, and review it. Results are saved chapter by chapter.

A chapter is due again when its text changes, or if it was checked before memory had a fact that bears on it. Three
refusals in a row stop the audit. Writing and repairs queue behind it.
"""

from collections.abc import Sequence

from sqlalchemy import Select, func, select

from core.agents.audit.results import save_check
from core.agents.estimates import Work
from core.agents.extraction.bulk import MOST_IN_A_ROW, OF_THE_CHAPTER, quote, unread
from core.agents.extraction.extract import read_chapter
from core.agents.review.task import review_version
from core.book.chapters import chapter_with_id, current_version, finished
from core.book.scope import Book
from core.book.tables.audits import ChapterAudit
from core.book.tables.manuscript import Chapter, Version
from core.tasks.events import Event
from core.tasks.kinds import Outcome, StepKind, TaskKind
from core.tasks.payloads import Arguments, NoOutput
from core.tasks.step_context import StepContext
from core.tasks.tables import QueueName, Task
from core.text.errors import UserError

_PROGRESS_EVERY = 10
# The step whose model reads chapters into memory.
_READING = "read_chapters"


class AuditArguments(Arguments):
    # The ids of the chapters that were priced, and the numbers of the first and the last that the report covers.
    chapters: list[int]
    span: tuple[int, int]


def work_of(book: Book, chapters: Sequence[Chapter], context_tokens: int) -> tuple[list[Work], int]:
    """Estimate auditing the chapters, on the high side, and count those that must first be read into memory."""
    among = Chapter.id.in_([chapter.id for chapter in chapters])
    reading, checking = (
        quote(book, unread().where(among), context_tokens, 0),
        quote(book, finished().where(among), 0, 0),
    )
    work = [Work("audit", checking.input_tokens + checking.chapters * context_tokens, 0, checking.output_tokens)]
    work += [Work(_READING, reading.input_tokens, 0, reading.output_tokens)] if reading.chapters else []
    return work, reading.chapters


def _left_of(task: Task) -> Select[Chapter]:
    """Select the task's chapters that neither it nor a later audit has tried."""
    tried = select(ChapterAudit.chapter_id).where(ChapterAudit.task_id >= task.id)
    return finished().where(Chapter.id.in_(AuditArguments.of(task).chapters), Chapter.id.not_in(tried))


def progress_of(book: Book, task: Task) -> tuple[int, int]:
    """Return how many of the task's chapters are behind it, and how many it has."""
    count = len(AuditArguments.of(task).chapters)
    return count - (book.first(_left_of(task).with_only_columns(func.count(Chapter.id))) or 0), count


def audit(job: StepContext) -> Outcome[NoOutput]:
    """Read and review one chapter at a time, so that a stop at a cap leaves findings and not only a reading."""
    with job.read() as book:
        chapter_ids = book.all(_left_of(job.task).with_only_columns(Chapter.id).order_by(Chapter.position))
    reader, in_a_row = job.routed_as(_READING), 0
    for done, chapter_id in enumerate(chapter_ids, 1):
        with job.read() as book:
            chapter = chapter_with_id(book, chapter_id)
            version = chapter and current_version(book, chapter)
        if not version:
            continue
        unread_for = _read(reader, version)
        findings, problem = review_version(job, version)
        if problem and problem.code not in OF_THE_CHAPTER:
            raise problem
        with job.write(tells_progress=done % _PROGRESS_EVERY == 0) as book:
            save_check(book, job.task.id, version, findings, problem, job.runtime.model.rehearsal)
        fault = problem or unread_for
        in_a_row = in_a_row + 1 if fault else 0
        if fault and in_a_row >= MOST_IN_A_ROW and done < len(chapter_ids):
            raise fault
    return Outcome(events=(Event.AUDITED,))


def _read(job: StepContext, version: Version) -> UserError | None:
    """Read a chapter into memory unless it is there, and return any fault that is this chapter's alone."""
    try:
        outcome = read_chapter(job, version.chapter_id, "read", version.id, alone=True)
    except UserError as problem:
        if problem.code not in OF_THE_CHAPTER:
            raise
        return problem
    if outcome.effects:
        with job.write() as book:
            outcome.effects(book)
    return None


AUDIT = TaskKind("audit", QueueName.BOOK, AuditArguments, steps=(StepKind("audit", audit, NoOutput),))
