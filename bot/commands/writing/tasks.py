"""Watching, cancelling and retrying tasks."""

from collections.abc import Iterable

from bot.actions import Plan, mutation, query
from bot.cards import Card, Item
from bot.chat_history import TALK_KIND
from bot.context import ReadContext, Refusal, WriteContext
from bot.views.approval import awaiting_card
from bot.views.billing import capped_card
from bot.views.chapter import held_card
from bot.views.progress import standing, still_going_card, task_name
from bot.views.schedules import in_brief
from core.agents.analysis.question import QUESTION
from core.agents.approval import is_waiting
from core.agents.chapter import CHAPTER, can_resume, is_held, is_unreviewed, review_again
from core.agents.extraction.consolidation.task import DREAM
from core.agents.planning.interview import INTERVIEW
from core.book.chapters import number_of
from core.book.history import changeset_of_task
from core.book.scope import Book
from core.tasks import queue
from core.tasks.billing.caps import CapReached, has_room, need_of
from core.tasks.schedules.due_times import schedules_of
from core.tasks.schedules.tables import ScheduleStatus
from core.tasks.tables import STOPPED, UNFINISHED, QueueName, Task, TaskStatus
from core.text.errors import UserError


@query("tasks.show")
def show(ctx: ReadContext, page_number: int = 1) -> Card:
    """List the unfinished tasks, and then the latest."""
    say, view = ctx.say, ctx.view
    tasks = list(dict.fromkeys([*queue.unfinished_tasks(ctx.book), *queue.latest_tasks(ctx.book, 100)]))
    # These are turns of a conversation.
    tasks = [task for task in tasks if task.kind not in (TALK_KIND, INTERVIEW.name) and _is_ours(ctx, task)]
    page = view.page(tasks, page_number, "/tasks", size=6)
    items = []
    for task in page.items:
        cancel = (say.button("cancel", f"/cancel {task.id}"),) if task.status in UNFINISHED else ()
        retry = (say.button("retry", f"/retry {task.id}"),) if can_retry(ctx.book, task) else ()
        retry = (say.button("resume", f"/retry {task.id}"),) if task.status == TaskStatus.WAITING else retry
        items.append(
            Item(text=f"#{task.id} {task_name(view, task)}", note=standing(view, task), buttons=cancel + retry)
        )
    if not items:
        return say.card("", say.text("task.none"), _next_schedule(ctx), buttons=(view.write_next_button(),))
    return say.card(say("task.list"), _next_schedule(ctx), *items, page.position, buttons=page.buttons)


def _next_schedule(ctx: ReadContext) -> Item | None:
    active = [one for one in schedules_of(ctx.book) if one.status == ScheduleStatus.ACTIVE]
    if not (first := min(active, key=lambda one: one.due_at or 0, default=None)):
        return None
    pause = ctx.say.button("pause_schedule", f"/schedule pause {first.number}")
    return Item(text=ctx.say("status.schedule", schedule=in_brief(ctx.view, first)), buttons=(pause,))


def is_for(chat_key: str, task: Task) -> bool:
    """Whether a chat may see a task. A question or a remark is private to the chat that sent it."""
    return task.kind not in (TALK_KIND, QUESTION.name) or any(one["chat"] == chat_key for one in task.audience)


def _is_ours(ctx: ReadContext, task: Task) -> bool:
    return is_for(ctx.chat.key, task)


def _named(ctx: ReadContext, task_id: int) -> Task:
    task = queue.find_task(ctx.book, task_id)
    if task is None or not _is_ours(ctx, task):
        raise UserError("no_such_task", task=task_id)
    return task


@mutation("tasks.cancel", proposable=False)
def cancel(ctx: ReadContext, task_id: int | None = None) -> Plan:
    """Cancel one task, or all that are unfinished."""
    tasks = queue.unfinished_tasks(ctx.book) if task_id is None else [_named(ctx, task_id)]
    if tasks := [task for task in tasks if task.status in UNFINISHED and _is_ours(ctx, task)]:
        return Plan(lambda ctx: _cancel(ctx, tasks))
    if task_id is None and (coming := _next_schedule(ctx)):
        raise Refusal(ctx.say.card("", ctx.say.text("schedule.only_ahead"), coming, tone="warning"))
    raise UserError("nothing_to_cancel")


def _cancel(ctx: WriteContext, tasks: list[Task]) -> Card:
    say, cancelled = ctx.say, queue.cancel_all(ctx.tx, ctx.book, tasks)
    written = next(filter(None, (changeset_of_task(ctx.book, task.id, "write") for task in cancelled)), None)
    key = "task.cancelled" if len(cancelled) == 1 else "task.cancelled_several"
    return say.card(
        "",
        say.text(key, task=task_name(ctx.view, cancelled[0]), others=len(cancelled) - 1),
        say.text("task.cancelled_late", chapter=written.details["chapter"]) if written else None,
        buttons=(
            say.button("resume", f"/retry {cancelled[0].id}"),
            say.button("read", f"/read {written.details['chapter']}", **written.details) if written else None,
            say.undo_button(written),
        ),
    )


