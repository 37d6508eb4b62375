"""What the page polls for: its chat, put together from the inbox and the cards that were sent, and its book's state."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from sqlalchemy import func, select

from bot.agent.task import TALK
from bot.cards import Card, Form
from bot.chats import is_blank
from bot.commands.writing.tasks import is_for
from bot.tabs import book_of_tab
from bot.visibility import withheld
from bot.workbench.context import NotThere, ViewContext
from bot.workbench.tasks import activity
from config.settings import Settings
from core.book import directory
from core.book.scripts import grammar_of
from core.book.tables.manuscript import Chapter
from core.book.tables.workspaces import Chat, Role
from core.db.base import Json
from core.db.database import Database, Transaction
from core.tasks import live_draft
from core.tasks.messages.tables import InboxItem, InboxStatus, SentMessage
from core.tasks.tables import Task, TaskStatus
from handlers.web.model_source import outranking
from handlers.web.visitors import Visitor

MAX_ENTRIES = 200


def read(
    database: Database,
    settings: Settings,
    visitor: Visitor,
    inbox_after: int,
    sent_after: int,
    tab: str = "",
    shown: str = "",
) -> Json:
    """What is new since the two cursors, oldest first. A card comes as last edited, under its first key."""
    with database.read() as tx:
        chat, person, view_context = (
            tx.get(Chat, visitor.chat_key),
            visitor.person(tx),
            view_contexts(tx, settings, visitor),
        )
        # Cards first: a reply is then never seen without the message that it answers.
        cards, sent_after = _cards(tx, visitor.chat_key, sent_after)
        cards = [entry | {"card": card} for entry in cards if (card := as_now_allowed(entry["card"], view_context))]
        said, inbox_after = _said(tx, visitor.chat_key, inbox_after)
        book_id = book_of_tab(tx, chat, tab, shown) if chat else None
        context = view_context(book_id) if book_id else None
        state = _state(context) if context else None
        answer = {
            "language": chat.language if chat else settings.language,
            "book": state["title"] if state else "",
            "workspace": state,
            "me": {
                "id": person.id,
                "operator": visitor.is_operator,
                "model_form": visitor.is_operator and not outranking(settings),
            },
            "rehearsal": settings.model.rehearsal,
            "entries": sorted(said + cards, key=lambda entry: entry["at"])[-MAX_ENTRIES:],
            "cursor": {"inbox": inbox_after, "sent": sent_after},
        }
    if state and (task_id := state.pop("unwatched")):
        with database.write() as tx:
            live_draft.watch(tx, state["id"], task_id)
    return answer


def view_contexts(tx: Transaction, settings: Settings, visitor: Visitor) -> Callable[[str], ViewContext | None]:
    @cache
    def view_context(workspace_id: str) -> ViewContext | None:
        with suppress(NotThere):
            return visitor.view_context(tx, settings, workspace_id)
        return None

    return view_context


def as_now_allowed(card: Json, view_context: Callable[[str], ViewContext | None]) -> Json | None:
    """Return a card as the visitor may see it now: they may have lost the book, or become a reader."""
    if not card["workspace"]:
        return card
    context = view_context(card["workspace"])
    shown = Card.model_validate(card)
    if context and context.role == Role.READER and shown.is_for_writers:
        return withheld(shown, None, None).model_dump(mode="json")
    return card if context else None


def _state(context: ViewContext) -> Json:
    workspace = context.book.workspace
    talks = select(Task).where(Task.kind == TALK.name, Task.status.in_((TaskStatus.PENDING, TaskStatus.RUNNING)))
    return activity(context) | {
        "id": workspace.id,
        "title": workspace.title,
        "language": workspace.language,
        "form": workspace.form.key,
        "script": grammar_of(context.book) is not None,
        "role": context.role,
        "role_name": context.say(f"role.{context.role}"),
        "thinking": any(is_for(context.chat_key, task) for task in context.book.all(talks)),
        "blank": is_blank(workspace),
        "archived": bool(workspace.archived_at),
    }


def list_books(database: Database, visitor: Visitor) -> Json:
    """List the visitor's books, the last to change first."""
    with database.read() as tx:
        books = directory.all_workspaces(tx) if visitor.is_operator else directory.workspaces_of(tx, visitor.person(tx))
        books = sorted((one for one in books if not is_blank(one)), key=lambda one: -one.changed_at)[:MAX_ENTRIES]
        written = select(Chapter.workspace_id, func.count()).where(Chapter.current_version_id > 0, ~Chapter.removed)
        written = written.where(Chapter.workspace_id.in_([one.id for one in books])).group_by(Chapter.workspace_id)
        counts = {row[0]: row[1] for row in tx.execute(written)}
        return {
            "books": [
                {"id": one.id, "title": one.title, "chapters": counts.get(one.id, 0), "archived": bool(one.archived_at)}
                for one in books
            ]
        }


def _said(tx: Transaction, chat_key: str, after: int) -> tuple[list[Json], int]:
    # Naming every status lets the query use the inbox's index.
    query = select(InboxItem).where(
        InboxItem.status.in_(list(InboxStatus)), InboxItem.chat_key == chat_key, InboxItem.id > after
    )
    items = tx.scalars(query.order_by(InboxItem.id.desc()).limit(MAX_ENTRIES)).all()
    # A view's own command names no card. It is full of ids, and its answer says what was done.
    said = [item for item in items if item.payload.get("kind") == "message" or item.payload.get("message_id")]
    # Plain words come through the inbox again once they are understood.
    said = [item for item in said if not item.payload.get("inference")]
    clicked = {item.payload.get("message_id") for item in said} - {None, ""}
    cards: dict[str, list[Card]] = defaultdict(list)
    if clicked:
        shown = select(SentMessage).where(SentMessage.chat_key == chat_key, SentMessage.message_id.in_(clicked))
        for sent in tx.scalars(shown):
            cards[sent.message_id] += [Card.model_validate(sent.card)] if sent.card else []
    entries = [
        {
            "key": f"inbox-{item.id}",
            "at": item.received_at,
            "kind": item.payload["kind"],
            "text": _words_of(item, cards[item.payload.get("message_id", "")]),
        }
        for item in reversed(said)
    ]
    return entries, items[0].id if items else after


def _words_of(item: InboxItem, editions: list[Card]) -> str:
    """Return what the person said. For a click on a card, that is the button's label, or what they typed in its box."""
    text: str = item.payload.get("text", "")
    for card in editions:
        if pressed := next((one for one in (*card.buttons, *card.row_buttons) if one.command.strip() == text), None):
            return pressed.label
        for block in card.blocks:
            if isinstance(block, Form) and text.startswith(f"{block.command} "):
                return text.removeprefix(f"{block.command} ")
    return text or "\n".join(file["name"] for file in item.payload.get("attachments", [])[:10])


def _cards(tx: Transaction, chat_key: str, after: int) -> tuple[list[Json], int]:
    latest = func.max(SentMessage.id).label("latest")
    messages = (
        select(latest, func.min(SentMessage.id).label("first"), func.min(SentMessage.sent_at).label("at"))
        .where(SentMessage.chat_key == chat_key, SentMessage.id > after)
        .group_by(SentMessage.message_id)
        .order_by(latest.desc())
        .limit(MAX_ENTRIES)
        .subquery()
    )
    query = select(SentMessage, messages.c.at).join(messages, messages.c.latest == SentMessage.id)
    rows = tx.execute(query.order_by(messages.c.first)).all()
    entries = [{"key": sent.message_id, "at": at, "kind": "card", "card": sent.card} for sent, at in rows if sent.card]
    return entries, max((sent.id for sent, _ in rows), default=after)
