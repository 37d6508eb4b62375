"""Reading many chapters into memory. Each is saved as it is read, so a stop at any point loses one call at most."""

from dataclasses import dataclass

from sqlalchemy import Select, func, or_, select

from core.agents.extraction.extract import read_chapter
from core.book.chapters import finished
from core.book.scope import Book
from core.book.tables.manuscript import Chapter, Version
from core.context.chapter_prompts import TOKENS_PER_UNIT
from core.db.base import Json
from core.memory.filling import UNFILLED
from core.tasks.kinds import SKIPPED, Outcome
from core.tasks.payloads import Arguments, Output
from core.tasks.step_context import StepContext
from core.tasks.tables import Task
from core.text.errors import UserError

# Faults of one chapter. Any other, such as an empty balance, would only repeat.
OF_THE_CHAPTER = ("model_moderation", "model_malformed", "model_cut_off", "model_overflow", "prompt_too_large")
MOST_IN_A_ROW = 3
_PROGRESS_EVERY = 10
# An extraction's instructions, and what it usually answers.
_TEMPLATE_TOKENS, _ANSWER_TOKENS = 1700, 1600


class ReadingArguments(Arguments):
    # The ids of the chapters to read between, or None for no bound, and how many were unread.
    first: int | None
    last: int | None
    count: int
    # Chapters that were read before there were sheets count as unread.
    for_sheets: bool = False
    # The ids of the chapters that could not be read so far, and the latest such error.
    passed_over: list[int] = []
    fault: Json | None = None


class BulkRead(Output):
    passed_over: list[int] = []


@dataclass(frozen=True)
class Quote:
    chapters: int
    calls: int
    input_tokens: int
    output_tokens: int


def unread(first: Chapter | None = None, last: Chapter | None = None, *, for_sheets: bool = False) -> Select[Chapter]:
    lacking = Chapter.remembered_version_id.is_distinct_from(Chapter.current_version_id)
    query = finished().where(or_(lacking, UNFILLED) if for_sheets else lacking)
    query = query.where(Chapter.position >= first.position) if first else query
    return (query.where(Chapter.position <= last.position) if last else query).order_by(Chapter.position)


def unread_of(book: Book, task: Task) -> Select[Chapter]:
    arguments = ReadingArguments.of(task)
    first, last = (book.get(Chapter, one) if one else None for one in (arguments.first, arguments.last))
    return unread(first, last, for_sheets=arguments.for_sheets)


def quote(book: Book, chapters: Select[Chapter], context_tokens: int, calls_after: int) -> Quote:
    """Estimate reading the chapters, on the high side: a full share of memory in every prompt, and no cache."""
    versions = chapters.with_only_columns(Chapter.current_version_id).order_by(None)
    count, length = book.execute(
        select(func.count(Version.id), func.sum(Version.length)).where(Version.id.in_(versions))
    ).one()
    reading = int(int(length or 0) * TOKENS_PER_UNIT[book.language]) + count * (context_tokens // 2 + _TEMPLATE_TOKENS)
    return Quote(
        count, count + calls_after, reading + calls_after * context_tokens, (count + calls_after) * _ANSWER_TOKENS
    )


def read_all(job: StepContext) -> Outcome[BulkRead]:
    """Read each unread chapter. Failed ones are noted on the task, or after a stop they would fail again in a row."""
    arguments = ReadingArguments.of(job.task)
    passed_over, fault = arguments.passed_over, arguments.fault
    with job.read() as book:
        chapters = book.all(unread_of(book, job.task).where(Chapter.id.not_in(passed_over)))
    warning, in_a_row = UserError(fault["code"], **fault["details"]) if fault else None, 0
    for done, chapter in enumerate(chapters, 1):
        try:
            outcome = read_chapter(
                job, chapter.id, "read", chapter.current_version_id, alone=True, for_sheets=arguments.for_sheets
            )
        except UserError as problem:
            in_a_row += 1
            if problem.code not in OF_THE_CHAPTER or in_a_row >= MOST_IN_A_ROW:
                raise
            passed_over.append(chapter.id)
            warning = problem
            continue
        in_a_row = 0
        with job.write(tells_progress=done % _PROGRESS_EVERY == 0) as book:
            if outcome.effects:
                outcome.effects(book)
            if warning:
                arguments.passed_over, arguments.fault = passed_over, warning.as_json()
                arguments.merge_into(book.get(Task, job.task.id))
    return Outcome(BulkRead(passed_over=passed_over), warning=warning) if chapters or warning else SKIPPED
