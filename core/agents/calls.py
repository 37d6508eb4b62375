"""What the steps share when they ask the model."""

from typing import Any

from core.agents.payloads import ChapterArguments
from core.book.forms import form_of
from core.book.scope import Book
from core.book.tables.manuscript import Chapter, Version
from core.context.assemble import Prompt, assemble
from core.context.chapter_prompts import Limits
from core.context.semantic import EmbeddedQuery, embed_query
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


def plain_request(
    book: Book, limits: Limits, purpose: str, answer_tokens: int, /, besides: int = 0, **values: Any
) -> Request:
    """Return an exact request whose prompt has these values, and no memory."""
    prompt = assemble(book, purpose, [], limits.budget(answer_tokens, besides=besides), **values)
    return request_for(book, purpose, prompt, limits.answer_tokens(answer_tokens), EXACT)


def embedded_for(job: StepContext, query: str) -> EmbeddedQuery:
    return embed_query(job.runtime.database, job.runtime.embedder, job.task.workspace_id, query, job.stop)
