"""List items for whatever in a book waits for a person, each with its button."""

from sqlalchemy import func, select

from bot.cards import Item
from bot.views.progress import task_name
from bot.views.view import View
from core.agents import approval
from core.agents.chapter import CHAPTER, can_resume, is_held, is_unreviewed
from core.book.chapters import number_of
from core.book.scope import Book
from core.book.tables.manuscript import Chapter
from core.book.tables.team import Proposal, ProposalStatus
from core.memory.ledger import open_conflicts
from core.tasks import queue
from core.tasks.tables import QueueName, Task, TaskStatus

_MOST_TASKS = 3


def waiting_items(view: View) -> list[Item]:
    book, say = view.book, view.say
    waiting = [task for task in queue.unfinished_tasks(book) if task.status == TaskStatus.WAITING]
    # Those behind the first wait for the same thing.
    ids = {task.id for task in waiting}
    first = [task for task in waiting if task.follows_id not in ids and not approval.is_waiting(task)]
    items = [task_item(view, task) for task in [*first, *_failed(book)][:_MOST_TASKS]]
    counts = {
        "approve": book.first(approval.awaiting(book).with_only_columns(func.count(Chapter.id)).order_by(None)),
        "proposals": book.first(select(func.count(Proposal.id)).where(Proposal.status == ProposalStatus.OPEN)),
        "conflicts": len(open_conflicts(book)),
    }
    return items + [
        Item(text=say(f"waiting.{name}", count=count), buttons=(say.button(f"see_{name}", f"/{name}"),))
        for name, count in counts.items()
        if count
    ]


def _failed(book: Book) -> list[Task]:
    """Return the failed tasks that have not been done some other way or asked for again."""

    def still_wanted(task: Task) -> bool:
        if task.kind == CHAPTER.name:
            return can_resume(book, task)
        return not book.first(select(Task.id).where(Task.id > task.id, Task.lane == QueueName.BOOK))

    failed = select(Task).where(Task.status == TaskStatus.FAILED, Task.lane == QueueName.BOOK)
    return list(filter(still_wanted, book.all(failed.order_by(Task.id.desc()).limit(10))))


def task_item(view: View, task: Task) -> Item:
    say, onward = view.say, f"/retry {task.id}"
    if is_unreviewed(task):
        number = number_of(view.book, task.chapter_id)
        buttons = (say.button("review_again", onward, "primary"), say.button("keep_as_is", f"/keep {number}"))
        return Item(text=say("waiting.unreviewed", chapter=number), buttons=buttons)
    if is_held(task):
        told = say("waiting.held", chapter=number_of(view.book, task.chapter_id))
        return Item(text=told, buttons=(say.button("see_held", onward, "primary"),))
    failed = task.status == TaskStatus.FAILED
    label = "retry" if failed else "see_cap" if queue.is_capped(task) else "resume"
    return Item(
        text=say("waiting.failed" if failed else "waiting.stopped", task=task_name(view, task)),
        note=say.problem(task.problem),
        buttons=(say.button(label, onward, "primary"),),
    )
