"""What the steps share when they ask the model."""

from core.context.assemble import Prompt
from core.context.chapter_prompts import Limits
from core.manuscript.tables import Chapter
from core.models.interface import Request
from core.tasks.job import Job
from core.tasks.tables import Task
from core.workspaces.book import Book

INVENTIVE, EXACT = 0.9, 0.2


def limits_of(job: Job) -> Limits:
    return Limits(job.window(), job.studio.models.settings.context_tokens)


def chapter_of(book: Book, task: Task) -> Chapter:
    assert task.chapter_id is not None
    return book.get(Chapter, task.chapter_id)


def request_for(book: Book, purpose: str, prompt: Prompt, max_tokens: int, temperature: float) -> Request:
    return Request(purpose, book.language, prompt.messages, max_tokens, temperature, material=prompt.material)