def can_retry(book: Book, task: Task) -> bool:
    return task.status in STOPPED and (task.kind != CHAPTER.name or can_resume(book, task))


def _not_abandoned(ctx: ReadContext) -> list[Task]:
    """Return the stopped tasks that a bare /retry may mean: not those cancelled before the last chapter was written."""
    since = queue.last_completed_at(ctx.book, CHAPTER)
    stopped = [
        task for task in queue.stopped_tasks(ctx.book, 100) if _is_ours(ctx, task) and not _is_overtaken(ctx, task)
    ]
    return [task for task in stopped if task.status != TaskStatus.CANCELLED or (task.ended_at or 0) > since]


def _is_overtaken(ctx: ReadContext, task: Task) -> bool:
    """Whether a stopped task is no longer wanted. Only a chapter outlasts a later request."""
    if task.kind == DREAM.name and task.person_id is None:
        return True  # nobody asked for it
    return task.kind != CHAPTER.name and queue.has_later_request(ctx.book, task, {TALK_KIND} - {task.kind})


def has_work_to_retry(ctx: ReadContext) -> bool:
    return any(task.lane == QueueName.BOOK and can_retry(ctx.book, task) for task in _not_abandoned(ctx))


@mutation("tasks.retry", proposable=False, cap="ongoing")
def retry(ctx: ReadContext, task_id: int | None = None) -> Plan:
    """Restart a task that is paused, capped or stopped: the one named, or else the latest."""
    named = None if task_id is None else _named(ctx, task_id)
    return Plan(lambda ctx: _retry(ctx, named))


def _retry(ctx: WriteContext, named: Task | None) -> Card | None:
    book, say = ctx.book, ctx.say
    uncapped = resume_capped(ctx)
    under_way = queue.unfinished_book_work(book)
    if (paused := list(filter(queue.is_paused, under_way))) and (not named or named.kind == CHAPTER.name):
        return resume_paused(ctx, paused)
    if uncapped and not named:
        return say.card("", say.text("budget.resumed"))
    if capped := still_capped(ctx, [named] if named else under_way):
        return capped
    if held := next((task for task in queue.unfinished_tasks(book) if is_held(task) and named in (None, task)), None):
        return retry_review(ctx, held) if is_unreviewed(held) else held_card(ctx.view, held)
    if stuck := next((one for one in queue.unfinished_tasks(book) if is_waiting(one) and named in (None, one)), None):
        return awaiting_card(ctx.view, stuck)
    stopped = [named] if named else _not_abandoned(ctx)
    task = next((task for task in stopped if can_retry(ctx.book, task)), None)
    if task is None:
        # Nothing stopped, but a task may be waiting for the process that was running it to come back.
        unfinished = [task for task in queue.unfinished_tasks(book) if named in (None, task) and _is_ours(ctx, task)]
        if not unfinished:
            raise UserError("nothing_to_retry")
        if capped := still_capped(ctx, unfinished):
            return capped
        for waiting in unfinished:
            queue.join_audience(waiting, ctx.listener)
        return still_going_card(ctx.view, unfinished[0])
    while task.follows_id and can_retry(ctx.book, ahead := book.get(Task, task.follows_id)):
        task = ahead
    stopped_with_it = TaskStatus.CANCELLED if task.status == TaskStatus.CANCELLED else TaskStatus.INTERRUPTED
    for again in (task, *queue.followers_of(book, task, stopped_with_it)):
        if can_retry(ctx.book, again):
            queue.retry(ctx.tx, book, ctx.kinds[again.kind], again, ctx.listener)
    if not ctx.kinds[task.kind].shows_progress:
        return still_going_card(ctx.view, task)
    ctx.receipts.append(task)
    return None


def retry_review(ctx: WriteContext, task: Task) -> Card | None:
    review_again(ctx.tx, ctx.book, task, ctx.listener)
    ctx.receipts.append(task)
    return None


def resume_paused(ctx: WriteContext, paused: list[Task]) -> Card:
    for task in paused:
        queue.resume(ctx.tx, ctx.book, task, ctx.listener)
    first, last = (number_of(ctx.book, task.chapter_id) for task in (paused[0], paused[-1]))
    return ctx.say.card(
        "", ctx.say.text("pause.resumed" if first == last else "pause.resumed_range", first=first, last=last)
    )


def resume_capped(ctx: WriteContext) -> bool:
    """Resume the tasks that their caps now have room for, and return whether there were any."""
    freed = False
    for task in filter(queue.is_capped, queue.unfinished_tasks(ctx.book)):
        try:
            has_room(ctx.tx, ctx.book, ctx.settings, task.batch_id, need_of(task.problem or {}))
        except CapReached as reached:  # perhaps another cap now, and one that a new day lifts
            task.problem, task.wakes_at = reached.problem.as_json(), reached.wakes_at
        else:
            queue.resume(ctx.tx, ctx.book, task, ctx.listener if task.audience else None)
            freed = True
    return freed


def still_capped(ctx: ReadContext, among: Iterable[Task]) -> Card | None:
    task = next(filter(queue.is_capped, among), None)
    return capped_card(ctx.view, ctx.settings, task) if task else None
