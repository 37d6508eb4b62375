"""Queueing the tasks that write chapters, and joining or steering those under way."""

from bot.cards import Card
from bot.commands.batches import open_batch, put_under_cap
from bot.commands.writing.tasks import resume_capped, resume_paused, still_capped
from bot.context import ReadContext, WriteContext
from bot.parsing import take_chapters
from bot.rate_limit import check_queue
from bot.views.approval import awaiting_card
from bot.views.chapter import held_card
from core.agents.approval import is_waiting
from core.agents.chapter import CHAPTER, can_resume, is_held
from core.agents.payloads import ChapterArguments
from core.agents.steering import instruction_of, steer
from core.book.chapters import (
    chapter_numbered,
    last_written_number,
    number_of,
)
from core.book.tables.manuscript import Chapter
from core.tasks import queue
from core.tasks.billing.amounts import Amount
from core.tasks.tables import STOPPED, Task, TaskStatus


def under_way(ctx: ReadContext) -> dict[int, Task]:
    tasks = queue.unfinished_tasks(ctx.book)
    return {number_of(ctx.book, task.chapter_id): task for task in tasks if task.kind == CHAPTER.name}


def end_wait_for(ctx: WriteContext, chapter: Chapter, status: TaskStatus) -> None:
    """End the task that waits with a draft of this chapter, if there is one."""
    for task in queue.unfinished_tasks(ctx.book):
        if (task.kind, task.chapter_id, task.status) == (CHAPTER.name, chapter.id, TaskStatus.WAITING):
            queue.finish(ctx.tx, ctx.book, task, status)


def queue_chapters(
    ctx: WriteContext, numbers: list[int], instruction: str, skipped: int = 0, *, afresh: bool = False
) -> Card | None:
    """Queue a task for each chapter that has none, and join or resume the others.

    A half-written chapter is completed, unless it is to be written `afresh`.
    """
    going = under_way(ctx)
    # In a batch, "第3章：…" is for that chapter alone.
    aimed, rest = take_chapters(instruction)
    if not (aimed and aimed.first in numbers and instruction.removesuffix(rest).strip().endswith((":", "："))):
        aimed = None
    ahead = going.get(max((number for number in going if number < numbers[0]), default=0))
    started, joined = list[int](), list[int]()
    fresh = len(set(numbers) - set(going))
    if fresh:
        check_queue(ctx.tx, ctx.settings.limits, ctx.person, fresh)
    batch, tasks = open_batch(ctx, Amount(), fresh) if fresh > 1 and not ctx.cap else None, []
    for number in numbers:
        if task := going.get(number):
            joined.append(number)
            is_new_here = ctx.listener not in task.audience
            queue.join_audience(task, ctx.listener)
            if is_new_here and task.status == TaskStatus.RUNNING:
                ctx.receipts.append(task)
        else:
            own = instruction if aimed is None else (rest if aimed.first <= number <= aimed.last else "")
            task = _task_for(ctx, number, own, ahead, afresh)
            task.batch_id = batch.id if batch else None
            if not started:
                ctx.receipts.append(task)
            started.append(number)
        tasks.append(ahead := task)
    if ctx.cap:
        put_under_cap(ctx, tasks, fresh)
    say = ctx.say
    paused = [task for number, task in going.items() if number <= numbers[-1] and queue.is_paused(task)]
    resumed = resume_paused(ctx, paused) if paused else None
    if held := next((task for number, task in going.items() if number <= numbers[-1] and is_held(task)), None):
        return held_card(ctx.view, held)
    if stuck := next((task for number, task in going.items() if number <= numbers[-1] and is_waiting(task)), None):
        return steered(ctx, [stuck], instruction) if instruction and not started else awaiting_card(ctx.view, stuck)
    if not instruction and resume_capped(ctx) and not started:
        return say.card("", say.text("budget.resumed"))
    if (started or not instruction) and (capped := still_capped(ctx, going.values())):
        return capped
    if not started and instruction:
        return steered(ctx, [going[number] for number in joined], instruction)
    if resumed:
        return resumed
    if not started:
        return under_way_card(ctx, joined[0])
    return say.card("", say.text("write.skipped", count=skipped, chapter=started[0])) if skipped else None


