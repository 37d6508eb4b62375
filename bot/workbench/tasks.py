"""Views of tasks with their steps and cost, a step's prompts and answers, and the live draft."""

import zlib

from sqlalchemy import case, func, select

from bot.agent.task import TALK
from bot.commands.writing.tasks import can_retry, is_for
from bot.views.amounts import spending_in_words
from bot.views.progress import task_name
from bot.workbench.context import NotThere, ViewContext, ViewQuery
from core.agents.chapter import CHAPTER
from core.agents.payloads import Drafted
from core.agents.variants import DRAWING
from core.book.tables.history import Changeset
from core.book.tables.workspaces import Role
from core.db.base import Json
from core.tasks import queue
from core.tasks.billing.spending import Spending, spent_by
from core.tasks.billing.tables import Charge
from core.tasks.tables import UNFINISHED, ModelCall, Step, StepStatus, Task, TaskStatus
from core.tasks.workbench_tables import LiveDraft

PAGE = 20
_LISTED = Task.kind != TALK.name


def _cost(context: ViewContext, spending: Spending | None) -> str:
    return spending_in_words(context.say, spending, context.settings.money.currency) if spending else ""


def _described(context: ViewContext, task: Task, cost: Spending | None) -> Json:
    costs = dict(spent_by(context.book, Charge.step, task_ids=[task.id])) if cost else {}
    return {
        "id": task.id,
        "name": task_name(context.view, task),
        "status": task.status,
        "standing": context.say(f"task.status.{task.status}"),
        "chapter": task.chapter_id,
        "who": context.view.name_of(task.person_id),
        "when": context.view.when(task.created_at),
        "problem": "" if task.status == TaskStatus.RUNNING else context.say.problem(task.problem),
        "cost": _cost(context, cost),
        "can_cancel": task.status in UNFINISHED,
        "can_retry": task.status == TaskStatus.WAITING or can_retry(context.book, task),
        "steps": [
            {
                "id": step.id,
                "name": context.say(f"step.{step.name}"),
                "status": step.status,
                "attempts": step.attempts,
                "seconds": step.started_at and step.ended_at and max(0, round(step.ended_at - step.started_at, 1)),
                "problem": context.say.problem(step.problem),
                "cost": _cost(context, costs.get(step.name)),
            }
            for step in queue.steps_of(context.book, task)
        ],
    }


def tasks(context: ViewContext, asked: ViewQuery) -> Json:
    """List unfinished tasks in their order, and then the rest from the latest."""
    book, is_open = context.book, Task.status.in_(UNFINISHED)
    order = (~is_open, case((is_open, Task.id), else_=-Task.id))
    page = book.all(select(Task).where(_LISTED).order_by(*order).offset(asked.offset).limit(PAGE))
    page = [task for task in page if is_for(context.chat_key, task)]
    costs = dict(spent_by(book, Charge.task_id, task_ids=[task.id for task in page]))
    return {
        "tasks": [_described(context, task, costs.get(task.id)) for task in page],
        "total": book.first(select(func.count(Task.id)).where(_LISTED)),
        "page": PAGE,
    }


def step(context: ViewContext, asked: ViewQuery) -> Json:
    """Return a step's prompts and answers."""
    book = context.book
    found = book.first(select(Step).where(Step.id == asked.id))
    if found is None or not is_for(context.chat_key, task := book.get(Task, found.task_id)):
        raise NotThere
    told = ("model", "outcome", "input_tokens", "cached_tokens", "output_tokens", "seconds", "prompt", "answer")
    calls = book.all(select(ModelCall).where(ModelCall.step_id == found.id).order_by(ModelCall.id))
    return {
        "arguments": task.arguments,
        "output": found.output,
        "calls": [{name: getattr(call, name) for name in told} for call in calls],
    }


def activity(context: ViewContext) -> Json:
    """Answer a poll. `mark` changes whenever a view might; `unwatched` is a task to pass to `live_draft.watch`."""
    book = context.book
    under_way = [
        task for task in queue.unfinished_tasks(book) if task.kind != TALK.name and is_for(context.chat_key, task)
    ]
    running = [task for task in under_way if task.status == TaskStatus.RUNNING]
    steps = {task.id: queue.steps_of(book, task) for task in running}
    moves = [(task.id, task.status, [one.status for one in steps.get(task.id, ())]) for task in under_way]
    found: Json = {"tasks": len(under_way), "draft": None, "unwatched": None}
    changed = book.first(select(func.max(Changeset.id))) if context.role == Role.READER else book.workspace.changed_at
    found["mark"] = f"{changed}:{zlib.crc32(repr(moves).encode())}"
    for task in (one for one in running if one.kind == DRAWING.name):
        is_watched = book.first(select(LiveDraft.task_id).where(LiveDraft.task_id == task.id))
        found["unwatched"] = None if is_watched else task.id
    for task in (one for one in running if one.kind == CHAPTER.name):
        draft = next((one for one in steps[task.id] if one.name == "draft"), None)
        at_hand = next((one for one in steps[task.id] if one.status == StepStatus.RUNNING), None)
        text = book.first(select(LiveDraft.text).where(LiveDraft.task_id == task.id))
        found["unwatched"] = task.id if text is None else None
        text = Drafted.of(draft).text if draft and draft.status == StepStatus.COMPLETED else text
        found["draft"] = {
            "task": task.id,
            "name": task_name(context.view, task),
            "step": context.say(f"step.{at_hand.name}") if at_hand else "",
            "text": text or "",
        }
    return found
