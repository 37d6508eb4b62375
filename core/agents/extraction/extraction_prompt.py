"""Reading a chapter into memory with a prompt that begins as its review did, so that most of it is cached.

The reviewer is told the secrets, and a summary by one who knows them could carry one into a draft. So in a book that
keeps a secret, the two prompts share only their beginning, down to the chapter's text.
"""

from dataclasses import dataclass, replace

from sqlalchemy import bindparam, select

from config.providers import profile_for, provider_names
from core.agents.payloads import Reviewed
from core.book.scope import Book
from core.book.tables.history import Changeset
from core.book.tables.manuscript import Chapter, Version
from core.context.assemble import Prompt
from core.context.guidance import guidance_for
from core.llm.interface import Message
from core.llm.prompts.labels import LABELS
from core.llm.prompts.render import render
from core.memory.guidance.templates import laid_by_template
from core.memory.secrets import secrets_kept
from core.memory.sheets.reports import SheetReport
from core.tasks.step_context import StepContext
from core.tasks.tables import ModelCall, Step

_REVIEW = select(Step).where(Step.task_id == bindparam("task"), Step.name == "review")
_FIRST_CALL = select(ModelCall).where(ModelCall.step_id == bindparam("step")).order_by(ModelCall.id).limit(1)
_LAST_CHANGE_BY_OTHERS = (
    select(Changeset.created_at)
    .where(Changeset.task_id.is_distinct_from(bindparam("task")))
    .order_by(Changeset.number.desc())
    .limit(1)
)


@dataclass(frozen=True)
class Review:
    messages: tuple[Message, ...]
    # Otherwise it breaks off after the chapter's text, before the plan and the secrets.
    is_whole: bool


def following(book: Book, review: Review, alone: Prompt) -> Prompt:
    """Build the extraction prompt on top of the review's, adding the notes of `alone` that the review lacked."""
    shown = {line for message in review.messages for line in message.content.splitlines()}
    unseen = {
        section: [text for text in texts if not shown.issuperset(text.splitlines())]
        for section, texts in alone.material["memory"].items()
    }
    follows = "review" if review.is_whole else "text"
    task = render(book.locale, "extract", **{**alone.material, "memory": unseen, "follows": follows})
    if review.is_whole:
        # The findings are left out: a suggested mend must not be remembered as something that happened.
        messages = (
            *review.messages,
            Message("assistant", LABELS.say(book.language, "reviewed")),
            Message("user", task),
        )
    else:
        messages = (*review.messages[:-1], Message("user", f"{review.messages[-1].content}\n\n{task}"))
    return replace(alone, messages=messages)


def review_to_follow(job: StepContext, book: Book, chapter: Chapter, text: str) -> Review | None:
    """Return the review's messages to build on, or None when the chapter is better read by itself."""
    step = _review_step(job, book)
    call = step and book.first(_FIRST_CALL, step=step.id)
    if not (step and call and call.prompt and call.outcome == "ok" and call.model == job.model_name):
        return None
    *earlier, last = (Message(**message) for message in call.prompt)
    notes, quoted, _ = last.content.partition(text)
    if not quoted or _changed_since(book, step) or not _share_rules(book, chapter):
        return None
    if not secrets_kept(book, chapter):
        return Review((*earlier, last), is_whole=True)
    # The reviewer is told the secrets, and a summary written by one who knows them could carry them into a draft.
    if call.provider in provider_names() and profile_for(call.provider, None, call.model).caches_whole_requests:
        return None
    return Review((*earlier, Message("user", notes + quoted)), is_whole=False)


def found_by_review(job: StepContext, book: Book, chapter: Chapter) -> list[int] | None:
    """Return the entry ids that the review's search found, if still valid. A repair changes too little to matter."""
    step = _review_step(job, book) if chapter.id == job.task.chapter_id else None
    return Reviewed.of(step).found if step and not _changed_since(book, step) else None


def sheets_by_review(job: StepContext, book: Book, chapter: Chapter, version: Version) -> SheetReport | None:
    """Return the reviewer's report on the sheets, less what a repair has touched. It fills extraction's gaps."""
    step = _review_step(job, book) if chapter.id == job.task.chapter_id else None
    review = Reviewed.of(step) if step else None
    # The reviewer is told the secrets, and its wording could carry one onto a sheet.
    if not (review and review.sheets) or secrets_kept(book, chapter):
        return None
    return review.sheets if review.version == version.id else review.sheets.quoted_in(version.text)


def _review_step(job: StepContext, book: Book) -> Step | None:
    return book.first(_REVIEW, task=job.task.id)


def _changed_since(book: Book, step: Step) -> bool:
    return (book.first(_LAST_CHANGE_BY_OTHERS, task=step.task_id) or 0) >= (step.started_at or 0)


def _share_rules(book: Book, chapter: Chapter) -> bool:
    """Whether the author gave extraction and review the same rules, since one agent's must not pass for another's."""
    craft = laid_by_template(book)
    ours, theirs = (
        [one.text for one in guidance_for(book, name, chapter.number or 0) if one.entry and one.entry not in craft]
        for name in ("extract", "review")
    )
    return ours == theirs
