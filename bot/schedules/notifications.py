"""Sending run digests and the findings of idle checks. Neither enters the outbox during quiet hours."""

from itertools import groupby

from sqlalchemy import select

from bot.cards import Card
from bot.chats import has_access
from bot.views.digest import digest_card
from bot.views.notices import notices_card
from bot.views.view import View
from core.agents.analysis.idle_checks import run_idle_checks
from core.agents.runs import has_news, is_busy, moving, tasks_of
from core.book.directory import chats_of, is_served
from core.book.members import role_of
from core.book.scope import Book
from core.book.tables.workspaces import Chat, Person, Role
from core.db.database import Transaction
from core.memory.journal import local_time
from core.tasks.messages.outbox import UNPROMPTED, post_card
from core.tasks.messages.tables import ChatLine
from core.tasks.schedules.checklist import checklist_of
from core.tasks.schedules.quiet_hours import is_quiet
from core.tasks.schedules.tables import Run, RunStatus, Schedule, Watch
from core.tasks.tables import UNFINISHED, Task

IDLE_SECONDS = 30 * 60
_MOST_NOTICES = 4


def runs_to_tell(book: Book) -> dict[Run, list[Task]]:
    """Return the runs that have stopped moving and either have news or are over, with their tasks."""
    if is_quiet(book, book.now()):
        return {}
    runs = {run: tasks_of(book, run) for run in book.all(select(Run).where(Run.status == RunStatus.BEGUN))}
    return {
        run: tasks
        for run, tasks in runs.items()
        if not moving(tasks) and (has_news(run, tasks) or not any(task.status in UNFINISHED for task in tasks))
    }


def send_digests(tx: Transaction, book: Book, currency: str) -> None:
    """Send each chat one digest, however many runs it had."""

    def place_of(run: Run) -> tuple[str, str]:
        schedule = book.get(Schedule, run.schedule_id)
        return schedule.chat_key, schedule.thread

    resting = runs_to_tell(book)
    news = sorted((run for run in resting if has_news(run, resting[run])), key=lambda run: (place_of(run), run.id))
    for (chat_key, thread), runs in groupby(news, place_of):
        chat = tx.get_one(Chat, chat_key)
        if not _reaches(tx, chat, book):
            chat, thread = an_owners_chat(tx, book.id) or chat, ""
        view = View.of(tx, book, chat.language)
        _post(view, chat, thread, digest_card(view, list(runs), currency))
    for run, tasks in resting.items():
        run.told = {str(task.id): task.status for task in tasks}
        run.status = RunStatus.BEGUN if any(task.status in UNFINISHED for task in tasks) else RunStatus.CLOSED


def look_when_idle(tx: Transaction, book: Book, watch: Watch) -> None:
    now, chat = tx.now(), tx.get_one(Chat, watch.chat_key)
    watch.looked_at, today = now, local_time(book, now).date().isoformat()
    if book.workspace.archived_at or is_quiet(book, now) or not _reaches(tx, chat, book) or not _is_idle(book, chat):
        return
    checklist, sent = checklist_of(book), watch.cards if watch.day == today else 0
    if sent >= checklist.cards_a_day:
        return
    found = run_idle_checks(book, checklist.looks)
    fresh = [one for one in found if one.key not in watch.proposed][:_MOST_NOTICES]
    watch.proposed = [one.key for one in found if one.key in watch.proposed or one in fresh]
    if fresh:
        watch.day, watch.cards = today, sent + 1
        view = View.of(tx, book, chat.language)
        _post(view, chat, watch.thread, notices_card(view, fresh))


def _is_idle(book: Book, chat: Chat) -> bool:
    said = select(ChatLine.created_at).where(ChatLine.chat_key == chat.key, ChatLine.person_id.is_not(None))
    moments = (book.workspace.changed_at, book.first(said.order_by(ChatLine.id.desc())) or 0)
    return all(abs(book.now() - moment) >= IDLE_SECONDS for moment in moments) and not is_busy(book)


def _reaches(tx: Transaction, chat: Chat, book: Book) -> bool:
    return not chat.left_at and has_access(tx, chat, book.id)


def an_owners_chat(tx: Transaction, workspace_id: str) -> Chat | None:
    private = [chat for chat in chats_of(tx, workspace_id) if chat.person_id and is_served(chat)]
    owners = (one for one in private if role_of(tx, workspace_id, tx.get_one(Person, one.person_id)) == Role.OWNER)
    return next(owners, None)


def _post(view: View, chat: Chat, thread: str, card: Card) -> None:
    """Post a card. A chat that has lost the book learns only that its schedule has stopped."""
    stamped = has_access(view.tx, chat, view.book.id)
    card = view.stamped(card, chat) if stamped else view.say.card("", view.say.text("digest.book_lost"), tone="warning")
    post_card(view.tx, chat.key, thread, card.model_dump(mode="json"), mark=UNPROMPTED)
