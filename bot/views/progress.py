"""Cards for running and stopped tasks."""

from typing import Literal

from bot.cards import Card, Progress, Stage, Text
from bot.views.analysis import reading_so_far
from bot.views.audit import audited_so_far, findings_button
from bot.views.view import View
from core.agents.analysis.question import QUESTION, QuestionArguments
from core.agents.analysis.task import ANALYSIS, STUDY
from core.agents.audit.task import AUDIT
from core.agents.continuation import CONTINUATION, FINISHING
from core.agents.payloads import ChapterArguments
from core.agents.planning.payloads import PlanArguments
from core.agents.research.task import RESEARCH
from core.agents.revision.adopting import changeset_of
from core.agents.revision.task import PATCH, REVISION
from core.book.chapters import number_of
from core.book.history import changeset_of_task
from core.tasks import queue
from core.tasks.tables import UNFINISHED, Step, StepStatus, Task, TaskStatus
from core.text.strings import shorten

# Where each call is counted, steps are shown in stages, so that a chapter needs few edits.
# A step that is not here is shown with the one before it.
_STAGES = {
    "prepare": ("approval", "catch_up", "brief", "world", "cast", "volumes", "outline", "plan"),
    "draft": ("load_context", "draft", "save"),
    "review": ("review", "audit", "locate", "repair"),
    "remember": (
        "extract_memory",
        "read_notes",
        "read_chapters",
        "portray",
        "learn_style",
        "analyse",
        "report",
        "impact",
    ),
}
_READINGS = (STUDY.name, ANALYSIS.name)
_INSTANT = ("load_context", "save", "report")


def question_of(task: Task) -> str:
    return QuestionArguments.of(task).question if task.kind in (QUESTION.name, RESEARCH.name) else ""


def task_name(view: View, task: Task) -> str:
    kind = "rewrite" if task.kind == "chapter" and ChapterArguments.of(task).rewrites else task.kind
    kind = PlanArguments.of(task).part if kind == "plan" else kind
    question = shorten(question_of(task), 20)
    return view.say(f"task.kind.{kind}", chapter=number_of(view.book, task.chapter_id), question=question)


def still_going_card(view: View, task: Task) -> Card:
    return view.say.card("", view.say.text("task.still_going", task=task_name(view, task)))


def _at_hand(steps: list[Step]) -> Step | None:
    return next((step for step in steps if step.status in (StepStatus.PENDING, StepStatus.RUNNING)), None)


def _failed_step(steps: list[Step]) -> Step | None:
    return next((step for step in reversed(steps) if step.status == StepStatus.FAILED), None) or _at_hand(steps)


def _so_far(view: View, task: Task) -> str:
    """Say how many chapters a task that goes through the book has done. Empty for other tasks."""
    if task.kind == AUDIT.name:
        return audited_so_far(view, task)
    return reading_so_far(view, task) if task.kind in _READINGS else ""


def standing(view: View, task: Task) -> str:
    """Describe the task's status in one line."""
    say, steps = view.say, queue.steps_of(view.book, task)
    step = _failed_step(steps) if task.status == TaskStatus.FAILED else _at_hand(steps)
    parts = [say(f"task.status.{task.status}")]
    if step and task.status in (TaskStatus.RUNNING, TaskStatus.FAILED):
        parts.append(say(f"step.{step.name}"))
    parts += filter(None, [_so_far(view, task)])
    parts.append(view.when(task.ended_at or task.started_at or task.created_at))
    if task.problem and task.status != TaskStatus.RUNNING:
        parts.append(say.problem(task.problem))
    return " · ".join(parts)


def _is_queued(view: View, task: Task) -> bool:
    if task.status != TaskStatus.PENDING:
        return False
    others = [other for other in queue.unfinished_book_work(view.book) if other.id != task.id]
    return any(other.status == TaskStatus.RUNNING or other.id < task.id for other in others)


def _state(steps: list[Step], at_hand: Step | None) -> Literal["pending", "running", "completed", "failed", "skipped"]:
    statuses = {step.status for step in steps}
    if at_hand in steps:
        return "running"
    if StepStatus.FAILED in statuses:
        return "failed"
    return (
        "pending" if StepStatus.PENDING in statuses else "skipped" if statuses == {StepStatus.SKIPPED} else "completed"
    )


