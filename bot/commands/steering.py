"""Reaching into a run: an instruction, a pause, and going on."""

from bot.cards import Card
from bot.commands import interview, planning, tasks, writing
from bot.turn import Turn, Usage
from bot.views.progress import task_name
from core.errors import Problem
from core.manuscript.chapters import last_written_number, number_of
from core.planning.arcs import first_unplanned
from core.planning.interview import open_round
from core.planning.plan_task import foundations_missing
from core.tasks import board
from core.tasks.tables import TaskStatus


def steer(turn: Turn, arguments: str) -> Card:
    if not arguments:
        raise Usage
    return writing.steered(turn, list(writing.under_way(turn).values()), planning.checked_instruction(arguments))


def pause(turn: Turn, arguments: str) -> Card:
    say, chapters = turn.say, list(writing.under_way(turn).values())
    if not chapters:
        raise Problem("nothing_to_pause")
    running = next((task for task in chapters if task.status == TaskStatus.RUNNING), None)
    for task in chapters:
        if task.status == TaskStatus.PENDING or board.is_capped(task):
            board.pause(task)
    paused = sum(map(board.is_paused, chapters))
    chapter = number_of(turn.book, running.chapter_id) if running else 0
    if running and not paused:
        return say.card(
            "", say.text("pause.last", chapter=chapter), buttons=(say.button("cancel", f"/cancel {running.id}"),)
        )
    told = say.text("pause.after" if running else "pause.now", chapter=chapter, count=paused)
    return say.card("", told, buttons=(say.button("go_on", "/resume"), say.button("cancel", "/cancel")))


def resume(turn: Turn, arguments: str) -> Card | None:
    """Whatever "go on" means just now."""
    book, say = turn.book, turn.say
    unfinished = board.unfinished_book_work(book)
    if (
        arguments
        or any(task.status == TaskStatus.WAITING for task in unfinished)
        or (not unfinished and tasks.has_work_to_retry(turn))
        or (not unfinished and any(map(board.is_capped, board.unfinished_tasks(book))))
    ):
        return tasks.retry(turn, arguments)
    if unfinished:
        return say.card("", say.text("task.still_going", task=task_name(turn.view, unfinished[0])))
    missing = foundations_missing(book)
    if "brief" in missing or open_round(book):
        return interview.interview(turn, "")
    if last_written_number(book) == 0 and (missing or first_unplanned(book) == 1):
        return planning.plan(turn, "")
    return writing.write(turn, "")
