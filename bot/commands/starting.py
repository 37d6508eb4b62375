"""Starting a task, once."""

from bot.cards import Card
from bot.turn import Turn
from bot.views.progress import task_name
from core.manuscript.tables import Chapter
from core.storage.base import Json
from core.tasks import board
from core.tasks.kinds import TaskKind


def start(turn: Turn, kind: TaskKind, arguments: Json, chapter: Chapter | None = None) -> Card | None:
    """Two people who ask for the same get one task."""
    chapter_id = chapter.id if chapter else None
    for task in board.unfinished_tasks(turn.book):
        if (task.kind, task.chapter_id, task.arguments) == (kind.name, chapter_id, arguments):
            board.join_audience(task, turn.listener)
            return turn.say.card("", turn.say.text("task.still_going", task=task_name(turn.view, task)))
    turn.submit(kind, chapter_id, **arguments)
    return None
