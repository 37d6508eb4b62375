"""Steering, pausing and resuming the chapters under way."""

from bot.actions import Call, Confirmation, Plan, mutation
from bot.cards import Card
from bot.commands.planning import interview, plan
from bot.commands.writing import tasks, write
from bot.commands.writing.chapter_tasks import not_steered_card, steered, under_way
from bot.context import ReadContext, Usage, WriteContext
from bot.views.progress import still_going_card
from core.agents.planning.arcs import first_unplanned
from core.agents.planning.interview import open_round
from core.agents.planning.task import foundations_missing
from core.book.chapters import last_written_number, number_of
from core.tasks import queue
from core.tasks.tables import Task, TaskStatus
from core.text.errors import UserError


@mutation("chapters.steer", confirmation=Confirmation.OWN_WORDS, cap="ongoing")
def steer(ctx: ReadContext, instruction: str) -> Plan | Card:
    """Give the chapters under way an instruction, or only a cap."""
    if not (plan.checked_instruction(instruction) or ctx.cap):
        raise Usage
    chapters = list(under_way(ctx).values())
    if not (chapters or ctx.cap):
        return not_steered_card(ctx, chapters, instruction)
    return Plan(lambda ctx: steered(ctx, chapters, instruction) if instruction else ctx.say.card(""))


@mutation("chapters.pause", proposable=False, reply="public")
def pause(ctx: ReadContext) -> Plan:
    """Pause the queued chapters, and let the one being written finish."""
    if not (chapters := list(under_way(ctx).values())):
        raise UserError("nothing_to_pause")
    return Plan(lambda ctx: _pause(ctx, chapters))


def _pause(ctx: WriteContext, chapters: list[Task]) -> Card:
    say = ctx.say
    running = next((task for task in chapters if task.status == TaskStatus.RUNNING), None)
    for task in chapters:
        if task.status == TaskStatus.PENDING or queue.is_capped(task):
            queue.pause(task)
    paused = sum(map(queue.is_paused, chapters))
    chapter = number_of(ctx.book, running.chapter_id) if running else 0
    if running and not paused:
        return say.card(
            "", say.text("pause.last", chapter=chapter), buttons=(say.button("cancel", f"/cancel {running.id}"),)
        )
    told = say.text("pause.after" if running else "pause.now", chapter=chapter, count=paused)
    return say.card("", told, buttons=(say.button("go_on", "/resume"), say.button("cancel", "/cancel")))


@mutation("tasks.resume", proposable=False, cap="ongoing")
def resume(ctx: ReadContext, task_id: int | None = None) -> Plan | Call:
    """Go on with whatever is next: a stopped task, the interview, the plan or the next chapter."""
    book = ctx.book
    unfinished = queue.unfinished_book_work(book)
    if (
        task_id is not None
        or any(task.status == TaskStatus.WAITING for task in unfinished)
        or (not unfinished and tasks.has_work_to_retry(ctx))
        or (not unfinished and any(map(queue.is_capped, queue.unfinished_tasks(book))))
    ):
        return tasks.retry(task_id)
    if unfinished:
        # A plan, so that the request's cap reaches the work under way.
        return Plan(lambda ctx: still_going_card(ctx.view, unfinished[0]))
    missing = foundations_missing(book)
    if "brief" in missing or open_round(book):
        return interview.begin()
    if last_written_number(book) == 0 and (missing or first_unplanned(book) == 1):
        return plan.advance()
    return write.write()