def under_way_card(ctx: ReadContext, number: int) -> Card:
    say, free = ctx.say, max(last_written_number(ctx.book), *under_way(ctx)) + 1
    queue_next = say.button("queue", f"/write {free}", chapter=free)
    return say.card("", say.text("write.under_way", chapter=number), buttons=(queue_next,))


def _task_for(ctx: WriteContext, number: int, instruction: str, ahead: Task | None, afresh: bool) -> Task:
    """Submit a chapter's task, or resume a stopped one with the same request so that it is not paid for twice."""
    book, chapter = ctx.book, chapter_numbered(ctx.book, number)
    completes = chapter.unfinished and chapter.current_version_id is not None and not afresh
    arguments = ChapterArguments(instruction=instruction, replaces=chapter.current_version_id, completes=completes)
    last = queue.latest_for_chapter(book, CHAPTER, chapter.id)
    # A schedule that takes over from a capped run finishes that chapter as it was asked for.
    taken_over = last and ctx.incoming.kind == "due" and (last.problem or {}).get("code") == "cap_run"
    asked = last and ChapterArguments.of(last)
    is_same = (
        asked
        and asked.completes == completes
        and (taken_over or (asked.instruction, asked.replaces) == (instruction, arguments.replaces))
    )
    if last and last.status in STOPPED and is_same and can_resume(book, last):
        last.follows_id = ahead.id if ahead else None
        queue.retry(ctx.tx, book, CHAPTER, last, ctx.listener)
        return last
    return queue.submit(
        ctx.tx,
        book,
        CHAPTER,
        arguments,
        person_id=ctx.person.id,
        audience=[ctx.listener],
        chapter_id=chapter.id,
        follows=ahead,
    )


def start_afresh(ctx: WriteContext, waiting: Task, instruction: str) -> None:
    """Replace a task whose draft is held with a new one, which the tasks behind it then follow."""
    asked = ChapterArguments.of(waiting)
    arguments = ChapterArguments(
        instruction=instruction or instruction_of(waiting), replaces=asked.replaces, completes=asked.completes
    )
    fresh = queue.submit(
        ctx.tx,
        ctx.book,
        CHAPTER,
        arguments,
        person_id=ctx.person.id,
        audience=waiting.audience,
        chapter_id=waiting.chapter_id,
    )
    queue.join_audience(fresh, ctx.listener)
    queue.supersede(ctx.tx, ctx.book, waiting, fresh)
    ctx.receipts.append(fresh)


def steered(ctx: WriteContext, chapters: list[Task], instruction: str) -> Card:
    """Give an instruction to the first chapter that can still use it, and say which."""
    say, taken = ctx.say, steer(ctx.book, chapters, instruction)
    if taken:
        chapter = number_of(ctx.book, taken.task.chapter_id)
        missed = number_of(ctx.book, chapters[0].chapter_id) if taken.task is not chapters[0] else 0
        return say.card(
            "",
            say.text("steer.missed", chapter=missed) if missed else None,
            say.text(f"steer.{taken.by}", chapter=chapter),
            buttons=(say.button("as_rule", f"/rule {instruction}"),),
            tone="success",
        )
    return not_steered_card(ctx, chapters, instruction)


def not_steered_card(ctx: ReadContext, chapters: list[Task], instruction: str) -> Card:
    say = ctx.say
    last = max([last_written_number(ctx.book), *(number_of(ctx.book, task.chapter_id) for task in chapters)])
    return say.card(
        "",
        say.text("steer.too_late" if chapters else "steer.idle", chapter=last),
        buttons=(
            say.button("rewrite", f"/rewrite {last} {instruction}", chapter=last) if last else None,
            say.button("write", f"/write {last + 1} {instruction}", chapter=last + 1),
        ),
        tone="warning",
    )
