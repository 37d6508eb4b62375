"""The digest card for unattended runs: what was done, what it cost, why it stopped, and what is waiting."""

from dataclasses import astuple

from bot.cards import Card, Item, Text
from bot.views.amounts import spending_in_words
from bot.views.chapter import chapter_title
from bot.views.status import reserve_line
from bot.views.view import View
from bot.views.waiting import waiting_items
from core.agents import approval
from core.agents.chapter import is_held, is_unreviewed
from core.agents.review.reports import report_of
from core.agents.review.waivers import unwaived
from core.agents.runs import is_at_its_runs_cap, tasks_of
from core.book.chapters import current_version, number_of
from core.book.tables.manuscript import Chapter, Version
from core.tasks import queue
from core.tasks.billing.spending import Spending, spent
from core.tasks.schedules.backlog import backlog_of
from core.tasks.schedules.tables import Run, Schedule, ScheduleStatus
from core.tasks.tables import Task, TaskStatus

_MOST_CHAPTERS = 5
_LATE_SECONDS = 30 * 60


def digest_card(view: View, runs: list[Run], currency: str) -> Card:
    book, say = view.book, view.say
    tasks = list(dict.fromkeys(task for run in runs for task in tasks_of(book, run)))
    versions = {task: current_version(book, book.get(Chapter, task.chapter_id or 0)) for task in tasks}
    done = {task: version for task, version in versions.items() if version and task.status == TaskStatus.COMPLETED}
    remarks = {task: _remark(view, task) for task in done}
    # If not all fit, those with something to remark on are shown.
    shown = sorted(sorted(done, key=lambda task: not remarks[task])[:_MOST_CHAPTERS], key=tasks.index)
    # The outline's end explains why fewer chapters were begun than ordered, even if the run stopped before it.
    at_the_end = [say.problem(run.problem) for run in runs if run.problem and run.problem["code"] == "run_at_the_end"]
    stops = list(dict.fromkeys(filter(None, (*(_why_it_stopped(view, run) for run in runs), *at_the_end))))
    taken_over = [run.problem for run in runs if run.problem and _took_over(run)]
    late = next((run for run in runs if run.chapter_ids and (run.begun_at or 0) - run.due_at > _LATE_SECONDS), None)
    costs = [astuple(spent(book, batch_id=run.batch_id)) for run in runs if run.batch_id]
    total = Spending(*map(sum, zip(*costs, strict=True))) if costs else None
    cost = spending_in_words(say, total, currency) if total and (done or total.calls) else ""
    length = view.length(sum(version.length for version in done.values()))
    waiting, reserve = waiting_items(view), backlog_of(book)
    paused = [one for run in runs if (one := book.get(Schedule, run.schedule_id)).status == ScheduleStatus.PAUSED]
    title = "none" if not tasks else "all" if len(done) == len(tasks) else "some" if done else "unfinished"
    return say.card(
        say(f"digest.title.{title}", done=len(done), asked=len(tasks)),
        say.text("digest.sum" if done else "digest.cost", length=length, cost=cost) if done or cost else None,
        *(_chapter_item(view, task, done[task], remarks[task]) for task in shown),
        say.note("digest.more", count=len(done) - len(shown)) if len(done) > len(shown) else None,
        *(Text(text=say.problem(one), style="note") for one in taken_over),
        *(Text(text=stop) for stop in stops),
        say.heading("waiting.title") if waiting else None,
        *waiting,
        say.note("digest.late", due=view.when(late.due_at), begun=view.when(late.begun_at or 0)) if late else None,
        Text(text=reserve_line(view, reserve), style="note") if reserve.plan else None,
        view.rehearsal_note() if any(version.rehearsal for version in done.values()) else None,
        buttons=(
            say.button("extend", "/extend", "primary") if at_the_end else None,
            say.button("resume_schedule", f"/schedule resume {paused[0].number}") if paused else None,
            say.button("status", "/status"),
        ),
        tone="warning" if stops else "success",
    )


def _took_over(run: Run) -> bool:
    """Whether the run ended an earlier, capped run. That is news, and no reason for a stop."""
    return (run.problem or {}).get("code") == "run_took_over"


def _remark(view: View, task: Task) -> str:
    """Return the warning that the chapter's own card would have shown."""
    report = report_of(view.book, task)
    if report and not report.reviewed:
        return view.say("digest.unreviewed")
    faults = unwaived(view.book, [one for one in report.open if one.serious or one.kind == "rule"]) if report else []
    return view.say("digest.faults", count=len(faults)) if faults else ""


def _chapter_item(view: View, task: Task, version: Version, remark: str) -> Item:
    say, number = view.say, number_of(view.book, task.chapter_id)
    return Item(
        text=chapter_title(view, number, version.title),
        note=" · ".join(filter(None, (view.length(version.length), remark))),
        buttons=(say.button("read", f"/read {number}", chapter=number),),
    )


def _why_it_stopped(view: View, run: Run) -> str:
    say, left = view.say, [task for task in tasks_of(view.book, run) if task.status != TaskStatus.COMPLETED]
    if not left:
        return "" if _took_over(run) else say.problem(run.problem)
    task = left[0]
    why = "unreviewed" if is_unreviewed(task) else "held" if is_held(task) else ""
    why = why or ("approval" if approval.is_waiting(task) else "")
    why = why or ("capped" if queue.is_capped(task) else "")
    why = why or ("cancelled" if task.status == TaskStatus.CANCELLED else "other")
    stopped = say(f"digest.stopped.{why}", chapter=number_of(view.book, task.chapter_id))
    schedule = view.book.get(Schedule, run.schedule_id)
    repeats = schedule.cron and schedule.status == ScheduleStatus.ACTIVE
    if not repeats or task.status != TaskStatus.WAITING or task.wakes_at:
        return stopped
    return say("digest.goes_on" if is_at_its_runs_cap(task) else "digest.blocks", stopped=stopped)
