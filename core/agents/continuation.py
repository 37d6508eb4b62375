"""Going on from the end of a chapter's text, and reading a half-written chapter into memory once it is finished."""

from dataclasses import replace

from core.agents.calls import chapter_of
from core.agents.drafting import draft
from core.agents.extraction import catching_up
from core.agents.extraction.extract import read_chapter
from core.agents.gate import screen
from core.agents.payloads import ContextRecord, DraftContext, Drafted, Instructed, Remembered, Saved
from core.agents.revision.adopting import adopt, read_again
from core.agents.revision.impact import IMPACT, has_later_chapters
from core.agents.revision.payloads import ChangeArguments
from core.agents.revision.wishes import length_wished
from core.book.changesets import changing
from core.book.chapters import add_candidate, check_editable, current_version
from core.book.scope import Book
from core.book.tables.manuscript import Version
from core.context.chapter_prompts import SoFar
from core.db.base import Json
from core.tasks.events import Event
from core.tasks.kinds import Outcome, StepKind, TaskKind
from core.tasks.step_context import StepContext
from core.tasks.tables import QueueName, Step, StepStatus, Task
from core.text.errors import UserError

ORIGIN, REASON = "continuation", "append"
USUAL_LENGTH = {"zh": 600, "en": 350}


class ContinuationArguments(Instructed):
    # For another try: the ids of the version to go on from, and of the try that it takes the place of.
    base: int | None = None
    replaces: int | None = None


def catch_up(job: StepContext) -> Outcome[Remembered]:
    """Read the earlier chapters. Their conflicts are shown with this chapter's own, if it is to be read."""
    with job.read() as book:
        is_read_later = not chapter_of(book, job.task).unfinished
    return replace(catching_up.catch_up(job), events=() if is_read_later else (Event.CONFLICTS,))


def load_context(job: StepContext) -> Outcome[DraftContext]:
    arguments = ContinuationArguments.of(job.task)
    with job.read() as book:
        chapter = chapter_of(book, job.task)
        check_editable(chapter)
        if (current := current_version(book, chapter)) is None:
            raise UserError("not_written", chapter=chapter.number or 0)
        if arguments.replaces not in (None, current.id):
            raise UserError("chapter_changed", chapter=chapter.number or 0)
        base = book.get(Version, arguments.base or current.id)
    wish = length_wished(arguments.instruction, 0)
    length = wish.target if wish else USUAL_LENGTH[book.language]
    return Outcome(draft.context_for(job, arguments.instruction, SoFar(base.id, base.text, length)))


def _is_stale(book: Book, steps: dict[str, Step]) -> bool:
    """A retry goes on from the text as it is by then. The model is asked again only if the prompt differs."""
    return steps["save"].status != StepStatus.COMPLETED


def write_on(job: StepContext) -> Outcome[Drafted]:
    context = job.output("load_context", DraftContext)
    drafted = draft.draft_from(job, context, fits=bool(length_wished(Instructed.of(job.task).instruction, 0)))
    with job.read() as book:
        screen_from = len(book.get(Version, context.base or 0).text.rstrip())
    screen(job, [drafted.text[screen_from:].strip()])
    return Outcome(drafted)


def save(job: StepContext) -> Outcome[Saved]:
    drafted, base_id = job.output("draft", Drafted), job.output("load_context", ContextRecord).base

    def effects(book: Book) -> Saved:
        chapter, base = chapter_of(book, job.task), book.get(Version, base_id or 0)
        if chapter.current_version_id != (ContinuationArguments.of(job.task).replaces or base.id):
            raise UserError("chapter_changed", chapter=chapter.number or 0)
        made: Json = {"title": base.title, "text": drafted.text, "rehearsal": base.rehearsal or drafted.rehearsal}
        version = add_candidate(book, chapter, **made, origin=ORIGIN, task_id=job.task.id)
        with changing(book, job.actor, REASON, chapter=chapter.number or 0) as changes:
            adopt(changes, chapter, version)
        return Saved(version=version.id)

    return Outcome(effects=effects, events=(Event.CONTINUED,))


def remember(job: StepContext) -> Outcome[Remembered]:
    return replace(read_again(job), events=(Event.CONFLICTS,))


def _steps_needed(book: Book, task: Task) -> list[str]:
    is_finished = not chapter_of(book, task).unfinished
    needed = {
        "catch_up": bool(catching_up.unread_before(book, chapter_of(book, task))),
        "extract_memory": is_finished,
        IMPACT.name: is_finished and has_later_chapters(book, task),
    }
    return [step.name for step in CONTINUATION.steps if needed.get(step.name, True)]


def read_finished(job: StepContext) -> Outcome[Remembered]:
    with job.read() as book:
        chapter = chapter_of(book, job.task)
    if chapter.current_version_id is None:
        raise UserError("not_written", chapter=chapter.number or 0)
    changeset_id = ChangeArguments.of(job.task).changeset or 0
    read = read_chapter(job, chapter.id, "finish", chapter.current_version_id, changeset_id)
    return replace(read, events=(Event.CONFLICTS,))


CONTINUATION = TaskKind(
    "continuation",
    QueueName.BOOK,
    ContinuationArguments,
    steps=(
        StepKind("catch_up", catch_up, Remembered, only_warns=True),
        StepKind("load_context", load_context, DraftContext, is_stale=_is_stale),
        StepKind("draft", write_on, Drafted),
        StepKind("save", save, Saved),
        StepKind("extract_memory", remember, Remembered, only_warns=True),
        IMPACT,
    ),
    lay_out=_steps_needed,
)
FINISHING = TaskKind(
    "finishing",
    QueueName.BOOK,
    ChangeArguments,
    steps=(StepKind("extract_memory", read_finished, Remembered),),
    shows_progress=False,
)
