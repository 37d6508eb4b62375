"""Starting a task from a command."""

from bot.actions import Plan
from bot.cards import Card
from bot.context import WriteContext
from bot.views.progress import still_going_card
from core.book.tables.manuscript import Chapter
from core.tasks import queue
from core.tasks.kinds import A, TaskKind


def start(ctx: WriteContext, kind: TaskKind[A], arguments: A, chapter: Chapter | None = None) -> Card | None:
    """Submit a task, or add the sender to the audience of an identical unfinished one."""
    chapter_id = chapter.id if chapter else None
    for task in queue.unfinished_tasks(ctx.book):
        is_alike = (task.kind, task.chapter_id) == (kind.name, chapter_id)
        if is_alike and kind.arguments.of(task).model_dump() == arguments.model_dump():
            queue.join_audience(task, ctx.listener)
            return still_going_card(ctx.view, task)
    ctx.submit(kind, arguments, chapter_id)
    return None


def submitting(kind: TaskKind[A], arguments: A) -> Plan:
    """Return a plan that only submits a task."""

    def apply(ctx: WriteContext) -> None:
        ctx.submit(kind, arguments)

    return Plan(apply)
