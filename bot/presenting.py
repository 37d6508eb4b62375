"""Turning a row of the outbox into a card, at the moment that it is sent."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.cards import Card
from bot.chats import has_access
from bot.inbound import Capabilities
from bot.locales import Translator
from bot.views.analysis import analysis_card, studied_card
from bot.views.approval import awaiting_card
from bot.views.audit import audited_card
from bot.views.billing import capped_card
from bot.views.brainstorm import brainstorm_card
from bot.views.chapter import chapter_card, held_card, new_conflicts_card, remembered_card, text_card
from bot.views.continuation import continued_card
from bot.views.impact import impact_card
from bot.views.interview import interview_card
from bot.views.models import with_model_notes
from bot.views.planning import directions_card, invented_card, planned_card
from bot.views.progress import progress_card, question_of, stopped_card, task_name
from bot.views.research import researched_card
from bot.views.review import reviewed_card
from bot.views.stock import stock_card
from bot.views.style import learned_card
from bot.views.task_results import answer_card, audience_of_answer, dream_card
from bot.views.transfer import exported_card, imported_card, preview_card
from bot.views.versions import drawn_card, revised_card
from bot.views.view import View
from bot.visibility import audience_of, withheld
from config.settings import Settings
from core.book.members import is_unvouched
from core.book.scope import Book
from core.book.tables.audience import Audience
from core.book.tables.workspaces import Chat, Workspace
from core.db.database import Transaction
from core.tasks.events import Event
from core.tasks.messages.outbox import CARD
from core.tasks.messages.tables import OutboxItem
from core.tasks.tables import Task, TaskStatus
from core.transfer.exporting import FOLDER
from core.transfer.tasks import ExportArguments

_CARDS: dict[str, Callable[[View, Task], Card | None]] = {
    Event.INTERVIEW: interview_card,
    Event.PLANNED: planned_card,
    Event.INVENTED: invented_card,
    Event.DIRECTIONS: directions_card,
    Event.BRAINSTORMED: brainstorm_card,
    Event.HELD: held_card,
    Event.AWAITING: awaiting_card,
    Event.REVIEWED: reviewed_card,
    Event.STYLE: learned_card,
    Event.STOPPED: stopped_card,
    Event.CHAPTER: chapter_card,
    Event.REMEMBERED: remembered_card,
    Event.CONFLICTS: new_conflicts_card,
    Event.ANSWER: answer_card,
    Event.DREAM: dream_card,
    Event.PREVIEW: preview_card,
    Event.IMPORTED: imported_card,
    Event.EXPORTED: exported_card,
    Event.REVISED: revised_card,
    Event.CONTINUED: continued_card,
    Event.DRAWN: drawn_card,
    Event.STUDIED: studied_card,
    Event.ANALYSED: analysis_card,
    Event.RESEARCHED: researched_card,
    Event.STOCK: stock_card,
}
# These depend on the settings: on prices, or on which model is connected.
_PRICED_CARDS: dict[str, Callable[[View, Settings, Task], Card | None]] = {
    Event.AUDITED: audited_card,
    Event.CAPPED: capped_card,
    Event.IMPACT: impact_card,
}


@dataclass(frozen=True)
class Showing:
    card: Card
    # The message that it takes the place of, where cards can be edited.
    replaces: str = ""
    # Cards with one key are one card, moving on.
    live_key: str | None = None
    ended: bool = False
    running: bool = False


def present(
    tx: Transaction, settings: Settings, chat: Chat, item: OutboxItem, capabilities: Capabilities
) -> Showing | None:
    """Render an outbox item. Return None if there is nothing left to show, or the chat may not see it."""
    showing = _showing(tx, settings, chat, item, capabilities)
    card = fit_to_see(tx, chat, showing.card, item) if showing else None
    return replace(showing, card=card) if showing and card else None


def fit_to_see(tx: Transaction, chat: Chat, card: Card, item: OutboxItem) -> Card | None:
    """Return the card, or what this chat is shown instead. Its audience may have changed since the card was made."""
    if card.workspace and not has_access(tx, chat, card.workspace):
        return None
    workspace = tx.get(Workspace, card.workspace or chat.workspace_id or "")
    if not card.is_for_writers or workspace is None or audience_of(tx, chat, workspace) == Audience.FULL:
        return card
    if item.kind in (Event.PROGRESS, Event.REMEMBERED):  # the result's button sends what was remembered too
        return None
    view = View.of(tx, Book(tx, workspace.id, locked=False), chat.language)
    shown = withheld(card, _for_readers(view, item, card), item.id if chat.is_group else None)
    return shown.ending_with(view.say.note("withheld.unvouched") if is_unvouched(workspace, chat) else None)


def _for_readers(view: View, item: OutboxItem, card: Card) -> Card | None:
    if item.kind == CARD:
        return Card.model_validate(item.payload["for_readers"]) if "for_readers" in item.payload else None
    task, say = view.book.get(Task, item.task_id or 0), view.say
    if item.kind == Event.CHAPTER and (
        text := text_card(replace(view, book=view.book.visible_to(Audience.READER)), task)
    ):
        return text
    return (
        None
        if question_of(task)
        else say.card(task_name(view, task), say.text(f"withheld.{card.tone}"), tone=card.tone)
    )


def _audience_of_event(book: Book, task: Task, event: str) -> Audience:
    """Readers may see that a task goes on, an export of the manuscript, and an answer made from what they see."""
    if event == Event.ANSWER:
        return audience_of_answer(book, task)
    if event == Event.EXPORTED:
        is_public = ExportArguments.of(task).format != FOLDER
    else:
        is_public = event in (Event.PROGRESS, Event.AWAITING, Event.STOCK) and not question_of(task)
    return Audience.READER if is_public else Audience.FULL


def _showing(
    tx: Transaction, settings: Settings, chat: Chat, item: OutboxItem, capabilities: Capabilities
) -> Showing | None:
    if item.kind == CARD:
        return Showing(Card.model_validate(item.payload["card"]), item.payload["replaces"])
    task = tx.get(Task, item.task_id)
    if task is None or task.run != item.payload["run"]:
        return None
    book = Book(tx, task.workspace_id, locked=False)
    view = View.of(tx, book, chat.language)
    audience = _audience_of_event(view.book, task, item.kind)
    if item.kind != Event.PROGRESS:
        priced = _PRICED_CARDS.get(item.kind)
        card = priced(view, settings, task) if priced else _CARDS[item.kind](view, task)
        card = card and with_model_notes(view, settings, task, item.kind, card).shown_to(audience)
        return Showing(view.stamped(card, chat)) if card else None
    in_stages = capabilities.metered or not capabilities.edits_cards
    card = progress_card(view, task, in_stages=in_stages, rehearsal=settings.model.rehearsal)
    return Showing(
        view.stamped(with_model_notes(view, settings, task, item.kind, card).shown_to(audience), chat),
        live_key=f"{task.id}.{task.run}.{item.thread}",
        ended=task.status not in (TaskStatus.PENDING, TaskStatus.RUNNING),
        running=task.status == TaskStatus.RUNNING,
    )


def still_working(card: Card, minutes: int) -> Card:
    """Add a note that a task is still running, for a chat whose cards cannot be edited."""
    return card.ending_with(Translator(card.language).note("progress.still", minutes=minutes))


def undeliverable(language: str) -> Card:
    say = Translator(language)
    return say.card("", say.text("problem.undeliverable"), tone="error")


def toast(language: str, status: str) -> str:
    return Translator(language)(f"toast.{status}")
