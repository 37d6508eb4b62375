"""The chapter loop, and the planning that a chapter may need first."""

from dataclasses import replace

from sqlalchemy import select

from core.agents.approval import APPROVAL, held_up_by
from core.agents.calls import chapter_of
from core.agents.drafting import draft
from core.agents.extraction import catching_up, extract
from core.agents.payloads import ChapterArguments, DraftContext, Drafted, Remembered, Reviewed, Saved
from core.agents.planning.payloads import PlanChanges
from core.agents.planning.task import AGENTS, foundations_missing
from core.agents.review import steps
from core.agents.review.reports import report_in, report_of
from core.agents.revision.impact import IMPACT, has_later_chapters
from core.book.chapters import current_version, last_written_number
from core.book.forms import form_of
from core.book.history import changeset_of_task
from core.book.scope import Book
from core.db.base import Json
from core.db.database import Transaction
from core.memory.outline import beats_of, planned_end
from core.tasks import queue
from core.tasks.events import Event
from core.tasks.kinds import Outcome, StepKind, TaskKind
from core.tasks.payloads import NoOutput
from core.tasks.step_context import StepContext
from core.tasks.tables import QueueName, StepStatus, Task, TaskStatus
from core.text.errors import UserError

HELD, UNREVIEWED = UserError("held"), UserError("unreviewed")


def report(job: StepContext) -> Outcome[NoOutput]:
    clashed = any(job.output(step, Remembered).conflicts for step in ("catch_up", "extract_memory"))
    return Outcome(events=(Event.CHAPTER, Event.REMEMBERED, *([Event.CONFLICTS] if clashed else [])))


def outline_and_tell(job: StepContext) -> Outcome[PlanChanges]:
    """Plan a new book's first chapters, and show what was made up on the way if people have not seen it."""
    outcome = AGENTS["outline"](job)
    with job.read() as book:
        made = any(changeset_of_task(book, job.task.id, f"plan_{part}") for part in ("brief", "cast", "volumes"))
    return replace(outcome, events=(*outcome.events, Event.INVENTED)) if made else outcome


def admit_and_read(job: StepContext) -> Outcome[Remembered]:
    """Put the chapter into the book and memory, or wait for a person if it has an error or was never reviewed."""
    with job.read() as book:
        found, in_book = report_in(job.outputs), changeset_of_task(book, job.task.id, "write")
        if (
            found
            and found.holds_chapter(book)
            and not in_book
            and ChapterArguments.of(job.task).kept != found.version_id
        ):
            return Outcome(waits_for=HELD if found.reviewed else UNREVIEWED, events=(Event.HELD,))
    return extract.extract_memory(job)


def is_held(task: Task) -> bool:
    return task.status == TaskStatus.WAITING and task.problem in (HELD.as_json(), UNREVIEWED.as_json())


def is_unreviewed(task: Task) -> bool:
    return is_held(task) and task.problem == UNREVIEWED.as_json()


def review_again(tx: Transaction, book: Book, task: Task, listener: Json) -> None:
    """Send a chapter that waits unreviewed back to its review step."""
    found = report_of(book, task)
    assert found is not None
    ChapterArguments(unreviewed=found.version_id).merge_into(task)
    for step in queue.steps_of(book, task):
        if step.name in ("review", "repair"):
            step.status, step.problem, step.output = StepStatus.PENDING, None, {}
    queue.resume(tx, book, task, listener)


def can_resume(book: Book, task: Task) -> bool:
    """Whether a stopped task still has anything to do. The chapter may have been written some other way since."""
    chapter = chapter_of(book, task)
    if book.first(select(Task.id).where(Task.chapter_id == chapter.id, Task.kind == task.kind, Task.id > task.id)):
        return False
    if changeset_of_task(book, task.id, "write") is None:
        return bool(chapter.current_version_id == ChapterArguments.of(task).replaces)
    version = current_version(book, chapter)
    return bool(version and version.task_id == task.id and chapter.remembered_version_id != version.id)


def _steps_needed(book: Book, task: Task) -> list[str]:
    fresh = last_written_number(book) == 0
    in_book = changeset_of_task(book, task.id, "write") is not None
    unplanned = beats_of(book, chapter_of(book, task)) is None
    missing = foundations_missing(book)
    preparation = {
        "approval": held_up_by(book, task) is not None,
        "catch_up": bool(catching_up.unread_before(book, chapter_of(book, task))),
        **{part: part in missing for part in ("brief", "world", "cast")},
        "volumes": fresh and unplanned and planned_end(book) is None and "volumes" in form_of(book).planning,
        "outline": fresh and unplanned,
        "plan": not fresh and unplanned,
    }
    names = [step.name for step in CHAPTER.steps if step is not IMPACT or has_later_chapters(book, task)]
    return [name for name in names if name not in preparation or (preparation[name] and not in_book)]


CHAPTER = TaskKind(
    "chapter",
    QueueName.BOOK,
    ChapterArguments,
    steps=(
        APPROVAL,
        StepKind("catch_up", catching_up.catch_up, Remembered, only_warns=True),
        *(
            StepKind(name, run, PlanChanges, prepares=True)
            for name, run in (AGENTS | {"outline": outline_and_tell}).items()
        ),
        StepKind("plan", AGENTS["outline"], PlanChanges, prepares=True),
        StepKind("load_context", draft.load_context, DraftContext, is_stale=draft.context_is_stale),
        StepKind("draft", draft.draft, Drafted),
        StepKind("save", draft.save, Saved),
        StepKind("review", steps.review, Reviewed, only_warns=True),
        StepKind("repair", steps.repair, Reviewed, only_warns=True),
        StepKind("extract_memory", admit_and_read, Remembered),
        StepKind("report", report, NoOutput),
        IMPACT,
    ),
    lay_out=_steps_needed,
)
