"""From one inbox item to its replies, in the caller's transaction."""

from charset_normalizer import from_bytes
from sqlalchemy import select

from bot import chats
from bot.cards import Card
from bot.commands.command import Command
from bot.commands.table import BY_NAME
from bot.incoming import Incoming
from bot.parsing import closest_name, split_command, take_page
from bot.turn import Refusal, Turn, Usage
from bot.views.guide import welcome_card
from bot.wording import Voice
from config.settings import Settings
from core.errors import Problem
from core.messages.outbox import post
from core.messages.tables import InboxItem, InboxStatus, Upload
from core.storage.database import Transaction
from core.workspaces import directory
from core.workspaces.book import Book
from core.workspaces.tables import Chat, Person

REPLY = "card"
MAX_MESSAGE = 10_000


def converse(tx: Transaction, settings: Settings, item: InboxItem, hold: float = 0) -> InboxStatus:
    """`hold` keeps the replies back for that many seconds."""
    incoming = Incoming.model_validate(item.payload)
    if not incoming.addressed:
        return InboxStatus.DONE
    chat = chats.chat_for(tx, incoming, settings)
    if incoming.kind == "left":
        directory.leave(tx, chat)
        return InboxStatus.DONE

    def reply(card: Card, replaces: str = "") -> None:
        payload = {"card": card.model_dump(mode="json"), "replaces": replaces}
        post(tx, chat.key, incoming.thread, REPLY, payload).not_before = tx.now() + hold

    chat.left_at = None
    person = chats.speaker(tx, incoming)
    first_contact = chat.workspace_id is None
    if first_contact:
        chats.first_workspace(tx, chat, person, settings)
    typed = split_command(incoming.text, BY_NAME)
    command = BY_NAME[typed[0]] if typed and typed[0] else None
    if incoming.kind == "joined" or (first_contact and not (command and command.name == "help")):
        reply(welcome_card(Voice(chat.language), settings, in_group=chat.is_group))
    if incoming.kind in ("joined", "opened") or (first_contact and typed is None and not incoming.unreadable):
        return InboxStatus.DONE
    try:
        with tx.begin_nested():  # a refusal changes nothing
            card = _obey(tx, settings, item, incoming, chat, person, command, typed)
    except Refusal as refusal:
        reply(refusal.card)
    except Problem as problem:
        say = Voice(chat.language)
        reply(say.card("", say.text("verbatim", text=say.problem(problem.code, problem.details)), tone="warning"))
    else:
        if card:
            # Turning a page takes the place of the card that was clicked.
            turns_page = incoming.kind == "click" and take_page(incoming.text)[1] != incoming.text
            reply(card, incoming.message_id if turns_page else "")
        return InboxStatus.DONE
    return InboxStatus.REFUSED


def apologise(tx: Transaction, settings: Settings, item: InboxItem) -> None:
    """For a message that is set aside because handling it keeps failing."""
    incoming = Incoming.model_validate(item.payload)
    say = Voice(chats.chat_for(tx, incoming, settings).language)
    card = say.card("", say.text("problem.internal_message", number=item.id), tone="error")
    post(tx, incoming.chat_key, incoming.thread, REPLY, {"card": card.model_dump(mode="json"), "replaces": ""})


def _obey(
    tx: Transaction,
    settings: Settings,
    item: InboxItem,
    incoming: Incoming,
    chat: Chat,
    person: Person,
    command: Command | None,
    typed: tuple[str | None, str] | None,
) -> Card | None:
    say = Voice(chat.language)
    if len(incoming.text) > MAX_MESSAGE:
        raise Problem("message_too_long", limit=MAX_MESSAGE)
    if incoming.unreadable and not (command and incoming.unreadable == "unsupported"):
        raise Problem(incoming.unreadable)
    if command is None or typed is None:
        raise Refusal(_not_a_command(say, incoming, typed))
    # A button acts on the book of its card, even if the chat has since switched to another.
    workspace_id = incoming.workspace or chat.workspace_id or ""
    role = chats.role_here(tx, chat, workspace_id, person)
    if not role.covers(command.needs):
        raise Problem("not_allowed", needed=say(f"role.{command.needs}"), role=say(f"role.{role}"))
    turn = Turn(tx, settings, incoming, chat, person, Book(tx, workspace_id))
    if command.takes_enclosures:
        turn.enclosed = _enclosed(tx, item, incoming)
    try:
        card = command.run(turn, typed[1])
    except Usage:
        raise Refusal(say.card("", say.text("usage", usage=say(f"command.{command.key}")), tone="warning")) from None
    except Refusal as refusal:
        raise Refusal(turn.view.stamped(refusal.card, chat)) from None
    return card and turn.view.stamped(card, chat)


def _not_a_command(say: Voice, incoming: Incoming, typed: tuple[str | None, str] | None) -> Card:
    help_button = say.button("help", "/help")
    if typed is None:
        if incoming.attachments:
            return say.card("", say.text("file_without_command", name=incoming.attachments[0].name))
        return say.card("", say.text("plain_words"), buttons=(help_button,))
    guess = closest_name(typed[1], BY_NAME)
    if guess is None:
        return say.card("", say.text("unknown_command", typed=typed[1]), buttons=(help_button,), tone="warning")
    meant = f"/{guess}{incoming.text.split(typed[1], 1)[1]}".strip()
    button = say.button("run", meant, "primary", name=guess)
    return say.card(
        "", say.text("did_you_mean", typed=typed[1], name=guess), buttons=(button, help_button), tone="warning"
    )


def _enclosed(tx: Transaction, item: InboxItem, incoming: Incoming) -> str:
    """It is only ever a command's text, never a command."""
    texts = [incoming.quoted_text]
    for upload in tx.scalars(select(Upload).where(Upload.inbox_id == item.id).order_by(Upload.id)):
        if len(upload.content) > MAX_MESSAGE * 4:
            raise Problem("message_too_long", limit=MAX_MESSAGE)
        encodings = ["utf_8", "utf_16", "gb18030", "big5", "cp1252"]
        decoded = from_bytes(upload.content, cp_isolation=encodings).best()
        if decoded is None or not upload.name.lower().endswith((".txt", ".md")):
            raise Problem("file_not_text", name=upload.name)
        texts.append(str(decoded).lstrip("\ufeff").replace("\r\n", "\n"))
    enclosed = "\n".join(filter(None, texts)).strip()
    if len(enclosed) > MAX_MESSAGE:
        raise Problem("message_too_long", limit=MAX_MESSAGE)
    return enclosed
