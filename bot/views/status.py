"""The status card of a book. Every figure is counted in the database."""

from collections import Counter
from datetime import timedelta

from sqlalchemy import func, select

from bot.cards import Card, Item, Text
from bot.views.amounts import spending_in_words
from bot.views.continuation import half_written_buttons
from bot.views.progress import standing, task_name
from bot.views.schedules import in_brief
from bot.views.versions import chapter_names
from bot.views.view import View
from bot.views.waiting import waiting_items
from core.agents.review.reports import unreviewed_versions
from core.agents.runs import moving
from core.book.chapters import half_written, last_written_number
from core.book.scope import Book
from core.book.tables.history import Changeset
from core.book.tables.manuscript import Chapter, Version
from core.memory.journal import local_time, settings_changed
from core.memory.outline import is_past_the_end, planned_end
from core.tasks import queue
from core.tasks.billing.caps import start_of
from core.tasks.billing.spending import spent
from core.tasks.schedules.backlog import Backlog, ReleasePlan, backlog_of
from core.tasks.schedules.due_times import schedules_of
from core.tasks.schedules.tables import ScheduleStatus


def status_card(view: View, currency: str) -> Card:
    book, say, monday = view.book, view.say, _start_of_week(view.book)
    last, end, reserve = last_written_number(book), planned_end(book), backlog_of(book)
    lengths = select(func.sum(Version.length)).join(Chapter, Chapter.current_version_id == Version.id)
    length = view.length(int(book.first(lengths.where(~Chapter.removed)) or 0))
    unfinished = queue.unfinished_book_work(book)
    going, waiting, changes = moving(unfinished)[:1], waiting_items(view), _changes_line(view, monday)
    schedules = sorted(schedules_of(book), key=lambda one: (one.status != ScheduleStatus.ACTIVE, one.due_at or 0))
    return say.card(
        say("status.title", book=say.title_of(book.workspace)),
        say.text("status.written_of" if end else "status.written", last=last, end=end, length=length)
        if last
        else say.text("status.unwritten"),
        *(Text(text=f"{task_name(view, task)} · {standing(view, task)}") for task in going),
        Text(text=reserve_line(view, reserve)) if last else None,
        say.text("status.spent", cost=spending_in_words(say, spent(book, since=monday), currency)),
        changes or say.text("status.unchanged"),
        *(say.text("status.schedule", schedule=in_brief(view, one)) for one in schedules[:2]),
        say.note("status.more_schedules", count=len(schedules) - 2) if schedules[2:] else None,
        *(_half_written_item(view, chapter) for chapter in book.all(half_written().limit(3))),
        _unreviewed_item(view),
        say.heading("waiting.title") if waiting else None,
        *waiting,
        say.note("status.no_plan") if last and not reserve.plan else None,
        say.note("status.none_published") if last and not reserve.last_published else None,
        buttons=(
            None if unfinished or is_past_the_end(book, last + 1) else view.write_next_button(),
            say.button("schedules", "/schedule"),
            say.button("setting_changes", "/history settings") if changes else None,
        ),
    )


def _half_written_item(view: View, chapter: Chapter) -> Item:
    buttons = tuple(filter(None, half_written_buttons(view, chapter)))
    return Item(text=view.say("half.status", name=chapter_names(view, [chapter])), buttons=buttons)


def _unreviewed_item(view: View) -> Item | None:
    """Name the chapters that a person let into the book without a review."""
    kept = select(Chapter).where(Chapter.current_version_id.in_(unreviewed_versions(view.book)), ~Chapter.removed)
    if not (chapters := view.book.all(kept.order_by(Chapter.position))):
        return None
    review = view.say.button("review_again", f"/review {chapters[0].number}")
    return Item(text=view.say("review.never", names=chapter_names(view, chapters)), buttons=(review,))


def plan_in_words(view: View, plan: ReleasePlan) -> str:
    key = {1: "daily", 7: "weekly"}.get(plan.days, "other")
    return view.say(f"release.{key}", chapters=plan.chapters, days=plan.days)


def reserve_line(view: View, reserve: Backlog) -> str:
    say = view.say
    published = say("status.published", chapter=reserve.last_published) if reserve.last_published else ""
    if reserve.plan is None:
        return say("status.reserve", published=published, count=reserve.chapters)
    days, plan = f"{reserve.days:g}", plan_in_words(view, reserve.plan)
    return say("status.reserve_days", published=published, count=reserve.chapters, plan=plan, days=days)


def _start_of_week(book: Book) -> float:
    today = local_time(book, book.now()).date()
    return start_of(today - timedelta(today.weekday()), book.workspace.time_zone)


def _changes_line(view: View, since: float) -> Text | None:
    say, changes = view.say, view.book.all(settings_changed().where(Changeset.created_at >= since))
    if not changes:
        return None
    counts = Counter(map(view.actor_of, changes)).most_common()
    people = say.listed([say("status.by", name=name, count=count) for name, count in counts])
    return say.text("status.changed", people=people, name=view.actor_of(changes[0]), what=view.reason_of(changes[0]))
