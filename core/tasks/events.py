"""Neutral events: a task says that it moved on, and the bot decides what each chat is shown."""

from enum import StrEnum

from core.db.database import Transaction
from core.tasks.messages.outbox import post
from core.tasks.tables import Task


class Event(StrEnum):
    INTERVIEW = "interview"
    PLANNED = "planned"
    INVENTED = "invented"
    DIRECTIONS = "directions"
    BRAINSTORMED = "brainstormed"
    CAPPED = "capped"
    HELD = "held"
    AWAITING = "awaiting"
    REVIEWED = "reviewed"
    STYLE = "style"
    PROGRESS = "progress"
    STOPPED = "stopped"
    CHAPTER = "chapter"
    REMEMBERED = "remembered"
    CONFLICTS = "conflicts"
    ANSWER = "answer"
    DREAM = "dream"
    PREVIEW = "preview"
    IMPORTED = "imported"
    EXPORTED = "exported"
    REVISED = "revised"
    CONTINUED = "continued"
    DRAWN = "drawn"
    IMPACT = "impact"
    STUDIED = "studied"
    ANALYSED = "analysed"
    AUDITED = "audited"
    RESEARCHED = "researched"
    STOCK = "stock"


# Marks a listener who asked for the task through a schedule, and gets a digest instead of its events.
AWAY = "away"


def is_watched(task: Task) -> bool:
    return any(AWAY not in listener for listener in task.audience)


def tell(tx: Transaction, task: Task, event: Event, *, wakes: bool = True) -> None:
    for listener in task.audience:
        if AWAY not in listener:
            chat, thread = listener["chat"], listener["thread"]
            post(tx, chat, thread, event, {"run": task.run}, task_id=task.id, wakes=wakes)
