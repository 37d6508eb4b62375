"""Views for the tools beside the editor: the takes of a passage as they arrive, and what a chapter needs at hand."""

from sqlalchemy import select

from bot.views.billing import capped_card
from bot.views.progress import stopped_card
from bot.workbench.context import NotThere, ViewContext, ViewQuery
from bot.workbench.manuscript import chapter_with_id, comments_on, findings_in, report_on
from core.agents.revision.payloads import DrawingArguments
from core.agents.revision.takes import own_passage
from core.agents.variants import DRAWING, drawn_by
from core.book import chapters
from core.book.tables.entries import Entity
from core.book.tables.manuscript import Version
from core.db.base import Json
from core.memory.entities import named_in
from core.memory.sheets.lines import Sheets
from core.tasks import queue
from core.tasks.tables import Task, TaskStatus
from core.tasks.workbench_tables import LiveDraft

_MOST_PEOPLE, _LATEST_DRAWINGS = 12, 20


def takes(context: ViewContext, asked: ViewQuery) -> Json:
    """Return the drawing `task`, or else the last one of a passage that this chat asked for in the chapter."""
    book, chapter = context.book, chapter_with_id(context, asked.id)
    query = select(Task).where(Task.kind == DRAWING.name, Task.chapter_id == chapter.id)
    query = query.where(Task.id == asked.task) if asked.task else query.order_by(Task.id.desc())
    for task in book.all(query.limit(_LATEST_DRAWINGS)):
        selection = DrawingArguments.of(task).selection
        if selection and any(one["chat"] == context.chat_key for one in task.audience):
            return _drawing(context, task, book.get(Version, selection.version))
    if asked.task:
        raise NotThere
    return {"task": None}


def _drawing(context: ViewContext, task: Task, base: Version) -> Json:
    book, view = context.book, context.view
    card = capped_card(view, context.settings, task) if queue.is_capped(task) else None
    card = card or (stopped_card(view, task) if task.status == TaskStatus.FAILED else None)
    arriving = select(LiveDraft.text).where(LiveDraft.task_id == task.id)
    return {
        "task": task.id,
        "status": task.status,
        "takes": [
            {"version": one.number, "base": base.number, "text": one.text[slice(*span)], "rehearsal": one.rehearsal}
            for one in drawn_by(book, task)
            if (span := own_passage(book, one))
        ],
        "arriving": (task.status == TaskStatus.RUNNING and book.first(arriving)) or "",
        "card": context.card(card) if card else None,
    }


def at_hand(context: ViewContext, asked: ViewQuery) -> Json:
    """Return the sheets of a chapter's people as it ends, those named in `q` first, and its findings and comments.

    The findings are those of the last version to be reviewed, so that saving one mend does not hide the others.
    """
    book, chapter = context.book, chapter_with_id(context, asked.id)
    if (version := chapters.version_at_hand(book, chapter)) is None:
        return {"people": [], "marks": []}
    near = named_in(book, asked.q, chapter.closes)
    named = (book.get(Entity, one) for one in dict.fromkeys([*near, *named_in(book, version.text, chapter.closes)]))
    people, sheets = [one for one in named if one.kind == "person"][:_MOST_PEOPLE], Sheets(book, chapter.closes)
    so_far = [one for one in reversed(chapters.versions_of(book, chapter)) if one.number <= version.number]
    reviewed = next((one for one in so_far if report_on(context, one)), None)
    return {
        "people": [
            {
                "id": person.id,
                "name": person.name,
                "lines": [
                    {"name": line.name, "value": line.value, "urgent": line.is_urgent}
                    for line in sheets.sheet_of(person.id)
                ],
            }
            for person in people
        ],
        "marks": [*(findings_in(context, reviewed) if reviewed else ()), *comments_on(context, chapter)],
    }
