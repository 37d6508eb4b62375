"""Drawing several versions of a chapter or of a passage. They stay candidates, so none of them reaches memory."""

from dataclasses import replace
from itertools import takewhile

from sqlalchemy import select

from config.forms import form_named
from core.agents.calls import chapter_of
from core.agents.chapter import CHAPTER
from core.agents.drafting import draft
from core.agents.extraction.catching_up import unread_before
from core.agents.gate import screen
from core.agents.payloads import DraftContext, Remembered
from core.agents.revision.payloads import DrawingArguments
from core.agents.revision.reworking import reworked
from core.agents.revision.takes import own_passage, selection_drawn
from core.book.chapters import add_candidate, check_editable, version_at_hand, versions_of
from core.book.details import title_of
from core.book.scope import Book
from core.book.tables.manuscript import Version
from core.db.base import Json
from core.llm.prompts.render import render
from core.memory.outline import beats_of
from core.tasks import live_draft
from core.tasks.events import Event
from core.tasks.kinds import Outcome, StepKind, TaskKind
from core.tasks.payloads import NoOutput
from core.tasks.step_context import StepContext
from core.tasks.tables import QueueName, Task
from core.text.spans import Span, paragraph_spans
from core.text.strings import shorten

USUAL_COUNT, MOST_DRAWN = 3, 5
_ENDING_SHARE = 0.15
_GLIMPSE = 200


def ending_of(text: str) -> Span | None:
    """Return the paragraphs that make up about the last seventh. The opening paragraph is never among them."""
    spans = paragraph_spans(text)
    start, size = len(spans), 0
    while start > 1 and size < len(text) * _ENDING_SHARE:
        start -= 1
        size += spans[start][1] - spans[start][0]
    return (spans[start][0], spans[-1][1]) if size else None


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
                clashed = job.output("catch_up", Remembered).conflicts
                return Outcome(events=(Event.CONFLICTS, Event.DRAWN) if clashed else (Event.DRAWN,))
            selection = selection_drawn(book, job.task)
            base = book.get(Version, selection.version) if selection else version_at_hand(book, chapter)
            beats, take = beats_of(book, chapter), len(versions_of(book, chapter)) + 1
            others = [one.text[slice(*span)] for one in drawn if (span := own_passage(book, one))]
        if base and selection:
            ending = arguments.ending or arguments.base is not None
            asked = (chapter.id, base.text, selection.span, arguments.instruction)
            text = reworked(job, *asked, others=others, take=take, ending=ending, runs_on=arguments.runs_on)
            origin = "ending" if ending else "passage"
        else:
            text, origin = _whole(job, drawn, take), "draw"
        rehearsal = job.runtime.model.rehearsal or bool(base and selection and base.rehearsal)
        title = base.title if base else title_of(beats)
        made: Json = {"title": title, "text": text, "origin": origin, "rehearsal": rehearsal}
        with job.write() as book:
            add_candidate(book, chapter_of(book, job.task), **made, task_id=job.task.id)
            live_draft.clear(book, job.task.id)


def _whole(job: StepContext, drawn: list[Version], take: int) -> str:
    """The chapter loop's own draft, told how the other takes began."""
    context = job.output("load_context", DraftContext)
    openings = [shorten(version.text, _GLIMPSE) for version in drawn]
    *earlier, last = context.messages
    locale = form_named(context.form).locale(context.language)
    asked = f"{last.content}\n\n{render(locale, 'take', take=take, openings=openings)}"
    context.messages = (*earlier, replace(last, content=asked))
    text = draft.draft_from(job, context).text
    screen(job, [text])
    return text


_PREPARATION = tuple(takewhile(lambda step: step.name != "draft", CHAPTER.steps))


def _steps_needed(book: Book, task: Task) -> list[str]:
    assert CHAPTER.lay_out is not None
    if selection_drawn(book, task):
        return ["catch_up", "draft"] if unread_before(book, chapter_of(book, task)) else ["draft"]
    needed = CHAPTER.lay_out(book, task)
    return [*(step.name for step in _PREPARATION if step.name in needed), "draft"]


DRAWING = TaskKind(
    "drawing",
    QueueName.BOOK,
    DrawingArguments,
    steps=(*_PREPARATION, StepKind("draft", draw, NoOutput)),
    lay_out=_steps_needed,
)