def _stages_of(steps: list[Step]) -> dict[str, list[str]]:
    stages: dict[str, list[str]] = {stage: [] for stage in _STAGES}
    stage = "prepare"
    for step in steps:
        stage = next((one for one, names in _STAGES.items() if step.name in names), stage)
        stages[stage].append(step.name)
    return stages


def progress_card(view: View, task: Task, *, in_stages: bool, rehearsal: bool) -> Card:
    say, steps = view.say, queue.steps_of(view.book, task)
    queued = _is_queued(view, task)
    # A task that is about to start looks as it will a moment later, which saves an edit.
    going = task.status in (TaskStatus.PENDING, TaskStatus.RUNNING) and not queued
    at_hand = _at_hand(steps) if going else None
    if in_stages:
        # A revision has the repair, and no review.
        names_of = {} if any(step.name in ("review", "audit") for step in steps) else {"review": "step.repair"}
        groups = {
            say(names_of.get(stage, f"stage.{stage}")): [
                step for step in steps if step.name in names and (step.name != "report" or task.chapter_id)
            ]
            for stage, names in _stages_of(steps).items()
        }
    else:
        groups = {say(f"step.{step.name}"): [step] for step in steps if step.name not in _INSTANT}
    stages = tuple(Stage(label=label, state=_state(group, at_hand)) for label, group in groups.items() if group)
    status = "running" if going else "pending" if queued else task.status
    if (
        status == TaskStatus.COMPLETED
        and task.kind in (REVISION.name, PATCH.name)
        and not changeset_of(view.book, task)
    ):
        status = "unapplied"
    later = [
        number_of(view.book, other.chapter_id) for other in queue.followers_of(view.book, task, TaskStatus.PENDING)
    ]
    unfinished = task.status in UNFINISHED
    return say.card(
        say(f"progress.{status}", task=task_name(view, task)),
        Progress(stages=stages) if stages else None,
        Text(text=so_far, style="note") if (so_far := _so_far(view, task)) else None,
        say.note("progress.then", chapter=max(later)) if later and unfinished else None,
        say.note("rehearsal_brief") if rehearsal else None,
        buttons=(say.button("cancel", f"/cancel {task.id}") if unfinished else None, findings_button(view, task)),
        tone="success" if task.status == TaskStatus.COMPLETED else "info" if unfinished else "warning",
    )


def stopped_card(view: View, task: Task) -> Card | None:
    if task.status != TaskStatus.FAILED or not task.problem:
        return None  # it has been retried meanwhile
    book, say = view.book, view.say
    steps = queue.steps_of(book, task)
    step, number = _failed_step(steps), number_of(book, task.chapter_id)
    finished = {step.name for step in steps if step.status == StepStatus.COMPLETED}
    in_book = changeset_of_task(book, task.id, "write") is not None
    kept = (
        "chapter" if in_book else "draft" if "save" in finished else "steps" if finished - set(_INSTANT) else "nothing"
    )
    kept = "import" if changeset_of_task(book, task.id, "import") else kept
    kept = "reading" if task.kind in _READINGS else "audit" if task.kind == AUDIT.name else kept
    kept = "text" if task.kind == CONTINUATION.name else "chapter" if task.kind == FINISHING.name else kept
    held_up = queue.followers_of(book, task, TaskStatus.INTERRUPTED)
    return say.card(
        say("stopped.title", task=task_name(view, task), step=say(f"step.{step.name}"))
        if step and len(steps) > 1
        else say("progress.failed", task=task_name(view, task)),
        Text(text=say.problem(task.problem)),
        say.note(f"stopped.kept_{kept}", chapter=number),
        say.note("stopped.held_up", count=len(held_up)) if held_up else None,
        buttons=(
            say.button("retry", f"/retry {task.id}", "primary"),
            findings_button(view, task),
            say.button("read", f"/read {number}", chapter=number) if "save" in finished else None,
            say.button("outline", f"/outline {number}")
            if "load_context" in finished and "save" not in finished
            else None,
        ),
        tone="error",
    )
