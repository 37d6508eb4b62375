"""Drawing several versions of a chapter or of its ending. They stay candidates, so none of them reaches memory."""

from dataclasses import replace
from itertools import takewhile

from sqlalchemy import select

from core.agents.calls import INVENTIVE, chapter_of, limits_of, request_for
from core.agents.chapter import CHAPTER
from core.agents.drafting import draft
from core.agents.gate import gate_for, screen
from core.agents.payloads import ChapterArguments, DraftContext, Instructed
from core.agents.review.patching import with_patches
from core.book.chapters import add_candidate, check_editable, version_at_hand, versions_of
from core.book.details import title_of
from core.book.scope import Book
from core.book.tables.manuscript import Version
from core.context.assemble import assemble
from core.context.chapter_prompts import assignment, tokens_to_write
from core.context.gather import gather
from core.db.base import Json
from core.llm.interface import Answer, ModelError
from core.llm.prompts.render import render
from core.memory.outline import beats_of
from core.memory.secrets import Censor, secrets_kept
from core.tasks.events import Event
from core.tasks.kinds import Outcome, StepKind, TaskKind
from core.tasks.payloads import NoOutput
from core.tasks.step_context import StepContext
from core.tasks.tables import QueueName, Task
from core.text import cleanup
from core.text.errors import UserError
from core.text.strings import estimate_tokens, length_of, paragraphs_of, shorten

USUAL_COUNT, MOST_DRAWN = 3, 5
_ENDING_SHARE, _SHORTEST_ENDING = 0.15, 100
_GLIMPSE = 200


class DrawingArguments(ChapterArguments):
    count: int
    # For endings: the id of the version to go on from, and the first paragraph to replace.
    base: int | None = None
    start: int = 0


def ending_starts(text: str) -> int:
    """The first of the paragraphs that make up about the last seventh. The opening paragraph is never among them."""
    paragraphs = paragraphs_of(text)
    start, size = len(paragraphs), 0
    while start > 1 and size < len(text) * _ENDING_SHARE:
        start -= 1
        size += len(paragraphs[start])
    return start


def drawn_by(book: Book, task: Task) -> list[Version]:
    return book.all(select(Version).where(Version.task_id == task.id).order_by(Version.number))


def draw(job: StepContext) -> Outcome[NoOutput]:
    """Draw the variants, saving each as it comes, so that a retry pays only for those that are missing."""
    arguments = DrawingArguments.of(job.task)
    while True:
        with job.read() as book:
            chapter, drawn = chapter_of(book, job.task), drawn_by(book, job.task)
            check_editable(chapter)
            if len(drawn) >= arguments.count:
                return Outcome(events=(Event.DRAWN,))
            base = book.get(Version, arguments.base) if arguments.base else version_at_hand(book, chapter)
            beats, take = beats_of(book, chapter), len(versions_of(book, chapter)) + 1
        title = base.title if base else title_of(beats)
        keeps = base if arguments.base else None
        text = _ending(job, keeps, drawn, take) if keeps else _whole(job, drawn, take)
        rehearsal = job.runtime.model.rehearsal or bool(keeps and keeps.rehearsal)
        made: Json = {"title": title, "text": text, "origin": "ending" if keeps else "draw", "rehearsal": rehearsal}
        with job.write() as book:
            add_candidate(book, chapter_of(book, job.task), **made, task_id=job.task.id)


def _whole(job: StepContext, drawn: list[Version], take: int) -> str:
    """The chapter loop's own draft, told how the other takes began."""
    context = job.output("load_context", DraftContext)
    openings = [shorten(version.text, _GLIMPSE) for version in drawn]
    *earlier, last = context.messages
    asked = f"{last.content}\n\n{render(context.language, 'take', take=take, openings=openings)}"
    context.messages = (*earlier, replace(last, content=asked))
    text = draft.draft_from(job, context).text
    screen(job, [text])
    return text


def _ending(job: StepContext, base: Version, drawn: list[Version], take: int) -> str:
    limits, start, paragraphs = limits_of(job), DrawingArguments.of(job.task).start, paragraphs_of(base.text)
    kept, old = "\n".join(paragraphs[:start]), "\n".join(paragraphs[start:])
    with job.read() as book:
        chapter = chapter_of(book, job.task)
        censor, length = (
            Censor(secrets_kept(book, chapter), chapter),
            max(_SHORTEST_ENDING, length_of(old, book.language)),
        )
        assigned = assignment(book, chapter, Instructed.of(job.task).instruction) | {"length": round(length, -1)}
        others = [censor.without_leaks(" ".join(paragraphs_of(version.text)[start:])) for version in drawn]
        answer_tokens = tokens_to_write(length, book.language)
        prompt = assemble(
            book,
            "ending",
            gather(book, chapter, f"{assigned['instruction']}\n{old}", manuscript=False),
            limits.budget(answer_tokens, besides=estimate_tokens("".join([base.text, *others])), share=0.5),
            censor,
            so_far=kept,
            old=old,
            others=others,
            take=take,
            **assigned,
        )
        request = request_for(book, "ending", prompt, limits.answer_tokens(answer_tokens), INVENTIVE)

    gate = gate_for(job, request)

    def fresh(answer: Answer) -> str:
        """Return the ending, less whatever it repeats of the text that it goes on from."""
        story = gate.admit(answer.text).text
        if answer.cut_off:
            raise ModelError("model_cut_off")
        if not (new := cleanup.joined(kept, story, mid_sentence=False)[len(kept) :].strip()):
            raise UserError("draft_not_prose", said=shorten(answer.text, 120))
        return new

    ending = fresh(job.ask_text(request, fresh))
    screen(job, [ending], old)
    return with_patches(base.text, dict.fromkeys(range(start, len(paragraphs)), "") | {start: ending})


_PREPARATION = tuple(takewhile(lambda step: step.name != "draft", CHAPTER.steps))


def _steps_needed(book: Book, task: Task) -> list[str]:
    assert CHAPTER.lay_out is not None
    needed = [] if DrawingArguments.of(task).base else CHAPTER.lay_out(book, task)
    return [*(step.name for step in _PREPARATION if step.name in needed), "draft"]


DRAWING = TaskKind(
    "drawing",
    QueueName.BOOK,
    DrawingArguments,
    steps=(*_PREPARATION, StepKind("draft", draw, NoOutput)),
    lay_out=_steps_needed,
)
