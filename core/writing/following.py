"""Reading a chapter into memory as the next turn of its review, so that the provider's cache serves text and notes."""

from dataclasses import replace

from sqlalchemy import select

from core.context.assemble import Prompt
from core.context.guidance import guidance_for
from core.history.tables import Changeset
from core.manuscript.tables import Chapter
from core.memory.secrets import secrets_kept
from core.models.interface import Message, tokens_in
from core.prompts.render import LABELS, render
from core.tasks.job import Job
from core.tasks.tables import ModelCall, Step
from core.workspaces.book import Book


def following_review(job: Job, book: Book, chapter: Chapter, alone: Prompt, most_tokens: int) -> Prompt | None:
    """It adds the notes of `alone` that the review lacked. None when the chapter is better read by itself."""
    review = _review_to_follow(job, book, chapter, alone.material["text"])
    if not review:
        return None
    shown = {line for message in review for line in message.content.splitlines()}
    unseen = {
        section: [text for text in texts if not shown.issuperset(text.splitlines())]
        for section, texts in alone.material["memory"].items()
    }
    task = render(book.language, "extract", **{**alone.material, "memory": unseen, "follows": True})
    # The findings are left out: a suggested mend must not be remembered as something that happened.
    messages = (*review, Message("assistant", LABELS.say(book.language, "reviewed")), Message("user", task))
    return replace(alone, messages=messages) if tokens_in(messages) <= most_tokens else None


def _review_to_follow(job: Job, book: Book, chapter: Chapter, text: str) -> list[Message]:
    step = book.first(select(Step).where(Step.task_id == job.task.id, Step.name == "review"))
    call = step and book.first(select(ModelCall).where(ModelCall.step_id == step.id).order_by(ModelCall.id))
    if not (step and call and call.prompt and call.outcome == "ok" and call.model == job.model_name):
        return []
    messages = [Message(**message) for message in call.prompt]
    # The reviewer is told the secrets, and a summary written by one who knows them could carry them into a draft.
    if secrets_kept(book, chapter) or text not in messages[-1].content:
        return []
    others = select(Changeset.created_at).where(Changeset.task_id.is_distinct_from(job.task.id))
    if (book.first(others.order_by(Changeset.number.desc())) or 0) >= (step.started_at or 0):
        return []
    # One agent's rules must not pass for another's.
    ours, theirs = (
        [one.text for one in guidance_for(book, name, chapter.number or 0)] for name in ("extract", "review")
    )
    return messages if ours == theirs else []
