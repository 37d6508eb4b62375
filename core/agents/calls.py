"""What the steps share when they ask the model."""

from core.agents.payloads import ChapterArguments
from core.book.forms import form_of
from core.book.scope import Book
from core.book.tables.manuscript import Chapter, Version
from core.context.assemble import Prompt
from core.context.chapter_prompts import Limits
from core.llm.interface import Request
from core.tasks.step_context import StepContext
from core.tasks.tables import Task

INVENTIVE, EXACT = 0.9, 0.2


def limits_of(job: StepContext) -> Limits:
    return Limits(job.window(), job.runtime.models.settings.context_tokens)


def chapter_of(book: Book, task: Task) -> Chapter:
    assert task.chapter_id is not None
    return book.get(Chapter, task.chapter_id)


def text_to_keep(book: Book, task: Task) -> Version | None:
    """Return the half-written version that a chapter's task completes."""
    arguments = ChapterArguments.of(task)
    return book.get(Version, arguments.replaces or 0) if arguments.completes else None


def request_for(book: Book, purpose: str, prompt: Prompt, max_tokens: int, temperature: float) -> Request:
    form = form_of(book).key
    return Request(
        purpose, book.language, prompt.messages, max_tokens, temperature, material=prompt.material, form=form
    )
